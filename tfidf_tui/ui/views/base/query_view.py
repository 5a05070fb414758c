"""The base of a view whose report is about a query, and that follows the query as it is typed."""

import re
from functools import partial
from typing import ClassVar, Self

from tfidf_tui.errors import NothingToReport
from tfidf_tui.index.index import Index
from tfidf_tui.query.syntax import fault_in
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base.host import Host
from tfidf_tui.ui.views.base.question import Question
from tfidf_tui.ui.views.base.report_view import AnyRequest, ReportView

_FORMS = '"a phrase"  "near words"~5  marr*  wom?n  marry|wed  AND  OR  NOT  ( )'
_START_OF_OPERATOR = re.compile(r"\s(?:AN|O|NO)$")
_MOST_BYTES_PREPARED = 200_000_000


def _prepare(index: Index) -> None:
    """Find every phrase break while the user starts to type, so that a common phrase need not wait for its own."""
    if index.analysis.folding.tokenizer and len(index.tokens.texts.values) <= _MOST_BYTES_PREPARED:
        index.tokens.every_join()


class QueryView(ReportView[AnyRequest]):
    # The field of the request that holds the query.
    query_field: ClassVar[str] = "query"

    # While the typed text is malformed, the request keeps the last good query, and this holds the text.
    half_typed: str = ""

    @property
    def fault(self) -> str:
        return fault_in(self.half_typed)

    @property
    def query_text(self) -> str:
        return str(getattr(self.request, self.query_field))

    def subject(self) -> str:
        return self.query_text

    def with_query(self, text: str) -> Self:
        if fault_in(text):
            # On the way to AND, the last good query ended in the word AN.
            good = _START_OF_OPERATOR.sub("", self.query_text) if text.startswith(self.query_text) else self.query_text
            good = self.query_text if fault_in(good) else good
            return self.asking(**{self.query_field: good}).changed(half_typed=text)
        return self.asking(**{self.query_field: text}).changed(half_typed="")

    def request_in(self, snapshot: Snapshot) -> AnyRequest:
        request = super().request_in(snapshot)
        if not self.query_text.strip():
            raise NothingToReport(self.fault or f"The query is empty. / types one: {_FORMS}")
        return request

    def note(self, *notes: object) -> str:
        return self.fault or "\n".join(map(str, notes))

    def chosen(self, host: Host) -> None:
        super().chosen(host)
        if not self.query_text:
            self.ask_filter(host)

    @key("filter", "/", "Type the query", hint="query")
    def ask_filter(self, host: Host) -> None:
        def change(text: str) -> None:
            host.controller.jobs.wait_longer()
            view = host.view.with_query(text)
            (host.show if view.fault else host.show_from_top)(view)

        prepare = partial(_prepare, host.snapshot.working.index)
        host.controller.jobs.replace(QueryView, prepare, lambda _: None, lambda _: None)
        typed = self.half_typed or self.query_text
        host.shell.ask(Question(f"{self.title}:", typed, lambda _: host.focus_panel(), change, advice=_FORMS))
