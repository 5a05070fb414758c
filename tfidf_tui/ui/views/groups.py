"""Groups of documents with their top terms, one group's terms, and chosen terms plotted across the groups."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.groups import Groups
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns, text_column
from tfidf_tui.calculations.query_hits import find
from tfidf_tui.corpus.grouping import suggested_groupings
from tfidf_tui.display import counted, number
from tfidf_tui.errors import TfidfError
from tfidf_tui.query.syntax import listed_queries
from tfidf_tui.reports.terms import GroupsRequest
from tfidf_tui.ui.drawing import CursorRow, Listing, Sort, TableRows, columns, sentence, shortened, span
from tfidf_tui.ui.drawing.figures import MARKERS, Figure, trends
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Host, Listings, Question, ReportView, View, among
from tfidf_tui.ui.views.document_terms import narrowed, weight_columns
from tfidf_tui.ui.views.term_notes import filter_note, holders_line

_TOP_TERMS = 20


class _GroupedView(ReportView[GroupsRequest]):
    layout = (MAIN, "plot", "detail")
    sort_aliases = {"rank": "tfidf"}

    plotted: tuple[str, ...] = ()

    def request_in(self, snapshot: Snapshot) -> GroupsRequest:
        """Until the user chooses a field, it is the one that they would most likely choose."""
        fields = snapshot.require_set().fields
        return self.request.changed(by=self.request.by or snapshot.memo(suggested_groupings, fields)[0])

    def groups(self, snapshot: Snapshot) -> Groups:
        return snapshot.memo(Groups.by, snapshot.working, self.request_in(snapshot).by)

    def figure(self, snapshot: Snapshot, row: CursorRow | None) -> Figure | None:
        weights, _ = snapshot.memo(_trends, self.groups(snapshot), self.plotted)
        return trends(self.groups(snapshot).names.to_pylist(), weights) if weights else None


def _trends(groups: Groups, plotted: Sequence[str]) -> tuple[dict[str, Array], list[str]]:
    """Return each plotted query's weight in each group, and why some of them have none."""
    weights, causes = {}, []
    for typed in plotted:
        try:
            found = find(groups.working, typed)
            weights[found.query.name] = groups.trend(found).values("tfidf")
        except TfidfError as error:
            causes.append(sentence(str(error)))
    return weights, causes


def _with_top_terms(groups: Groups, sort: Sort, text: str) -> LazyTable:
    """Return each group's size and top terms. Those are worked out when the group is first on show."""
    known: dict[int, list[str]] = {}

    def computed(rows: Array) -> TableColumns:
        if new := [row for row in rows.tolist() if row not in known]:
            known.update(zip(new, groups.top_terms(new, _TOP_TERMS, *sort, text), strict=True))
        return {"top_terms": text_column([", ".join(known[row]) for row in rows.tolist()])}

    return replace(groups.sizes(), computed=computed)


