"""The scores of documents for a query, and the steps by which one document's score adds up."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tfidf_tui.arrays.ragged import Array, Ragged, reduce_rows
from tfidf_tui.arrays.strings import Labels
from tfidf_tui.calculations.lazy_table import LazyTable, text_column
from tfidf_tui.calculations.notes import formula
from tfidf_tui.index.index import Index
from tfidf_tui.query.hits import forms_of, hits_of
from tfidf_tui.query.patterns import Pattern
from tfidf_tui.query.query import Query
from tfidf_tui.runtime import progress
from tfidf_tui.settings.formulas import NORM
from tfidf_tui.settings.options import Settings
from tfidf_tui.settings.smart import ranking_name, smart_formulas
from tfidf_tui.working.working_set import Vectors, WorkingSet

_BM25 = Settings().changed(preset="bm25")


def scoring_of(working: WorkingSet, query: Query, rank: str | None) -> "Bm25 | DotProduct":
    settings, name = working.settings, ranking_name(working.settings.smart, rank)
    if name == "BM25":
        return Bm25(query, working.weighed_as(_BM25))
    if name == "cosine":
        unit = working.weighed_as(settings.changed(norm="l2"))
        return DotProduct(query, unit, unit)
    return DotProduct(query, working, working.weighed_as(settings.changed(**smart_formulas(name)[1])))


def _phrase_terms(query: Query) -> list[int]:
    """Return the phrases that `--ngrams` makes of the query's words, and that are terms of the documents too."""
    index = query.index
    if index.analysis.phrase_lengths[-1] == 1:
        return []
    asked = Index.of_text(query.wanted_text(), index.analysis)
    is_phrase = ~np.isin(asked.entries.values, asked.word_of_form)
    terms = np.repeat(asked.entries.values[is_phrase], asked.counts.values[is_phrase])
    return [term for term in index.find(Labels(terms, asked.terms).tolist()).tolist() if term >= 0]


@dataclass(frozen=True, eq=False)
class Bm25:
    """A sum over the distinct parts of the query. A wildcard, or a set of alternatives, is weighed as one term."""

    query: Query
    working: WorkingSet

    def formula(self) -> str:
        return f"Σ {formula(self.working.settings)}"

    def scores(self, matches: Array) -> tuple[Array, Array]:
        """Return the score of each document of the mask `matches`, and whether it has a term with a weight."""
        scores = np.zeros(len(matches))
        for _, documents, counts, is_scored in self._parts(matches):
            scores[documents] += self.working.weights(documents, counts) * is_scored[documents]
        return scores[matches], scores[matches] > 0

    def steps(self, document: int) -> LazyTable:
        rows = [
            (name, counts[at], len(documents))
            for name, documents, counts, is_scored in self._parts(self.working.corpus.mask_of(document))
            for at in np.flatnonzero((documents == document) & is_scored[document])
        ]
        count, df = (np.array([row[column] for row in rows], np.int64) for column in (1, 2))
        tf, idf = self.working.tf_in(np.array([document]), count, len(rows)), self.working.idf_of(df)
        return _steps(text_column([row[0] for row in rows]), count, df, tf, idf, tf * idf, np.ones(len(rows)))

    def _parts(self, matches: Array) -> Iterator[tuple[str, Array, Array, Array]]:
        """Yield each part's name, the ticked documents that have it, its counts, and a mask of where it is scored."""
        working, index = self.working, self.working.index
        scored: dict[Pattern, Array] = {Pattern.of_term(index, term): matches for term in _phrase_terms(self.query)}
        if 1 in index.analysis.phrase_lengths or not scored:
            for leaf, mask in self.query.wanted_in(matches):
                for part in leaf.parts:
                    scored[part] = mask | scored[part] if scored.get(part, mask) is not mask else mask
        for done, (part, mask) in enumerate(scored.items()):
            progress.report("Scoring", done, len(scored))
            documents, counts = hits_of(index, part).by_document
            is_ticked = working.ticked[documents]
            if is_ticked.any() and (not part.word or working.within_limits(is_ticked.sum())):
                yield str(part), documents[is_ticked], counts[is_ticked], mask


@dataclass(frozen=True, eq=False)
class DotProduct:
    """The query is weighed like a short document. A wildcard stands for each of the terms that it matches."""

    query: Query
    working: WorkingSet
    # The same counts under the query's formulas.
    of_query: WorkingSet

    def formula(self) -> str:
        document, query = formula(self.working.settings), formula(self.of_query.settings)
        if document == query:
            return f"Σ document × query, each weighed as {document}"
        return f"Σ document ({document}) × query ({query})"

    def scores(self, matches: Array) -> tuple[Array, Array]:
        """Return the score of each document of the mask `matches`, and whether it has a term with a weight."""
        counts, weights = self._query_vector

        def score(vectors: Vectors) -> Array:
            products = (vectors.tfidf * weights.take(vectors.terms), counts.take(vectors.terms))
            return np.stack([reduce_rows(np.add, each, vectors.offsets) for each in products])

        scores, shared = np.hstack(list(self.working.in_blocks(score, np.flatnonzero(matches), "Scoring")))
        return scores, shared > 0

    def steps(self, document: int) -> LazyTable:
        (counts, weights), vectors = self._query_vector, self.working.vectors(np.array([document]))
        at = np.flatnonzero(counts[vectors.terms])
        terms = vectors.terms[at]
        numbers = vectors.count[at], self.working.df[terms], vectors.tf[at], vectors.idf[at], vectors.tfidf[at]
        return _steps(self.working.terms(terms), *numbers, weights[terms])

    @cached_property
    def _query_vector(self) -> tuple[Array, Array]:
        """Each term's count and its weight in the query, shape (n_terms,). Terms that the set lacks have neither."""
        working, index = self.of_query, self.of_query.index
        counts = np.bincount(np.array(_phrase_terms(self.query), int), minlength=len(index.terms))
        parts = (part for leaf in self.query.wanted() for part in leaf.parts)
        for slot, times in Counter(slot.counted() for part in parts for run in part.runs for slot in run.slots).items():
            counts[index.word_of_form[forms_of(index, slot)]] += times
        counts[~working.within_limits(working.df)] = 0
        terms, weights = np.flatnonzero(counts), np.zeros(len(counts))
        row = Ragged.of_sizes(counts[terms], [len(terms)])
        tf = working.tf_of(row.values, lambda: row, lambda: row.values.sum(keepdims=True), len(terms))
        weights[terms] = tf * working.idf_of(working.df[terms])
        if power := NORM[working.settings.norm]:
            weights /= np.linalg.norm(weights[terms], power) or 1
        return counts, weights


def _steps(terms: Labels, count: Array, df: Array, tf: Array, idf: Array, weight: Array, query: Array) -> LazyTable:
    numbers = {
        "count": count,
        "df": df,
        "tf": tf,
        "idf": idf,
        "weight": weight,
        "query": query,
        "score": weight * query,
    }
    return LazyTable.of({"term": terms, **numbers}).sorted_by("score")
