"""The one scrolling list. It draws only the rows on show, so a long list costs no more than a short one."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from tfidf_tui.display import visible
from tfidf_tui.errors import TfidfError
from tfidf_tui.ui.drawing.rows import CursorRow, Listing, Page, Rows
from tfidf_tui.ui.drawing.spans import Line, sentence, span, wrapped
from tfidf_tui.ui.drawing.tones import Brush
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.jobs import Jobs
from tfidf_tui.ui.views.base.host import Click

_FAR = 1 << 40


class _Drawn(NamedTuple):
    listing: Listing = Listing()
    page: Page = Page()
    # The note and the header, which do not scroll.
    head: tuple[Line, ...] = ()
    top: int = 0


def room_for(widget: Widget) -> Size:
    """Return a widget's size or, before its first layout, the size of its nearest ancestor that has one."""
    sizes = (each.size for each in widget.ancestors_with_self if isinstance(each, Widget))
    return next(filter(None, sizes), widget.app.size)


class RowGrid(ScrollView, can_focus=True, inherit_bindings=False):
    def __init__(
        self, id: str, jobs: Jobs, moved: Callable[["RowGrid"], None], clicked: Callable[["RowGrid", Click], None]
    ) -> None:
        """Set up an empty grid.

        `moved` and `clicked` are callbacks rather than messages, so that the effects of a key are painted in one frame.
        """
        super().__init__(id=id)
        self.cursor = self.top = 0
        # If the user has placed the cursor, it stays on its row when the rows move. Otherwise it stays at the top.
        self.is_placed = False
        self._jobs, self._moved, self._clicked = jobs, moved, clicked
        self._drawn = _Drawn()
        self._drawn_size = Size(0, 0)
        self._incoming: Listing | None = None
        self._sought: object = None
        self._is_stale = self._is_syncing = False

    @property
    def listing(self) -> Listing:
        return self._drawn.listing

    @property
    def row(self) -> CursorRow | None:
        """The row under the cursor, or None if no row is drawn there."""
        page, place = self._drawn.page, self.cursor - self._drawn.top
        return (
            CursorRow(page.columns or {}, place, self.listing.rows, self.cursor)
            if 0 <= place < len(page.lines)
            else None
        )

    @property
    def rows_on_show(self) -> int:
        return max(self._room.height - len(self._drawn.head), 1)

    @property
    def _room(self) -> Size:
        """The grid's size. Until the first layout it is guessed, so that the first frame and early keys have rows."""
        return self.size or self._drawn_size or room_for(self) - (2, 2)

    def show(self, listing: Listing) -> None:
        self._incoming = listing
        if listing.seek is not None:
            self.seek(listing.seek)
        self._draw()

    def seek(self, anchor: object) -> None:
        """Put the cursor on the row with this anchor, in the next listing that has it."""
        self._sought = anchor

    def start_over(self) -> None:
        """Put the cursor at the top of the next listing."""
        self.is_placed, self._sought = False, None

    def dim(self) -> None:
        """Dim the rows to show that they are out of date, until the next listing is shown."""
        if not self._is_stale:
            self._is_stale = True
            self.refresh()

    @key("down", "down j", "Move down", 1)
    @key("up", "up k", "Move up", -1)
    @key("top", "home g", "Go to the top", -_FAR)
    @key("bottom", "end G", "Go to the bottom", _FAR)
    def move(self, rows: int) -> None:
        self.go_to(self.cursor + rows, self.top)

    @key("page_down", "pagedown ctrl+d", "Move a page down", 1)
    @key("page_up", "pageup ctrl+u", "Move a page up", -1)
    def turn_page(self, pages: int) -> None:
        self.go_to(self.cursor + pages * self.rows_on_show, self.top + pages * self.rows_on_show)

    def go_to(self, cursor: int, top: int) -> None:
        """Move the cursor to row `cursor`, and scroll so that row `top` is first if the cursor stays in sight."""
        before = self.cursor, self.top
        self.is_placed, self._sought = True, None
        self.cursor, self.top = _within(self.listing.rows, cursor, top, self.rows_on_show)
        if self.top != before[1] or self._jobs.is_busy(self):
            self._draw()
        elif self.cursor != before[0]:
            self._repaint([before[0] - self.top, self.cursor - self.top])
            self._moved(self)

    def _repaint(self, lines: Iterable[int]) -> None:
        if regions := [Region(0, len(self._drawn.head) + line, self.size.width, 1) for line in lines]:
            self.refresh(*regions)

    def _draw(self) -> None:
        listing, size, cursor, top = self._incoming or self.listing, self._room, self.cursor, self.top
        anchor = None
        if self._incoming:
            keeps_row = self.is_placed and cursor < len(self.listing.rows)
            anchor = (
                self._sought if self._sought is not None else self.listing.rows.anchor(cursor) if keeps_row else None
            )
            cursor, top = (cursor, top) if self.is_placed else (0, 0)
        work = partial(_draw_page, listing, size, cursor, top, anchor)
        self._jobs.replace(self, work, self._put_on_show, self._give_up)

    def _put_on_show(self, result: tuple[_Drawn, int, bool]) -> None:
        before, (drawn, cursor, was_found) = self._drawn, result
        if was_found:
            self.is_placed, self._sought = True, None
        cursors = {self.cursor - before.top, cursor - drawn.top}
        self._drawn, self._incoming, self.cursor, self.top = drawn, None, cursor, drawn.top
        if (before.listing.title, before.listing.subtitle) != (drawn.listing.title, drawn.listing.subtitle):
            self.border_title = Content(visible(drawn.listing.title))
            self.border_subtitle = Content(visible(drawn.listing.subtitle))
        self._is_syncing = True
        self.virtual_size = Size(0, len(drawn.listing.rows) + len(drawn.head))
        if round(self.scroll_y) != drawn.top:
            self.scroll_to(y=drawn.top, animate=False, force=True)
        self._is_syncing = False
        if before.head != drawn.head or (self._is_stale and drawn.listing is not before.listing):
            self._is_stale &= drawn.listing is before.listing
            self.refresh()
        else:
            pairs = enumerate(zip_longest(before.page.lines, drawn.page.lines))
            self._repaint(line for line, (old, new) in pairs if old != new or line in cursors)
        self._moved(self)

    def _give_up(self, error: TfidfError) -> None:
        self.show(Listing(self.listing.title, note=sentence(str(error))))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        top = round(new_value)
        if not self._is_syncing and top != self.top and len(self.listing.rows):
            self.go_to(
                min(max(self.cursor, top), top + self.rows_on_show - 1) if self.listing.rows.has_cursor else top, top
            )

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
            if not on_header and self.listing.rows.has_cursor:
                self.go_to(self._drawn.top + line, self.top)
            column = next((zone.name for zone in page.zones if zone.start <= offset.x < zone.stop), "")
            self._clicked(self, Click(offset.x, column, on_header, event.chain == 2))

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
            if row == self.cursor and self.listing.rows.has_cursor:
                line, over = drawn.listing.rows.under_cursor(line, "cursor" if self.has_focus else "resting")
        return self._brush.strip(line, self.size.width, over)


