"""Side A against side B: which terms are typical of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from tfidf_tui.arrays.ragged import Array, row_at
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns
from tfidf_tui.display import counted, listed
from tfidf_tui.errors import UsageError
from tfidf_tui.settings.formulas import Numbers
from tfidf_tui.settings.keyness import KEYNESS, Keyness
from tfidf_tui.working.working_set import WorkingSet

_SMALL = 64


class Counts(Protocol):
    """One side of a comparison: a working set, or anything else with these properties, such as a word list."""

    @property
    def total_counts(self) -> Array:
        """How often each term of the index occurs, shape (n_terms,)."""

    @property
    def df(self) -> Array:
        """How many documents have each term of the index, shape (n_terms,)."""

    @property
    def length(self) -> int: ...

    @property
    def size(self) -> int: ...


def keyness_table(working: WorkingSet, a: Counts, b: Counts) -> LazyTable:
    """Return every term of the set that either side has, in code point order, with each measure of keyness."""
    terms = working.vocabulary[(a.total_counts + b.total_counts).take(working.vocabulary) > 0]
    counts, documents = (a.total_counts[terms], b.total_counts[terms]), (a.df[terms], b.df[terms])
    units = {"tokens": (*counts, a.length, b.length), "documents": (*documents, a.size, b.size)}
    columns: TableColumns = {
        "term": working.terms(terms),
        **dict(zip(("count_a", "count_b", "docs_a", "docs_b"), (*counts, *documents), strict=True)),
        **{name: _measured(keyness, *units[keyness.unit]) for name, keyness in KEYNESS.items()},
    }
    return LazyTable.of(columns, sort_keys={"term": lambda: np.arange(len(terms))})


def _measured(keyness: Keyness, a: Array, b: Array, c: int, d: int) -> Numbers:
    """Return the keyness of terms with counts `a` and `b` in sides of sizes `c` and `d`.

    Most terms are rare, so the measure is worked out once for each pair of small counts, and then looked up.
    """
    if len(a) <= _SMALL**2 or min(c, d) < _SMALL:
        return keyness.value(a, b, c, d)
    values = keyness.value(*np.divmod(np.arange(_SMALL**2), _SMALL), c, d).take(a * _SMALL + b, mode="clip")
    large = np.flatnonzero((a | b) >= _SMALL)
    values[large] = keyness.value(a[large], b[large], c, d)
    return values


class SideWeights(NamedTuple):
    """A term's weights when one side is taken as the whole working set. Its TF-IDF is summed over the side."""

    df: int
    idf: float | None
    tfidf: float


@dataclass(frozen=True, eq=False)
class Comparison:
    """Two sides that are both made of ticked documents."""

    working: WorkingSet
    a: WorkingSet
    b: WorkingSet

    @classmethod
    def of(cls, working: WorkingSet, a: Array, b: Array | None = None) -> "Comparison":
        """Build a comparison from two masks of documents, of which only the ticked ones count.

        Without `b`, side B is the rest of the set.
        """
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
    def table(self) -> LazyTable:
        return keyness_table(self.working, self.a, self.b)

    def subset(self, which: str) -> LazyTable:
        """Return the rows of the terms only in A ("a"), only in B ("b"), in both ("shared") or in either ("all")."""
        if which == "all":
            return self.table
        in_a, in_b = self.table.values("count_a") > 0, self.table.values("count_b") > 0
        return self.table.take({"a": ~in_b, "b": ~in_a, "shared": in_a & in_b}[which])

    def summary(self) -> str:
        sides = (
            f"{name}: {counted(side.size, 'document')}, {counted(side.length, 'token')}"
            for name, side in (("A", self.a), ("B", self.b))
        )
        return " · ".join([*sides, self.likeness()])

    def likeness(self) -> str:
        """Return a line that says how many terms the sides share, and their cosine."""
        return (
            f"{len(self.subset('shared')):,} of {counted(len(self.table), 'term')} shared · cosine {self.cosine():.3f}"
        )

    def cosine(self) -> float:
        """Return the cosine between the sides' summed TF-IDF vectors, with IDF from the whole set."""
        a, b = (self.working.summed(side.documents) for side in (self.a, self.b))
        lengths = float(np.sqrt((a * a).sum() * (b * b).sum()))
        return float((a * b).sum()) / lengths if lengths else 0.0

    def alone(self, side: WorkingSet, term: int) -> SideWeights:
        """Return a term's df, IDF and summed TF-IDF, with `side` taken as the whole working set."""
        documents, weights = side.weights_of(term)
        idf = float(side.idf_of(np.array([len(documents)]))[0]) if len(documents) else None
        return SideWeights(len(documents), idf, float(weights.sum()))

    def dominant_documents(self, side: WorkingSet, terms: Array) -> tuple[Array, Array]:
        """Return the document that holds more than half of each term's count in `side`, and the share that it holds.

        Both arrays have the shape of `terms`. The document is -1 if there is none, or if the side has only one
        document.
        """
        dominant, share = np.full(len(terms), -1), np.zeros(len(terms))
        if side.size > 1 and len(terms):
            index = side.index
            # This is the count that one document must exceed. It is out of reach for terms that were not asked about.
            needed = np.full(len(index.terms), np.iinfo(np.int32).max, np.int32)
            needed[terms] = side.total_counts[terms] // 2
            entries = np.flatnonzero(index.counts.values > needed[terms].min())
            entries = entries[index.counts.values[entries] > needed.take(index.entries.values[entries])]
            documents = row_at(index.entries.offsets, entries)
            entries, documents = entries[side.ticked[documents]], documents[side.ticked[documents]]
            sorter = np.argsort(terms)
            rows = sorter[np.searchsorted(terms, index.entries.values[entries], sorter=sorter)]
            dominant[rows], share[rows] = (
                documents,
                index.counts.values[entries] / side.total_counts[terms[rows]],
            )
        return dominant, share
