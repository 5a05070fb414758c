"""A query's hits, aligned on the match; where they fall; and the words that keep them company."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Self

from tfidf_tui.calculations.collocates import collocates
from tfidf_tui.calculations.context import context, dispersion
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns
from tfidf_tui.display import counted
from tfidf_tui.reports.context import SORT_COLUMNS, ContextRequest
from tfidf_tui.ui.drawing import CursorRow, Line, Listing, Sort, TableRows, columns, mail_title, short_name, span
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Host, Listings, QueryView
from tfidf_tui.ui.views.reader import ReaderView
from tfidf_tui.working.working_set import WorkingSet

# One document has few hits, so a word joins their company more easily than in the full view of collocates.
_LEAST_COMPANY = 2


class _Found:
    """A query's hits in one document, or in the whole set."""

    def __init__(self, working: WorkingSet, request: ContextRequest, document: int | None) -> None:
        self.working, self._window = working if document is None else working.including(document), request.window
        _, self.hits, self.notes = request.found(self.working, document)

    @cached_property
    def company(self) -> LazyTable:
        return collocates(self.working, self.hits, self._window, _LEAST_COMPANY).sorted_by("log_dice")


def _marking(column: columns.GridColumn, working: WorkingSet, term: str) -> columns.GridColumn:
    """Return a column of text in which the forms of a term stand out."""
    forms = working.index.forms_behind(int(working.index.find([term])[0])) or [term]
    any_form = re.compile(rf"(?<![a-z])({'|'.join(map(re.escape, forms[::-1]))})(?![a-z])", re.IGNORECASE)

    def cells(page: TableColumns, _: int) -> list[Line]:
        pieces = map(any_form.split, page[column.name].tolist())
        return [[span(piece, "accent" * (at % 2)) for at, piece in enumerate(cell)] for cell in pieces]

    return replace(column, cells=cells)


class ContextView(QueryView[ContextRequest]):
    title = "Context"
    hints = "open filter next_view collocates left right by_position"
    layout = (MAIN, "where company")
    sort_aliases = {"document": "position"} | {column: order for order, column in SORT_COLUMNS.items()}
    query_field = "term"

    in_whole_set: bool = False

    def request_in(self, snapshot: Snapshot) -> ContextRequest:
        request = super().request_in(snapshot)
        return request.changed(doc=None) if self.in_whole_set else request

    def with_query(self, text: str) -> Self:
        return super().with_query(text).asking(near="", window=ContextRequest.window)

    def term(self, row: CursorRow | None) -> str | None:
        return super().term(row) or self.request.term

    def _found(self, snapshot: Snapshot) -> _Found:
        request = self.request_in(snapshot).changed(sort="position", reverse=False)
        return snapshot.memo(_Found, snapshot.working, request, None if self.in_whole_set else snapshot.document)

    def draw(self, snapshot: Snapshot) -> Listings:
        found, request = self._found(snapshot), self.request
        reach = max(snapshot.room.width // 2, 40)
        table = request.with_names(request.arranged(context(found.working, found.hits, reach)))
        sides = [
            columns.text("before", "Left", 15, columns.ALL_THE_ROOM, align="right"),
            columns.text("after", "Right", 15, columns.ALL_THE_ROOM),
        ]
        before, after = [_marking(side, found.working, request.near) for side in sides] if request.near else sides
        shown = [
            *([columns.documents(snapshot.corpus, least=7, share=0.15, drop_order=1)] if self.in_whole_set else []),
            *columns.pages(snapshot.corpus),
            replace(columns.numbers("line", "Line", drop_order=2, tone="dim"), is_text=True),
            before,
            columns.text("match", "", 16, tone="match"),
            after,
        ]
        where = "the set" if self.in_whole_set else short_name(snapshot.corpus, snapshot.document)
        title = f"“{request.term}”{f' near “{request.near}”' if request.near else ''} in {where}"
        sort = None if self.sort == Sort("position") else Sort(SORT_COLUMNS[request.sort], request.reverse)
        rows = TableRows(table, shown, sort, gap=1)
        return {MAIN: Listing(title, rows, self.note(*found.notes), counted(len(table), "occurrence"))}

    def draw_extras(self, snapshot: Snapshot) -> Listings:
        found = self._found(snapshot)
        width = max(snapshot.room.width * 3 // 5 - 26, 9)
        strips = dispersion(found.working, found.hits, width)
        strip_columns = [
            columns.documents(snapshot.corpus, least=12, share=0.4),
            columns.numbers("count", "Count"),
            columns.text("strip", "start→end", width, tone="accent"),
        ]
        company = [
            columns.terms(found.working, 7),
            columns.numbers("near", "Near"),
            columns.numbers("log_dice", "logDice", drop_order=1, digits=3),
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

    @key("open", "enter", "Read the text there, or show the lines that have the companion", hint="open")
    async def open(self, host: Host) -> None:
        if (row := host.row) and (document := self.document(host.snapshot, row)) >= 0:
            await ReaderView.open_at(host, document, row("position"), self.request.term, as_phrase=True)
        elif row:
            await host.shell.descend(self.asking(near=row("term")))

    @key("next_view", "v", "Switch between the open document and the whole set", hint="document/set")
    def switch_scope(self, host: Host) -> None:
        host.show_from_top(self.changed(in_whole_set=not self.in_whole_set))

    @key("left", "left h", "Sort by the word to the left", "left", hint="by left")
    @key("right", "right l", "Sort by the word to the right", "right", hint="by right")
    @key("by_position", "p", "Sort by position", "position", hint="by position")
    def sort_by_side(self, host: Host, order: str) -> None:
        self.sort_by(host, order)
