"""Documents by terms."""

from typing import TYPE_CHECKING, Annotated

from tfidf_tui.reports.request import Parameter, RowLimit, SparseRequest, TermFilter
from tfidf_tui.settings.options import BM25_OPTIONS, FORMULA_OPTIONS, Settings

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.calculations.matrix import Matrix
    from tfidf_tui.working.working_set import WorkingSet


class MatrixRequest(SparseRequest):
    """Documents by the -n heaviest terms.

    With -o FILE.npz or FILE.mtx it is sparse, with its labels in FILE.labels.json.
    """

    command = "matrix"
    columns = "document …"

    n: RowLimit = 10
    value: Annotated[str, Parameter("What the cells hold.", choices=("tfidf", "tf", "count"))] = "tfidf"
    filter: TermFilter = ""

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.matrix import heaviest_terms, matrix

        return matrix(working, heaviest_terms(working, self.value, self.n, self.filter), self.value)

    def sparse(self, working: "WorkingSet") -> "Matrix":
        """Return every term in code point order, or the heaviest first if `n` or `filter` picks some."""
        from tfidf_tui.calculations.matrix import heaviest_terms, sparse_matrix

        terms = (
            heaviest_terms(working, self.value, self.n, self.filter) if self.n or self.filter else working.vocabulary
        )
        return sparse_matrix(working, terms, self.value)

    def unused_settings(self, settings: Settings) -> tuple[str, ...]:
        unused = {"tfidf": (), "tf": ("idf", "norm"), "count": (*FORMULA_OPTIONS, *BM25_OPTIONS)}[self.value]
        return tuple(dict.fromkeys([*unused, *super().unused_settings(settings)]))
