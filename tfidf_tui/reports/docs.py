"""What was read and what was skipped."""

from typing import TYPE_CHECKING, Annotated

from tfidf_tui.reports.request import NameFilter, Parameter, Request

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.session.session import Session
    from tfidf_tui.working.working_set import WorkingSet


class DocsRequest(Request):
    """Every document and skipped file, and how it was read."""

    command = "docs"
    columns = "document status reason tokens types top_term tied read_as asides"
    unaffected_by = ("norm",)

    skipped_first: Annotated[bool, Parameter("List the skipped files before the documents.", "flag")] = False
    filter: NameFilter = ""

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.docs import docs

        return docs(working, self.skipped_first).containing("document", self.filter)

    def working_set_of(self, session: "Session") -> "WorkingSet":
        """An empty set will do, since the skipped files are what one then wants to see."""
        return session.working
