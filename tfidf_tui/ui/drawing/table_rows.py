"""A report's table as rows of a grid, with its columns fitted to the width."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tfidf_tui.arrays.strings import Labels
from tfidf_tui.calculations.lazy_table import LazyTable
from tfidf_tui.ui.drawing.columns import GridColumn
from tfidf_tui.ui.drawing.rows import CursorRow, Page, Rows, Zone
from tfidf_tui.ui.drawing.spans import Line, fitted, plain, shortened, span, width_of

# Terms get this width where there is room, so that the columns stay still as rows come and go.
_STEADY_WIDTH = 16
_WIDEST_TEXT = 44


class Sort(NamedTuple):
    column: str = ""
    reverse: bool = False


class TableRows(Rows):
    def __init__(
        self,
        table: LazyTable,
        columns: Sequence[GridColumn],
        sort: Sort | None = None,
        key: str = "",
        gap: int = 2,
        has_cursor: bool = True,
    ) -> None:
        """Set up the rows of a table.

        `key` names the text column by which the cursor finds its row again. `gap` is the space between columns, if
        there is room for it.
        """
        self.table, self.has_cursor = table, has_cursor
        self.has_header = any(column.heading for column in columns)
        self._columns = columns
        self._sort = sort or Sort()
        self._key = key
        self._widest_gap = gap

    def __len__(self) -> int:
        return len(self.table)

    def anchor(self, row: int) -> object:
        if not self._key:
            return row
        return CursorRow(
            {self._key: self.table.stored[self._key]}, row if self.table.order is None else self.table.order[row]
        )

    def find(self, anchor: Any) -> int | None:
        if not isinstance(anchor, CursorRow) or not anchor.has(self._key):
            return super().find(anchor)
        column = self.table.stored[self._key]
        assert isinstance(column, Labels)
        return anchor.place_in(self._key, Labels(self.table.values(self._key), column.strings))

    def page(self, start: int, stop: int, width: int) -> Page:
        values = self.table.page(start, stop)
        drawn = {
            column: [self._heading(column), *column.cells(values, width)]
            for column in self._columns
            if not column.stretch
        }
        wanted = {column: max(map(width_of, cells)) for column, cells in drawn.items()}
        widths, gap = self._widths(wanted, width)
        lines: list[Line] = [[] for _ in range(min(stop, len(self)) - start + 1)]
        zones: list[Zone] = []
        for column, size in widths.items():
            cells = drawn.get(column) or [self._heading(column), *column.cells(values, size)]
            if column.name_share:
                cells[1:] = ([(shortened(plain(cell), size), "")] for cell in cells[1:])
            space = [(" " * gap, "")] if zones else []
            for line, cell in zip(lines, cells, strict=True):
                line += space + fitted(cell, size, column.align)
            at = zones[-1].stop if zones else -gap
            zones.append(Zone(at, at + gap + size, column.name))
        return Page(lines[1:], lines[0] if self.has_header else None, zones, values)

    def _heading(self, column: GridColumn) -> Line:
        if not column.heading or column.name != self._sort.column:
            return [span(column.heading, "strong")]
        return [span(column.heading + ("▲" if column.is_text != self._sort.reverse else "▼"), "key")]

    def _widths(self, wanted: dict[GridColumn, int], room: int) -> tuple[dict[GridColumn, int], int]:
        """Return the width of each column that fits in `room`, and the width of the gap between columns."""
        widths = {
            column: column.least if column.stretch else min(wanted[column], column.least or wanted[column])
            for column in self._columns
        }

        def left_over() -> int:
            return room - sum(widths.values()) - gap * (len(widths) - 1)

        def widen(column: GridColumn, to: int) -> None:
            widths[column] += max(min(to - widths[column], left_over()), 0)

        gap = 1
        for column in sorted(widths, key=lambda column: -column.drop_order):
            if left_over() < 0 and column.drop_order and not (column.heading and column.name == self._sort.column):
                del widths[column]
        texts = [column for column in widths if column.least and not column.stretch]
        for column in texts:
            widths[column] = max(widths[column] + min(left_over(), 0), 1)
            widen(column, min(wanted[column], int(column.name_share * room) or _WIDEST_TEXT))
        for column in texts[:1] if self._key == "term" else ():
            widen(column, _STEADY_WIDTH)
        if left_over() >= len(widths) + 3:
            gap = self._widest_gap
        stretching = [column for column in widths if column.stretch]
        for place, column in enumerate(stretching):
            widen(column, min(column.stretch, widths[column] + left_over() // (len(stretching) - place)))
        for column in texts[:1] if not stretching and left_over() < _STEADY_WIDTH // 2 else ():
            widen(column, room)
        return widths, gap
