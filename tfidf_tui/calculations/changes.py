"""How ranks and weights differ between two working sets."""

from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ordering import order_by, run_starts
from tfidf_tui.arrays.ragged import Array, blanks
from tfidf_tui.arrays.strings import indices_in
from tfidf_tui.calculations.docs import top_terms
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumn, TableColumns, stacked_columns
from tfidf_tui.calculations.ranking import ranks
from tfidf_tui.working.working_set import Vectors, WorkingSet

_UNRANKED = 2**31 - 1


def changes(before: WorkingSet, after: WorkingSet, n: int = 0) -> LazyTable:
    """Return a table of the terms that rank in a document's first `n` before or after; all terms if `n` is 0.

    The two sets must share an index. Only documents that are ticked in both are compared.
    """

    def compare(new: Vectors) -> TableColumns:
        old = before.vectors(new.documents)
        keys = [vectors.row << 32 | vectors.terms for vectors in (old, new)]
        every = np.sort(np.concatenate(keys))
        every = every[run_starts(every)]

        def aligned(side: int, values: Array) -> Array:
            """Return one set's values for every row, with empty cells where its df limits leave the term out."""
            column = blanks(len(every), values.dtype)
            column[np.searchsorted(every, keys[side])] = values
            return column

        rank_before, rank_after = aligned(0, ranks(before, old)), aligned(1, ranks(after, new))
        first, second = np.ma.filled(rank_after, _UNRANKED), np.ma.filled(rank_before, _UNRANKED)
        rows = np.flatnonzero(np.minimum(first, second) <= (n or _UNRANKED))
        rows = rows[order_by(every[rows] >> 32, first[rows], second[rows])]
        terms = every[rows] & 0xFFFFFFFF
        columns: dict[str, TableColumn] = {
            "document": after.names(new.documents[every[rows] >> 32]),
            "term": after.terms(terms),
            "rank_before": rank_before[rows],
            "rank_after": rank_after[rows],
            "df_before": before.df[terms],
            "df_after": after.df[terms],
            "tfidf_before": aligned(0, old.tfidf)[rows],
            "tfidf_after": aligned(1, new.tfidf)[rows],
        }
        return columns

    in_both = np.flatnonzero(before.ticked & after.ticked)
    table = LazyTable.of(stacked_columns(list(after.in_blocks(compare, in_both, "Comparing"))))
    return table.noting(f"N {before.n:,} → {after.n:,}")


class Earlier(NamedTuple):
    """The earlier rank and df of some terms of a document. Both are 0 for a term that had no row."""

    rank: Array
    df: Array


def earlier(before: WorkingSet, after: WorkingSet, document: int, terms: Array) -> Earlier | None:
    """Return the rank and df that some terms of a document had in `before`, or None if they cannot be compared.

    `document` and `terms` are numbered as in `after`. `before` may have other files or another analysis.
    """
    (old,) = before.corpus.same_documents(after.corpus, np.array([document]))
    if old < 0 or before is after or before.settings.split != after.settings.split:
        return None
    before = before.including(old)
    vectors = before.vectors(np.array([old]))
    if before.index is after.index:
        place_of = np.full(len(after.index.terms), -1, np.int32)
        place_of[vectors.terms] = np.arange(len(vectors.terms))
        place = place_of[terms]
    else:
        place = indices_in(before.terms(vectors.terms).to_arrow(), after.terms(terms).to_arrow())
    return Earlier(*(np.pad(each, (0, 1))[place] for each in (ranks(before, vectors), before.df[vectors.terms])))


def has_new_top_term(before: WorkingSet, after: WorkingSet, documents: Array, top: list[str]) -> Array:
    """Return whether each of `documents` was ticked in `before` and had another top term there.

    The documents are ticked in `after`, and `top` holds their top terms there.
    """
    changed = np.zeros(len(documents), bool)
    if before is not after:
        old = before.corpus.same_documents(after.corpus, documents)
        both = np.flatnonzero(np.append(before.ticked, False)[old])
        old_top = before.terms(top_terms(before, old[both]).term).tolist()
        changed[both] = [term != top[place] for term, place in zip(old_top, both, strict=True)]
    return changed
