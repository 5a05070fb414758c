"""The working set and its weights. A working set never changes: ticking a document makes a new one."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from tfidf_tui.arrays.ragged import Array, Ragged, blocks, offsets_of, reduce_rows
from tfidf_tui.arrays.strings import Labels
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.fields import Fields
from tfidf_tui.index.index import Index
from tfidf_tui.runtime import threads
from tfidf_tui.settings.formulas import IDF, LOG, NORM, TF, TfInputs
from tfidf_tui.settings.options import FORMULA_OPTIONS, Settings, constant, df_limit

Result = TypeVar("Result")

_BLOCK = 1 << 17
_EXACT_LOGS = {10: np.log10, math.e: np.log, 2: np.log2}


@dataclass(frozen=True, eq=False)
class Vectors:
    """The weighted entries of some documents, end to end. Terms outside the df limits are left out.

    `documents` and `norm` have shape (n_rows,), `offsets` has shape (n_rows + 1,), and the other arrays have shape
    (n_entries,). The entries of `documents[i]` run from `offsets[i]` up to `offsets[i + 1]`.
    """

    documents: Array
    offsets: Array
    terms: Array
    count: Array
    tf: Array
    idf: Array
    tfidf: Array
    # What each document's weights were divided by.
    norm: Array

    @property
    def sizes(self) -> Array:
        return np.diff(self.offsets)

    @cached_property
    def row(self) -> Array:
        """The index in `documents` of each entry's document, shape (n_entries,)."""
        return np.repeat(np.arange(len(self.documents)), self.sizes)

    def lengths(self, power: int) -> Array:
        """Return the p-norm of each document's TF-IDF, with `power` as p, shape (n_rows,)."""
        return reduce_rows(np.add, self.tfidf**power, self.offsets) ** (1 / power)

    def scaled(self, power: int) -> "Vectors":
        """Return the vectors with each document's TF-IDF scaled to a p-norm of 1. A zero vector stays zero."""
        lengths = self.lengths(power)
        return replace(self, tfidf=self.tfidf / np.repeat(np.where(lengths > 0, lengths, 1), self.sizes), norm=lengths)


