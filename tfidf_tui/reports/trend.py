"""Where a term rises and falls."""

from typing import TYPE_CHECKING

from tfidf_tui.reports.request import GroupBy, Request, TypedQuery

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


class TrendRequest(Request):
    """A query across groups. Words side by side are a phrase."""

    command = "trend"
    columns = "group term count documents tfidf"

    term: TypedQuery
    by: GroupBy

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.groups import Groups
        from tfidf_tui.calculations.query_hits import find

        groups, found = Groups.by(working, self.by), find(working, self.term)
        return groups.trend(found).noting(*found.notes)
