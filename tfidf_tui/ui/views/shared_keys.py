"""The keys that all views share. They live here so that the shell need not know the views that they lead to."""

from collections.abc import Callable
from functools import partial
from typing import cast

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.errors import NothingToReport
from tfidf_tui.reports.collocates import CollocatesRequest
from tfidf_tui.reports.context import ContextRequest
from tfidf_tui.reports.docs import DocsRequest
from tfidf_tui.reports.explain import ExplainRequest
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import Host, View
from tfidf_tui.ui.views.collocates import CollocatesView
from tfidf_tui.ui.views.context import ContextView
from tfidf_tui.ui.views.documents import DocumentsView
from tfidf_tui.ui.views.explain import ExplainView
from tfidf_tui.ui.views.help import HelpView
from tfidf_tui.ui.views.reader import ReaderView
from tfidf_tui.ui.views.settings import ask_for_option


class RowKeys:
    """The keys that act on whatever term or documents are under the cursor."""

    def __init__(self, host: Host) -> None:
        self._host, self._controller, self._view, self._row = host, host.controller, cast(View, host.view), host.row

    def _term(self) -> str:
        if term := self._view.term(self._row):
            return term
        raise NothingToReport("there is no term under the cursor")

    def _open_document_of_row(self) -> int:
        document = self._view.document(self._host.snapshot, self._row)
        if 0 <= document != self._host.snapshot.document:
            self._controller.open(document)
        return document

    def _with_documents(self, act: Callable[[Array], None]) -> None:
        def chosen(snapshot: Snapshot) -> Array:
            if (documents := self._view.documents(snapshot, self._row)) is None:
                raise NothingToReport("there is no document under the cursor; tab goes to the file pane")
            return documents

        self._controller.with_documents(chosen, act)

    @key("open", "enter", "Show the term in context, or open the document", hint="open")
    async def open(self) -> None:
        if term := self._view.term(self._row):
            in_whole_set = self._open_document_of_row() < 0
            await self._host.shell.descend(ContextView(ContextRequest(term, n=0), in_whole_set=in_whole_set))
        elif (document := self._view.document(self._host.snapshot, self._row)) >= 0:
            await self._host.shell.open_document(document, show_terms=True)

    @key("explain", "=", "Explain the term's weight, under every preset", hint="explain")
    async def explain(self) -> None:
        view = ExplainView(ExplainRequest(self._term()))
        if view != self._view:
            self._open_document_of_row()
            await self._host.shell.descend(view)

    @key("read", "R", "Read the document")
    async def read(self) -> None:
        if self._view.title != ReaderView.title:
            self._open_document_of_row()
            await self._host.shell.descend(ReaderView(query=self._view.term(self._row) or "", as_phrase=True, step=0))

    @key("context", "K", "Type a query and see its hits in context", hint="context")
    async def context(self) -> None:
        await self._go_to(ContextView(ContextRequest(self._view.subject(), n=0), in_whole_set=True))

    @key("collocates", "L", "Show the collocates of the query or the term, or type a query", hint="collocates")
    async def collocates(self) -> None:
        query = self._view.subject() or self._view.term(self._row) or ""
        await self._go_to(CollocatesView(CollocatesRequest(query, n=0)))

    async def _go_to(self, view: View) -> None:
        if view.title == self._view.title:
            self._view.ask_filter(self._host)
        else:
            await self._host.shell.descend(view)
            view.chosen(self._host.shell.focused_pane)

    @key("stop_word", "x", "Make the term a stop word", hint="stop word")
    def make_stop_word(self) -> None:
        self._controller.make_stop_word(self._term())

    @key("tick", "space", "Tick or untick the row's document, group or cluster")
    def toggle(self) -> None:
        self._with_documents(self._controller.toggle)

    @key("tick_only", "O", "Make those the working set", hint="only these")
    def tick_only(self) -> None:
        self._with_documents(self._controller.set_ticks)

    @key("side_a", "a", "Put those into side A, or take them out", "A", hint="side A")
    @key("side_b", "b", "Put those into side B, or take them out", "B", hint="side B")
    def put_into(self, side: str) -> None:
        self._with_documents(partial(self._controller.put_into, side))


class GlobalKeys:
    """The keys that lead to a view or a question from anywhere."""

    def __init__(self, host: Host) -> None:
        self._shell, self._view = host.shell, cast(View, host.view)

    async def _toggle(self, view: View) -> None:
        await (self._shell.go_back() if view.title == self._view.title else self._shell.descend(view))

    @key("split", "S", "Split the documents into chapters, paragraphs or lines")
    def ask_split(self) -> None:
        ask_for_option(self._shell, "split")

    @key("documents", "!", "List the skipped files, and how each document was read")
    async def list_documents(self) -> None:
        await self._toggle(DocumentsView(DocsRequest(skipped_first=True)))

    @key("help", "?", "Show the keys", hint="help")
    async def help(self) -> None:
        await self._toggle(HelpView(self._shell.key_help()))
