"""The one scrolling list. It holds only the rows on show, so its size costs nothing."""

from collections.abc import Iterable
from functools import partial
from itertools import zip_longest
from typing import NamedTuple, Protocol

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from tfidf_tui.display import visible
from tfidf_tui.errors import TfidfError
from tfidf_tui.ui.drawing.rows import Page, Row, Sheet
from tfidf_tui.ui.drawing.spans import Line, sentence, span, wrapped
from tfidf_tui.ui.drawing.tones import Brush
from tfidf_tui.ui.jobs import Jobs
from tfidf_tui.ui.keys import key

_FAR = 1 << 40


class Click(NamedTuple):
    x: int
    column: str
    on_header: bool
    is_double: bool


class GridOwner(Protocol):
    """Called directly rather than by message, so that what follows from a key is painted in the same frame."""

    def cursor_moved(self, grid: "RowGrid") -> None: ...

    def take_click(self, grid: "RowGrid", click: Click) -> None: ...


class _Drawn(NamedTuple):
    sheet: Sheet = Sheet()
    page: Page = Page()
    # The note and the header, which do not scroll.
    head: tuple[Line, ...] = ()
    top: int = 0


def room_for(widget: Widget) -> Size:
    """A widget's size; before its first layout, that of what it stands in."""
    sizes = (each.size for each in widget.ancestors_with_self if isinstance(each, Widget))
    return next(filter(None, sizes), widget.app.size)


