"""A term's occurrences, aligned on it; where they fall; and the words that keep them company."""

from dataclasses import replace
from functools import cached_property

from tfidf_tui.calculations.context import companions, context, dispersion, find_typed
from tfidf_tui.calculations.lazy_table import LazyTable
from tfidf_tui.display import counted
from tfidf_tui.reports.context import SORT_COLUMNS, ContextRequest
from tfidf_tui.ui.drawing import CursorRow, Listing, Sort, TableRows, columns, mail_title, sentence, short_name
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Host, Listings, ReportView
from tfidf_tui.ui.views.reader import ReaderView
from tfidf_tui.working.working_set import WorkingSet


class _Found:
    """A term's occurrences in one document, or in the whole set."""

    def __init__(self, working: WorkingSet, typed: str, document: int | None) -> None:
        self.working = working if document is None else working.including(document)
        self.occurrences, self.note = find_typed(self.working, typed, document)

    @cached_property
    def company(self) -> LazyTable:
        return companions(self.working, self.occurrences)


class ContextView(ReportView[ContextRequest]):
    title = "Context"
    hints = "open next_view left right by_position"
    layout = (MAIN, "where company")
    sort_aliases = {"document": "position"} | {column: order for order, column in SORT_COLUMNS.items()}

    in_whole_set: bool = False

    def request_in(self, snapshot: Snapshot) -> ContextRequest:
        return self.request if self.in_whole_set else super().request_in(snapshot)

    def term(self, row: CursorRow | None) -> str | None:
        return super().term(row) or self.request.term

    def _found(self, snapshot: Snapshot) -> _Found:
        document = None if self.in_whole_set else snapshot.require_document()[1]
        return snapshot.memo(_Found, snapshot.require_set(), self.request.term, document)

    def draw(self, snapshot: Snapshot) -> Listings:
        found, request = self._found(snapshot), self.request
        table = request.with_names(
            request.arranged(context(found.working, found.occurrences, max(snapshot.room.width // 2, 40)))
        )
        shown = [
            *([columns.documents(snapshot.corpus, least=7, share=0.15, drop_order=1)] if self.in_whole_set else []),
            *columns.pages(snapshot.corpus),
            replace(columns.numbers("line", "Line", drop_order=2, tone="dim"), is_text=True),
            columns.text("before", "Left", 15, columns.ALL_THE_ROOM, align="right"),
            columns.text("match", "", 16, tone="match"),
            columns.text("after", "Right", 15, columns.ALL_THE_ROOM),
        ]
        where = "the set" if self.in_whole_set else short_name(snapshot.corpus, snapshot.document)
        sort = None if self.sort == Sort("position") else Sort(SORT_COLUMNS[request.sort], request.reverse)
        rows = TableRows(table, shown, sort, gap=1)
        return {
            MAIN: Listing(
                f"“{request.term}” in {where}",
                rows,
                found.note and sentence(found.note),
                counted(len(table), "occurrence"),
            )
        }

    def draw_extras(self, snapshot: Snapshot) -> Listings:
        found = self._found(snapshot)
        width = max(snapshot.room.width * 3 // 5 - 26, 9)
        strips = dispersion(found.working, found.occurrences, width)
        strip_columns = [
            columns.documents(snapshot.corpus, least=12, share=0.4),
            columns.numbers("count", "Count"),
            columns.text("strip", "start→end", width, tone="accent"),
        ]
        company = [
            columns.terms(found.working, 7),
            columns.numbers("near", "Near"),
            columns.numbers("g2", "g2", drop_order=1, digits=3),
        ]
        note = "" if len(found.company) else "None stands out."
        return {
            "where": Listing("Where it falls", TableRows(strips, strip_columns, key="document", gap=1)),
            "company": Listing("Its company", TableRows(found.company, company, key="term"), note),
        }

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        if not row.has("line"):
            return Detail()
        document, place = (
            self.document(snapshot, row),
            f"page {row('page'):,}" if row("page") else f"line {row('line'):,}",
        )
        return Detail(remark=f"{(document >= 0 and mail_title(snapshot.corpus, document)) or row('document')}, {place}")

    @key("open", "enter", "Read the text there, or show a companion in context", hint="open")
    async def open(self, host: Host) -> None:
        if (row := host.row) and (document := self.document(host.snapshot, row)) >= 0:
            await ReaderView.open_at(host, document, row("position"), term_text=self.request.term)
        elif row:
            await host.shell.descend(ContextView(ContextRequest(row("term"), n=0), in_whole_set=True))

    @key("next_view", "v", "Switch between the open document and the whole set", hint="document/set")
    def switch_scope(self, host: Host) -> None:
        host.show_from_top(self.changed(in_whole_set=not self.in_whole_set))

    @key("left", "left h", "Sort by the word to the left", "left", hint="by left")
    @key("right", "right l", "Sort by the word to the right", "right", hint="by right")
    @key("by_position", "p", "Sort by position", "position", hint="by position")
    def sort_by_side(self, host: Host, order: str) -> None:
        self.sort_by(host, order)
