"""A term's occurrences, aligned on it; where they fall; and the words that keep them company."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from tfidf_tui.display import counted
from tfidf_tui.reports.context import SORT_COLUMNS, companions, context, dispersion, find
from tfidf_tui.reports.lookup import find_term
from tfidf_tui.reports.table import Table
from tfidf_tui.ui.drawing import columns
from tfidf_tui.ui.drawing.names import short_name
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.table_rows import Sort, TableRows
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.reader import ReaderView
from tfidf_tui.ui.views.view import Command, TermView
from tfidf_tui.ui.widgets.grid import RowGrid
from tfidf_tui.working.working_set import WorkingSet

_ORDERS = {column: order for order, column in SORT_COLUMNS.items()}


class _Found:
    """A term's occurrences in one document, or in the whole set."""

    def __init__(self, working: WorkingSet, typed: str, document: int | None) -> None:
        self.working = working if document is None else working.including(document)
        self.occurrences = find(self.working, find_term(self.working, typed), document)

    @cached_property
    def company(self) -> Table:
        return companions(self.working, self.occurrences)


class ContextView(TermView):
    NAME = "Context"
    HINTS = "enter v left right p"
    WHY_NO_FILTER = "context shows every occurrence; ← and → sort them by the word beside"
    FOLLOWS_DOCUMENT = True
    DRAWS_TO_SIZE = True
    GRIDS = ("lines", "where", "company")
    SORTS = tuple(SORT_COLUMNS.values())
    SORT_ALIASES = {"document": "line"}

    def __init__(self, explorer: Explorer, term: str, in_whole_set: bool) -> None:
        super().__init__(explorer, term)
        self._in_whole_set = in_whole_set
        self._is_beside_current = True

    def compose(self) -> ComposeResult:
        yield self.grids[0]
        yield Horizontal(*self.grids[1:], id="beside")

    def _found(self, scene: Scene) -> _Found:
        document = None if self._in_whole_set else scene.require_document()[1]
        return self.remembered(_Found, scene.require_set(), self.subject, document)

    def table(self, scene: Scene) -> Table:
        found = self._found(scene)
        return context(found.working, found.occurrences).sorted_by(*self.sort)

    def command(self, scene: Scene) -> Command:
        document = "" if self._in_whole_set else scene.corpus.name(scene.require_document()[1])
        options: dict[str, str | bool] = {"--sort": _ORDERS[self.sort.column], "--reverse": self.sort.reverse}
        return Command("context", {"--doc": document, **options}, self.subject)

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        working, found = self._found(scene).working, self._found(scene).occurrences
        table = context(working, found, max(self.room.width // 2, 40))
        shown = [
            *([columns.documents(scene.corpus, least=7, share=0.15, spare=1)] if self._in_whole_set else []),
            replace(columns.numbers("line", "Line", spare=2, tone="dim"), is_text=True),
            columns.text("before", "Left", 15, columns.ALL_THE_ROOM, align="right"),
            columns.text("match", "", 16, tone="match"),
            columns.text("after", "Right", 15, columns.ALL_THE_ROOM),
        ]
        where = "the set" if self._in_whole_set else short_name(scene.corpus, scene.document)
        sort = None if self.sort == Sort("line") else self.sort
        rows = TableRows(table.sorted_by(*sort) if sort else table, shown, sort, gap=1)
        return [Sheet(f"“{self.subject}” in {where}", rows, subtitle=counted(len(table), "occurrence"))]

    def show(self, sheets: Sequence[Sheet]) -> None:
        self._is_beside_current = False
        for grid in self.grids[1:]:
            grid.dim()
        self.grids[0].show(sheets[0])

    def cursor_moved(self, grid: RowGrid) -> None:
        super().cursor_moved(grid)
        if not self._is_beside_current and not self.explorer.jobs.is_busy(self.grids[0]):
            self._is_beside_current = True
            self.call_after_refresh(self._show_beside)

    def _show_beside(self) -> None:
        """The company takes a pass over the whole set, which the occurrences should not wait for."""

        def show(sheets: Sequence[Sheet]) -> None:
            for grid, sheet in zip(self.grids[1:], sheets, strict=True):
                grid.show(sheet)

        work = partial(self._beside, self.explorer.scene)
        self.explorer.jobs.replace((self, "beside"), work, show, lambda _: show([Sheet(), Sheet()]))

    def _beside(self, scene: Scene) -> Sequence[Sheet]:
        found = self._found(scene)
        width = max(self.room.width * 3 // 5 - 26, 9)
        strips = dispersion(found.working, found.occurrences, width)
        strip_columns = [
            columns.documents(scene.corpus, least=12, share=0.4),
            columns.numbers("count", "Count"),
            columns.text("strip", "start→end", width, tone="accent"),
        ]
        company = [
            columns.terms(found.working, 7),
            columns.numbers("near", "Near"),
            columns.numbers("g2", "g2", spare=1, digits=3),
        ]
        note = "" if len(found.company) else "None stands out."
        return [
            Sheet("Where it falls", TableRows(strips, strip_columns, key="document", gap=1)),
            Sheet("Its company", TableRows(found.company, company, key="term"), note),
        ]

    def describe(self, scene: Scene, row: Row) -> Detail:
        return Detail(remark=f"{row('document')}, line {row('line'):,}" if row.has("line") else "")

    async def enter(self) -> bool:
        scene, row = self.explorer.scene, self.grid.row
        if not row or (document := self.document(scene, row)) < 0:
            return False
        self.explorer.open(document)
        await self.host.descend(ReaderView(self.explorer, self.subject, position=row("position")))
        return True

    @key("v", "Switch between the open document and the whole set", hint="document/set")
    def switch_scope(self) -> None:
        self._in_whole_set = not self._in_whole_set
        self.start_over()

    @key("left h", "Sort by the word to the left", "before", hint="by left")
    @key("right l", "Sort by the word to the right", "after", hint="by right")
    @key("p", "Sort by position", "line", hint="by position")
    def sort_by_side(self, column: str) -> None:
        self.sort_by(column)
