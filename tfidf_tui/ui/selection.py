"""The keys that act on whatever term or documents are under the cursor, in any view."""

from collections.abc import Callable
from functools import partial

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.errors import NothingToReport
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Host
from tfidf_tui.ui.views.context import ContextView
from tfidf_tui.ui.views.explain import ExplainView
from tfidf_tui.ui.views.reader import ReaderView
from tfidf_tui.ui.views.view import View


class Selection:
    def __init__(self, explorer: Explorer, host: Host, view: Callable[[], View]) -> None:
        self._explorer, self._host, self._view = explorer, host, view

    def _term(self) -> str:
        if term := self._view().term():
            return term
        raise NothingToReport("there is no term under the cursor")

    def _open_row_document(self) -> int:
        view, scene = self._view(), self._explorer.scene
        document = view.document(scene, view.grid.row)
        if 0 <= document != scene.document:
            self._explorer.open(document)
        return document

    def _with_documents(self, act: Callable[[Array], None]) -> None:
        view, scene, explorer = self._view(), self._explorer.scene, self._explorer

        def done(chosen: Array | None) -> None:
            if chosen is None:
                explorer.complain(NothingToReport("there is no document under the cursor; tab goes to the file pane"))
            elif scene.corpus is explorer.scene.corpus:
                act(chosen)

        explorer.jobs.queue(self, partial(view.documents, scene, view.grid.row), done, explorer.complain)

    @key("enter", "Show the term in context, or open the document", hint="open")
    async def enter(self) -> None:
        view, explorer = self._view(), self._explorer
        if await view.enter():
            return
        if term := view.term():
            has_document = self._open_row_document() >= 0 or isinstance(view, ExplainView)
            await self._host.descend(ContextView(explorer, term, in_whole_set=not has_document))
        elif (document := view.document(explorer.scene, view.grid.row)) >= 0:
            await self._host.open_document(document, show_terms=True)

    @key("=", "Explain the term's weight, under every preset", hint="explain")
    async def explain(self) -> None:
        term, view = self._term(), self._view()
        if not isinstance(view, ExplainView):
            self._open_row_document()
            await self._host.descend(ExplainView(self._explorer, term))

    @key("R", "Read the document")
    async def read(self) -> None:
        if not isinstance(view := self._view(), ReaderView):
            term = view.term() or ""
            self._open_row_document()
            await self._host.descend(ReaderView(self._explorer, term))

    @key("x", "Make the term a stop word", hint="stop word")
    def make_stop_word(self) -> None:
        self._explorer.make_stop_word(self._term())

    @key("space", "Tick or untick the row's document, group or cluster, or all hits")
    def toggle(self) -> None:
        self._with_documents(self._explorer.toggle)

    @key("O", "Make those the working set", hint="only these")
    def tick_only(self) -> None:
        self._with_documents(self._explorer.set_ticks)

    @key("a", "Put those into side A, or take them out", "A", hint="side A")
    @key("b", "Put those into side B, or take them out", "B", hint="side B")
    def put_into(self, side: str) -> None:
        self._with_documents(partial(self._explorer.put_into, side))
