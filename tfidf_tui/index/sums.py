"""Sums for each term over any set of documents, each worked out from the most similar set that was summed recently."""

import numpy as np

from tfidf_tui.arrays.ragged import Array, Ragged, blocks, offsets_of
from tfidf_tui.runtime import progress

_REMEMBERED = 4
_BLOCK = 1 << 18


class TermSums:
    """Sums for each term over a set of documents.

    With `counts`, a sum is how often the term occurs in the set. Without, it is how many of the documents have the
    term. The sums are integers, so adding and subtracting rows any number of times gives exactly what a fresh count
    would.
    """

    def __init__(self, entries: Ragged, counts: Ragged | None, vocabulary: int) -> None:
        self._entries = entries
        self._counts = counts
        self._vocabulary = vocabulary
        self._recent: list[tuple[Array, Array]] = []
        self._of_all: Array | None = None

    def over(self, chosen: Array) -> Array:
        """Return each term's sum over the documents of the mask `chosen`, shape (n_terms,)."""
        dtype = np.int32 if self._counts is None else np.int64
        known = [(np.zeros(len(chosen), bool), np.zeros(self._vocabulary, dtype)), *self._recent]
        if self._of_all is not None:
            known.append((np.ones(len(chosen), bool), self._of_all))
        base, sums = min(known, key=lambda pair: np.count_nonzero(pair[0] != chosen))
        changed = np.flatnonzero(base != chosen)
        if len(changed):
            sums = sums.copy()
            self._apply(np.add, sums, changed[chosen[changed]])
            self._apply(np.subtract, sums, changed[~chosen[changed]])
            self._recent = [(chosen, sums), *self._recent[: _REMEMBERED - 1]]
            if chosen.all():
                self._of_all = sums
        return sums

    def _apply(self, operation: np.ufunc, sums: Array, documents: Array) -> None:
        for rows in blocks(offsets_of(self._entries.sizes_of(documents)), _BLOCK):
            progress.report("Counting", rows.start, len(documents))
            amounts = 1 if self._counts is None else self._counts.take(documents[rows]).values
            operation.at(sums, self._entries.take(documents[rows]).values, np.asarray(amounts, sums.dtype))
