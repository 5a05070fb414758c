"""Documents ranked for a query, as it is typed."""

from collections.abc import Sequence

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.display import counted, last_part
from tfidf_tui.errors import NothingToReport
from tfidf_tui.reports.search import search
from tfidf_tui.reports.table import Columns, Table
from tfidf_tui.ui.drawing import columns
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.spans import Line, fitted, sentence, span, width_of
from tfidf_tui.ui.drawing.table_rows import Sort, TableRows
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.reader import ReaderView
from tfidf_tui.ui.views.view import Command, View
from tfidf_tui.ui.widgets.prompt import Question

_REACH = 90


def _snippets(page: Columns, width: int) -> list[Line]:
    """With the match a third of the way along."""
    lines = []
    for before, match, after in zip(*(page[name].tolist() for name in ("before", "match", "after")), strict=True):
        lead = [span(before, "dim")]
        lines.append(
            [*fitted(lead, min(width_of(lead), width // 3), "right"), span(match, "match"), span(after, "dim")]
        )
    return lines


class SearchView(View):
    NAME = "Search"
    HINTS = "/ enter a O"

    def table(self, scene: Scene) -> Table:
        return search(scene.require_set(), self.filter)

    def command(self, scene: Scene) -> Command:
        return Command("search", subject=self.filter)

    def _hits(self, scene: Scene) -> Table:
        working = scene.require_set()
        if not self.filter.strip():
            raise NothingToReport("The query is empty. Type some words; quotes require a phrase.")
        return self.remembered(search, working, self.filter, _REACH)

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        table = self._hits(scene)
        shown = [
            columns.documents(scene.corpus, least=11, share=0.25),
            columns.numbers("score", "BM25", digits=3),
            columns.Column("snippet", "Text", _snippets, least=10, stretch=columns.ALL_THE_ROOM),
        ]
        rows = TableRows(table, shown, Sort("score"), "document")
        notes = "\n".join(map(sentence, table.notes))
        return [Sheet(f"Search: {self.filter}", rows, notes, counted(len(table), "document"))]

    def describe(self, scene: Scene, row: Row) -> Detail:
        line = [span(row("before")), span(row("match"), "match"), span(row("after"))]
        return Detail(last_part(row("document")), [line])

    def documents(self, scene: Scene, row: Row | None) -> Array | None:
        return scene.only(self._hits(scene).values("document"))

    async def enter(self) -> bool:
        scene, row = self.explorer.scene, self.grid.row
        if row and (document := self.document(scene, row)) >= 0:
            self.explorer.open(document)
            await self.host.descend(ReaderView(self.explorer, query=self.filter, position=row("position")))
        return True

    @key("/", "Type the query", hint="query")
    def ask_filter(self) -> None:
        advice = 'Ranked by BM25 as you type. "Quotes" require a phrase. enter goes to the hits.'
        self.host.ask(
            Question("Search:", self.filter, lambda _: self.host.activate(self.grid), self.set_filter, advice=advice)
        )
