"""Finds the tokens of a batch of texts, with a tokenizer or a pattern."""

import re
from collections.abc import Callable
from contextlib import closing
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from tfidf_tui.analysis.by_chunks import ChunkScan
from tfidf_tui.analysis.chunks import Chunker
from tfidf_tui.analysis.pieces import piece_bounds
from tfidf_tui.analysis.scanned import Scanned
from tfidf_tui.arrays.ragged import Array, Ragged, blocks, looked_up, offsets_of
from tfidf_tui.arrays.strings import STRING, as_strings, decoded, encode, matching, numbers, strings
from tfidf_tui.settings.tokenizers import SKLEARN_PATTERN, Cuts, Splitter, ascii_other_than

# The tokenizer holds the GIL, so it gets this many bytes at a time.
_SLICE = 1 << 14
# The arrays that describe its pieces take many times their bytes.
_BLOCK = 1 << 19


class Scanner(NamedTuple):
    # Of some texts, and whether the tokens' places are wanted.
    scan: Callable[[Ragged, bool], Scanned]
    # Whether a text may be cut at white space before it is scanned.
    cuts_at_space: bool = True


@cache
def splitter_scanner(splitter: Splitter) -> Scanner:
    return Scanner(ChunkScan(Chunker(splitter.cuts), splitter.plain, partial(_split_lines, splitter)))


@cache
def pattern_scanner(pattern: str, lower: bool) -> Scanner:
    compiled = re.compile(pattern)
    if pattern != SKLEARN_PATTERN:
        return Scanner(partial(_match_whole, compiled, lower), cuts_at_space=False)
    case_ignorable = ".:'^`"  # whether Σ is final depends on what stands beyond these
    chunker = Chunker(Cuts(ascii_other_than("_" + case_ignorable), case_ignorable))
    return Scanner(ChunkScan(chunker, "^[A-Za-z0-9_Ѐ-ҁ]{2,}$", partial(_match_lines, compiled, lower)))


def _in_blocks(lines: Ragged, size: int) -> list[Ragged]:
    return [lines.block(rows) for rows in blocks(lines.offsets, size)]


def _split_lines(splitter: Splitter, lines: Ragged, locate: bool) -> Scanned:
    def tokens(block: Ragged, bounds: Array) -> Scanned:
        # The pieces tile the text, so their lengths are enough to cut its bytes. Between two slices is an empty one.
        lengths = np.diff(bounds.view(np.int32)).clip(0)
        offsets = _character_offsets(block.values).take(offsets_of(lengths))
        pieces = encode(as_strings(Ragged(block.values, offsets)))
        is_token = matching(pieces.strings, splitter.token)
        kept = np.flatnonzero(looked_up(is_token, pieces.ids))
        ids = looked_up(np.cumsum(is_token, dtype=np.int32) - 1, pieces.ids.take(kept))
        starts, ends = offsets.take(kept), offsets[1:].take(kept)
        return Scanned.at(pieces.strings.filter(is_token), ids, starts, ends, block.offsets, locate)

    parts = _in_blocks(lines, _BLOCK)
    groups = ([each.values.tobytes() for each in _in_blocks(part, _SLICE)] for part in parts)
    with closing(piece_bounds(splitter.ends, groups, len(lines.values))) as bounds:
        return Scanned.of_all(list(map(tokens, parts, map(np.asarray, bounds)))).without_repeats()


def _match_lines(pattern: re.Pattern[str], lower: bool, lines: Ragged, locate: bool) -> Scanned:
    def tokens(block: Ragged) -> Scanned:
        found = _matches(pattern, lower, block.values)
        return Scanned.at(found.forms, found.ids.values, found.starts, found.ends, block.offsets, locate)

    return Scanned.of_all(list(map(tokens, _in_blocks(lines, _SLICE)))).without_repeats()


def _match_whole(pattern: re.Pattern[str], lower: bool, texts: Ragged, locate: bool) -> Scanned:
    if locate:
        return Scanned.of_all([_matches(pattern, lower, texts.row(row)) for row in range(len(texts))])
    wholes = as_strings(texts).to_pylist()
    matches = pa.array([pattern.findall(text.lower() if lower else text) for text in wholes], pa.list_(STRING))
    forms = encode(matches.values)
    return Scanned(forms.strings, Ragged(forms.ids, numbers(matches.offsets).astype(np.int64)))


def _matches(pattern: re.Pattern[str], lower: bool, utf8: Array) -> Scanned:
    """Of one text, with their places."""
    text = decoded(utf8)
    searched = text.lower() if lower else text
    spans = [match.span(pattern.groups) for match in pattern.finditer(searched)]
    byte_of = _character_offsets(utf8)
    if len(searched) != len(text):  # İ becomes two characters
        byte_of = np.repeat(byte_of, [len(character.lower()) for character in text] + [1])
    starts, ends = byte_of[np.array(spans, np.int64).reshape(-1, 2)].T
    ids = Ragged.of_sizes(np.arange(len(spans), dtype=np.int32), [len(spans)])
    return Scanned(strings([searched[start:end] for start, end in spans]), ids, starts, ends)


def _character_offsets(utf8: Array) -> Array:
    """Where each character starts, and where the last one ends."""
    return np.flatnonzero(np.append(utf8 & 0xC0 != 0x80, True))
