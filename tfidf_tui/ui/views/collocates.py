"""The words that stand near a query's hits, with the window and the measure at hand."""

from tfidf_tui.display import counted, number
from tfidf_tui.errors import UsageError
from tfidf_tui.reports.collocates import CollocatesRequest
from tfidf_tui.reports.context import ContextRequest
from tfidf_tui.settings.association import ASSOCIATION, Company
from tfidf_tui.ui.drawing import CursorRow, Listing, TableRows, columns, span
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Host, Listings, QueryView, Question
from tfidf_tui.ui.views.context import ContextView


class CollocatesView(QueryView[CollocatesRequest]):
    title = "Collocates"
    hints = "open filter left right next_view min_count"

    @property
    def _measure(self) -> str:
        """The measure that the rows are sorted by, or else the first."""
        return self.request.sort if self.request.sort in ASSOCIATION else next(iter(ASSOCIATION))

    def draw(self, snapshot: Snapshot) -> Listings:
        table, request = self.table(snapshot), self.request
        shown = [
            columns.terms(snapshot.working, 14),
            columns.numbers("near", "Near"),
            columns.numbers("left", "Left", drop_order=2, tone="dim"),
            columns.numbers("right", "Right", drop_order=2, tone="dim"),
            columns.numbers("count", "Count", drop_order=1),
            *(
                columns.numbers(name, each.heading, 0 if name == self._measure else 3, 4, 3)
                for name, each in ASSOCIATION.items()
            ),
        ]
        title = f"Within {counted(request.window, 'word')} of “{request.query}”"
        subtitle = f"near at least {request.min_count:,}× · {counted(len(table), 'word')}"
        return {MAIN: Listing(title, TableRows(table, shown, self.sort, "term"), self.note(*table.notes), subtitle)}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        measure = ASSOCIATION[self._measure]
        worked = measure.form.format(**{name: row(name) for name in Company._fields})
        line = f"{measure.heading}: {worked} = {number(row(self._measure))}"
        title = f"{row('term')} · {row('near'):,}× near the {counted(row('hits'), 'hit')}"
        return Detail(title, [[span(line, "strong")], [span(measure.meaning, "dim")]])

    @key("open", "enter", "Show the lines where the two stand together", hint="open")
    async def open(self, host: Host) -> None:
        if term := self.term(host.row):
            request = ContextRequest(self.request.query, n=0, near=term, window=self.request.window)
            await host.shell.descend(ContextView(request, in_whole_set=True))

    @key("left", "left h", "Narrow the window", -1, hint="narrower")
    @key("right", "right l", "Widen the window", 1, hint="wider")
    def change_window(self, host: Host, step: int) -> None:
        host.show_from_top(self.asking(window=max(self.request.window + step, 1)))

    @key("next_view", "v", "Sort by the next measure", hint="measure")
    def next_measure(self, host: Host) -> None:
        measures = list(ASSOCIATION)
        at = measures.index(self.request.sort) if self.request.sort in measures else -1
        host.show_from_top(self.asking(sort=measures[(at + 1) % len(measures)], reverse=False))

    @key("min_count", "m", "Type how often a word must be near", hint="min count")
    def ask_min_count(self, host: Host) -> None:
        def submit(typed: str) -> None:
            if not typed.strip().isdecimal() or len(typed) > 9:
                raise UsageError("type a whole number")
            host.show_from_top(self.asking(min_count=int(typed)))

        host.shell.ask(Question("Near at least:", "", submit, default=str(self.request.min_count)))
