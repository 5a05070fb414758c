"""Documents by terms, the heaviest terms first."""

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.display import aligned_numbers, counted, last_part
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.reports.explain import arithmetic
from tfidf_tui.reports.lookup import why_missing
from tfidf_tui.reports.matrix import Matrix, dense, heaviest_terms, matrix, sparse_matrix
from tfidf_tui.reports.table import Table
from tfidf_tui.settings.choices import MATRIX_VALUES
from tfidf_tui.ui.drawing.heat_rows import Cells, HeatRows
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.spans import span
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.celled import CelledView
from tfidf_tui.ui.views.term_notes import holders_line
from tfidf_tui.ui.views.view import Command

_TITLES = {"tfidf": "TF-IDF", "tf": "TF", "count": "Count"}


def _written(values: list[float]) -> list[str]:
    cells = aligned_numbers([value or None for value in values], 3)
    return [
        cell if 0 < len(cell) <= 8 else f"{value:.1e}" if value else "·"
        for cell, value in zip(cells, values, strict=True)
    ]


class MatrixView(CelledView):
    NAME = "Matrix"
    HINTS = "enter t w c /"
    SORTS = MATRIX_VALUES

    def sort_by(self, column: str) -> None:
        """The sort picks what the cells hold, and has no other direction."""
        if column == self.sort.column:
            raise UsageError("the heaviest terms always come first; t, w and c change what the cells hold")
        super().sort_by(column)

    def _terms(self, scene: Scene) -> Array:
        return self.remembered(heaviest_terms, scene.require_set(), self.sort.column, 0, self.filter)

    def cells(self, scene: Scene) -> tuple[Cells, Sheet]:
        working, terms, value = scene.working, self._terms(scene), self.sort.column
        if not len(terms):
            raise NothingToReport(why_missing(working, self.filter) if self.filter.strip() else "The set has no terms.")
        cells = Cells(
            working.corpus,
            working.names(working.documents),
            len(terms),
            lambda columns: working.terms(terms[columns]).tolist(),
            lambda down, across: np.transpose(dense(working, working.documents[down], terms[across], value)),
            _written,
            9,
        )
        title = f"{_TITLES[value]} · {counted(working.n, 'document')} × {counted(len(terms), 'term')}"
        return cells, Sheet(title, subtitle=self.subtitle("heaviest first"))

    def table(self, scene: Scene) -> Table:
        return matrix(scene.working, self._terms(scene), self.sort.column)

    def sparse(self, scene: Scene) -> Matrix:
        terms = self._terms(scene) if self.filter else scene.require_set().vocabulary
        return sparse_matrix(scene.working, terms, self.sort.column)

    def command(self, scene: Scene) -> Command:
        return Command("matrix", {"--value": self.sort.column, "--filter": self.filter})

    def term(self) -> str | None:
        rows = self.grid.sheet.rows
        return rows.cells.headings(slice(rows.column, rows.column + 1))[0] if isinstance(rows, HeatRows) else None

    def describe(self, scene: Scene, row: Row) -> Detail:
        working, document, name = scene.working, self.document(scene, row), self.term() or ""
        (term,) = working.index.find([name]).tolist()
        if min(term, document) < 0:
            return Detail()
        try:
            line = [span(arithmetic(working, document, term).line(), "strong")]
        except NothingToReport:
            line = [span("not in this document", "dim")]
        return Detail(f"{name} in {last_part(row('document'))}", [line, holders_line(working, term)])
