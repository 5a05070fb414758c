"""How a term is used."""

from typing import TYPE_CHECKING, Annotated

from tfidf_tui.reports.request import Doc, Parameter, Request, Reverse, RowLimit, Term
from tfidf_tui.settings.options import FORMULA_OPTIONS

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


# The column that each order sorts by.
SORT_COLUMNS = {"position": "line", "left": "before", "right": "after"}
_SORT = "By position, or by the word to the left or right."


class ContextRequest(Request):
    """A term's occurrences, as written."""

    command = "context"
    columns = "document line before match after page"
    unaffected_by = FORMULA_OPTIONS

    term: Term
    doc: Doc = None
    n: RowLimit = 10
    sort: Annotated[str, Parameter(_SORT, choices=tuple(SORT_COLUMNS))] = "position"
    reverse: Reverse = False

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.context import context, find_typed
        from tfidf_tui.calculations.lookup import find_documents

        working, documents = find_documents(working, self.doc)
        found, note = find_typed(working, self.term, None if self.doc is None else int(documents[0]))
        return self.arranged(context(working, found)).noting(note)

    def arranged(self, table: "LazyTable") -> "LazyTable":
        is_in_order = self.sort == "position" and not self.reverse
        return (table if is_in_order else table.sorted_by(SORT_COLUMNS[self.sort], self.reverse)).head(self.n)
