"""The cosine of every pair of documents."""

from functools import lru_cache

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.cluster import Tree
from tfidf_tui.calculations.similar import Cosines, require_pairs
from tfidf_tui.reports.cluster import LINKAGES
from tfidf_tui.reports.similar import SimilarityMatrixRequest
from tfidf_tui.ui.drawing import CursorRow, Listing
from tfidf_tui.ui.drawing.heat_rows import Cells
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import Detail, HeatView, Host
from tfidf_tui.ui.views.neighbours import pair_detail
from tfidf_tui.working.working_set import WorkingSet

_SAMPLE = 60


def _cells(working: WorkingSet, tree: Tree | None) -> Cells:
    require_pairs(working, limited=True)
    cosines, order = Cosines(working), tree.dendrogram.leaves if tree else np.arange(working.size)

    @lru_cache(maxsize=2)  # moving sideways keeps the rows
    def rows(start: int, stop: int) -> Array:
        return cosines.of(order[start:stop])

    sample = cosines.of(np.arange(0, working.size, working.size // _SAMPLE + 1))
    others = sample[sample < 0.999]
    documents = working.names(working.documents[order])
    return Cells(
        working.corpus,
        documents,
        "other",
        documents,
        lambda columns: [str(column + 1) for column in range(columns.start, columns.stop)],
        lambda down, across: rows(down.start, down.stop)[:, order[across]],
        lambda values: ["■" if value > 0.9995 else f"{min(value * 100, 99):.0f}" if value else "·" for value in values],
        max(len(str(working.size)), 2) + 1,
        float(np.quantile(others, 0.995)) if len(others) else 1,
        numbered=True,
    )


class HeatMapView(HeatView[SimilarityMatrixRequest]):
    title = "Heat map"
    hints = "next_view cluster_order open"

    def cells(self, snapshot: Snapshot) -> tuple[Cells, Listing]:
        working, by_cluster = snapshot.require_set(), self.request.cluster_order
        cells = snapshot.memo(_cells, working, snapshot.memo(Tree.of, working, LINKAGES[0]) if by_cluster else None)
        return cells, Listing("Cosine × 100", subtitle="cluster order" if by_cluster else "name order")

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        one, other = self.document(snapshot, row), row.number_in("other", snapshot.corpus.names)
        are_ticked = min(one, other) >= 0 and snapshot.working.ticked[[one, other]].all()
        return pair_detail(snapshot.working, one, other) if are_ticked else Detail()

    @key("cluster_order", "c", "Switch between name order and cluster order", hint="order")
    def switch_order(self, host: Host) -> None:
        host.show_from_top(self.asking(cluster_order=not self.request.cluster_order))
