"""Each document's terms, with their weights."""

from functools import lru_cache

import numpy as np

from tfidf_tui.arrays.ragged import Array, offsets_of, row_at
from tfidf_tui.arrays.strings import containing
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns, stacked_columns
from tfidf_tui.calculations.notes import one_document_note
from tfidf_tui.calculations.ranking import ranking
from tfidf_tui.working.working_set import Vectors, WorkingSet


def _ranked(working: WorkingSet, vectors: Vectors) -> LazyTable:
    order, rank = ranking(working, vectors)
    term = vectors.terms[order]
    columns: TableColumns = {
        "document": working.names(vectors.documents[vectors.row]),
        "rank": rank,
        "term": working.terms(term),
        "count": vectors.count[order],
        "tf": vectors.tf[order],
        "df": working.df[term],
        "idf": vectors.idf[order],
        "tfidf": vectors.tfidf[order],
    }
    return LazyTable.of(columns, sort_keys={"term": lambda: working.index.alphabetical(term), "rank": lambda: rank})


def document_terms(working: WorkingSet, document: int) -> LazyTable:
    """Return a table of one document's terms in rank order. An unticked document is weighed as if it were ticked."""
    working = working.including(document)
    return _ranked(working, working.vectors(np.array([document]))).noting(one_document_note(working))


def terms(
    working: WorkingSet,
    documents: Array,
    n: int = 0,
    sort: str = "tfidf",
    reverse: bool = False,
    text: str = "",
) -> LazyTable:
    """Return a table of each document's first `n` terms that contain `text`; all of them if `n` is 0.

    `documents` holds the numbers of ticked documents, in rising order.
    """

    def first_rows(vectors: Vectors) -> TableColumns:
        table = _ranked(working, vectors).containing("term", text)
        return table.head_of_each("document", n, None if sort == "tfidf" and not reverse else sort, reverse).whole()

    sizes = working.types(documents, containing(working.index.terms, text) if text else None)
    offsets = offsets_of(np.minimum(sizes, n) if n else sizes)

    @lru_cache(maxsize=1)  # one long document may fill many pages
    def rows_between(first: int, stop: int) -> TableColumns:
        return stacked_columns(list(working.in_blocks(first_rows, documents[first:stop], "Ranking")))

    def computed(rows: Array) -> TableColumns:
        owners = row_at(offsets, rows)
        first, stop = (int(owners.min()), int(owners.max()) + 1) if len(rows) else (0, 0)
        return {name: column[rows - offsets[first]] for name, column in rows_between(first, stop).items()}

    return LazyTable((), int(offsets[-1]), computed=computed).noting(one_document_note(working))