class GroupsView(_GroupedView):
    title = "Groups"
    hints = "open group_by plot side_a"

    def draw(self, snapshot: Snapshot) -> Listings:
        groups, sort = self.groups(snapshot), self.sort
        weights, causes = snapshot.memo(_trends, groups, self.plotted)
        plotted = {f"plotted {term}": values for term, values in weights.items()}
        order = {"tfidf": "TF-IDF", "tf": "TF", "idf": "IDF", "df": "DF"}.get(sort.column, sort.column)
        shown = [
            columns.text("group", "Group", least=8),
            columns.numbers("documents", "Docs"),
            columns.numbers("tokens", "Tokens", drop_order=3),
            *(
                columns.numbers(name, shortened(f"{marker} {term}", 12), drop_order=1, digits=3)
                for name, term, marker in zip(plotted, weights, MARKERS, strict=False)
            ),
            columns.text(
                "top_terms",
                f"{'Last' if sort.reverse else 'Top'} terms by {order}",
                12 if plotted else 34,
                columns.ALL_THE_ROOM,
            ),
        ]
        hint = "Only one group. Press f to group by another field." if len(groups) == 1 else ""
        table = snapshot.memo(_with_top_terms, groups, sort, self.request.filter).with_columns(plotted)
        title, note = f"Groups by {self.request_in(snapshot).by}", "\n".join(filter(None, [hint, *causes]))
        rows = TableRows(table, shown, key="group")
        return {MAIN: Listing(title, rows, note, self.subtitle(counted(len(groups), "group")))}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        size = f"{counted(row('documents'), 'document')}, {counted(row('tokens'), 'token')}"
        return Detail(f"{row('group')} · {size}", [[span(row("top_terms"))]])

    def documents(self, snapshot: Snapshot, row: CursorRow | None) -> Array | None:
        groups = self.groups(snapshot)
        group = row.number_in("group", groups.names) if row else -1
        return snapshot.corpus.mask_of(groups.members.row(group)) if group >= 0 else None

    def resumed(self, left: View) -> Self:
        return self.changed(plotted=left.plotted) if isinstance(left, _GroupedView) else self

    @key("open", "enter", "Show the group's terms", hint="open")
    async def open(self, host: Host) -> None:
        if row := host.row:
            await host.shell.descend(
                GroupTermsView(GroupsRequest(self.request.by, 0, group=row("group")), self.plotted)
            )

    @key("group_by", "f", "Group by another field, by bins or by dates", hint="field")
    def ask_field(self, host: Host) -> None:
        snapshot = host.snapshot

        def completions(text: str) -> list[str]:
            return among(snapshot.memo(suggested_groupings, snapshot.working.fields))(text)

        def submit(typed: str) -> None:
            host.show_from_top(self.asking(by=typed.strip()))

        advice = self.request.parameters()["by"].help
        host.shell.ask(Question("Group by:", submitted=submit, completions=completions, advice=advice))

    @key("plot", "p", "Type the queries to plot across the groups", hint="plot")
    def ask_terms(self, host: Host) -> None:
        def submit(typed: str) -> None:
            host.show(self.changed(plotted=tuple(listed_queries(typed))[: len(MARKERS)]))

        advice = f"Up to {len(MARKERS)} queries, with commas between them. None hides the plot."
        host.shell.ask(Question("Plot:", ", ".join(self.plotted), submit, advice=advice))


class GroupTermsView(_GroupedView):
    title = "Group terms"
    hints = "plot next_document open sort_tf sort_idf sort_tfidf"

    # How many groups to go on when the view is next drawn.
    step: int = 0

    def placed(self, snapshot: Snapshot) -> Self:
        names = self.groups(snapshot).names
        group = names[min(max(self._number(snapshot) + self.step, 0), len(names) - 1)].as_py()
        return self.asking(group=group).changed(step=0)

    def _number(self, snapshot: Snapshot) -> int:
        return self.groups(snapshot).number_of(self.request.group or "")

    def draw(self, snapshot: Snapshot) -> Listings:
        groups, group, text = self.groups(snapshot), self._number(snapshot), self.request.filter
        table = self.request.with_names(narrowed(snapshot.memo(Groups.terms, groups, (group,)), text, self.sort))
        shown = [columns.numbers("rank", "#", tone="dim"), *weight_columns(snapshot.working, table, self.sort)]
        listing = Listing(
            f"{self.request.group} · {counted(int(groups.members.sizes[group]), 'document')}",
            TableRows(table, shown, self.sort, "term"),
            filter_note(snapshot.working, table, text) or ("" if table.size else "This group has no terms."),
            self.subtitle("TF and TF-IDF are sums", counted(len(table), "term")),
        )
        return {MAIN: listing}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        if (term := row.number_in("term", snapshot.working.index.terms)) < 0:
            return Detail()
        total = f"{number(row('tfidf'))}: its TF-IDF summed over {counted(row('documents'), 'document')} here"
        return Detail(row("term"), [[span(total, "strong")], holders_line(snapshot.working, term)])

    @key("plot", "p", "Add the term to the plot, or take it out", hint="plot this term")
    def plot_term(self, host: Host) -> None:
        if term := self.term(host.row):
            kept = tuple(each for each in self.plotted if each != term)
            host.show(self.changed(plotted=kept if term in self.plotted else (*kept, term)[-len(MARKERS) :]))

    @key("next_document", "]", "Go to the next group", 1, hint="next group")
    @key("previous_document", "[", "Go to the previous group", -1)
    def next_group(self, host: Host, step: int) -> None:
        host.show_from_top(self.changed(step=self.step + step))
