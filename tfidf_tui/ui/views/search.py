"""Documents ranked for a query, as it is typed."""

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns
from tfidf_tui.calculations.search import search
from tfidf_tui.display import counted
from tfidf_tui.errors import NothingToReport
from tfidf_tui.reports.search import SearchRequest
from tfidf_tui.ui.drawing import (
    CursorRow,
    Line,
    Listing,
    Sort,
    TableRows,
    columns,
    fitted,
    sentence,
    short_name,
    span,
    width_of,
)
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Host, Listings, Question, ReportView
from tfidf_tui.ui.views.reader import ReaderView

_REACH = 90


def _snippets(page: TableColumns, width: int) -> list[Line]:
    """Draw each snippet with its match a third of the way along."""
    lines = []
    for before, match, after in zip(*(page[name].tolist() for name in ("before", "match", "after")), strict=True):
        lead = [span(before, "dim")]
        lines.append(
            [*fitted(lead, min(width_of(lead), width // 3), "right"), span(match, "match"), span(after, "dim")]
        )
    return lines


class SearchView(ReportView[SearchRequest]):
    title = "Search"
    hints = "filter open side_a tick_only"

    def table(self, snapshot: Snapshot) -> LazyTable:
        """The snippets reach further than a command's, since the screen cuts them to its width."""
        working = snapshot.require_set()
        if not self.request.query.strip():
            raise NothingToReport("The query is empty. Type some words; quotes require a phrase.")
        return self.request.with_names(snapshot.memo(search, working, self.request.query, _REACH))

    def draw(self, snapshot: Snapshot) -> Listings:
        table = self.table(snapshot)
        shown = [
            columns.documents(snapshot.corpus, least=11, share=0.25),
            *columns.pages(snapshot.corpus),
            columns.numbers("score", "BM25", digits=3),
            columns.GridColumn("snippet", "Text", _snippets, least=10, stretch=columns.ALL_THE_ROOM),
        ]
        rows = TableRows(table, shown, Sort("score"), "document")
        notes = "\n".join(sentence(str(note)) for note in table.notes)
        return {MAIN: Listing(f"Search: {self.request.query}", rows, notes, counted(len(table), "document"))}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        line = [span(row("before")), span(row("match"), "match"), span(row("after"))]
        document = self.document(snapshot, row)
        title = short_name(snapshot.corpus, document) if document >= 0 else ""
        return Detail(f"{title}, page {row('page'):,}" if row("page") else title, [line])

    def documents(self, snapshot: Snapshot, row: CursorRow | None) -> Array | None:
        return snapshot.corpus.mask_of(self.table(snapshot).values("document"))

    def chosen(self, host: Host) -> None:
        super().chosen(host)
        if not self.request.query:
            self.ask_filter(host)

    @key("open", "enter", "Read the hit", hint="open")
    async def open(self, host: Host) -> None:
        if (row := host.row) and (document := self.document(host.snapshot, row)) >= 0:
            await ReaderView.open_at(host, document, row("position"), query=self.request.query)

    @key("filter", "/", "Type the query", hint="query")
    def ask_filter(self, host: Host) -> None:
        def change(query: str) -> None:
            host.show_from_top(self.asking(query=query))

        advice = 'Ranked by BM25 as you type. "Quotes" require a phrase. enter goes to the hits.'
        host.shell.ask(Question("Search:", self.request.query, lambda _: host.focus_panel(), change, advice=advice))
