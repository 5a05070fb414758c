"""The matrix of documents by terms."""

from typing import Any, NamedTuple

import numpy as np

from tfidf_tui.arrays.ordering import order_by, rounded_for_ties
from tfidf_tui.arrays.ragged import Array, offsets_of
from tfidf_tui.arrays.strings import containing
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns, headings
from tfidf_tui.calculations.notes import one_document_note
from tfidf_tui.working.working_set import Vectors, WorkingSet


class Matrix(NamedTuple):
    """A `scipy.sparse.csr_array`, with the name of each row and of each column."""

    values: Any
    documents: list[str]
    terms: list[str]


def heaviest_terms(working: WorkingSet, value: str, n: int = 0, text: str = "") -> Array:
    """Return the `n` terms containing `text` whose `value` has the highest sum over the set; all if `n` is 0."""
    sums, terms = working.summed(working.documents, value), working.vocabulary
    terms = terms[containing(working.terms(terms).to_arrow(), text)] if text else terms
    heaviest: Array = terms[order_by(-rounded_for_ties(sums[terms]))[: n or None]]
    return heaviest


def dense(working: WorkingSet, documents: Array, terms: Array, value: str) -> Array:
    """Return the `value` (such as "tfidf") of terms in ticked documents, shape (len(terms), len(documents))."""
    vectors = working.vectors(documents)
    values, column = getattr(vectors, value), _columns(working, terms)[vectors.terms]
    cells = np.zeros((len(terms), len(documents)), values.dtype)
    cells[column[column >= 0], vectors.row[column >= 0]] = values[column >= 0]
    return cells


def matrix(working: WorkingSet, terms: Array, value: str = "tfidf") -> LazyTable:
    """Return a table with a row for each ticked document and a column for each of `terms`."""
    names = headings("document", working.terms(terms).tolist())

    def computed(rows: Array) -> TableColumns:
        return dict(zip(names, dense(working, working.documents[rows], terms, value), strict=True))

    table = LazyTable(["document", *names], working.size, {"document": working.names(working.documents)}, computed)
    return table.noting(one_document_note(working))


def sparse_matrix(working: WorkingSet, terms: Array, value: str = "tfidf") -> Matrix:
    """Return the `value` of `terms` in the ticked documents, as a sparse matrix of shape (n_ticked, len(terms))."""
    from scipy import sparse

    column_of = _columns(working, terms)

    def block(vectors: Vectors) -> Any:
        values, column = getattr(vectors, value), column_of[vectors.terms]
        kept = (column >= 0) & (values != 0)
        parts = (values[kept], column[kept], offsets_of(kept)[vectors.offsets].astype(np.int32))
        return sparse.csr_array(parts, shape=(len(vectors.documents), len(terms))).sorted_indices()

    values = sparse.vstack(list(working.in_blocks(block, working.documents, "Weighing")), format="csr")
    return Matrix(values, working.names(working.documents).tolist(), working.terms(terms).tolist())


def _columns(working: WorkingSet, terms: Array) -> Array:
    """Return the index in `terms` of every term, or -1, shape (n_terms,)."""
    column_of = np.full(len(working.index.terms), -1, np.int32)
    column_of[terms] = np.arange(len(terms))
    return column_of
