"""The cosine of every pair of documents."""

from functools import lru_cache

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.reports.similar import Cosines, cosine_matrix, require_pairs
from tfidf_tui.reports.table import Table
from tfidf_tui.settings.choices import LINKAGES
from tfidf_tui.ui.drawing.heat_rows import Cells, HeatRows
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.celled import CelledView
from tfidf_tui.ui.views.similar import pair_detail
from tfidf_tui.ui.views.tree import tree_of
from tfidf_tui.ui.views.view import Command
from tfidf_tui.working.working_set import WorkingSet

_SAMPLE = 60


def _order(working: WorkingSet, by_cluster: bool) -> Array:
    return tree_of(working, LINKAGES[0]).dendrogram.leaves if by_cluster else np.arange(working.n)


def _cells(working: WorkingSet, by_cluster: bool) -> Cells:
    require_pairs(working, limited=True)
    cosines, order = Cosines(working), _order(working, by_cluster)

    @lru_cache(maxsize=2)  # moving sideways keeps the rows
    def rows(start: int, stop: int) -> Array:
        return cosines.of(order[start:stop])

    sample = cosines.of(np.arange(0, working.n, working.n // _SAMPLE + 1))
    others = sample[sample < 0.999]
    return Cells(
        working.corpus,
        working.names(working.documents[order]),
        working.n,
        lambda columns: [str(column + 1) for column in range(columns.start, columns.stop)],
        lambda down, across: rows(down.start, down.stop)[:, order[across]],
        lambda values: ["■" if value > 0.9995 else f"{min(value * 100, 99):.0f}" if value else "·" for value in values],
        max(len(str(working.n)), 2) + 1,
        float(np.quantile(others, 0.995)) if len(others) else 1,
        numbered=True,
    )


class HeatMapView(CelledView):
    NAME = "Heat map"
    HINTS = "v c enter"
    WHY_NO_FILTER = "the heat map has every ticked document; to narrow it, untick some"

    _by_cluster = False

    def cells(self, scene: Scene) -> tuple[Cells, Sheet]:
        order = "cluster order" if self._by_cluster else "name order"
        return self.remembered(_cells, scene.require_set(), self._by_cluster), Sheet("Cosine × 100", subtitle=order)

    def table(self, scene: Scene) -> Table:
        return cosine_matrix(scene.require_set(), _order(scene.working, self._by_cluster))

    def command(self, scene: Scene) -> Command:
        return Command("similar", {"--matrix": True, "--cluster-order": self._by_cluster})

    def describe(self, scene: Scene, row: Row) -> Detail:
        rows, one = self.grid.sheet.rows, self.document(scene, row)
        if not isinstance(rows, HeatRows):
            return Detail()
        other = Row({"other": rows.cells.documents}, rows.column).number_in("other", scene.corpus.names)
        are_ticked = min(one, other) >= 0 and scene.working.ticked[[one, other]].all()
        return pair_detail(scene.working, one, other) if are_ticked else Detail()

    @key("c", "Switch between name order and cluster order", hint="order")
    def switch_order(self) -> None:
        self._by_cluster = not self._by_cluster
        self.start_over()
