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
_SLICE = 1 << 16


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
    find = partial(_find_matches, compiled, lower)
    return Scanner(_ChunkScan(find, separators, case_ignorable, "^[A-Za-z0-9_Ѐ-ҁ]{2,}$"))


def _find_pieces(splitter: Splitter, text: str) -> Found:
    pieces = strings(splitter.pieces(text))
    is_token = matching(pieces, splitter.token)
    offsets = as_utf8(pieces).offsets
    return Found(pieces.filter(is_token), offsets[:-1][is_token], offsets[1:][is_token])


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
    def __init__(self, find: Callable[[str], Found], separators: str, edges: str, plain: str) -> None:
        self._find = find
        self._to_spaces = bytes.maketrans(separators.encode(), b" " * len(separators))
        self._edges = edges
        self._plain = plain

    def __call__(self, texts: Ragged, locate: bool) -> Scanned:
        spaced = texts.with_values(np.frombuffer(texts.values.tobytes().translate(self._to_spaces), np.uint8))
        cut = pc.ascii_split_whitespace(as_strings(spaced))
        chunks = encode(cut.values)
        distinct = self._tokenize(chunks.strings)
        counts = distinct.sizes.take(chunks.ids)
        ids = ranges(distinct.first.take(chunks.ids), counts)
        tokens = Ragged(ids, offsets_of(counts)[numbers(cut.offsets)])
        if not locate:
            return Scanned(distinct.found.forms, tokens)
        filled = as_utf8(cut.values).sizes > 0  # Arrow gives an empty chunk for space at either end
        chunk_starts = np.repeat(_chunk_starts(spaced), counts[filled])
        starts, ends = (chunk_starts + places[ids] for places in (distinct.found.starts, distinct.found.ends))
        return Scanned(distinct.found.forms, tokens, starts, ends)

    def _tokenize(self, chunks: Strings) -> _Chunks:
        from_first = pc.ascii_ltrim(chunks, self._edges)
        lead = as_utf8(chunks).sizes - as_utf8(from_first).sizes
        cores = pc.ascii_rtrim(from_first, self._edges)
        is_plain = matching(cores, self._plain)
        plain, hard = cores.filter(is_plain), np.flatnonzero(~is_plain)

        lines = as_utf8(pc.binary_join_element_wise(cores.take(hard), *strings(["", "\n"])))
        slices = blocks(lines.offsets, _SLICE)
        found = _end_to_end(
            [self._find(decoded(lines.block(rows).values)) for rows in slices],
            lines.offsets[[rows.start for rows in slices]],
        )
        line = row_at(lines.offsets, found.starts)
        shift = lead[hard][line] - lines.offsets[line]

        count = is_plain.astype(np.int32)
        count[hard] = np.bincount(line, minlength=len(hard))
        first = np.cumsum(is_plain, dtype=np.int32) - 1
        first[hard] = len(plain) + offsets_of(count[hard])[:-1]
        starts = np.concatenate([lead[is_plain], found.starts + shift])
        ends = np.concatenate([lead[is_plain] + as_utf8(plain).sizes, found.ends + shift])
        return _Chunks(first, count, Found(concatenated([plain, found.forms]), starts, ends))


def _chunk_starts(spaced: Ragged) -> Array:
    is_space = spaced.values == ord(" ")
    may_start = np.append(True, is_space)
    may_start[spaced.offsets] = True
    return np.flatnonzero(may_start[:-1] & ~is_space)
