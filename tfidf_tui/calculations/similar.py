"""The cosine between documents' TF-IDF vectors."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from tfidf_tui.arrays.ordering import order_by, rounded_for_ties
from tfidf_tui.arrays.ragged import Array, joined, offsets_of, reduce_rows
from tfidf_tui.arrays.strings import containing
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns, headings, text_column
from tfidf_tui.display import counted
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.runtime import threads
from tfidf_tui.working.working_set import Vectors, WorkingSet

Result = TypeVar("Result")

# This limits the cosine matrix and the tree, whose size is the square of the number of documents.
MOST_DOCUMENTS = 20_000

_BLOCK_CELLS = 1 << 21
_SHARED_TERMS = 5
# Terms in more than this share of the documents multiply faster as dense columns.
_COMMON = 0.06


def require_pairs(working: WorkingSet, limited: bool) -> None:
    """Raise an error if the set has fewer than two documents or, when `limited`, more than `MOST_DOCUMENTS`."""
    if working.size < 2:
        raise NothingToReport(f"similarity needs two documents, and the set has {working.size}: add some, or --split")
    if limited and working.size > MOST_DOCUMENTS:
        raise UsageError(
            f"the matrix and the tree take {MOST_DOCUMENTS:,} documents at most, and the set has "
            f"{counted(working.size, 'document')}: untick some, or narrow it with --where"
        )


def _unit(vectors: Vectors) -> Array:
    return vectors.scaled(2).tfidf


class Cosines:
    """The matrix of cosines, worked out some rows at a time. Its rows and columns are the ticked documents in order."""

    def __init__(self, working: WorkingSet) -> None:
        self.working = working
        self._rows_at_once = max(_BLOCK_CELLS // max(working.size, 1), 1)

    def of(self, rows: Array, first_column: int = 0) -> Array:
        """Return some rows of the matrix from `first_column` on, shape (len(rows), n_ticked - first_column)."""
        cosines = self._of_one(rows[0])[None, first_column:] if len(rows) == 1 else self._of_many(rows, first_column)
        return np.minimum(cosines, 1.0, out=cosines)

    def in_blocks(self, function: Callable[[Array], Result], rows: Array, label: str) -> list[Result]:
        """Call `function` on every core with blocks of `rows` small enough for `of`, and return the results."""
        if min(len(rows), self._rows_at_once) > 1:
            _ = self._split_matrix  # build it once here, or each thread would build it
        blocks = [rows[start : start + self._rows_at_once] for start in range(0, len(rows), self._rows_at_once)]
        return list(threads.map_in_threads(function, blocks, label))

    def distances(self) -> Array:
        """Return 1 − cosine for each pair of documents: the matrix above its diagonal, row by row, as a flat array."""
        n = self.working.size
        offsets = offsets_of(np.arange(n)[::-1])
        distances = np.empty(offsets[-1])

        def fill(rows: Array) -> None:
            for row, cosines in zip(rows.tolist(), self.of(rows, rows[0]), strict=True):
                np.subtract(1, cosines[row + 1 - rows[0] :], out=distances[offsets[row] : offsets[row + 1]])

        self.in_blocks(fill, np.arange(n), "Comparing every pair")
        return distances

    def _of_one(self, row: int) -> Array:
        """Return one row of the matrix, shape (n_ticked,), in one pass over the counts and without keeping a matrix."""
        working = self.working
        own, weights = working.vectors(working.documents[[row]]), np.zeros(len(working.index.terms))
        weights[own.terms] = _unit(own)

        def cosines(vectors: Vectors) -> Array:
            products = reduce_rows(np.add, weights.take(vectors.terms) * vectors.tfidf, vectors.offsets)
            lengths = vectors.lengths(2)
            result: Array = products / np.where(lengths > 0, lengths, 1)
            return result

        return joined(working.in_blocks(cosines, working.documents, "Comparing"), np.float64)

    def _of_many(self, rows: Array, first_column: int) -> Array:
        common, rare, rare_by_term = self._split_matrix
        columns = rare_by_term[:, first_column:] if first_column else rare_by_term
        result: Array = common[rows] @ common[first_column:].T + (rare[rows] @ columns).toarray()
        return result

    @cached_property
    def _split_matrix(self) -> tuple[Array, Any, Any]:
        """The unit vectors in three parts: common terms (dense), rare terms (sparse), and the rare part transposed."""
        from scipy import sparse

        working = self.working
        parts = list(working.in_blocks(lambda v: (_unit(v), v.terms, v.sizes), working.documents, "Weighing"))
        weights, terms, sizes = map(np.concatenate, zip(*parts, strict=True))
        matrix = sparse.csr_array((weights, terms, offsets_of(sizes)), shape=(working.size, len(working.index.terms)))
        is_common = working.df > max(_COMMON * working.size, 20)
        rare = matrix[:, np.flatnonzero(~is_common)]
        return matrix[:, np.flatnonzero(is_common)].toarray(), rare, rare.T.tocsr()


def shared_terms(working: WorkingSet, documents: Array, others: Array) -> list[str]:
    """Return the terms that add most to the cosine of each pair `documents[i]`, `others[i]`, joined by commas."""
    found: list[list[str]] = [[] for _ in documents]
    step = max(_BLOCK_CELLS // 8 // max(int(working.index.entries.sizes_of(others).max(initial=0)), 1), 1)
    for start in range(0, len(documents), step):
        pair, term, _ = contributions(working, documents[start : start + step], others[start : start + step])
        first = np.arange(len(pair)) - np.searchsorted(pair, pair) < _SHARED_TERMS
        for place, text in zip(pair[first].tolist(), working.terms(term[first]).tolist(), strict=True):
            found[start + place].append(text)
    return [", ".join(terms) for terms in found]


def contributions(working: WorkingSet, documents: Array, others: Array) -> tuple[Array, Array, Array]:
    """Return what each shared term adds to the cosine of each pair `documents[i]`, `others[i]`.

    The three arrays hold the pair's number `i`, the term and the amount. They are sorted by pair, and then by falling
    amount.
    """
    distinct, own_row = np.unique(documents, return_inverse=True)
    own, theirs = working.vectors(distinct), working.vectors(others)
    own_keys = own.row << 32 | own.terms
    sorter = np.argsort(own_keys)
    wanted = own_row[theirs.row] << 32 | theirs.terms
    at = np.searchsorted(own_keys[sorter], wanted)
    shared = np.flatnonzero(np.append(own_keys[sorter], -1)[at] == wanted)
    product = _unit(own)[sorter[at[shared]]] * _unit(theirs)[shared]
    shared, product = shared[product > 0], product[product > 0]
    pair, term = theirs.row[shared], theirs.terms[shared]
    order = order_by(pair, -rounded_for_ties(product), working.index.alphabetical(term))
    return pair[order], term[order], product[order]


def similar(working: WorkingSet, documents: Array, n: int = 0, text: str = "") -> LazyTable:
    """Return a table of the `n` nearest neighbours of each of some ticked documents; all if `n` is 0.

    Only documents whose names contain `text` are taken as neighbours.
    """
    require_pairs(working, limited=False)
    cosines, each = Cosines(working), min(n or working.size, working.size - 1)
    unwanted = np.flatnonzero(~containing(working.corpus.names, text)[working.documents]) if text else slice(0)
    own = np.searchsorted(working.documents, documents)

    def nearest(rows: Array) -> tuple[Array, Array, Array]:
        block = cosines.of(rows)
        keys = -rounded_for_ties(block)
        keys[np.arange(len(rows)), rows] = keys[:, unwanted] = 1
        worst = np.partition(keys, each - 1, axis=1)[:, [each - 1]] if each < working.size - 1 else 0
        row, column = np.nonzero(keys <= np.minimum(worst, 0))
        order = order_by(row, keys[row, column])
        best = order[np.arange(len(row)) - np.searchsorted(row, row) < each]
        return rows[row[best]], column[best], block[row[best], column[best]]

    found = cosines.in_blocks(nearest, own, "Finding neighbours")
    places, columns, similarity = map(np.concatenate, zip(*found, strict=True))
    document, other = working.documents[places], working.documents[columns]

    def computed(rows: Array) -> TableColumns:
        return {"shared": text_column(shared_terms(working, document[rows], other[rows]))}

    stored: TableColumns = {
        "document": working.names(document),
        "other": working.names(other),
        "similarity": similarity,
    }
    return LazyTable((), len(document), stored, computed)


def cosine_matrix(working: WorkingSet, order: Array | None = None) -> LazyTable:
    """Return a table of the cosine of every pair.

    `order` arranges the documents, as indices into `working.documents`.
    """
    require_pairs(working, limited=True)
    cosines, places = Cosines(working), np.arange(working.size) if order is None else order
    documents = working.names(working.documents[places])
    names = headings("document", documents.tolist())

    def computed(rows: Array) -> TableColumns:
        return dict(zip(names, cosines.of(places[rows]).T[places], strict=True))

    return LazyTable(["document", *names], working.size, {"document": documents}, computed)
