"""The kinds of grid column: how each draws its cells, and how it shrinks when room is short."""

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
    """How one column of a table is drawn in a grid."""

    name: str
    heading: str
    # A function that draws the cells of a page. It gets the column's width if the column stretches, and otherwise the
    # table's.
    cells: Callable[[TableColumns, int], list[Line]]
    align: Align = "left"
    # The least width. Text may be cut down to it, and a column that stretches needs at least this much.
    least: int = 0
    # If this is not 0, the column takes the room that is left over, up to this width.
    stretch: int = 0
    # When room is short, the columns with the highest number are dropped first. Those with 0 are never dropped.
    drop_order: int = 0
    is_text: bool = False
    # For a column of names, the largest share of the table's width that it may take. Names are cut by `shortened`.
    name_share: float = 0


def cells_of(page: TableColumns, name: str) -> list[Any]:
    return page[name].tolist()


def numbers(
    name: str, heading: str, drop_order: int = 0, digits: int = 5, few_digits: int = 4, tone: str = ""
) -> GridColumn:
    """Return a column of numbers with the same decimals. A narrow table shows `few_digits` in place of `digits`."""

    def cells(page: TableColumns, room: int) -> list[Line]:
        written = aligned_numbers(cells_of(page, name), digits if room >= _ROOMY else min(digits, few_digits))
        return [[(cell, tone)] for cell in written]

    return GridColumn(name, heading, cells, "right", drop_order=drop_order)


def each_number(name: str, heading: str) -> GridColumn:
    """Return a column for numbers of such different sizes that they cannot share their decimals."""

    def cells(page: TableColumns, _: int) -> list[Line]:
        return [[span("no row", "dim") if value is None else span(number(value))] for value in cells_of(page, name)]

    return GridColumn(name, heading, cells, "right")


def text(
    name: str,
    heading: str,
    least: int = 10,
    stretch: int = 0,
    drop_order: int = 0,
    tone: str = "",
    align: Align = "left",
) -> GridColumn:
    def cells(page: TableColumns, _: int) -> list[Line]:
        return [[span(cell or "", tone)] for cell in page[name].tolist()]

    return GridColumn(name, heading, cells, align, least, stretch, drop_order, is_text=True)


def documents(
    corpus: Corpus, name: str = "document", least: int = 8, drop_order: int = 0, share: float = 0.3
) -> GridColumn:
    """Return a column of document names without their folders, which takes at most `share` of the table's width."""

    def cells(page: TableColumns, _: int) -> list[Line]:
        column = page[name]
        assert isinstance(column, Labels)
        return [[span(cell)] for cell in short_names(corpus, column)]

    return GridColumn(name, "Document", cells, least=least, drop_order=drop_order, is_text=True, name_share=share)


def pages(corpus: Corpus) -> list[GridColumn]:
    """Return a column for the page of a hit, or none if no document has pages."""
    return [numbers("page", "Page", drop_order=1, tone="dim")] if len(corpus.annotations.pages.values) else []


def terms(working: WorkingSet, least: int = 10) -> GridColumn:
    """Return a column of terms. A stem has its commonest folded form beside it."""
    index = working.index

    def cells(page: TableColumns, _: int) -> list[Line]:
        column = page["term"]
        assert not isinstance(column, np.ndarray)
        names = column.tolist()
        forms = index.commonest_forms[column.ids].tolist() if index.analysis.stemmer else names
        return [
            [span(name), span(f" {form}", "dim")] if form and form != name else [span(name)]
            for name, form in zip(names, forms, strict=True)
        ]

    return GridColumn("term", "Term", cells, least=least, is_text=True)


def bars(
    table: LazyTable, name: str, tone: str = "accent", align: Align = "left", drop_order: int = 9, scale: float = 0
) -> GridColumn:
    """Return a column of bars. A full bar stands for `scale`, or by default for the column's largest absolute value."""
    largest = scale or magnitude(table, name) or 1

    def cells(page: TableColumns, width: int) -> list[Line]:
        return [[(bar(abs(float(value or 0)) / largest, width, align), tone)] for value in page[name].tolist()]

    return GridColumn("", "", cells, align, least=4, stretch=40, drop_order=drop_order)


def default_column(corpus: Corpus, name: str, values: TableColumn) -> GridColumn:
    """Return a column that suits its values, for a view that does not choose its own."""
    heading = name.replace("_", " ").capitalize()
    if not isinstance(values, Labels):
        return numbers(name, heading)
    return documents(corpus, name) if values.strings is corpus.names else text(name, heading)


def magnitude(table: LazyTable, name: str) -> float:
    """Return the largest absolute value in a stored column."""
    column = table.stored[name]
    assert isinstance(column, np.ndarray)
    values = np.ma.filled(column, 0)
    return float(max(values.max(initial=0), -values.min(initial=0)))
