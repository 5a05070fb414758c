"""Side A against side B."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from textual.app import ComposeResult
from textual.containers import Horizontal

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.selectors import selectors_for
from tfidf_tui.display import counted, last_part, number
from tfidf_tui.errors import NothingToReport, TfidfError
from tfidf_tui.reports.compare import Comparison, compare
from tfidf_tui.reports.table import Columns, Table
from tfidf_tui.settings.choices import COMPARE_SORTS, COMPARE_SUBSETS
from tfidf_tui.ui.drawing import columns
from tfidf_tui.ui.drawing.figure import Figure
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.spans import Line, dotted, span
from tfidf_tui.ui.drawing.table_rows import Sort, TableRows
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.figures import Rates
from tfidf_tui.ui.views.plotted import PlottedView
from tfidf_tui.ui.views.term_notes import filter_note
from tfidf_tui.ui.views.view import Command
from tfidf_tui.ui.widgets.caption import Caption
from tfidf_tui.ui.widgets.grid import RowGrid
from tfidf_tui.working.marks import SIDE_A, SIDE_B, Marks
from tfidf_tui.working.working_set import WorkingSet

_STATISTICS = ("g2", "g2_docs", "log_ratio")
_MEANINGS = {
    "g2": "g2: how sure it is that the rates differ; above 10.83 is p < 0.001",
    "g2_docs": "g2_docs: g2 on numbers of documents, which one wordy text cannot sway",
    "log_ratio": "log_ratio: how much the rates differ; 1 is twice as often, 2 four times",
    "count": "count: how often the term occurs in a side",
    "docs": "docs: how many of a side's documents have the term",
}
_SUBSETS = {"all": "", "a": "only in A", "b": "only in B", "shared": "shared"}
# Finding the dominant documents takes a pass over the counts, so it is done for many rows at once.
_ROWS_AT_ONCE = 64


def _comparison(working: WorkingSet, marks: Marks) -> Comparison:
    a, b = marks.has(SIDE_A), marks.has(SIDE_B)
    if not a.any():
        raise NothingToReport(
            "Choose side A: press a on a document or folder in the file pane, after a filter, or on a group, a "
            "cluster or a search.\nSide B is the rest of the set, unless you choose it too, with b."
        )
    return Comparison.of(working, a, b if b.any() else None)


def _with_dominant(comparison: Comparison, side: WorkingSet, table: Table) -> Table:
    """With the document that each term mostly rests on, if there is one."""
    terms, row_of = table.values("term"), np.empty(table.size, np.int64)
    row_of[table.places] = np.arange(len(table))

    @lru_cache(maxsize=4)
    def block(number: int) -> tuple[Array, Array]:
        return comparison.dominant_documents(side, terms[number * _ROWS_AT_ONCE :][:_ROWS_AT_ONCE])

    def late(places: Array) -> Columns:
        found = [
            [each[at] for each in block(number)]
            for number, at in zip(*divmod(row_of[places], _ROWS_AT_ONCE), strict=True)
        ]
        dominant, share = np.array(found).reshape(-1, 2).T
        return {"dominant": side.names(dominant.astype(np.int64)), "share": share}

    return replace(table, late=late)


def _summary(comparison: Comparison) -> list[Line]:
    sides = (("A", comparison.a), ("B", comparison.b))
    sizes = ([span(name, name), span(f" {counted(side.length, 'token')}")] for name, side in sides)
    return [dotted(sizes), [span(comparison.likeness())]]


def _flags(page: Columns, _: int) -> list[Line]:
    return [[span("!" if name else " ", "warning")] for name in page["dominant"].tolist()]


class CompareView(PlottedView):
    NAME = "Compare"
    HINTS = "a b enter > v X p"
    FILE_KEYS = "a b"
    GRIDS = ("a", "b")
    SORTS = COMPARE_SORTS
    SORT_ALIASES = {"tfidf": "g2", "idf": "g2_docs", "tf": "log_ratio", "count": "count_a", "df": "docs_a"}

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer)
        self._summary = Caption("summary")
        self._subset = COMPARE_SUBSETS[0]

    def compose(self) -> ComposeResult:
        yield self._summary
        yield Horizontal(*self.grids, id="sides")
        yield self.plot
        yield self.detail_box

    def _comparison(self, scene: Scene) -> Comparison:
        return self.remembered(_comparison, scene.require_set(), scene.marks)

    def wants_focus(self) -> bool | None:
        return bool(self.explorer.scene.sides[0].any())

    def table(self, scene: Scene) -> Table:
        return compare(self._comparison(scene), 0, self.sort.column, self._subset, self.filter, self.sort.reverse)

    def command(self, scene: Scene) -> Command:
        comparison, (_, b) = self._comparison(scene), scene.sides
        sides = {"-a": comparison.a.ticked} | ({"-b": comparison.b.ticked} if b.any() else {})
        selectors = {flag: selectors_for(scene.corpus, chosen) for flag, chosen in sides.items()}
        return Command("compare", {**selectors, "--show": self._subset, **self.sort_options()})

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        comparison, (column, reverse) = self._comparison(scene), self.sort
        both = comparison.subset(self._subset).containing("term", self.filter)
        is_signed = column in _STATISTICS
        leaning, measure = both.values("g2_docs" if column == "g2_docs" else "g2"), column if is_signed else "g2"
        scale, sheets = columns.magnitude(both, measure), []
        for name, side, rows in (("A", comparison.a, leaning > 0), ("B", comparison.b, leaning < 0)):
            sort = Sort(column, reverse != (is_signed and name == "B"))
            table = both.take(rows).sorted_by(*sort)
            shown = self._columns(scene.working, name)
            # The bars meet in the middle.
            bars = columns.bars(table, measure, name, "right" if name == "A" else "left", spare=1, scale=scale)
            shown = [*shown, replace(bars, least=3)] if name == "A" else [replace(bars, least=3), *shown]
            note = "" if len(table) else filter_note(scene.working, both, self.filter) or f"No term leans to {name}."
            is_rest = name == "B" and not scene.sides[1].any()
            what = last_part(scene.corpus.name(side.documents[0])) if side.n == 1 else counted(side.n, "document")
            sheets.append(
                Sheet(
                    f"{name}: {f'the other {side.n:,}' if is_rest and side.n > 1 else what}",
                    TableRows(_with_dominant(comparison, side, table), shown, sort, "term"),
                    note,
                    self.subtitle(_SUBSETS[self._subset], f"{len(table):,}"),
                )
            )
        return sheets

    def _columns(self, working: WorkingSet, side: str) -> list[columns.Column]:
        own, other = ("a", "b") if side == "A" else ("b", "a")
        spare = {f"count_{own}": 2, f"count_{other}": 3, "g2": 4, "log_ratio": 5, "g2_docs": 6}
        headings = {"count_a": "A", "count_b": "B", "docs_a": "docsA", "docs_b": "docsB"}
        return [
            columns.terms(working, least=8),
            columns.Column("", " ", _flags),
            *(columns.numbers(name, heading, spare.get(name, 7)) for name, heading in headings.items()),
            *(columns.numbers(name, name, spare[name], digits=3) for name in _STATISTICS),
        ]

    def show(self, sheets: Sequence[Sheet]) -> None:
        self._summary.show([span("…", "dim")])
        super().show(sheets)

    def _summarise(self) -> None:
        scene = self.explorer.scene
        self.explorer.jobs.replace(
            self._summary,
            lambda: self.remembered(_summary, self._comparison(scene)),
            lambda lines: self._summary.show(*lines),
            lambda _: self._summary.show(),
        )

    def show_failure(self, error: TfidfError) -> None:
        self.grid = self.grids[0]
        if self.host.pane is self and not self.host.prompt.question:
            self.host.activate(self.grid)
        super().show_failure(error)

    def cursor_moved(self, grid: RowGrid) -> None:
        self.grids[1].display = self.grids[0].sheet.title != self.NAME
        super().cursor_moved(grid)
        if not any(map(self.explorer.jobs.is_busy, (self, *self.grids))):
            self.call_after_refresh(self._summarise)  # it weighs the whole set, which the tables should not wait for

    def describe(self, scene: Scene, row: Row) -> Detail:
        comparison = self._comparison(scene)
        if (term := row.number_in("term", scene.working.index.terms)) < 0:
            return Detail()
        lines = []
        for name, side in (("A", comparison.a), ("B", comparison.b)):
            alone = comparison.alone(side, term)
            weights = (
                "" if alone.idf is None else f" · alone: IDF {number(alone.idf, 3)} TF-IDF {number(alone.tfidf, 3)}"
            )
            uses = f"{row(f'count_{name.lower()}'):,}× in {alone.df:,}/{side.n:,}"
            lines.append([span(f"{name} ", name), span(uses), span(weights, "dim")])
        values = ((name, row(name)) for name in _STATISTICS)
        lines.append([span("  ".join(f"{name} {'–' if value is None else f'{value:,.2f}'}" for name, value in values))])
        if dominant := row("dominant"):
            lines.append([span(f"! {row('share'):.0%} is in {last_part(dominant)}; space unticks it", "warning")])
        column = self.sort.column
        return Detail(row("term"), lines, _MEANINGS.get(column) or _MEANINGS.get(column.partition("_")[0], ""))

    def figure(self, scene: Scene, row: Row | None) -> Figure | None:
        return self.remembered(Rates, self._comparison(scene)).marking(row)

    def documents(self, scene: Scene, row: Row | None) -> Array | None:
        document = row.number_in("dominant", scene.corpus.names) if row and row("dominant") else -1
        return scene.only(document) if document >= 0 else None

    @key("v", "Show all terms, those only in A, only in B, or the shared ones", hint="only in…")
    def next_subset(self) -> None:
        self._subset = COMPARE_SUBSETS[(COMPARE_SUBSETS.index(self._subset) + 1) % len(COMPARE_SUBSETS)]
        self.start_over()

    @key("X", "Swap the sides", hint="swap")
    def swap(self) -> None:
        scene = self.explorer.scene
        a, b = scene.sides
        if a.any() or b.any():
            self.explorer.set_sides(b if b.any() else scene.working.ticked & ~a, a, "swapped the sides")

    @key("C", "Clear both sides")
    def clear_sides(self) -> None:
        nothing = np.zeros(len(self.explorer.scene.corpus), bool)
        self.explorer.set_sides(nothing, nothing, "cleared the sides")

    @key("left h", "Go to side A's terms", 0)
    @key("right l", "Go to side B's terms", 1)
    def go_to_side(self, side: int) -> None:
        if self.grids[side].display:
            self.host.activate(self.grids[side])

    @key("p", "Show or hide the plot of the rates in A and B", hint="plot")
    def toggle_plot(self) -> None:
        self.wants_plot = not self.plot.display
        self.cursor_moved(self.grid)
