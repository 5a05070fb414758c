"""Find the tokens of a batch of texts, running the real tokenizer only on the distinct chunks that need it.

The bytes are cut where no token can continue, and the chunks numbered, all in Arrow. Most distinct chunks are one
plain word; the rest go through the tokenizer, once each.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array, Ragged, blocks, joined, offsets_of, ranges, row_at
from tfidf_tui.arrays.strings import (
    STRING,
    Strings,
    as_strings,
    as_utf8,
    concatenated,
    decoded,
    encode,
    matching,
    numbers,
    strings,
)
from tfidf_tui.settings.tokenizers import SKLEARN_PATTERN, Splitter, ascii_other_than

# The tokenizer holds the GIL, so it gets this many bytes at a time.
_SLICE = 1 << 14


class Found(NamedTuple):
    """The tokens of one text, and where they stand in its bytes."""

    forms: Strings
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
    return Scanner(_ChunkScan(find, splitter.separators, splitter.edges, splitter.plain))


@cache
def pattern_scanner(pattern: str, lower: bool) -> Scanner:
    compiled = re.compile(pattern)
    if pattern != SKLEARN_PATTERN:
        return Scanner(partial(_scan_whole, compiled, lower), cuts_at_space=False)
    case_ignorable = ".:'^`"  # whether Σ is final depends on what stands beyond these
    separators = ascii_other_than("_" + case_ignorable)
    find = partial(_find_in_lines, compiled, lower)
    return Scanner(_ChunkScan(find, separators, case_ignorable, "^[A-Za-z0-9_Ѐ-ҁ]{2,}$"))


def _find_pieces(splitter: Splitter, lines: Ragged) -> Found:
    texts = (decoded(lines.block(rows).values) for rows in blocks(lines.offsets, _SLICE))
    # The pieces tile the text, so their lengths are enough to cut its bytes.
    lengths = joined((np.fromiter(map(len, splitter.pieces(text)), np.int32) for text in texts), np.int32)
    offsets = np.append(np.flatnonzero(lines.values & 0xC0 != 0x80), len(lines.values))[offsets_of(lengths)]
    pieces = as_strings(Ragged(lines.values, offsets))
    distinct = encode(pieces)
    is_token = matching(distinct.strings, splitter.token)[distinct.ids]
    return Found(pieces.filter(is_token), offsets[:-1][is_token], offsets[1:][is_token])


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
    return Found(strings([searched[start:end] for start, end in spans]), starts, ends)


def _scan_whole(pattern: re.Pattern[str], lower: bool, texts: Ragged, locate: bool) -> Scanned:
    wholes = as_strings(texts).to_pylist()
    if not locate:
        matches = pa.array([pattern.findall(text.lower() if lower else text) for text in wholes], pa.list_(STRING))
        forms = encode(matches.values)
        return Scanned(forms.strings, Ragged(forms.ids, numbers(matches.offsets).astype(np.int64)))
    found = [_find_matches(pattern, lower, text) for text in wholes]
    every = _end_to_end(found, texts.offsets[:-1])
    ids = Ragged.of_sizes(np.arange(len(every.forms)), [len(each.forms) for each in found])
    return Scanned(every.forms, ids, every.starts, every.ends)


def _end_to_end(found: list[Found], offsets: Array) -> Found:
    placed = list(zip(found, offsets.tolist(), strict=True))
    return Found(
        concatenated([each.forms for each in found]),
        joined((each.starts + offset for each, offset in placed), np.int64),
        joined((each.ends + offset for each, offset in placed), np.int64),
    )


class _Chunks(NamedTuple):
    """The tokens of distinct chunks: `sizes` forms from `first` on, each with its place in its chunk."""

    first: Array
    sizes: Array
    found: Found


class _ChunkScan:
    def __init__(self, find: Callable[[Ragged], Found], separators: str, edges: str, plain: str) -> None:
        self._find = find
        self._to_spaces = bytes.maketrans(separators.encode(), b" " * len(separators))
        self._edges = edges
        self._plain = plain

    def __call__(self, texts: Ragged, locate: bool) -> Scanned:
        spaced = np.frombuffer(texts.values.tobytes().translate(self._to_spaces), np.uint8)
        # A chunk keeps the spaces that follow it, so the chunks tile the bytes and need no copy.
        cuts = _chunk_cuts(spaced, texts.offsets)
        chunks = encode(as_strings(Ragged(spaced, cuts)))
        from_first = pc.ascii_ltrim(chunks.strings, self._edges)
        cores = encode(pc.ascii_rtrim(from_first, self._edges + " "))
        distinct = self._tokenize(cores.strings)
        first, sizes = distinct.first.take(cores.ids), distinct.sizes.take(cores.ids)
        tokens = _expanded(Ragged(chunks.ids, np.searchsorted(cuts, texts.offsets)), first, sizes)
        if not locate:
            return Scanned(distinct.found.forms, tokens)
        lead = as_utf8(chunks.strings).sizes - as_utf8(from_first).sizes
        core_starts = np.repeat(cuts[:-1] + lead[chunks.ids], sizes[chunks.ids])
        starts, ends = (core_starts + places[tokens.values] for places in (distinct.found.starts, distinct.found.ends))
        return Scanned(distinct.found.forms, tokens, starts, ends)

    def _tokenize(self, cores: Strings) -> _Chunks:
        lengths = as_utf8(cores).sizes
        is_plain = numbers(pc.ascii_is_alnum(cores)) & (lengths > 1)  # under every tokenizer, and quick to see
        others = np.flatnonzero(~is_plain)
        is_plain[others] = matching(cores.take(others), self._plain)
        plain, hard = cores.filter(is_plain), np.flatnonzero(~is_plain)

        lines = as_utf8(pc.binary_join_element_wise(cores.take(hard), *strings(["", "\n"])))
        found = self._find(lines)
        line = row_at(lines.offsets, found.starts)

        sizes = is_plain.astype(np.int32)
        sizes[hard] = np.bincount(line, minlength=len(hard))
        first = np.cumsum(is_plain, dtype=np.int32) - 1
        first[hard] = len(plain) + offsets_of(sizes[hard])[:-1]
        starts = np.concatenate([np.zeros(len(plain), np.int64), found.starts - lines.offsets[line]])
        ends = np.concatenate([lengths[is_plain], found.ends - lines.offsets[line]])
        return _Chunks(first, sizes, Found(concatenated([plain, found.forms]), starts, ends))


def _chunk_cuts(spaced: Array, text_offsets: Array) -> Array:
    """Where a text or a run of other bytes than spaces starts, and where the last text ends."""
    is_space, is_cut = spaced == ord(" "), np.empty(len(spaced) + 1, bool)
    np.greater(is_space[:-1], is_space[1:], out=is_cut[1:-1])
    is_cut[text_offsets] = True
    return np.flatnonzero(is_cut)


def _expanded(chunks: Ragged, first: Array, sizes: Array) -> Ragged:
    """Each chunk replaced by its tokens. Nearly every chunk has just one, so only the others get any arithmetic."""
    tokens = np.where(sizes == 1, first, -1).take(chunks.values)
    odd = np.flatnonzero(tokens < 0)
    odd_first, odd_sizes = first[chunks.values[odd]], sizes[chunks.values[odd]]
    gained = offsets_of(odd_sizes - 1)
    is_ordinary = np.ones(len(tokens) + gained[-1], bool)
    is_ordinary[places := ranges(odd + gained[:-1], odd_sizes)] = False
    expanded = np.empty(len(is_ordinary), np.int32)
    expanded[is_ordinary], expanded[places] = tokens[tokens >= 0], ranges(odd_first, odd_sizes)
    return Ragged(expanded, chunks.offsets + gained[np.searchsorted(odd, chunks.offsets)])
