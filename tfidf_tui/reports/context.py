"""How a word or a phrase is used."""

from typing import TYPE_CHECKING, Annotated

from tfidf_tui.display import counted
from tfidf_tui.errors import NothingToReport
from tfidf_tui.reports.request import Doc, Parameter, Request, Reverse, RowLimit, TypedQuery, Window
from tfidf_tui.settings.options import FORMULA_OPTIONS

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.calculations.query_hits import Found
    from tfidf_tui.working.working_set import WorkingSet


# The column that each order sorts by.
SORT_COLUMNS = {"position": "line", "left": "before", "right": "after"}
_SORT = "By position, or by the word to the left or right."


class ContextRequest(Request):
    """A query's hits, as written. Words side by side are a phrase."""

    command = "context"
    columns = "document line before match after page"
    unaffected_by = FORMULA_OPTIONS

    term: TypedQuery
    doc: Doc = None
    n: RowLimit = 10
    sort: Annotated[str, Parameter(_SORT, choices=tuple(SORT_COLUMNS))] = "position"
    reverse: Reverse = False
    near: Annotated[str, Parameter("Only the hits that have this near them.", metavar="QUERY")] = ""
    window: Window = 5

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.context import context
        from tfidf_tui.calculations.lookup import find_documents

        working, documents = find_documents(working, self.doc)
        found = self.found(working, None if self.doc is None else int(documents[0]))
        unused = "" if self.near or self.window == ContextRequest.window else "--window has no effect without --near"
        return self.arranged(context(working, found.hits)).noting(*found.notes, unused)

    def found(self, working: "WorkingSet", document: int | None) -> "Found":
        from tfidf_tui.calculations.collocates import beside
        from tfidf_tui.calculations.query_hits import find

        found = find(working, self.term, document)
        if not self.near:
            return found
        hits = beside(working, found.hits, find(working, self.near, document).hits, self.window)
        if not len(hits):
            raise NothingToReport(f"“{self.near}” is never within {counted(self.window, 'word')} of “{self.term}”")
        return found._replace(hits=hits, notes=())

    def arranged(self, table: "LazyTable") -> "LazyTable":
        is_in_order = self.sort == "position" and not self.reverse
        return (table if is_in_order else table.sorted_by(SORT_COLUMNS[self.sort], self.reverse)).head(self.n)
