"""Documents ranked for a query, as it is typed."""

from functools import partial

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns
from tfidf_tui.calculations.search import search
from tfidf_tui.display import counted
from tfidf_tui.query.syntax import with_explicit_or
from tfidf_tui.reports.search import ScoreRequest, SearchRequest
from tfidf_tui.settings.smart import ranking_name
from tfidf_tui.ui.drawing import CursorRow, Line, Listing, Sort, TableRows, columns, fitted, short_name, span, width_of
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Host, Listings, QueryView
from tfidf_tui.ui.views.reader import ReaderView
from tfidf_tui.ui.views.score import ScoreView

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


class SearchView(QueryView[SearchRequest]):
    title = "Search"
    hints = "filter open explain context tick_only side_a next_view"

    def table(self, snapshot: Snapshot) -> LazyTable:
        """The snippets reach further than a command's, since the screen cuts them to its width."""
        request = self.request_in(snapshot)
        return request.with_names(snapshot.memo(search, snapshot.working, request.query, request.rank, _REACH))

    def draw(self, snapshot: Snapshot) -> Listings:
        table = self.table(snapshot)
        shown = [
            columns.documents(snapshot.corpus, least=11, share=0.25),
            *columns.pages(snapshot.corpus),
            columns.numbers("score", ranking_name(snapshot.working.settings.smart, self.request.rank), digits=3),
            columns.GridColumn("snippet", "Text", _snippets, least=10, stretch=columns.ALL_THE_ROOM),
        ]
        rows, note = TableRows(table, shown, Sort("score"), "document"), self.note(*table.notes)
        return {MAIN: Listing(f"Search: {self.request.query}", rows, note, counted(len(table), "document"))}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        line = [span(row("before")), span(row("match"), "match"), span(row("after"))]
        document = self.document(snapshot, row)
        title = short_name(snapshot.corpus, document) if document >= 0 else ""
        return Detail(f"{title}, page {row('page'):,}" if row("page") else title, [line])

    def subject(self) -> str:
        """Elsewhere, words side by side would be a phrase."""
        return self.query_text and with_explicit_or(self.query_text)

    @key("open", "enter", "Read the hit", hint="open")
    async def open(self, host: Host) -> None:
        if (row := host.row) and (document := self.document(host.snapshot, row)) >= 0:
            await ReaderView.open_at(host, document, row("position"), self.request.query)

    @key("explain", "=", "Show how the hit's score adds up", hint="score")
    async def explain(self, host: Host) -> None:
        if (document := self.document(host.snapshot, host.row)) >= 0:
            host.controller.open(document)
            await host.shell.descend(ScoreView(ScoreRequest(self.request.query, "", self.request.rank)))

    @key("next_view", "v", "Rank by BM25, by cosine, or by the SMART code in the settings", hint="rank")
    def next_ranking(self, host: Host) -> None:
        ranks = [None, "cosine", "bm25"] if host.snapshot.working.settings.smart else [None, "cosine"]
        at = ranks.index(self.request.rank) if self.request.rank in ranks else 0
        host.show_from_top(self.asking(rank=ranks[(at + 1) % len(ranks)]))

    @key("tick_only", "O", "Make all the hits the working set", True, hint="only hits")
    @key("untick_all", "-", "Untick all the hits", False)
    def keep_or_drop_hits(self, host: Host, are_kept: bool) -> None:
        controller, query = host.controller, self.request.query

        def tick(hits: Array) -> None:
            controller.session.remember_query(query if are_kept else f"NOT ({query})")
            controller.set_ticks(hits if are_kept else controller.session.working.ticked & ~hits)

        controller.with_documents(self._hits, tick)

    @key("hits_to_side_a", "A", "Put all the hits into side A, or take them out", "A")
    @key("hits_to_side_b", "B", "Put all the hits into side B, or take them out", "B")
    def put_hits_into(self, host: Host, side: str) -> None:
        host.controller.with_documents(self._hits, partial(host.controller.put_into, side))

    def _hits(self, snapshot: Snapshot) -> Array:
        return snapshot.corpus.mask_of(self.table(snapshot).values("document"))
