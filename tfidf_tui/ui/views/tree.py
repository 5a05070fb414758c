"""The dendrogram, cut into clusters."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.display import counted
from tfidf_tui.reports.cluster import Tree
from tfidf_tui.reports.table import Table, text_column
from tfidf_tui.settings.choices import LINKAGES
from tfidf_tui.ui.drawing.names import short_names
from tfidf_tui.ui.drawing.rows import DocumentRows, Page, Row, Sheet
from tfidf_tui.ui.drawing.spans import fitted, shortened, span
from tfidf_tui.ui.drawing.tones import series
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.view import Command, View
from tfidf_tui.working.working_set import WorkingSet

_TOP_TERMS = 20


@lru_cache(maxsize=1)  # the heat map's order comes from the same tree
def tree_of(working: WorkingSet, linkage: str) -> Tree:
    return Tree.of(working, linkage)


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
            self._labels.update(zip(new, self.groups.top_terms(np.array(new), _TOP_TERMS), strict=True))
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


class TreeView(View):
    NAME = "Tree"
    HINTS = "right left m v a"
    WHY_NO_FILTER = "the tree has every ticked document; to narrow it, untick some"

    _k = 2
    _linkage = LINKAGES[0]

    def _rows(self, scene: Scene) -> _TreeRows:
        tree = tree_of(scene.require_set(), self._linkage)
        return self.remembered(_TreeRows, tree, min(self._k, scene.working.n))

    def table(self, scene: Scene) -> Table:
        rows = self._rows(scene)
        return rows.tree.clusters(rows.k)

    def command(self, scene: Scene) -> Command:
        return Command("cluster", {"-k": str(min(self._k, scene.working.n)), "--linkage": self._linkage})

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        rows = self._rows(scene)
        return [Sheet(f"Tree · k = {rows.k}", rows, subtitle=f"{self._linkage} linkage")]

    def describe(self, scene: Scene, row: Row) -> Detail:
        members = self.documents(scene, row)
        size = counted(0 if members is None else int(members.sum()), "document")
        return Detail(f"Cluster {row('cluster')} · {size}", [[span(row("top_terms"))]])

    def documents(self, scene: Scene, row: Row | None) -> Array | None:
        groups, document = self._rows(scene).groups, self.document(scene, row)
        cluster = groups.group_of[document] if document >= 0 else -1
        return scene.only(groups.members.row(cluster)) if cluster >= 0 else None

    @key("right l", "Cut into one cluster more", 1, hint="more")
    @key("left h", "Cut into one cluster fewer", -1, hint="fewer")
    def move_cut(self, step: int) -> None:
        most = max(self.explorer.scene.working.n, 1)
        self._k = min(max(min(self._k, most) + step, 1), most)
        self.follow()

    @key("m", "Switch between average, single and complete linkage", hint="linkage")
    def next_linkage(self) -> None:
        self._linkage = LINKAGES[(LINKAGES.index(self._linkage) + 1) % len(LINKAGES)]
        self.follow()
