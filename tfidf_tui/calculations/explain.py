"""One weight, step by step, and the same counts under every preset."""

from typing import NamedTuple

import numpy as np

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumn, text_column
from tfidf_tui.calculations.lookup import find_term, why_missing
from tfidf_tui.calculations.notes import formula, idf_text, tf_text
from tfidf_tui.display import number
from tfidf_tui.errors import NothingToReport, TfidfError
from tfidf_tui.settings.options import BM25_OPTIONS, FORMULA_OPTIONS, Settings
from tfidf_tui.settings.presets import PRESETS
from tfidf_tui.working.working_set import WorkingSet


class Step(NamedTuple):
    name: str
    meaning: str
    value: str


class Arithmetic(NamedTuple):
    """Every number behind one term's weight in one document."""

    settings: Settings
    occurrences: int
    length: int
    highest: int
    mean_length: float
    mean_count: float
    n: int
    df: int
    ratio: float
    tf: float
    idf: float
    norm: float
    tfidf: float

    def _numbers(self) -> dict[str, str]:
        whole = {
            "count": self.occurrences,
            "length": self.length,
            "highest": self.highest,
            "N": self.n,
            "df": self.df,
        }
        rounded = {"mean": number(self.mean_length), "mean_count": number(self.mean_count), "norm": number(self.norm)}
        return {name: str(value) for name, value in whole.items()} | rounded

    def line(self) -> str:
        """Return the formula with the real numbers filled in, and its result."""
        return f"{formula(self.settings, **self._numbers())} = {number(self.tfidf)}"

    def steps(self) -> list[Step]:
        settings, numbers = self.settings, self._numbers()
        product = f"{number(self.tf)} × {number(self.idf)}"
        steps = [
            Step("count", "times in this document", f"{self.occurrences:,}"),
            Step("length", "all counts in this document", f"{self.length:,}"),
            Step("TF", tf_text(settings, **numbers), number(self.tf)),
            Step("N", "documents in the set", f"{self.n:,}"),
            Step("df", "those that have the term", f"{self.df:,}"),
            Step("ratio", "inside the logarithm", number(self.ratio)),
            Step("IDF", idf_text(settings, **numbers), number(self.idf)),
        ]
        if settings.norm != "none":
            steps.append(Step("norm", f"{settings.norm} length of all its TF × IDF", number(self.norm)))
            product += f" ÷ {number(self.norm)}"
        return [*steps, Step("TF-IDF", product, number(self.tfidf))]


def arithmetic(working: WorkingSet, document: int, term: int) -> Arithmetic:
    """Return the numbers behind a term's weight in a document. Raise `NothingToReport` if the term has no row there."""
    working = working.including(document)
    vectors = working.vectors(np.array([document]))
    found = np.flatnonzero(vectors.terms == term)
    if not len(found):
        raise NothingToReport(why_missing(working, working.index.term(term), document))
    at, df = found[0], working.df[term]
    return Arithmetic(
        working.settings,
        int(vectors.count[at]),
        int(working.index.lengths[document]),
        int(working.index.counts.row(document).max()),
        working.mean_length(),
        float(working.index.counts.row(document).mean()),
        working.n,
        int(df),
        float(working.ratio_of(df)),
        float(vectors.tf[at]),
        float(vectors.idf[at]),
        float(vectors.norm[0]),
        float(vectors.tfidf[at]),
    )


def explain(working: WorkingSet, document: int, term: int) -> LazyTable:
    """Return a table of a term's weight in a document, under the active formulas and under each preset's."""
    weights = [working.settings, *(Settings().changed(preset=preset) for preset in PRESETS)]
    rows = [
        arithmetic(working.weighed_as(settings, (*FORMULA_OPTIONS, *BM25_OPTIONS, "count_empty")), document, term)
        for settings in weights
    ]
    columns: dict[str, TableColumn] = {
        "preset": text_column(["active", *PRESETS]),
        "formula": text_column([formula(settings) for settings in weights]),
        "count": np.array([row.occurrences for row in rows]),
    }
    columns |= {
        name: np.array([getattr(row, name) for row in rows]) for name in ("length", "df", "n", "tf", "idf", "tfidf")
    }
    columns["agrees_with"] = text_column(["the settings in force", *(each.agrees_with for each in PRESETS.values())])
    return LazyTable.of(columns).noting(rows[0].line())


def holders(working: WorkingSet, term: int) -> LazyTable:
    """Return a table of the ticked documents that have a term, with the highest count first."""
    documents, counts = working.holders(term)
    return LazyTable.of({"document": working.names(documents), "count": counts}).sorted_by("count")


def with_own_tokens(working: WorkingSet, document: int, term: int) -> list[float | None]:
    """Return the weight that a word would have if each preset were chosen, or None where it would have no row.

    Unlike `explain`, this counts the documents again with each preset's own analysis.
    """
    words = working.index.forms_behind(term) or [working.index.term(term)]
    indexes, weights = {working.index.analysis: working.index}, list[float | None]()
    asides = working.corpus.annotations.asides
    for preset in PRESETS:
        settings = working.settings.changed(preset=preset)
        try:
            analysis = Analysis.of(settings)
            index = indexes[analysis] = indexes.get(analysis) or working.index.reanalysed(analysis, asides)
            other = WorkingSet(working.fields, index, settings, working.ticked).including(document)
            weights.append(arithmetic(other, document, find_term(other, words[0])).tfidf)
        except TfidfError:
            weights.append(None)
    return weights
