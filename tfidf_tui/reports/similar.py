"""Which documents are alike."""

from dataclasses import field
from typing import TYPE_CHECKING, Annotated

from tfidf_tui.reports.request import Doc, NameFilter, Parameter, Request, RowLimit

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


class SimilarRequest(Request):
    """Each document's nearest neighbours, by cosine."""

    command = "similar"
    columns = "document other similarity shared"
    unaffected_by = ("norm",)

    doc: Doc = None
    n: RowLimit = 10
    filter: NameFilter = ""

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.lookup import find_documents
        from tfidf_tui.calculations.similar import similar

        return similar(*find_documents(working, self.doc), self.n, self.filter)


class SimilarityMatrixRequest(Request):
    """The cosine of every pair of documents."""

    command, chosen_by = "similar", "matrix"
    columns = "document …"
    unaffected_by = ("norm",)

    matrix: Annotated[bool, Parameter("The cosine of every pair.", "flag")] = field(default=True, init=False)
    cluster_order: Annotated[bool, Parameter("With --matrix, put similar documents side by side.", "flag")] = False

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.cluster import Tree
        from tfidf_tui.calculations.similar import cosine_matrix

        return cosine_matrix(working, Tree.of(working).dendrogram.leaves if self.cluster_order else None)
