"""Which documents belong together."""

from dataclasses import field
from typing import TYPE_CHECKING, Annotated

from tfidf_tui.reports.request import Parameter, Request

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


LINKAGES = ("average", "single", "complete")


class ClusterRequest(Request):
    """Clusters of similar documents."""

    command = "cluster"
    columns = "document cluster"
    unaffected_by = ("norm",)

    k: Annotated[int, Parameter("How many clusters.", "number", "K", least=1)] = 2
    linkage: Annotated[str, Parameter("How far apart two clusters are.", choices=LINKAGES)] = LINKAGES[0]

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.cluster import Tree

        return Tree.of(working, self.linkage).clusters(self.k)


class MergesRequest(ClusterRequest):
    """The merges that build the clusters, in order."""

    chosen_by = "merges"
    columns = "step left right similarity size"

    merges: Annotated[bool, Parameter("Every merge; as a table, the dendrogram.", "flag")] = field(
        default=True, init=False
    )

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.cluster import Tree

        return Tree.of(working, self.linkage).steps(self.k)
