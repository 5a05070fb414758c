"""The base of a view of shaded cells, whose cursor moves in both directions."""

from typing import Self

from tfidf_tui.ui.drawing import Listing
from tfidf_tui.ui.drawing.heat_rows import Cells, HeatRows
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base.host import Click, Host
from tfidf_tui.ui.views.base.report_view import AnyRequest, ReportView
from tfidf_tui.ui.views.base.view import MAIN, Listings


class HeatView(ReportView[AnyRequest]):
    # The cursor's column, and the first column on show.
    column: int = 0
    first: int = 0

    def cells(self, snapshot: Snapshot) -> tuple[Cells, Listing]:
        """Return the matrix, and the titles to show it under."""
        raise NotImplementedError

    def placed(self, snapshot: Snapshot) -> Self:
        cells, _ = self.cells(snapshot)
        column, across = min(self.column, len(cells.columns) - 1), cells.across(snapshot.room.width - 3)
        return self.changed(column=column, first=max(min(max(self.first, column - across + 1), column), 0))

    def draw(self, snapshot: Snapshot) -> Listings:
        cells, listing = self.cells(snapshot)
        return {MAIN: listing._replace(rows=HeatRows(cells, self.first, self.column))}

    def asking(self, **options: object) -> Self:
        return super().asking(**options).changed(column=0)

    @key("right", "right l", "Move right", 1)
    @key("left", "left h", "Move left", -1)
    @key("far_right", "L shift+right", "Move ten columns right", 10)
    @key("far_left", "H shift+left", "Move ten columns left", -10)
    def move_sideways(self, host: Host, step: int) -> None:
        host.show(self.changed(column=max(self.column + step, 0)))

    async def clicked(self, host: Host, click: Click) -> None:
        if click.column:
            self.move_sideways(host, int(click.column) - self.column)
        await super().clicked(host, click)
