"""Where a term rises and falls."""

from typing import TYPE_CHECKING

from tfidf_tui.reports.request import GroupBy, Request, Term

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


class TrendRequest(Request):
    """One term across groups."""

    command = "trend"
    columns = "group term count documents tfidf"

    term: Term
    by: GroupBy

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.groups import Groups
        from tfidf_tui.calculations.lookup import find_term

        return Groups.by(working, self.by).trend(find_term(working, self.term))
