"""The terms of each document, or of each group."""

from typing import TYPE_CHECKING, Annotated

from tfidf_tui.reports.request import Doc, GroupBy, Parameter, Request, Reverse, RowLimit, TermFilter, sort_among

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


TermSort = Annotated[str, sort_among("tfidf", "term", "count", "tf", "df", "idf")]


class TermsRequest(Request):
    """Each document's or group's terms, with their weights.

    A document outside the set scores as if it were added.
    """

    command = "terms"
    columns = "document rank term count tf df idf tfidf"

    doc: Doc = None
    n: RowLimit = 10
    sort: TermSort = "tfidf"
    reverse: Reverse = False
    filter: TermFilter = ""

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.lookup import find_documents
        from tfidf_tui.calculations.terms import terms

        return terms(*find_documents(working, self.doc), self.n, self.sort, self.reverse, self.filter)


class GroupsRequest(Request):
    """Each group's terms, by the sum of its documents' weights."""

    command, chosen_by = "terms", "by"
    columns = "group rank term tfidf"

    by: GroupBy
    n: RowLimit = 10
    sort: TermSort = "tfidf"
    reverse: Reverse = False
    filter: TermFilter = ""
    group: Annotated[str | None, Parameter("Only this group.", metavar="NAME")] = None

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.groups import Groups
        from tfidf_tui.calculations.notes import one_document_note

        groups = Groups.by(working, self.by)
        chosen = range(len(groups)) if self.group is None else [groups.number_of(self.group)]
        return groups.terms(chosen, self.n, self.sort, self.reverse, self.filter).noting(one_document_note(working))
