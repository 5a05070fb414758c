"""Documents by terms, the heaviest terms first."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from tfidf_tui.calculations.explain import arithmetic
from tfidf_tui.calculations.lookup import why_missing
from tfidf_tui.calculations.matrix import dense, heaviest_terms
from tfidf_tui.display import aligned_numbers, counted, last_part
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.reports.matrix import MatrixRequest
from tfidf_tui.ui.drawing import CursorRow, Listing, Sort, span
from tfidf_tui.ui.drawing.heat_rows import Cells
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import Detail, HeatView
from tfidf_tui.ui.views.term_notes import holders_line

_TITLES = {"tfidf": "TF-IDF", "tf": "TF", "count": "Count"}


def _written(values: list[float]) -> list[str]:
    cells = aligned_numbers([value or None for value in values], 3)
    return [
        cell if 0 < len(cell) <= 8 else f"{value:.1e}" if value else "·"
        for cell, value in zip(cells, values, strict=True)
    ]


class MatrixView(HeatView[MatrixRequest]):
    """The keys that sort elsewhere pick what the cells hold."""

    title = "Matrix"
    hints = "open sort_tf sort_tfidf sort_count filter"

    @property
    def export_name(self) -> str:
        return "matrix.npz"

    @property
    def sorts(self) -> Sequence[str]:
        return list(_TITLES)

    @property
    def sort(self) -> Sort:
        return Sort(self.request.value)

    def sorted_by(self, column: str) -> Self:
        if column == self.request.value:
            raise UsageError("the heaviest terms always come first; t, w and c change what the cells hold")
        return self.asking(value=column)

    def cells(self, snapshot: Snapshot) -> tuple[Cells, Listing]:
        working, value, text = snapshot.require_set(), self.request.value, self.request.filter
        terms = snapshot.memo(heaviest_terms, working, value, 0, text)
        if not len(terms):
            raise NothingToReport(why_missing(working, text) if text.strip() else "The set has no terms.")
        cells = Cells(
            working.corpus,
            working.names(working.documents),
            "term",
            working.terms(terms),
            lambda columns: working.terms(terms[columns]).tolist(),
            lambda down, across: np.transpose(dense(working, working.documents[down], terms[across], value)),
            _written,
            9,
        )
        title = f"{_TITLES[value]} · {counted(working.size, 'document')} × {counted(len(terms), 'term')}"
        return cells, Listing(title, subtitle=self.subtitle("heaviest first"))

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        working, document = snapshot.working, self.document(snapshot, row)
        term = row.number_in("term", working.index.terms)
        if min(term, document) < 0:
            return Detail()
        try:
            line = [span(arithmetic(working, document, term).line(), "strong")]
        except NothingToReport:
            line = [span("not in this document", "dim")]
        return Detail(f"{row('term')} in {last_part(row('document'))}", [line, holders_line(working, term)])