def _within(rows: Rows, cursor: int, top: int, height: int) -> tuple[int, int]:
    """Return the nearest cursor and top row that exist and are in sight of each other."""
    cursor = max(min(cursor, len(rows) - 1), 0)
    top = min(max(top, cursor - height + 1), cursor) if rows.has_cursor else cursor
    top = max(min(top, len(rows) - height), 0)
    return (cursor if rows.has_cursor else top), top


def _draw_page(listing: Listing, size: Size, cursor: int, top: int, anchor: object) -> tuple[_Drawn, int, bool]:
    """Draw the page that has the cursor. Also return the cursor, and whether `anchor` was found."""
    rows = listing.rows
    tone = "warning" if len(rows) else ""
    notes = [line for text in listing.note.splitlines() for line in wrapped([span(text, tone)], max(size.width - 1, 1))]
    notes = notes[: size.height // 3] if len(rows) else notes
    height = max(size.height - len(notes) - rows.has_header, 1)
    found = None if anchor is None else rows.find(anchor)
    if found is not None:
        cursor, top = found, top if top <= found < top + height else found - (cursor - top)
    cursor, top = _within(rows, cursor, top, height)
    width = size.width - (len(rows) > height)  # leave room for the scroll bar
    page = rows.page(top, top + height, width) if len(rows) and width > 0 else Page()
    head = (*notes, page.header) if page.header else tuple(notes)
    return _Drawn(listing, page, head, top), cursor, found is not None
