"""Which documents are about something."""

from typing import TYPE_CHECKING, Annotated

from tfidf_tui.reports.request import Parameter, Request, RowLimit
from tfidf_tui.settings.options import FORMULA_OPTIONS

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


class SearchRequest(Request):
    """Documents ranked by BM25. Quotes require a phrase."""

    command = "search"
    columns = "document score snippet page"
    unaffected_by = FORMULA_OPTIONS

    query: Annotated[str, Parameter("Some words.", "subject")]
    n: RowLimit = 10

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.search import search

        return search(working, self.query).head(self.n)
