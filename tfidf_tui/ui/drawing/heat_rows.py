"""Documents against many columns, as shaded cells with a cursor that also moves sideways."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.ui.drawing.names import short_names
from tfidf_tui.ui.drawing.rows import DocumentRows, Page, Zone
from tfidf_tui.ui.drawing.spans import Line, fitted, shortened, span, width_of
from tfidf_tui.ui.drawing.tones import heat


class Cells(NamedTuple):
    """A matrix that is worked out a window at a time."""

    corpus: Corpus
    documents: Labels
    # What the columns stand for: terms, or other documents.
    column_kind: str
    columns: Labels
    headings: Callable[[slice], list[str]]
    values: Callable[[slice, slice], Array]
    written: Callable[[list[float]], list[str]]
    width: int
    # The value that gets the deepest shade. If it is 0, the highest value on show gets that shade.
    deepest: float = 0
    numbered: bool = False

    def name_width(self, room: int) -> int:
        return min(max(room // 4, 12), 30)

    def across(self, room: int) -> int:
        """Return how many columns fit beside the names, in a width of `room`."""
        return max((room - self.name_width(room)) // self.width, 1)


class HeatRows(DocumentRows):
    """The rows of a heat map. `first` is the first column on show, and `column` is the one under the cursor."""

    def __init__(self, cells: Cells, first: int, column: int) -> None:
        super().__init__(cells.documents)
        self.cells, self.first, self.column = cells, first, column

    def page(self, start: int, stop: int, width: int) -> Page:
        cells, name_width = self.cells, self.cells.name_width(width)
        columns = slice(self.first, min(self.first + cells.across(width), len(cells.columns)))
        documents, values = cells.documents[start:stop], cells.values(slice(start, stop), columns)
        deepest = cells.deepest or float(values.max(initial=0)) or 1
        written = iter(cells.written(values.ravel().tolist()))
        lines = []
        for place, (name, row) in enumerate(
            zip(short_names(cells.corpus, documents), values.tolist(), strict=True), start
        ):
            label: Line = [span(f"{place + 1:>{len(str(len(self)))}} ", "dim")] if cells.numbered else []
            label.append(span(shortened(name, name_width - width_of(label))))
            shaded = [(next(written).rjust(cells.width), heat(value / deepest)) for value in row]
            lines.append(fitted(label, name_width) + shaded)
        header, zones = fitted([], name_width), []
        for column, heading in enumerate(cells.headings(columns), self.first):
            label = [span(shortened(heading, cells.width - 1), "chosen" if column == self.column else "strong")]
            header += fitted(label, cells.width, "right")
            at = name_width + (column - self.first) * cells.width
            zones.append(Zone(at, at + cells.width, str(column)))
        under_cursor = cells.columns[np.full(len(documents), self.column)]
        return Page(lines, header, zones, {"document": documents, cells.column_kind: under_cursor})

    def under_cursor(self, line: Line, tone: str) -> tuple[Line, str]:
        first = sum(not each.startswith("heat") for _, each in line)
        chosen = first + self.column - self.first
        tones = ["found" if at == chosen else "key" if at < first else each for at, (_, each) in enumerate(line)]
        return [(text, each) for (text, _), each in zip(line, tones, strict=True)], ""
