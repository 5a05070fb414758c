"""The widget that shows a view: it has the view drawn in the background, and puts the results into its panels."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from tfidf_tui.errors import TfidfError
from tfidf_tui.ui.drawing import CursorRow, Listing, sentence, span
from tfidf_tui.ui.drawing.figures import Figure
from tfidf_tui.ui.state.jobs import Stopped
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, TALL, Click, Detail, Shell, View
from tfidf_tui.ui.widgets.caption import Caption
from tfidf_tui.ui.widgets.grid import RowGrid, room_for


class Pane(Widget):
    """This is the `Host` that a view's keys act on."""

    def __init__(self, view: View, shell: Shell) -> None:
        super().__init__(classes=type(view).__name__)
        self.view, self.shell, self.controller, self._jobs = view, shell, shell.controller, shell.controller.jobs
        names = " ".join(view.layout).split()
        self.grids = {
            name: RowGrid(name, self._jobs, self._cursor_moved, self._take_click)
            for name in names
            if name not in ("detail", "plot")
        }
        # The grid that has the focus, or had it last.
        self.grid = self.grids[MAIN]
        self._detail, self._plot = Caption("detail"), None
        if "plot" in names:
            from tfidf_tui.ui.widgets.plot import Plot  # It is slow to import.

            self._plot = Plot()
        self.remark = ""
        self._last_snapshot, self._room = self.controller.snapshot, self.size
        self._is_starting_over, self._are_extras_due = True, False

    def compose(self) -> ComposeResult:
        panels = {**self.grids, "detail": self._detail, "plot": self._plot or self._detail}
        for names in map(str.split, self.view.layout):
            yield panels[names[0]] if len(names) == 1 else Horizontal(*(panels[name] for name in names))

    @property
    def snapshot(self) -> Snapshot:
        return replace(self.controller.snapshot, room=self._room)

    @property
    def row(self) -> CursorRow | None:
        return self.grid.row

    @property
    def is_cursor_placed(self) -> bool:
        return self.grid.is_placed

    @property
    def shows_plot(self) -> bool:
        return bool(self._plot and self._plot.display)

    @property
    def is_drawing(self) -> bool:
        return self._jobs.is_busy(self)

    def is_behind(self) -> bool:
        """Return whether the row under the cursor is not yet the one that the user has asked for."""
        self._is_starting_over &= self.is_drawing or self._jobs.is_busy(self.grid)
        return self._is_starting_over or (self.row is None and self._jobs.is_busy(self.grid))

    def follow(self) -> None:
        """Catch up with the latest snapshot."""
        before, self._last_snapshot = self._last_snapshot, self.snapshot
        self.view.follow(self, before)

    def rest(self) -> None:
        self._jobs.drop(self)

    def dim(self) -> None:
        for grid in self.grids.values():
            grid.dim()

    def show(self, view: View, seek: object = None) -> None:
        self.view, self._room = view, room_for(self)
        if seek is not None:
            self.grid.seek(seek)
        snapshot = self.snapshot

        def draw() -> tuple[View, Mapping[str, Listing]]:
            return (placed := view.placed(snapshot)), placed.draw(snapshot)

        self._jobs.replace(self, draw, lambda result: self._put_on_show(*result), self._show_failure)

    def show_from_top(self, view: View) -> None:
        self._is_starting_over = True
        for grid in self.grids.values():
            grid.start_over()
        self.show(view)

    def focus_panel(self, name: str = "") -> None:
        if (grid := self.grids.get(name, self.grid)).display:
            self.grid = grid
            self.shell.activate(self)
            self._cursor_moved(grid)

    def on_resize(self) -> None:
        if self.size and self.size != self._room:
            self.show(self.view)

    def _put_on_show(self, view: View, listings: Mapping[str, Listing]) -> None:
        self.view, self._are_extras_due = view, len(listings) < len(self.grids)
        for name, grid in self.grids.items():
            grid.display = True
            if name not in listings:
                grid.dim()
        self._fill(listings)

    def _fill(self, listings: Mapping[str, Listing]) -> None:
        for name, listing in listings.items():
            self.grids[name].show(listing)

    def _show_failure(self, error: TfidfError) -> None:
        if self.grid.has_focus and self.grid.id != MAIN:
            self.focus_panel(MAIN)
        self.grid, self._are_extras_due = self.grids[MAIN], False
        for grid in self.grids.values():
            grid.display = grid is self.grid
        message = "Cancelled. F5 tries again." if isinstance(error, Stopped) else sentence(str(error))
        self.grid.show(Listing(self.view.title, note=message))

    def _cursor_moved(self, grid: RowGrid) -> None:
        view, snapshot, row = self.view, self.snapshot, self.row
        if self._are_extras_due and not any(map(self._jobs.is_busy, self.grids.values())):
            self._are_extras_due, draw = False, partial(view.draw_extras, snapshot)
            self.call_after_refresh(self._jobs.replace, (self, "extras"), draw, self._fill, lambda _: None)
        if grid is not self.grid:
            return
        self._jobs.replace(
            self._detail,
            lambda: view.describe(snapshot, row) if row else Detail(),
            self._show_detail,
            lambda error: self._show_detail(Detail(lines=[[span(sentence(str(error)), "dim")]])),
        )
        if self._plot:
            figure = partial(view.figure, snapshot, row)
            self._jobs.replace(self._plot, figure, self._show_figure, lambda _: self._show_figure(None))
        view.scrolled(self, grid.rows_on_show)

    def _show_detail(self, detail: Detail) -> None:
        self._detail.show(*detail.lines, title=detail.title)
        self.remark = detail.remark
        self.shell.show_status()

    def _show_figure(self, figure: Figure | None) -> None:
        assert self._plot
        self._plot.display = figure is not None
        self.set_class(figure is not None and self.size.height < TALL, "-crowded")
        if figure:  # Drawing takes a few frames, which the tables should not wait for.
            self._plot.call_after_refresh(self._plot.show, figure)

    def _take_click(self, grid: RowGrid, click: Click) -> None:
        """A click waits its turn among the keys. What follows may remove the very grid, which cannot wait for that."""

        async def if_still_on_show() -> None:
            if grid.is_attached and grid.display and self.display:
                self.focus_panel(grid.id or MAIN)
                await self.view.clicked(self, click)

        self.app.call_later(self.shell.perform, if_still_on_show)
