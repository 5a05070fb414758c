"""The base of a view whose report is about a query, and that follows the query as it is typed."""

from typing import ClassVar, Self

from tfidf_tui.errors import NothingToReport
from tfidf_tui.query.syntax import fault_in
from tfidf_tui.ui.drawing import sentence
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base.host import Host
from tfidf_tui.ui.views.base.question import Question
from tfidf_tui.ui.views.base.report_view import AnyRequest, ReportView

_FORMS = '"a phrase"  "near words"~5  marr*  wom?n  marry|wed  AND  OR  NOT  ( )'


class QueryView(ReportView[AnyRequest]):
    # The field of the request that holds the query.
    query_field: ClassVar[str] = "query"

    # While the typed text is malformed, the request keeps the last good query, and these hold the text and its fault.
    half_typed: str = ""
    fault: str = ""

    @property
    def query_text(self) -> str:
        return str(getattr(self.request, self.query_field))

    def subject(self) -> str:
        return self.query_text

    def with_query(self, text: str) -> Self:
        if fault := fault_in(text):
            return self.changed(half_typed=text, fault=fault)
        return self.asking(**{self.query_field: text}).changed(half_typed="", fault="")

    def request_in(self, snapshot: Snapshot) -> AnyRequest:
        request = super().request_in(snapshot)
        if not self.query_text.strip():
            raise NothingToReport(self.fault or f"The query is empty. / types one: {_FORMS}")
        return request

    def note(self, *notes: object) -> str:
        return "\n".join(str(note) for note in (*notes, self.fault and sentence(self.fault)) if note)

    def chosen(self, host: Host) -> None:
        super().chosen(host)
        if not self.query_text:
            self.ask_filter(host)

    @key("filter", "/", "Type the query", hint="query")
    def ask_filter(self, host: Host) -> None:
        def change(text: str) -> None:
            view = host.view.with_query(text)
            (host.show if view.fault else host.show_from_top)(view)

        typed = self.half_typed or self.query_text
        host.shell.ask(Question(f"{self.title}:", typed, lambda _: host.focus_panel(), change, advice=_FORMS))
