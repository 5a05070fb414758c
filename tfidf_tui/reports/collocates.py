"""Which words keep company with a word or a phrase."""

from typing import TYPE_CHECKING, Annotated

from tfidf_tui.display import counted
from tfidf_tui.reports.request import Parameter, Request, Reverse, RowLimit, TypedQuery, Window, sort_among
from tfidf_tui.settings.association import ASSOCIATION
from tfidf_tui.settings.options import FORMULA_OPTIONS

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


class CollocatesRequest(Request):
    """The words that stand near a query's hits. Words side by side are a phrase."""

    command = "collocates"
    columns = " ".join(["term near left right count", *ASSOCIATION])
    unaffected_by = FORMULA_OPTIONS

    query: TypedQuery
    n: RowLimit = 10
    window: Window = 5
    min_count: Annotated[int, Parameter("Only the words that are near this often.", "number", "N", least=1)] = 3
    sort: Annotated[str, sort_among(*ASSOCIATION, "near", "left", "right", "count", "term")] = "log_dice"
    reverse: Reverse = False

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.collocates import collocates
        from tfidf_tui.calculations.query_hits import find

        found = find(working, self.query)
        table = collocates(working, found.hits, self.window, self.min_count).noting(*found.notes)
        if not len(table):
            hits, times = counted(len(found.hits), "hit"), counted(self.min_count, "time")
            return table.noting(f"no word stands near the {hits} {times}; lower --min-count, or widen --window")
        return table.sorted_by(self.sort, self.reverse).head(self.n)
