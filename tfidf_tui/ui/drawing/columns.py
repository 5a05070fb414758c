"""The kinds of column: how each draws its cells, and how it gives way when room is short."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from tfidf_tui.arrays.strings import Labels
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.display import aligned_numbers, number
from tfidf_tui.reports.table import Columns, Table
from tfidf_tui.ui.drawing.names import short_names
from tfidf_tui.ui.drawing.spans import Align, Line, bar, span
from tfidf_tui.working.working_set import WorkingSet

# In a narrower table, numbers have fewer digits.
_ROOMY = 70
ALL_THE_ROOM = 1000


@dataclass(frozen=True)
class Column:
    name: str
    heading: str
    # Draws a page. A column that stretches is told its own width; any other, the table's.
    cells: Callable[[Columns, int], list[Line]]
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


def cells_of(page: Columns, name: str) -> list[Any]:
    return page[name].tolist()


def numbers(name: str, heading: str, spare: int = 0, digits: int = 5, few_digits: int = 4, tone: str = "") -> Column:
    def cells(page: Columns, room: int) -> list[Line]:
        written = aligned_numbers(cells_of(page, name), digits if room >= _ROOMY else min(digits, few_digits))
        return [[(cell, tone)] for cell in written]

    return Column(name, heading, cells, "right", spare=spare)


def each_number(name: str, heading: str) -> Column:
    """For numbers of such different sizes that they cannot share their decimals."""

    def cells(page: Columns, _: int) -> list[Line]:
        return [[span("no row", "dim") if value is None else span(number(value))] for value in cells_of(page, name)]

    return Column(name, heading, cells, "right")


def text(
    name: str, heading: str, least: int = 10, stretch: int = 0, spare: int = 0, tone: str = "", align: Align = "left"
) -> Column:
    def cells(page: Columns, _: int) -> list[Line]:
        return [[span(cell or "", tone)] for cell in page[name].tolist()]

    return Column(name, heading, cells, align, least, stretch, spare, is_text=True)


def documents(corpus: Corpus, name: str = "document", least: int = 8, spare: int = 0, share: float = 0.3) -> Column:
    """Names without their folders, in at most a share of the table's width."""

    def cells(page: Columns, _: int) -> list[Line]:
        column = page[name]
        assert isinstance(column, Labels)
        return [[span(cell)] for cell in short_names(corpus, column)]

    return Column(name, "Document", cells, least=least, spare=spare, is_text=True, name_share=share)


def terms(working: WorkingSet, least: int = 10) -> Column:
    """Each stem has its commonest written form beside it."""
    index = working.index

    def cells(page: Columns, _: int) -> list[Line]:
        column = page["term"]
        assert not isinstance(column, np.ndarray)
        names = column.tolist()
        forms = index.commonest_tokens[column.ids].tolist() if index.analysis.stemmer else names
        return [
            [span(name), span(f" {form}", "dim")] if form and form != name else [span(name)]
            for name, form in zip(names, forms, strict=True)
        ]

    return Column("term", "Term", cells, least=least, is_text=True)


def bars(
    table: Table, name: str, tone: str = "accent", align: Align = "left", spare: int = 9, scale: float = 0
) -> Column:
    """To the scale of the table's largest value, unless one is given."""
    largest = scale or magnitude(table, name) or 1

    def cells(page: Columns, width: int) -> list[Line]:
        return [[(bar(abs(float(value or 0)) / largest, width, align), tone)] for value in page[name].tolist()]

    return Column("", "", cells, align, least=4, stretch=40, spare=spare)


def magnitude(table: Table, name: str) -> float:
    column = table.ready[name]
    assert isinstance(column, np.ndarray)
    values = np.ma.filled(column, 0)
    return float(max(values.max(initial=0), -values.min(initial=0)))
