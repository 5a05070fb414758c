"""The dendrogram, cut into clusters."""

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.cluster import Tree
from tfidf_tui.calculations.lazy_table import text_column
from tfidf_tui.display import counted
from tfidf_tui.reports.cluster import LINKAGES, ClusterRequest
from tfidf_tui.ui.drawing import CursorRow, DocumentRows, Listing, Page, fitted, short_names, shortened, span
from tfidf_tui.ui.drawing.tones import series
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Host, Listings, ReportView

_TOP_TERMS = 20


class _TreeRows(DocumentRows):
    def __init__(self, tree: Tree, k: int) -> None:
        super().__init__(tree.working.names(tree.working.documents[tree.dendrogram.leaves]))
        self.tree, self.k, self.groups = tree, k, tree.groups(k)
        self._clusters = self.groups.group_of[self.documents.ids]
        self._labels: dict[int, list[str]] = {}

    def page(self, start: int, stop: int, width: int) -> Page:
        dendrogram, documents = self.tree.dendrogram, self.documents[start:stop]
        clusters: list[int] = self._clusters[start:stop].tolist()
        if new := sorted(set(clusters) - self._labels.keys()):
            self._labels.update(zip(new, self.groups.top_terms(new, _TOP_TERMS), strict=True))
        tree_width, digits = min(max(width * 2 // 5, 8), 60), len(str(self.k))
        name_width = min(max((width - tree_width) * 2 // 5, 12), 30)
        cut = dendrogram.cut_column(self.k, tree_width) + 1
        lines, names = [], short_names(self.tree.working.corpus, documents)
        branches = dendrogram.lines(np.arange(start, start + len(documents)), tree_width)
        for place, (branch, name, cluster) in enumerate(zip(branches, names, clusters, strict=True)):
            is_first = not place or cluster != clusters[place - 1]
            label = f"{cluster + 1}: {', '.join(self._labels[cluster])}" if is_first else ""
            tone = series(cluster)
            lines.append(
                [
                    span(branch[:cut], "dim"),
                    span(f"{branch[cut:]}{cluster + 1:>{digits + 1}} ", tone),
                    *fitted([span(shortened(name, name_width))], name_width + 1),
                    *fitted([span(label, tone)], width - tree_width - name_width - digits - 3),
                ]
            )
        values = {
            "document": documents,
            "cluster": np.array(clusters) + 1,
            "top_terms": text_column([", ".join(self._labels[cluster]) for cluster in clusters]),
        }
        return Page(lines, [span(f"{dendrogram.axis(tree_width)} cosine", "dim")], columns=values)


class TreeView(ReportView[ClusterRequest]):
    title = "Tree"
    hints = "right left linkage next_view side_a"

    def request_in(self, snapshot: Snapshot) -> ClusterRequest:
        return self.request.changed(k=min(self.request.k, snapshot.require_set().size))

    def _rows(self, snapshot: Snapshot) -> _TreeRows:
        request = self.request_in(snapshot)
        return snapshot.memo(_TreeRows, snapshot.memo(Tree.of, snapshot.working, request.linkage), request.k)

    def draw(self, snapshot: Snapshot) -> Listings:
        rows = self._rows(snapshot)
        return {MAIN: Listing(f"Tree · k = {rows.k}", rows, subtitle=f"{self.request.linkage} linkage")}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        members = self.documents(snapshot, row)
        size = counted(0 if members is None else int(members.sum()), "document")
        return Detail(f"Cluster {row('cluster')} · {size}", [[span(row("top_terms"))]])

    def documents(self, snapshot: Snapshot, row: CursorRow | None) -> Array | None:
        groups, document = self._rows(snapshot).groups, self.document(snapshot, row)
        cluster = groups.group_of[document] if document >= 0 else -1
        return snapshot.corpus.mask_of(groups.members.row(cluster)) if cluster >= 0 else None

    @key("right", "right l", "Cut into one cluster more", 1, hint="more")
    @key("left", "left h", "Cut into one cluster fewer", -1, hint="fewer")
    def move_cut(self, host: Host, step: int) -> None:
        most = max(host.snapshot.working.size, 1)
        host.show(self.asking(k=min(max(min(self.request.k, most) + step, 1), most)))

    @key("linkage", "m", "Switch between average, single and complete linkage", hint="linkage")
    def next_linkage(self, host: Host) -> None:
        host.show(self.asking(linkage=LINKAGES[(LINKAGES.index(self.request.linkage) + 1) % len(LINKAGES)]))
