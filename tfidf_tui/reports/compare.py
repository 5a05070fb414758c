"""Side A against side B: which terms are typical of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array, blanks, row_at
from tfidf_tui.display import counted, listed
from tfidf_tui.errors import UsageError
from tfidf_tui.reports.table import Columns, Table
from tfidf_tui.working.working_set import WorkingSet

_SMALL = 64


def signed_g2(a: Array, b: Array, c: float, d: float) -> Array:
    """2 Σ O ln(O / E) over the cells a, b, c − a and d − b; positive where a/c > b/d."""
    if not c or not d:
        return np.zeros(len(a))
    if len(a) > _SMALL**2 and min(c, d) >= _SMALL:
        # Most terms are rare, and there are far fewer pairs of small counts than such terms.
        g2: Array = _signed_g2(*np.divmod(np.arange(_SMALL**2), _SMALL), c, d).take(a * _SMALL + b, mode="clip")
        large = np.flatnonzero((a | b) >= _SMALL)
        g2[large] = _signed_g2(a[large], b[large], c, d)
        return g2
    return _signed_g2(a, b, c, d)


def _signed_g2(a: Array, b: Array, c: float, d: float) -> Array:
    a, b = a.astype(np.float64), b.astype(np.float64)
    # Each cell is off its expectation by the same amount, and log1p keeps the digits of a small one.
    excess = (a * d - b * c) / (c + d)
    total = np.zeros(len(a))
    for observed, off in ((a, excess), (b, -excess), (c - a, -excess), (d - b, excess)):
        relative = np.divide(off, observed - off, out=np.zeros(len(a)), where=observed > 0)
        total += observed * np.log1p(relative)
    result: Array = 2 * np.maximum(total, 0) * np.sign(excess) + 0.0
    return result


def log_ratio(a: Array, b: Array, c: float, d: float) -> Array:
    """log2 of the ratio of rates, with 0.5 for a zero count; masked where that would reverse the sign."""
    if not c or not d:
        return blanks(len(a))
    ratio = np.log2((np.maximum(a, 0.5) / c) / (np.maximum(b, 0.5) / d))
    column: Array = np.ma.masked_where((a == 0) & (ratio > 0) | (b == 0) & (ratio < 0), ratio)
    return column


class Alone(NamedTuple):
    """A term with one side as the whole working set. Its TF-IDF is summed over the side, like a group's."""

    df: int
    idf: float | None
    tfidf: float


@dataclass(frozen=True, eq=False)
class Comparison:
    working: WorkingSet
    a: WorkingSet
    b: WorkingSet

    @classmethod
    def of(cls, working: WorkingSet, a: Array, b: Array | None = None) -> "Comparison":
        """Only ticked documents count. Without `b`, B is the rest of the set."""
        a = a & working.ticked
        rest, b = b is None, working.ticked & (~a if b is None else b)
        if not a.any():
            raise UsageError("side A has no document of the set")
        if not b.any():
            raise UsageError("side B is empty: A holds the whole set" if rest else "side B has no document of the set")
        if len(both := np.flatnonzero(a & b)):
            raise UsageError(
                f"the sides overlap in {counted(len(both), 'document')}: {listed(working.names(both).tolist())}"
            )
        return cls(working, working.of(a), working.of(b))

    @cached_property
    def table(self) -> Table:
        """Every term of either side, in code point order."""
        vocabulary = self.working.vocabulary
        terms = vocabulary[(self.a.df + self.b.df).take(vocabulary) > 0]
        counts = self.a.total_counts[terms], self.b.total_counts[terms]
        documents = self.a.df[terms], self.b.df[terms]
        columns: Columns = {
            "term": self.working.terms(terms),
            "count_a": counts[0],
            "count_b": counts[1],
            "docs_a": documents[0],
            "docs_b": documents[1],
            "g2": signed_g2(*counts, self.a.length, self.b.length),
            "g2_docs": signed_g2(*documents, self.a.n, self.b.n),
            "log_ratio": log_ratio(*counts, self.a.length, self.b.length),
        }
        return Table.of(columns, sort_keys={"term": lambda: np.arange(len(terms))})

    def subset(self, which: str) -> Table:
        """The terms that are only in A, only in B, in both, or all."""
        if which == "all":
            return self.table
        in_a, in_b = self.table.values("count_a") > 0, self.table.values("count_b") > 0
        return self.table.take({"a": ~in_b, "b": ~in_a, "shared": in_a & in_b}[which])

    def summary(self) -> str:
        sides = (
            f"{name}: {counted(side.n, 'document')}, {counted(side.length, 'token')}"
            for name, side in (("A", self.a), ("B", self.b))
        )
        return " · ".join([*sides, self.likeness()])

    def likeness(self) -> str:
        return (
            f"{len(self.subset('shared')):,} of {counted(len(self.table), 'term')} shared · cosine {self.cosine():.3f}"
        )

    def cosine(self) -> float:
        """Between the sides' summed TF-IDF vectors, with IDF from the whole set."""
        a, b = (self.working.summed(side.documents) for side in (self.a, self.b))
        lengths = float(np.sqrt((a * a).sum() * (b * b).sum()))
        return float((a * b).sum()) / lengths if lengths else 0.0

    def alone(self, side: WorkingSet, term: int) -> Alone:
        documents, weights = side.weights_of(term)
        idf = float(side.idf_of(np.array([len(documents)]))[0]) if len(documents) else None
        return Alone(len(documents), idf, float(weights.sum()))

    def dominant_documents(self, side: WorkingSet, terms: Array) -> tuple[Array, Array]:
        """For each term, the document with more than half of its count in a side of several, or -1; and that share."""
        dominant, share = np.full(len(terms), -1), np.zeros(len(terms))
        if side.n > 1 and len(terms):
            index = side.index
            # The count that one document must exceed; out of reach for the terms that were not asked about.
            needed = np.full(len(index.terms), np.iinfo(np.int32).max, np.int32)
            needed[terms] = side.total_counts[terms] // 2
            places = np.flatnonzero(index.counts.values > needed[terms].min())
            places = places[index.counts.values[places] > needed.take(index.entries.values[places])]
            documents = row_at(index.entries.offsets, places)
            places, documents = places[side.ticked[documents]], documents[side.ticked[documents]]
            sorter = np.argsort(terms)
            rows = sorter[np.searchsorted(terms, index.entries.values[places], sorter=sorter)]
            dominant[rows], share[rows] = (
                documents,
                index.counts.values[places] / side.total_counts[terms[rows]],
            )
        return dominant, share


def compare(
    comparison: Comparison, n: int = 0, sort: str = "g2", subset: str = "all", text: str = "", reverse: bool = False
) -> Table:
    """Falling; the first and the last `n`."""
    table = comparison.subset(subset).containing("term", text).sorted_by(sort, reverse)
    ends = table.take(np.r_[:n, -n:0]) if 0 < 2 * n < len(table) else table
    return ends.noting(comparison.summary())
