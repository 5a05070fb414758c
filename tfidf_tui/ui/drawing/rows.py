"""What a grid shows: rows that are drawn only when they are looked at."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tfidf_tui.arrays.strings import Labels, Strings, indices_in, strings
from tfidf_tui.calculations.lazy_table import TableColumns
from tfidf_tui.ui.drawing.spans import Line


class Zone(NamedTuple):
    """The horizontal extent of a column, used to tell which column was clicked."""

    start: int
    stop: int
    name: str


class Page(NamedTuple):
    """The drawn lines of the rows on show, with their header."""

    lines: Sequence[Line] = ()
    header: Line | None = None
    zones: Sequence[Zone] = ()
    # The values behind the lines.
    columns: TableColumns | None = None


class CursorRow(NamedTuple):
    """The row under a grid's cursor. Calling it with a column's name returns that value."""

    columns: TableColumns
    # The row's index in `columns`. The next two fields hold all the grid's rows, and this row's number among them.
    place: int
    rows: "Rows | None" = None
    number: int = 0

    def has(self, name: str) -> bool:
        return name in self.columns

    def __call__(self, name: str) -> Any:
        return self.columns[name][self.place : self.place + 1].tolist()[0]

    def number_in(self, name: str, among: Strings) -> int:
        """Return the index in `among` of the row's term or document, or -1.

        The row may have been drawn before the files changed, when the numbers were different.
        """
        column = self.columns[name]
        assert isinstance(column, Labels)
        if column.strings is among:
            return int(column.ids[self.place])
        return int(indices_in(among, strings([self(name)]))[0])

    def place_in(self, name: str, column: Labels) -> int | None:
        """Return the index of the row's term or document in another column, or None if it is not there."""
        found = np.flatnonzero(column.ids == self.number_in(name, column.strings))
        return int(found[0]) if len(found) else None


class Rows:
    """The base class for the rows of a grid. An instance of this class itself has no rows."""

    has_header, has_cursor = False, True

    def __len__(self) -> int:
        return 0

    def page(self, start: int, stop: int, width: int) -> Page:
        """Draw the rows from `start` up to `stop`, in a width of `width` cells."""
        return Page()

    def under_cursor(self, line: Line, tone: str) -> tuple[Line, str]:
        """Return a line as it looks under the cursor, and a tone for the whole of it."""
        return line, tone

    def anchor(self, row: int) -> object:
        """Return something by which other rows of this kind can `find` the same row again."""
        return row

    def find(self, anchor: Any) -> int | None:
        """Return the number of the row that an anchor stands for, or None if there is no such row."""
        return anchor if isinstance(anchor, int) else None


class DocumentRows(Rows):
    """A row for each of some documents, under a header."""

    has_header = True

    def __init__(self, documents: Labels) -> None:
        self.documents = documents

    def __len__(self) -> int:
        return len(self.documents)

    def anchor(self, row: int) -> object:
        return CursorRow({"document": self.documents}, row)

    def find(self, anchor: Any) -> int | None:
        return anchor.place_in("document", self.documents) if isinstance(anchor, CursorRow) else None


class Lines(Rows):
    """Rows that are already drawn. They scroll without a cursor."""

    has_cursor = False

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines

    def __len__(self) -> int:
        return len(self.lines)

    def page(self, start: int, stop: int, width: int) -> Page:
        return Page(self.lines[start:stop], columns={})


class Listing(NamedTuple):
    """Everything that one grid shows."""

    title: str = ""
    rows: Rows = Rows()
    # A note shown above the rows. If there are no rows, it says why.
    note: str = ""
    subtitle: str = ""
    # The anchor of a row to put the cursor on.
    seek: object = None
