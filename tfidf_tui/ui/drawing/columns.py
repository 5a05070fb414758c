"""The kinds of column: how each draws its cells, and how it gives way when room is short."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from tfidf_tui.arrays.strings import Labels
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumn, TableColumns
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.display import aligned_numbers, number
from tfidf_tui.ui.drawing.names import short_names
from tfidf_tui.ui.drawing.spans import Align, Line, bar, span
from tfidf_tui.working.working_set import WorkingSet

# In a narrower table, numbers have fewer digits.
_ROOMY = 70
ALL_THE_ROOM = 1000


@dataclass(frozen=True)
class GridColumn:
    name: str
    heading: str
    # Draws a page. A column that stretches is told its own width; any other, the table's.
    cells: Callable[[TableColumns, int], list[Line]]
    align: Align = "left"
    # Text may be cut to this width, and a column that stretches needs it.
    least: int = 0
    # Takes the room that is left over, up to this width.
    stretch: int = 0
    # When room is short, the columns with the highest number go first. Those with 0 stay.
    spare: int = 0
    is_text: bool = False
    # For names, which are shortened in their own way: the most that they take of the table's width.
    name_share: float = 0


def cells_of(page: TableColumns, name: str) -> list[Any]:
    return page[name].tolist()


def numbers(
    name: str, heading: str, spare: int = 0, digits: int = 5, few_digits: int = 4, tone: str = ""
) -> GridColumn:
    def cells(page: TableColumns, room: int) -> list[Line]:
        written = aligned_numbers(cells_of(page, name), digits if room >= _ROOMY else min(digits, few_digits))
        return [[(cell, tone)] for cell in written]

    return GridColumn(name, heading, cells, "right", spare=spare)


def each_number(name: str, heading: str) -> GridColumn:
    """For numbers of such different sizes that they cannot share their decimals."""

    def cells(page: TableColumns, _: int) -> list[Line]:
        return [[span("no row", "dim") if value is None else span(number(value))] for value in cells_of(page, name)]

    return GridColumn(name, heading, cells, "right")


def text(
    name: str, heading: str, least: int = 10, stretch: int = 0, spare: int = 0, tone: str = "", align: Align = "left"
) -> GridColumn:
    def cells(page: TableColumns, _: int) -> list[Line]:
        return [[span(cell or "", tone)] for cell in page[name].tolist()]

    return GridColumn(name, heading, cells, align, least, stretch, spare, is_text=True)


def documents(corpus: Corpus, name: str = "document", least: int = 8, spare: int = 0, share: float = 0.3) -> GridColumn:
    """Names without their folders, in at most a share of the table's width."""

    def cells(page: TableColumns, _: int) -> list[Line]:
        column = page[name]
        assert isinstance(column, Labels)
        return [[span(cell)] for cell in short_names(corpus, column)]

    return GridColumn(name, "Document", cells, least=least, spare=spare, is_text=True, name_share=share)


def terms(working: WorkingSet, least: int = 10) -> GridColumn:
    """Each stem has its commonest written form beside it."""
    index = working.index

    def cells(page: TableColumns, _: int) -> list[Line]:
        column = page["term"]
        assert not isinstance(column, np.ndarray)
        names = column.tolist()
        forms = index.commonest_tokens[column.ids].tolist() if index.analysis.stemmer else names
        return [
            [span(name), span(f" {form}", "dim")] if form and form != name else [span(name)]
            for name, form in zip(names, forms, strict=True)
        ]

    return GridColumn("term", "Term", cells, least=least, is_text=True)


def bars(
    table: LazyTable, name: str, tone: str = "accent", align: Align = "left", spare: int = 9, scale: float = 0
) -> GridColumn:
    """To the scale of the table's largest value, unless one is given."""
    largest = scale or magnitude(table, name) or 1

    def cells(page: TableColumns, width: int) -> list[Line]:
        return [[(bar(abs(float(value or 0)) / largest, width, align), tone)] for value in page[name].tolist()]

    return GridColumn("", "", cells, align, least=4, stretch=40, spare=spare)


def plain(corpus: Corpus, name: str, values: TableColumn) -> GridColumn:
    """Return a column that suits its values, for a view that does not choose its own."""
    heading = name.replace("_", " ").capitalize()
    if not isinstance(values, Labels):
        return numbers(name, heading)
    return documents(corpus, name) if values.strings is corpus.names else text(name, heading)


def magnitude(table: LazyTable, name: str) -> float:
    column = table.stored[name]
    assert isinstance(column, np.ndarray)
    values = np.ma.filled(column, 0)
    return float(max(values.max(initial=0), -values.min(initial=0)))
