"""Where a number comes from."""

from typing import TYPE_CHECKING

from tfidf_tui.errors import UsageError
from tfidf_tui.reports.request import Doc, Request, Term

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


class ExplainRequest(Request):
    """One weight's arithmetic, under every preset."""

    command = "explain"
    columns = "preset formula count length df n tf idf tfidf"

    term: Term
    doc: Doc = None

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.explain import explain
        from tfidf_tui.calculations.lookup import find_documents, find_term

        working, documents = find_documents(working, self.doc)
        if len(documents) > 1:
            raise UsageError("say which document: --doc NAME")
        return explain(working, int(documents[0]), find_term(working, self.term))
