"""Agglomerative clustering of documents, with 1 − cosine as the distance."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels, concatenated, strings
from tfidf_tui.calculations.dendrogram import Dendrogram
from tfidf_tui.calculations.groups import Groups
from tfidf_tui.calculations.lazy_table import LazyTable
from tfidf_tui.calculations.similar import Cosines, require_pairs
from tfidf_tui.display import counted
from tfidf_tui.errors import UsageError
from tfidf_tui.runtime import progress
from tfidf_tui.runtime.processes import call_in_process
from tfidf_tui.working.working_set import WorkingSet

# SciPy's linkage holds the GIL. Beyond this many documents it would freeze the explorer, so it runs in a worker.
_IN_PROCESS = 1500


def _linkage(distances: Array, method: str) -> Array:
    from scipy.cluster.hierarchy import linkage

    progress.report("Building the tree")
    merges: Array = linkage(distances, method)
    return merges


@dataclass(frozen=True, eq=False)
class Tree:
    """The hierarchical clustering of the ticked documents."""

    working: WorkingSet
    # SciPy's linkage matrix over the ticked documents, shape (n_ticked - 1, 4).
    merges: Array

    @classmethod
    def of(cls, working: WorkingSet, method: str = "average") -> "Tree":
        require_pairs(working, limited=True)
        n, distances = working.size, Cosines(working).distances()
        merges = call_in_process(_linkage, distances, method) if n > _IN_PROCESS else _linkage(distances, method)
        return cls(working, merges)

    @cached_property
    def dendrogram(self) -> Dendrogram:
        return Dendrogram(self.merges)

    def cut(self, k: int) -> Array:
        """Return which of `k` clusters each ticked document is in, shape (n_ticked,).

        Clusters are numbered from 1, in the order of their first documents.
        """
        n = self.working.size
        if not 1 <= k <= n:
            raise UsageError(f"cannot make {counted(k, 'cluster')} of {counted(n, 'document')}")
        top = list(range(2 * n - 1))
        for step, pair in reversed(list(enumerate(self.merges[: n - k, :2].astype(int).tolist()))):
            top[pair[0]] = top[pair[1]] = top[n + step]
        numbers: dict[int, int] = {}
        return np.array([numbers.setdefault(node, len(numbers) + 1) for node in top[:n]])

    def groups(self, k: int) -> Groups:
        return Groups.labelled(self.working, Labels(self.cut(k) - 1, strings([str(n + 1) for n in range(k)])))

    def clusters(self, k: int) -> LazyTable:
        return LazyTable.of({"document": self.working.names(self.working.documents), "cluster": self.cut(k)})

    def steps(self, k: int = 2) -> LazyTable:
        """Return a table of the merges in order. The `table` format prints it as a dendrogram cut into `k` clusters."""
        n, documents = self.working.size, self.working.names(self.working.documents)
        nodes = concatenated([documents.to_arrow(), strings([f"step {step}" for step in range(1, n)])])
        left, right = self.merges[:, :2].astype(int).T
        table = LazyTable.of(
            {
                "step": np.arange(1, n),
                "left": Labels(left, nodes),
                "right": Labels(right, nodes),
                "similarity": 1 - self.merges[:, 2],
                "size": self.merges[:, 3].astype(int),
            }
        )
        clusters = self.cut(k)

        def drawing(width: int) -> list[str]:
            names, tree = documents.tolist(), self.dendrogram
            rows = zip(tree.lines(np.arange(n), width), tree.leaves.tolist(), strict=True)
            return [
                f"{tree.axis(width)}  cosine",
                *(f"{line} {clusters[leaf]} {names[leaf]}" for line, leaf in rows),
            ]

        return replace(table, drawing=drawing)
