"""A view with a plot under its tables."""

from tfidf_tui.ui.drawing.figure import Figure
from tfidf_tui.ui.drawing.rows import Row
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.view import View
from tfidf_tui.ui.widgets.grid import RowGrid

# In a view this tall, the plot is there without being asked for. In a shorter one, it takes the detail's place.
_TALL = 32


class PlottedView(View):
    def __init__(self, explorer: Explorer) -> None:
        from tfidf_tui.ui.widgets.plot import Plot  # slow to import

        super().__init__(explorer)
        self.plot = Plot()
        self.wants_plot: bool | None = None

    def figure(self, scene: Scene, row: Row | None) -> Figure | None:
        """Runs in the background."""
        raise NotImplementedError

    def on_resize(self) -> None:
        self.cursor_moved(self.grid)

    def cursor_moved(self, grid: RowGrid) -> None:
        super().cursor_moved(grid)
        if grid is self.grid:
            scene, row = self.explorer.scene, grid.row
            is_wanted = self.size.height >= _TALL if self.wants_plot is None else self.wants_plot
            self.explorer.jobs.replace(
                self.plot,
                lambda: self.figure(scene, row) if is_wanted else None,
                self._show_figure,
                lambda _: self._show_figure(None),
            )

    def _show_figure(self, figure: Figure | None) -> None:
        self.plot.display = figure is not None
        self.set_class(figure is not None and self.size.height < _TALL, "-crowded")
        if figure:
            # Drawing takes a few frames, which the tables should not wait for.
            self.plot.call_after_refresh(self.plot.show, figure)
