"""Scans texts by their distinct chunks. Most are one plain word; the rest go through the tokenizer, once each."""

from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import (
    Array,
    Ragged,
    inverse_permutation,
    joined,
    offsets_of,
    ranges,
    stacked,
    take_in_blocks,
)
from tfidf_tui.arrays.strings import Strings, as_utf8, each_followed_by, encode, matching, to_numpy
from tfidf_tui.tokenizing.chunking import Chunker
from tfidf_tui.tokenizing.found_tokens import FoundTokens


class DistinctChunkScan:
    """A callable that finds the tokens of some texts by tokenizing each distinct chunk once."""

    def __init__(self, chunker: Chunker, plain: str, scan_lines: Callable[[Ragged, bool], FoundTokens]) -> None:
        """Set up the scan.

        The pattern `plain` matches chunks that are one token as they stand. `scan_lines` tokenizes the other chunks,
        and gets each as a line.
        """
        self._chunker = chunker
        self._plain = plain
        self._scan_lines = scan_lines

    def __call__(self, texts: Ragged, locate: bool) -> FoundTokens:
        strings, blocks, chunk_starts = self._chunker(texts, locate)
        distinct = encode(strings)
        scanned, row_of = self._scan_distinct(distinct.strings, locate)
        rows = row_of.take(distinct.ids)
        first, sizes = scanned.ids.offsets.take(rows), scanned.ids.sizes.take(rows)
        ids = _expanded(blocks, first, sizes, scanned.ids.values)
        if not locate:
            return FoundTokens(scanned.forms, ids)
        tokens = _expanded(blocks, first, sizes, np.arange(len(scanned.starts), dtype=np.int32)).values
        shift = np.repeat(chunk_starts, joined((sizes[block.values] for block in blocks), np.int64))
        return FoundTokens(scanned.forms, ids, scanned.starts[tokens] + shift, scanned.ends[tokens] + shift)

    def _scan_distinct(self, chunks: Strings, locate: bool) -> tuple[FoundTokens, Array]:
        """Return a row of tokens for each chunk, with the plain chunks first, and each chunk's row number."""
        lengths = as_utf8(chunks).sizes
        is_plain = to_numpy(pc.ascii_is_alnum(chunks)) & (lengths > 1)  # these are plain under every tokenizer
        others = np.flatnonzero(~is_plain)
        is_plain[others] = matching(chunks.take(others), self._plain)
        plain, hard = np.flatnonzero(is_plain), np.flatnonzero(~is_plain)

        one_each = Ragged(np.arange(len(plain), dtype=np.int32), np.arange(len(plain) + 1))
        plain_tokens = FoundTokens(chunks.filter(is_plain), one_each)
        if locate:
            plain_tokens = plain_tokens._replace(starts=np.zeros_like(plain), ends=lengths[plain])
        lines = self._scan_lines(each_followed_by(chunks.take(hard), "\n"), locate)
        return FoundTokens.of_all([plain_tokens, lines]), inverse_permutation(np.concatenate([plain, hard]))


def _expanded(blocks: list[Ragged], first: Array, sizes: Array, values: Array) -> Ragged:
    """Return a row of tokens for each text, replacing chunk `c` by the `sizes[c]` values from `values[first[c]]`."""
    # Nearly every chunk has just one token, so only the others get any arithmetic.
    only = np.full(len(sizes), -1, np.int32)
    only[sizes == 1] = values[first[sizes == 1]]

    def expand(chunks: Ragged) -> Ragged:
        tokens = take_in_blocks(only, chunks.values)
        odd = np.flatnonzero(tokens < 0)
        odd_first, odd_sizes = first[chunks.values[odd]], sizes[chunks.values[odd]]
        gained = offsets_of(odd_sizes - 1)
        is_ordinary = np.ones(len(tokens) + gained[-1], bool)
        is_ordinary[places := ranges(odd + gained[:-1], odd_sizes)] = False
        expanded = np.empty(len(is_ordinary), np.int32)
        expanded[is_ordinary], expanded[places] = tokens[tokens >= 0], values[ranges(odd_first, odd_sizes)]
        return Ragged(expanded, chunks.offsets + gained[np.searchsorted(odd, chunks.offsets)])

    return stacked(list(map(expand, blocks)), np.int32)
