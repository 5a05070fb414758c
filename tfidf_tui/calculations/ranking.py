"""Ranks a document's terms by falling TF-IDF, then by falling count, and then alphabetically."""

from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ordering import order_by, rounded_for_ties, run_starts
from tfidf_tui.arrays.ragged import Array, reduce_rows
from tfidf_tui.working.working_set import Vectors, WorkingSet


class Ranking(NamedTuple):
    """The indices that sort entries by document and rank, and the rank of each sorted entry, shape (n_entries,)."""

    order: Array
    rank: Array


def ranking(working: WorkingSet, vectors: Vectors) -> Ranking:
    order = order_by(
        vectors.row, -rounded_for_ties(vectors.tfidf), -vectors.count, working.index.alphabetical(vectors.terms)
    )
    return Ranking(order, np.arange(1, len(order) + 1) - vectors.offsets[vectors.row])


def ranks(working: WorkingSet, vectors: Vectors) -> Array:
    """Return the rank of each entry within its document, in the entries' own order, shape (n_entries,)."""
    order, rank = ranking(working, vectors)
    in_place = np.empty_like(rank)
    in_place[order] = rank
    return in_place


class TopTerms(NamedTuple):
    """Each document's top term (-1 if it has none), and how many other terms tie with it on TF-IDF and count."""

    term: Array
    tied: Array


def top_of_each(working: WorkingSet, vectors: Vectors) -> TopTerms:
    def at_the_top(values: Array) -> Array:
        mask: Array = values == np.repeat(reduce_rows(np.maximum, values, vectors.offsets), vectors.sizes)
        return mask

    heaviest = at_the_top(rounded_for_ties(vectors.tfidf))
    best = np.flatnonzero(at_the_top(vectors.count * heaviest))
    rows, terms = vectors.row[best], vectors.terms[best]
    first = order_by(rows, working.index.alphabetical(terms))[run_starts(rows)]
    term = np.full(len(vectors.documents), -1, np.int32)
    term[rows[first]] = terms[first]
    return TopTerms(term, np.maximum(np.bincount(rows, minlength=len(term)) - 1, 0))