class RowGrid(ScrollView, can_focus=True, inherit_bindings=False):
    def __init__(self, owner: GridOwner, jobs: Jobs, id: str | None = None, has_cursor: bool = True) -> None:
        super().__init__(id=id)
        self.cursor = self.top = 0
        # A cursor that the user has placed stays on its row when the rows move. Any other stays at the top.
        self.is_placed = False
        self._owner, self._jobs, self._has_cursor = owner, jobs, has_cursor
        self._drawn = _Drawn()
        self._drawn_size = Size(0, 0)
        self._incoming: Sheet | None = None
        self._sought: object = None
        self._is_stale = self._is_syncing = False

    @property
    def sheet(self) -> Sheet:
        return self._drawn.sheet

    @property
    def row(self) -> Row | None:
        """The values under the cursor."""
        page, place = self._drawn.page, self.cursor - self._drawn.top
        return Row(page.columns, place) if page.columns and 0 <= place < len(page.lines) else None

    @property
    def rows_on_show(self) -> int:
        return max(self._room.height - len(self._drawn.head), 1)

    @property
    def _room(self) -> Size:
        """Until the first layout it is guessed, so that there are rows for the first frame and for keys typed ahead."""
        return self.size or self._drawn_size or room_for(self) - (2, 2)

    def show(self, sheet: Sheet) -> None:
        self._incoming = sheet
        self._draw()

    def seek(self, mark: object) -> None:
        """Puts the cursor on this row of the next sheet that has it."""
        self._sought = mark

    def start_over(self) -> None:
        self.is_placed, self._sought = False, None

    def dim(self) -> None:
        """Marks the numbers as stale, until the next are shown."""
        if not self._is_stale:
            self._is_stale = True
            self.refresh()

    @key("down j", "Move down", 1)
    @key("up k", "Move up", -1)
    @key("home g", "Go to the top", -_FAR)
    @key("end G", "Go to the bottom", _FAR)
    def move(self, rows: int) -> None:
        self.go_to(self.cursor + rows, self.top)

    @key("pagedown ctrl+d", "Move a page down", 1)
    @key("pageup ctrl+u", "Move a page up", -1)
    def turn_page(self, pages: int) -> None:
        self.go_to(self.cursor + pages * self.rows_on_show, self.top + pages * self.rows_on_show)

    def go_to(self, cursor: int, top: int) -> None:
        before = self.cursor, self.top
        self.is_placed, self._sought = True, None
        self.cursor, self.top = self._within(cursor, top, len(self.sheet.rows), self.rows_on_show)
        if self.top != before[1] or self._jobs.is_busy(self):
            self._draw()
        elif self.cursor != before[0]:
            self._repaint([before[0] - self.top, self.cursor - self.top])
            self._owner.cursor_moved(self)

    def _repaint(self, lines: Iterable[int]) -> None:
        if regions := [Region(0, len(self._drawn.head) + line, self.size.width, 1) for line in lines]:
            self.refresh(*regions)

    def _within(self, cursor: int, top: int, rows: int, height: int) -> tuple[int, int]:
        cursor = max(min(cursor, rows - 1), 0)
        top = min(max(top, cursor - height + 1), cursor) if self._has_cursor else cursor
        top = max(min(top, rows - height), 0)
        return (cursor if self._has_cursor else top), top

    def _draw(self) -> None:
        sheet, size, cursor, top = self._incoming or self.sheet, self._room, self.cursor, self.top
        mark = None
        if self._incoming:
            keeps_row = self.is_placed and cursor < len(self.sheet.rows)
            mark = self._sought if self._sought is not None else self.sheet.rows.mark(cursor) if keeps_row else None
            cursor, top = (cursor, top) if self.is_placed else (0, 0)
        work = partial(self._drawn_for, sheet, size, cursor, top, mark)
        self._jobs.replace(self, work, self._put_on_show, self._give_up)

    def _drawn_for(self, sheet: Sheet, size: Size, cursor: int, top: int, mark: object) -> tuple[_Drawn, int, bool]:
        rows = sheet.rows
        tone = "warning" if len(rows) else ""
        notes = [
            line for text in sheet.note.splitlines() for line in wrapped([span(text, tone)], max(size.width - 1, 1))
        ]
        notes = notes[: size.height // 3] if len(rows) else notes
        height = max(size.height - len(notes) - rows.has_header, 1)
        found = None if mark is None else rows.find(mark)
        if found is not None:
            cursor, top = found, top if top <= found < top + height else found - (cursor - top)
        cursor, top = self._within(cursor, top, len(rows), height)
        width = size.width - (len(rows) > height)  # for the scroll bar
        page = rows.page(top, top + height, width) if len(rows) and width > 0 else Page()
        head = (*notes, page.header) if page.header else tuple(notes)
        return _Drawn(sheet, page, head, top), cursor, found is not None

    def _put_on_show(self, result: tuple[_Drawn, int, bool]) -> None:
        before, (drawn, cursor, was_found) = self._drawn, result
        if was_found:
            self.is_placed, self._sought = True, None
        cursors = {self.cursor - before.top, cursor - drawn.top}
        self._drawn, self._incoming, self.cursor, self.top = drawn, None, cursor, drawn.top
        if (before.sheet.title, before.sheet.subtitle) != (drawn.sheet.title, drawn.sheet.subtitle):
            self.border_title = Content(visible(drawn.sheet.title))
            self.border_subtitle = Content(visible(drawn.sheet.subtitle))
        self._is_syncing = True
        self.virtual_size = Size(0, len(drawn.sheet.rows) + len(drawn.head))
        if round(self.scroll_y) != drawn.top:
            self.scroll_to(y=drawn.top, animate=False, force=True)
        self._is_syncing = False
        if before.head != drawn.head or (self._is_stale and drawn.sheet is not before.sheet):
            self._is_stale &= drawn.sheet is before.sheet
            self.refresh()
        else:
            pairs = enumerate(zip_longest(before.page.lines, drawn.page.lines))
            self._repaint(line for line, (old, new) in pairs if old != new or line in cursors)
        self._owner.cursor_moved(self)

    def _give_up(self, error: TfidfError) -> None:
        self.show(Sheet(self.sheet.title, note=sentence(str(error))))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        top = round(new_value)
        if not self._is_syncing and top != self.top and len(self.sheet.rows):
            self.go_to(min(max(self.cursor, top), top + self.rows_on_show - 1) if self._has_cursor else top, top)

    def on_resize(self) -> None:
        if self.size.area and self.size != self._drawn_size:
            self._drawn_size = self.size
            self._draw()

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is None:
            return
        page, line = self._drawn.page, offset.y - len(self._drawn.head)
        on_header = line == -1 and bool(page.header)
        if on_header or 0 <= line < len(page.lines):
            if not on_header and self._has_cursor:
                self.go_to(self._drawn.top + line, self.top)
            column = next((zone.name for zone in page.zones if zone.start <= offset.x < zone.stop), "")
            self._owner.take_click(self, Click(offset.x, column, on_header, event.chain == 2))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._brush = Brush(self)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        drawn, over = self._drawn, "dim" if self._is_stale else ""
        row = self.top + y - len(drawn.head)
        if y < len(drawn.head):
            line = drawn.head[y]
        elif not 0 <= row - drawn.top < len(drawn.page.lines):
            line = []
        else:
            line = drawn.page.lines[row - drawn.top]
            if row == self.cursor and self._has_cursor:
                line, over = drawn.sheet.rows.under_cursor(line, "cursor" if self.has_focus else "resting")
        return self._brush.strip(line, self.size.width, over)
