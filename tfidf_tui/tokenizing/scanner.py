"""Finds the tokens of a batch of texts, with a tokenizer or a pattern."""

import re
from collections.abc import Callable
from contextlib import closing
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array, Ragged, blocks, offsets_of, take_in_blocks
from tfidf_tui.arrays.strings import as_strings, encode, matching, strings
from tfidf_tui.runtime.patterns import run_pattern
from tfidf_tui.settings.presets import SKLEARN_PATTERN
from tfidf_tui.tokenizing.chunking import Chunker
from tfidf_tui.tokenizing.distinct_chunks import DistinctChunkScan
from tfidf_tui.tokenizing.found_tokens import FoundTokens
from tfidf_tui.tokenizing.matching import Matches, find_matches
from tfidf_tui.tokenizing.segmenting import segment_bounds
from tfidf_tui.tokenizing.tokenizers import Cuts, Splitter, ascii_other_than

# The tokenizer holds the GIL, so it gets this many bytes at a time.
_SLICE = 1 << 14
# This many bytes are segmented at once, because the arrays that describe segments are many times as large as the text.
_BLOCK = 1 << 19


class Scanner(NamedTuple):
    """A way of finding tokens in texts."""

    # It takes texts as rows of UTF-8 bytes, and whether to return the tokens' byte offsets too.
    scan: Callable[[Ragged, bool], FoundTokens]
    # Whether a text may be cut at white space before it is scanned.
    cuts_at_space: bool = True


@cache
def splitter_scanner(splitter: Splitter) -> Scanner:
    return Scanner(DistinctChunkScan(Chunker(splitter.cuts), splitter.plain, partial(_split_lines, splitter)))


@cache
def pattern_scanner(pattern: str, lower: bool) -> Scanner:
    """Return a scanner whose tokens are the matches of `pattern`, in lower-cased text if `lower` is true."""
    compiled = re.compile(pattern)
    if pattern != SKLEARN_PATTERN:
        return Scanner(partial(_match_whole, compiled, lower), cuts_at_space=False)
    case_ignorable = ".:'^`"  # whether Σ is final depends on what stands beyond these
    chunker = Chunker(Cuts(ascii_other_than("_" + case_ignorable), case_ignorable))
    return Scanner(DistinctChunkScan(chunker, "^[A-Za-z0-9_Ѐ-ҁ]{2,}$", partial(_match_lines, compiled, lower)))


def _in_blocks(lines: Ragged, size: int) -> list[Ragged]:
    return [lines.block(rows) for rows in blocks(lines.offsets, size)]


def _split_lines(splitter: Splitter, lines: Ragged, locate: bool) -> FoundTokens:
    """Cut lines into segments, and return the segments that are tokens."""

    def tokens(block: Ragged, bounds: Array) -> FoundTokens:
        # The segments cover the text, so their lengths are enough to cut its bytes. An empty segment stands between two
        # slices.
        lengths = np.diff(bounds.view(np.int32)).clip(0)
        offsets = _character_offsets(block.values).take(offsets_of(lengths))
        segments = encode(as_strings(Ragged(block.values, offsets)))
        is_token = matching(segments.strings, splitter.token)
        kept = np.flatnonzero(take_in_blocks(is_token, segments.ids))
        ids = take_in_blocks(np.cumsum(is_token, dtype=np.int32) - 1, segments.ids.take(kept))
        starts, ends = offsets.take(kept), offsets[1:].take(kept)
        return FoundTokens.at(segments.strings.filter(is_token), ids, starts, ends, block.offsets, locate)

    parts = _in_blocks(lines, _BLOCK)
    groups = ([each.values.tobytes() for each in _in_blocks(part, _SLICE)] for part in parts)
    with closing(segment_bounds(splitter.ends, groups, len(lines.values))) as bounds:
        return FoundTokens.of_all(list(map(tokens, parts, map(np.asarray, bounds)))).without_repeats()


def _match_lines(pattern: re.Pattern[str], lower: bool, lines: Ragged, locate: bool) -> FoundTokens:
    """Apply a pattern that cannot run away and matches no line break, in this process and to many lines at once."""

    def tokens(block: Ragged) -> FoundTokens:
        whole = Ragged.of_sizes(block.values, [len(block.values)])
        found = _as_tokens(find_matches(pattern, lower, whole.values.tobytes(), whole.offsets.tolist(), True), whole)
        return FoundTokens.at(found.forms, found.ids.values, found.starts, found.ends, block.offsets, locate)

    return FoundTokens.of_all(list(map(tokens, _in_blocks(lines, _SLICE)))).without_repeats()


def _match_whole(pattern: re.Pattern[str], lower: bool, texts: Ragged, locate: bool) -> FoundTokens:
    """Apply a user's pattern to each text whole, in a worker process."""
    if not len(texts):
        return FoundTokens.of_all([])
    arguments = pattern, lower, texts.values.tobytes(), texts.offsets.tolist(), locate
    return _as_tokens(run_pattern("--token-pattern", int(texts.sizes.max()), find_matches, *arguments), texts)


def _as_tokens(matches: Matches, texts: Ragged) -> FoundTokens:
    """Return the matches as `FoundTokens`, with their character offsets turned into byte offsets."""
    found = FoundTokens(strings(matches.forms), Ragged.of_sizes(np.asarray(matches.ids), np.asarray(matches.sizes)))
    if not matches.spans:
        return found
    byte_of = _character_offsets(texts.values)
    text_starts = np.repeat(texts.offsets[:-1], found.ids.sizes)
    first_characters = np.repeat(np.searchsorted(byte_of, texts.offsets[:-1]), found.ids.sizes)
    spans = np.asarray(matches.spans).reshape(-1, 2).T.clip(0)  # a group that took no part is at -1
    starts, ends = byte_of[spans + first_characters] - text_starts
    return found._replace(starts=starts, ends=ends)


def _character_offsets(utf8: Array) -> Array:
    """Return where each character starts, and where the last one ends."""
    return np.flatnonzero(np.append(utf8 & 0xC0 != 0x80, True))
