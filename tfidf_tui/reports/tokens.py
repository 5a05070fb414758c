"""What became of each word."""

from typing import TYPE_CHECKING

from tfidf_tui.reports.request import Doc, Request
from tfidf_tui.settings.options import FORMULA_OPTIONS

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


class TokensRequest(Request):
    """The text as analysed, token by token."""

    command = "tokens"
    columns = "document position written term aside"
    unaffected_by = FORMULA_OPTIONS

    doc: Doc = None

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.lookup import find_documents
        from tfidf_tui.calculations.tokens import TokenRows

        return TokenRows(*find_documents(working, self.doc)).table()
