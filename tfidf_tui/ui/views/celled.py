"""A view of shaded cells, whose cursor moves in both directions."""

from collections.abc import Sequence

from tfidf_tui.ui.drawing.heat_rows import Cells, HeatRows
from tfidf_tui.ui.drawing.rows import Sheet
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.view import View
from tfidf_tui.ui.widgets.grid import Click, RowGrid


class CelledView(View):
    DRAWS_TO_SIZE = True

    _first = column = 0

    def cells(self, scene: Scene) -> tuple[Cells, Sheet]:
        """The matrix, and the titles to show it under. Runs in the background."""
        raise NotImplementedError

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        cells, sheet = self.cells(scene)
        column, across = min(self.column, cells.columns - 1), cells.across(self.room.width - 3)
        first = max(min(max(self._first, column - across + 1), column), 0)
        return [sheet._replace(rows=HeatRows(cells, first, column))]

    def show(self, sheets: Sequence[Sheet]) -> None:
        if isinstance(rows := sheets[0].rows, HeatRows):
            self._first, self.column = rows.first, rows.column
        super().show(sheets)

    def start_over(self) -> None:
        self.column = 0
        super().start_over()

    @key("right l", "Move right", 1)
    @key("left h", "Move left", -1)
    @key("L shift+right", "Move ten columns right", 10)
    @key("H shift+left", "Move ten columns left", -10)
    def move_sideways(self, step: int) -> None:
        self.column = max(self.column + step, 0)
        self.follow()

    async def clicked(self, grid: RowGrid, click: Click) -> None:
        if click.column:
            self.move_sideways(int(click.column) - self.column)
        await super().clicked(grid, click)