@dataclass(frozen=True, eq=False)
class WorkingSet:
    """The ticked documents under one set of options. `ticked` is a mask of shape (n_documents,)."""

    fields: Fields
    index: Index
    settings: Settings
    ticked: Array
    # The named sets, as masks. They may hold documents that are not ticked.
    sets: Mapping[str, Array] = field(default_factory=dict)

    @property
    def corpus(self) -> Corpus:
        return self.fields.corpus

    @cached_property
    def documents(self) -> Array:
        """The numbers of the ticked documents in rising order, shape (n_ticked,)."""
        return np.flatnonzero(self.ticked)

    @cached_property
    def size(self) -> int:
        """The number of ticked documents."""
        return int(np.count_nonzero(self.ticked))

    @cached_property
    def n(self) -> int:
        """The N of the formulas. It equals `size`, unless the settings say not to count documents without terms."""
        return self.size if self.settings.count_empty else int(np.count_nonzero(self.index.lengths[self.ticked]))

    def members(self, name: str) -> Array:
        """Return the mask of a named set, which is empty if there is no such set."""
        return self.sets[name] if name in self.sets else np.zeros(len(self.ticked), bool)

    @cached_property
    def df(self) -> Array:
        """How many ticked documents have each term, shape (n_terms,)."""
        return self.index.document_frequencies.over(self.ticked)

    @cached_property
    def total_counts(self) -> Array:
        """How often each term occurs in the ticked documents, shape (n_terms,)."""
        return self.index.total_counts.over(self.ticked)

    @cached_property
    def length(self) -> int:
        """The sum of all the counts in the ticked documents."""
        return int(self.index.lengths @ self.ticked)

    def mean_length(self) -> float:
        return self.length / max(self.n, 1)

    @cached_property
    def df_limits(self) -> tuple[float, float]:
        """The least and the most documents that a term may be in."""
        least, most = self.settings.min_df, self.settings.max_df
        ceiling = self.n - 1 if self.settings.drop_shared and self.n > 1 else self.n
        return max(df_limit(least or "1", self.n), 1), min(df_limit(most or "1.0", self.n), ceiling)

    def within_limits(self, df: Array) -> Array:
        least, most = self.df_limits
        return (least <= df) & (df <= most)

    @cached_property
    def vocabulary(self) -> Array:
        """The numbers of the terms within the df limits, in code point order of their text."""
        in_order = self.index.in_alphabet_order
        terms: Array = in_order[self.within_limits(self.df).take(in_order)]
        return terms

    def names(self, documents: Array) -> Labels:
        """Return the names of the documents with these numbers."""
        return Labels(documents, self.corpus.names)

    def terms(self, terms: Array) -> Labels:
        """Return the text of the terms with these numbers."""
        return Labels(terms, self.index.terms)

    def of(self, ticked: Array) -> "WorkingSet":
        """Return the working set of another mask of documents, under the same options."""
        return replace(self, ticked=ticked)

    def including(self, document: int) -> "WorkingSet":
        """Return the working set with this document ticked too."""
        if self.ticked[document]:
            return self
        ticked = self.ticked.copy()
        ticked[document] = True
        return self.of(ticked)

    def weighed_as(self, settings: Settings, options: tuple[str, ...] = FORMULA_OPTIONS) -> "WorkingSet":
        """Return the same counts under the formulas of other settings."""
        formulas = {name: getattr(settings, name) for name in options}
        return replace(self, settings=replace(self.settings, **formulas))

    def log(self, values: Array) -> Array:
        result: Array = _EXACT_LOGS[LOG[self.settings.log].base](values, dtype=np.float64)
        return result

    def ratio_of(self, df: Array) -> Array:
        """Return the number inside IDF's logarithm, for each given df."""
        return np.asarray(IDF[self.settings.idf].ratio(self.n, df), np.float64)

    def idf_of(self, df: Array) -> Array:
        idf = IDF[self.settings.idf]
        return self.log(np.maximum(self.ratio_of(df), idf.least_ratio)) + idf.plus

    @cached_property
    def _idf(self) -> Array:
        """Every term's IDF, shape (n_terms,). It is worked out once for each df, since most terms share a few dfs."""
        return np.append(0.0, self.idf_of(np.arange(1, self.df.max(initial=0) + 1))).take(self.df)

    def tf_of(
        self, counts: Array, rows: Callable[[], Ragged], lengths: Callable[[], Array], sizes: Array | int
    ) -> Array:
        """Return the TF of some counts, of which `sizes` belong to each text in turn.

        `rows` gives all the counts of those texts, and `lengths` their sums. Few formulas need either.
        """

        def of_each(of_text: Callable[[Ragged], Array]) -> Array:
            return np.repeat(of_text(rows()), sizes)

        inputs = TfInputs(
            counts,
            lambda: np.repeat(lengths(), sizes),
            lambda: of_each(lambda every: reduce_rows(np.maximum, every.values, every.offsets)),
            self.mean_length,
            lambda: of_each(lambda every: lengths() / np.maximum(every.sizes, 1)),
            self.log,
            constant(self.settings.k1),
            constant(self.settings.b),
        )
        return np.asarray(TF[self.settings.tf].value(inputs), np.float64)

    def tf_in(self, documents: Array, counts: Array, sizes: Array | int = 1) -> Array:
        """Return the TF of some counts, of which `sizes` belong to each document in turn."""
        index = self.index
        return self.tf_of(counts, lambda: index.counts.take(documents), lambda: index.lengths[documents], sizes)

    def holders(self, term: int) -> tuple[Array, Array]:
        """Return the numbers of the ticked documents that have a term, and its count in each."""
        documents, counts = self.index.holders(term)
        return documents[self.ticked[documents]], counts[self.ticked[documents]]

    def weights_of(self, term: int) -> tuple[Array, Array]:
        """Return the numbers of the ticked documents that have a term, and its TF-IDF in each."""
        documents, counts = self.holders(term)
        is_weighed = self.within_limits(self.df[term])
        return documents, self.weights(documents, counts) if is_weighed else np.zeros(len(documents))

    def weights(self, documents: Array, counts: Array) -> Array:
        """Return the TF-IDF of anything that occurs so often in these ticked documents, and in no others."""
        if not len(documents):
            return np.zeros(0)
        weights = self.tf_in(documents, counts) * self.idf_of(np.array([len(documents)]))
        if self.settings.norm != "none":
            norms = np.concatenate(list(self.in_blocks(lambda vectors: vectors.norm, documents, "Weighing")))
            weights /= np.where(norms > 0, norms, 1)
        return weights

    def vectors(self, documents: Array, are_many: bool = False) -> Vectors:
        """Return the weights of some ticked documents.

        With `are_many`, every term's IDF is worked out once and kept.
        """
        terms, counts = self.index.entries.take(documents).values, self.index.counts.take(documents)
        tf = self.tf_in(documents, counts.values, counts.sizes)
        if self.df_limits != (1, self.n):
            kept = self.within_limits(self.df.take(terms))
            counts = Ragged(counts.values[kept], offsets_of(kept)[counts.offsets])
            terms, tf = terms[kept], tf[kept]
        idf = self._idf.take(terms) if are_many else self.idf_of(self.df.take(terms))
        vectors = Vectors(documents, counts.offsets, terms, counts.values, tf, idf, tf * idf, np.ones(len(documents)))
        return vectors.scaled(power) if (power := NORM[self.settings.norm]) else vectors

    def types(self, documents: Array, among: Array | None = None) -> Array:
        """Return how many distinct terms each of some ticked documents has.

        Given a mask `among`, count only its terms.
        """
        if self.df_limits == (1, self.n) and among is None:
            return self.index.entries.sizes_of(documents)

        def count(vectors: Vectors) -> Array:
            return vectors.sizes if among is None else np.diff(offsets_of(among[vectors.terms])[vectors.offsets])

        return np.concatenate(list(self.in_blocks(count, documents, "Counting")))

    def summed(self, documents: Array, value: str = "tfidf") -> Array:
        """Return every term's `tfidf`, `tf` or `count` summed over some ticked documents, shape (n_terms,)."""
        sums = np.zeros(len(self.index.terms))
        for vectors in self.in_blocks(lambda vectors: vectors, documents, "Weighing"):
            np.add.at(sums, vectors.terms, getattr(vectors, value).astype(np.float64, copy=False))
        return sums

    def in_blocks(self, function: Callable[[Vectors], Result], documents: Array, label: str) -> Iterator[Result]:
        """Yield `function(vectors)` for each block of these documents, so that memory stays small.

        There is always at least one block.
        """
        slices = blocks(offsets_of(self.index.entries.sizes_of(documents)), _BLOCK) or [slice(0, 0)]
        if len(slices) > 1:
            _ = self._idf  # work it out once, in this thread, which can report progress
        return threads.map_in_threads(
            lambda rows: function(self.vectors(documents[rows], len(slices) > 1)), slices, label
        )
