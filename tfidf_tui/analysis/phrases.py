"""Finds where a phrase may continue from one token to the next, and forms the phrases."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.analysis.folding import INVISIBLE
from tfidf_tui.arrays.ordering import numbered
from tfidf_tui.arrays.ragged import Array, Ragged, ranges
from tfidf_tui.arrays.strings import Labels, Strings, as_strings, encode, matching, strings
from tfidf_tui.runtime import progress

_BLANK = rf"[\t\p{{Zs}}{INVISIBLE}]*"
_BRIDGE = rf"^(?:{_BLANK}(?:\r\n|[\n\r\x{{85}}\x{{2028}}])?{_BLANK}|[-‐‑])$"
# Some tokenizers leave punctuation on a token. An underscore only marks emphasis.
_PUNCTUATION = r"[^\pL\pN\pM\p{Cf}_]"


def bridges(text: Array, gap_starts: Array, gap_ends: Array) -> Array:
    """Return whether a phrase may cross each gap between tokens, shape (n_gaps,).

    The gaps are byte ranges of `text`. A phrase may cross spaces, one line break, or a hyphen inside a word.
    """
    sizes = gap_ends - gap_starts
    crossed = (sizes == 1) & (text.take(gap_starts, mode="clip") == ord(" "))
    other = np.flatnonzero(~crossed)
    gaps = encode(as_strings(Ragged.of_sizes(text[ranges(gap_starts[other], sizes[other])], sizes[other])))
    crossed[other] = matching(gaps.strings, _BRIDGE)[gaps.ids]
    result: Array = crossed
    return result


class Edges(NamedTuple):
    """Whether each form's own punctuation ends a phrase before it or after it, each of shape (n_forms,)."""

    before: Array
    after: Array

    @classmethod
    def of(cls, forms: Strings) -> "Edges":
        clitic = matching(forms, "(?i)^['’](?:m|s|re|ve|ll|d)_*$")
        return cls(matching(forms, f"^_*{_PUNCTUATION}") & ~clitic, matching(forms, f"{_PUNCTUATION}_*$"))


class Phrases(NamedTuple):
    """The occurrences of phrases of one length: the position of each one's first token, and its text."""

    starts: Array
    phrase: Labels


def phrases(words: Labels, kept: Array, continues: Array, lengths: range) -> Iterator[Phrases]:
    """Yield the phrases of each length in `lengths` that is above one.

    `words`, `kept` and `continues` have shape (n_tokens,). They give each token's word, whether the token is kept, and
    whether a phrase may continue from it to the next token.
    """
    space = strings([" "])[0]
    starts = np.flatnonzero(kept)
    so_far = words[starts]
    for length in range(2, lengths.stop):
        progress.report("Forming phrases", length - 2, lengths.stop - 2)
        goes_on = continues[starts + length - 2]
        if length == lengths[-1]:
            goes_on &= kept.take(starts + length - 1, mode="clip")
        starts = starts[goes_on]
        ids, distinct = numbered(so_far.ids[goes_on].astype(np.int64) << 32 | words.ids[starts + length - 1])
        heads, tails = so_far.strings.take(distinct >> 32), words.strings.take(distinct & 0xFFFFFFFF)
        so_far = Labels(ids, pc.binary_join_element_wise(heads, tails, space))
        if length in lengths:
            complete = kept[starts + length - 1]
            yield Phrases(starts[complete], so_far[complete])
