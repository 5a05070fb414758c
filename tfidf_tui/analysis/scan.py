"""Find the tokens of a batch of texts, running the real tokenizer only on the distinct chunks that need it.

Most distinct chunks are one plain word; the rest go through the tokenizer, once each.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tfidf_tui.analysis.chunks import Chunker
from tfidf_tui.analysis.pieces import piece_lengths
from tfidf_tui.arrays.ragged import Array, Ragged, blocks, joined, looked_up, offsets_of, ranges, stacked
from tfidf_tui.arrays.strings import (
    STRING,
    Labels,
    Strings,
    as_strings,
    as_utf8,
    decoded,
    each_followed_by,
    encode,
    end_to_end,
    matching,
    numbers,
    strings,
)
from tfidf_tui.settings.tokenizers import SKLEARN_PATTERN, Splitter, ascii_other_than

# The tokenizer holds the GIL, so it gets this many bytes at a time.
_SLICE = 1 << 14
_BLOCK = 1 << 18


class Found(NamedTuple):
    """The tokens of one text, and where they stand in its bytes."""

    forms: Labels
    starts: Array
    ends: Array


class Scanned(NamedTuple):
    """The tokens of each text as numbers into `forms`, which may hold repeats; their places only if asked for."""

    forms: Strings
    ids: Ragged
    starts: Array = np.empty(0, np.int64)
    ends: Array = np.empty(0, np.int64)


class Scanner(NamedTuple):
    scan: Callable[[Ragged, bool], Scanned]
    # Whether a text may be cut at white space before it is scanned.
    cuts_at_space: bool = True


@cache
def splitter_scanner(splitter: Splitter) -> Scanner:
    find = partial(_find_pieces, splitter)
    return Scanner(_ChunkScan(Chunker(splitter.separators, splitter.edges, splitter.ascii_edges), find, splitter.plain))


@cache
def pattern_scanner(pattern: str, lower: bool) -> Scanner:
    compiled = re.compile(pattern)
    if pattern != SKLEARN_PATTERN:
        return Scanner(partial(_scan_whole, compiled, lower), cuts_at_space=False)
    case_ignorable = ".:'^`"  # whether Σ is final depends on what stands beyond these
    chunker = Chunker(ascii_other_than("_" + case_ignorable), case_ignorable)
    find = partial(_find_in_lines, compiled, lower)
    return Scanner(_ChunkScan(chunker, find, "^[A-Za-z0-9_Ѐ-ҁ]{2,}$"))


def _find_pieces(splitter: Splitter, lines: Ragged) -> Found:
    texts = [lines.block(rows).values.tobytes() for rows in blocks(lines.offsets, _SLICE)]
    # The pieces tile the text, so their lengths are enough to cut its bytes.
    lengths = np.asarray(piece_lengths(splitter.pieces, texts))
    offsets = np.flatnonzero(np.append(lines.values & 0xC0 != 0x80, True)).take(offsets_of(lengths))
    pieces = encode(as_strings(Ragged(lines.values, offsets)))
    is_token = matching(pieces.strings, splitter.token)
    tokens = np.flatnonzero(looked_up(is_token, pieces.ids))
    ids = looked_up(np.cumsum(is_token, dtype=np.int32) - 1, pieces.ids.take(tokens))
    return Found(Labels(ids, pieces.strings.filter(is_token)), offsets.take(tokens), offsets[1:].take(tokens))


def _find_in_lines(pattern: re.Pattern[str], lower: bool, lines: Ragged) -> Found:
    slices = blocks(lines.offsets, _SLICE)
    found = [_find_matches(pattern, lower, decoded(lines.block(rows).values)) for rows in slices]
    return _end_to_end(found, lines.offsets[[rows.start for rows in slices]])


def _find_matches(pattern: re.Pattern[str], lower: bool, text: str) -> Found:
    searched = text.lower() if lower else text
    spans = [match.span(pattern.groups) for match in pattern.finditer(searched)]
    utf8 = np.frombuffer(text.encode() + b" ", np.uint8)
    byte_of = np.flatnonzero(utf8 & 0xC0 != 0x80)
    if len(searched) != len(text):  # İ becomes two characters
        byte_of = np.repeat(byte_of, [len(character.lower()) for character in text] + [1])
    starts, ends = byte_of[np.array(spans, np.int64).reshape(-1, 2)].T
    return Found(encode(strings([searched[start:end] for start, end in spans])), starts, ends)


def _scan_whole(pattern: re.Pattern[str], lower: bool, texts: Ragged, locate: bool) -> Scanned:
    wholes = as_strings(texts).to_pylist()
    if not locate:
        matches = pa.array([pattern.findall(text.lower() if lower else text) for text in wholes], pa.list_(STRING))
        forms = encode(matches.values)
        return Scanned(forms.strings, Ragged(forms.ids, numbers(matches.offsets).astype(np.int64)))
    found = [_find_matches(pattern, lower, text) for text in wholes]
    every = _end_to_end(found, texts.offsets[:-1])
    ids = Ragged.of_sizes(every.forms.ids, [len(each.forms) for each in found])
    return Scanned(every.forms.strings, ids, every.starts, every.ends)


def _end_to_end(found: list[Found], offsets: Array) -> Found:
    placed = list(zip(found, offsets.tolist(), strict=True))
    return Found(
        end_to_end([each.forms for each in found]),
        joined((each.starts + offset for each, offset in placed), np.int64),
        joined((each.ends + offset for each, offset in placed), np.int64),
    )


class _ChunkTokens(NamedTuple):
    """The tokens of distinct chunks: for each, `sizes` of those `found`, from `first` on. Places are in the chunk."""

    first: Array
    sizes: Array
    found: Found


class _ChunkScan:
    def __init__(self, chunker: Chunker, find: Callable[[Ragged], Found], plain: str) -> None:
        self._chunker = chunker
        self._find = find
        self._plain = plain

    def __call__(self, texts: Ragged, locate: bool) -> Scanned:
        chunks = self._chunker(texts, locate)
        distinct = encode(chunks.strings)
        first, sizes, found = self._tokenize(distinct.strings)
        first, sizes = first.take(distinct.ids), sizes.take(distinct.ids)
        forms = _expanded(chunks.ids, first, sizes, found.forms.ids)
        if not locate:
            return Scanned(found.forms.strings, forms)
        chunk_starts = np.repeat(chunks.starts, sizes[chunks.ids.values])
        tokens = _expanded(chunks.ids, first, sizes, np.arange(len(found.forms), dtype=np.int32)).values
        starts, ends = (chunk_starts + places[tokens] for places in (found.starts, found.ends))
        return Scanned(found.forms.strings, forms, starts, ends)

    def _tokenize(self, chunks: Strings) -> _ChunkTokens:
        lengths = as_utf8(chunks).sizes
        is_plain = numbers(pc.ascii_is_alnum(chunks)) & (lengths > 1)  # under every tokenizer, and quick to see
        others = np.flatnonzero(~is_plain)
        is_plain[others] = matching(chunks.take(others), self._plain)
        plain, hard = chunks.filter(is_plain), np.flatnonzero(~is_plain)

        lines = each_followed_by(chunks.take(hard), "\n")
        found = self._find(lines)
        first_of_line = np.searchsorted(found.starts, lines.offsets)

        sizes, first = is_plain.astype(np.int32), np.cumsum(is_plain, dtype=np.int32) - 1
        sizes[hard], first[hard] = np.diff(first_of_line), len(plain) + first_of_line[:-1]
        line_starts = np.repeat(lines.offsets[:-1], sizes[hard])
        starts = np.concatenate([np.zeros(len(plain), np.int64), found.starts - line_starts])
        ends = np.concatenate([lengths[is_plain], found.ends - line_starts])
        forms = end_to_end([Labels(np.arange(len(plain), dtype=np.int32), plain), found.forms])
        return _ChunkTokens(first, sizes, Found(forms, starts, ends))


def _expanded(chunks: Ragged, first: Array, sizes: Array, values: Array) -> Ragged:
    """Each chunk replaced by `sizes` of the `values`, from `first` on."""
    # Nearly every chunk has just one token, so only the others get any arithmetic.
    only = np.full(len(sizes), -1, np.int32)
    only[sizes == 1] = values[first[sizes == 1]]

    def expand(some: Ragged) -> Ragged:
        tokens = looked_up(only, some.values)
        odd = np.flatnonzero(tokens < 0)
        odd_first, odd_sizes = first[some.values[odd]], sizes[some.values[odd]]
        gained = offsets_of(odd_sizes - 1)
        is_ordinary = np.ones(len(tokens) + gained[-1], bool)
        is_ordinary[places := ranges(odd + gained[:-1], odd_sizes)] = False
        expanded = np.empty(len(is_ordinary), np.int32)
        expanded[is_ordinary], expanded[places] = tokens[tokens >= 0], values[ranges(odd_first, odd_sizes)]
        return Ragged(expanded, some.offsets + gained[np.searchsorted(odd, some.offsets)])

    return stacked([expand(chunks.block(rows)) for rows in blocks(chunks.offsets, _BLOCK)], np.int32)
