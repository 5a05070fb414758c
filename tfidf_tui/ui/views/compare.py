"""Side A against side B."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.compare import Comparison
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns
from tfidf_tui.display import counted, last_part, number
from tfidf_tui.errors import NothingToReport
from tfidf_tui.reports.compare import CompareRequest
from tfidf_tui.settings.keyness import KEYNESS
from tfidf_tui.ui.drawing import CursorRow, Line, Lines, Listing, Sort, TableRows, columns, dotted, fitted, span
from tfidf_tui.ui.drawing.figures import Figure, Rates
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, TALL, Detail, Host, Listings, ReportView
from tfidf_tui.ui.views.term_notes import filter_note
from tfidf_tui.working.marks import SIDES
from tfidf_tui.working.working_set import WorkingSet

_MEANINGS = {
    **{name: keyness.meaning for name, keyness in KEYNESS.items()},
    **dict.fromkeys(("count_a", "count_b"), "how often the term occurs in a side"),
    **dict.fromkeys(("docs_a", "docs_b"), "how many of a side's documents have the term"),
}
_PANELS = {"A": MAIN, "B": "side_b"}
_SUBSETS = {"all": "", "a": "only in A", "b": "only in B", "shared": "shared"}
# Finding the dominant documents takes a pass over the counts, so it is done for many rows at once.
_ROWS_AT_ONCE = 64


def _comparison(snapshot: Snapshot) -> Comparison:
    if not snapshot.require_set().members("A").any():
        raise NothingToReport(
            "Choose side A: press a on a document or folder in the file pane, after a filter, or on a group, a "
            "cluster or a search.\nSide B is the rest of the set, unless you choose it too, with b."
        )
    return snapshot.memo(CompareRequest.comparison, CompareRequest(), snapshot.working)


def _with_dominant(comparison: Comparison, side: WorkingSet, table: LazyTable) -> LazyTable:
    """Return the table with the document that each term mostly rests on, if there is one."""
    terms, row_of = table.values("term"), np.empty(table.size, np.int64)
    row_of[table.places] = np.arange(len(table))

    @lru_cache(maxsize=4)
    def block(number: int) -> tuple[Array, Array]:
        return comparison.dominant_documents(side, terms[number * _ROWS_AT_ONCE :][:_ROWS_AT_ONCE])

    def computed(places: Array) -> TableColumns:
        found = [
            [each[at] for each in block(number)]
            for number, at in zip(*divmod(row_of[places], _ROWS_AT_ONCE), strict=True)
        ]
        dominant, share = np.array(found).reshape(-1, 2).T
        return {"dominant": side.names(dominant.astype(np.int64)), "share": share}

    return replace(table, computed=computed)


def _summary(comparison: Comparison) -> list[Line]:
    sides = (("A", comparison.a), ("B", comparison.b))
    sizes = ([span(name, name), span(f" {counted(side.length, 'token')}")] for name, side in sides)
    return [dotted(sizes), [span(comparison.likeness())]]


def _flags(page: TableColumns, _: int) -> list[Line]:
    return [[span("!" if name else " ", "warning")] for name in page["dominant"].tolist()]


def _columns(working: WorkingSet, side: str) -> list[columns.GridColumn]:
    own, other = ("a", "b") if side == "A" else ("b", "a")
    drop_order = {f"count_{own}": 2, f"count_{other}": 3, "g2": 4, "log_ratio": 5, "g2_docs": 6}
    headings = {"count_a": "A", "count_b": "B", "docs_a": "docsA", "docs_b": "docsB"}
    return [
        columns.terms(working, least=8),
        columns.GridColumn("", " ", _flags),
        *(columns.numbers(name, heading, drop_order.get(name, 7)) for name, heading in headings.items()),
        *(columns.numbers(name, name, drop_order.get(name, 8), digits=3) for name in KEYNESS),
    ]


class CompareView(ReportView[CompareRequest]):
    title = "Compare"
    hints = "side_a side_b open sort_next next_view swap_sides plot"
    layout = ("summary", "main side_b", "plot", "detail")
    sort_aliases = {"tfidf": "g2", "idf": "g2_docs", "tf": "log_ratio", "count": "count_a", "df": "docs_a"}

    # None shows the plot wherever it has room.
    wants_plot: bool | None = None

    def chosen(self, host: Host) -> None:
        (host if host.snapshot.working.members("A").any() else host.shell.side_pane).focus_panel()

    def draw(self, snapshot: Snapshot) -> Listings:
        comparison, (column, reverse), text = _comparison(snapshot), self.sort, self.request.filter
        both = comparison.subset(self.request.show).containing("term", text)
        leaning, measure = (
            both.values("g2_docs" if column == "g2_docs" else "g2"),
            column if column in KEYNESS else "g2",
        )
        scale, listings = columns.magnitude(both, measure), {}
        for name, side, rows in (("A", comparison.a, leaning > 0), ("B", comparison.b, leaning < 0)):
            sort = Sort(column, reverse != (column in KEYNESS and name == "B"))
            table, shown = both.take(rows).sorted_by(*sort), _columns(snapshot.working, name)
            # The bars meet in the middle.
            bars = columns.bars(table, measure, name, "right" if name == "A" else "left", drop_order=1, scale=scale)
            shown = [*shown, replace(bars, least=3)] if name == "A" else [replace(bars, least=3), *shown]
            is_rest = name == "B" and not snapshot.working.members("B").any()
            what = f"the other {side.size:,}" if is_rest else counted(side.size, "document")
            listings[_PANELS[name]] = Listing(
                f"{name}: {what if side.size > 1 else last_part(snapshot.corpus.name(side.documents[0]))}",
                TableRows(_with_dominant(comparison, side, table), shown, sort, "term"),
                "" if len(table) else filter_note(snapshot.working, both, text) or f"No term leans to {name}.",
                self.subtitle(_SUBSETS[self.request.show], f"{len(table):,}"),
            )
        return listings

    def draw_extras(self, snapshot: Snapshot) -> Listings:
        lines = [fitted(line, snapshot.room.width - 2) for line in snapshot.memo(_summary, _comparison(snapshot))]
        return {"summary": Listing(rows=Lines(lines))}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        comparison = _comparison(snapshot)
        if (term := row.number_in("term", snapshot.working.index.terms)) < 0:
            return Detail()
        lines = []
        for name, side in (("A", comparison.a), ("B", comparison.b)):
            alone = comparison.alone(side, term)
            weights = (
                "" if alone.idf is None else f" · alone: IDF {number(alone.idf, 3)} TF-IDF {number(alone.tfidf, 3)}"
            )
            uses = f"{row(f'count_{name.lower()}'):,}× in {alone.df:,}/{side.size:,}"
            lines.append([span(f"{name} ", name), span(uses), span(weights, "dim")])
        values = ((name, row(name)) for name in KEYNESS)
        lines.append([span("  ".join(f"{name} {'–' if value is None else f'{value:,.2f}'}" for name, value in values))])
        if dominant := row("dominant"):
            lines.append([span(f"! {row('share'):.0%} is in {last_part(dominant)}; space unticks it", "warning")])
        column = self.sort.column
        return Detail(row("term"), lines, f"{column}: {_MEANINGS[column]}" if column in _MEANINGS else "")

    def figure(self, snapshot: Snapshot, row: CursorRow | None) -> Figure | None:
        is_wanted = snapshot.room.height >= TALL if self.wants_plot is None else self.wants_plot
        return snapshot.memo(Rates, _comparison(snapshot)).marking(row) if is_wanted else None

    def documents(self, snapshot: Snapshot, row: CursorRow | None) -> Array | None:
        document = row.number_in("dominant", snapshot.corpus.names) if row and row("dominant") else -1
        return snapshot.corpus.mask_of(document) if document >= 0 else None

    @key("side_a", "a", "Put what the file pane's cursor is on into side A", "side_a", hint="side A")
    @key("side_b", "b", "Put what the file pane's cursor is on into side B", "side_b", hint="side B")
    async def put_into(self, host: Host, id: str) -> None:
        await host.shell.run_key(id, in_file_pane=True)

    @key("next_view", "v", "Show all terms, those only in A, only in B, or the shared ones", hint="only in…")
    def next_subset(self, host: Host) -> None:
        subsets = list(_SUBSETS)
        host.show_from_top(self.asking(show=subsets[(subsets.index(self.request.show) + 1) % len(subsets)]))

    @key("swap_sides", "X", "Swap the sides", hint="swap")
    def swap(self, host: Host) -> None:
        working = host.snapshot.working
        a, b = map(working.members, SIDES)
        if a.any() or b.any():
            host.controller.set_members({"A": b if b.any() else working.ticked & ~a, "B": a}, "swapped the sides")

    @key("clear_sides", "C", "Clear both sides")
    def clear_sides(self, host: Host) -> None:
        host.controller.set_members(dict.fromkeys(SIDES, host.snapshot.corpus.mask_of(-1)), "cleared the sides")

    @key("left", "left h", "Go to side A's terms", "A")
    @key("right", "right l", "Go to side B's terms", "B")
    def go_to_side(self, host: Host, side: str) -> None:
        host.focus_panel(_PANELS[side])

    @key("plot", "p", "Show or hide the plot of the rates in A and B", hint="plot")
    def toggle_plot(self, host: Host) -> None:
        host.show(self.changed(wants_plot=not host.shows_plot))
