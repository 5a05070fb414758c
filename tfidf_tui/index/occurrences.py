"""Finds the positions of terms in the stream of tokens."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tfidf_tui.analysis.words import EMPTY, KEPT
from tfidf_tui.arrays.ragged import Array, joined
from tfidf_tui.index.index import Index
from tfidf_tui.runtime import threads

_BLOCK = 1 << 20


class Occurrences(NamedTuple):
    """Occurrences in text order: the positions of each one's first and last token, and its document."""

    first: Array
    last: Array
    documents: Array


def occurrences(index: Index, term: int, chosen: Array) -> Occurrences:
    """Return exactly the occurrences of a term that were counted, in the documents of the mask `chosen`."""
    firsts, lasts = [], []
    for words in _readings(index, term):
        starts = runs(index, words, chosen, [True] * (len(words) - 1))
        ends = starts + len(words) - 1
        fate = index.fate_of_form[index.tokens.stream.values[np.stack([starts, ends])]]
        counted = (fate == KEPT).all(axis=0)
        firsts.append(starts[counted])
        lasts.append(ends[counted])
    first, last = joined(firsts, np.int64), joined(lasts, np.int64)
    if len(firsts) > 1:
        order = np.argsort(first, kind="stable")
        first, last = first[order], last[order]
    return Occurrences(first, last, index.tokens.documents_at(first))


def runs(index: Index, words: Sequence[int], chosen: Array, unbroken: Sequence[bool]) -> Array:
    """Return each position from which `words` follow one another, in the documents of the mask `chosen`.

    `unbroken` has a boolean for each gap between the words. Where it is true, a phrase must be able to cross the gap.
    """
    stream, documents = index.tokens.stream, np.flatnonzero(chosen)
    if not len(documents):
        return documents
    low, high = stream.offsets[documents[0]], stream.offsets[documents[-1] + 1]
    is_first = (index.word_of_form == words[0]) & (index.fate_of_form != EMPTY)

    def search(start: int) -> Array:
        found = np.flatnonzero(is_first.take(stream.values[start : min(start + _BLOCK, high)])) + start
        for step, word in enumerate(words[1:], 1):
            found = found[index.word_of_form[stream.values.take(found + step, mode="clip")] == word]
        document = index.tokens.documents_at(found)
        inside: Array = found[chosen[document] & (found + len(words) <= stream.offsets[document + 1])]
        return inside

    starts = joined(threads.map_in_threads(search, range(low, high, _BLOCK), "Searching"), np.int64)
    for step in np.flatnonzero(unbroken):
        starts = starts[index.continues(starts + step)]
    return starts


def _readings(index: Index, term: int) -> Iterator[list[int]]:
    """Yield each sequence of words that spells a term. There are several only if a word may itself hold a space."""
    lengths = index.analysis.phrase_lengths
    if 1 in lengths and (index.word_of_form == term).any():
        yield [term]
    parts = index.term(term).split(" ")
    if lengths[-1] == 1 or len(parts) == 1:
        return
    spans = [(start, stop) for stop in range(len(parts) + 1) for start in range(stop)]
    word_at = dict(zip(spans, index.find([" ".join(parts[slice(*span)]) for span in spans]).tolist(), strict=True))
    partial: list[tuple[int, list[int]]] = [(0, [])]
    for length in range(1, lengths.stop):
        partial = [
            (stop, [*words, word_at[start, stop]])
            for start, words in partial
            for stop in range(start + 1, len(parts) + 1)
            if (index.word_of_form == word_at[start, stop]).any()
        ]
        if length > 1 and length in lengths:
            yield from (words for stop, words in partial if stop == len(parts))
