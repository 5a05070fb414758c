"""Groups of documents with their top terms, one group's terms, and chosen terms plotted across the groups."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from textual.app import ComposeResult

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.grouping import suggested_groupings
from tfidf_tui.display import counted, number
from tfidf_tui.errors import NothingToReport
from tfidf_tui.reports.groups import Groups
from tfidf_tui.reports.lookup import find_term
from tfidf_tui.reports.table import Columns, Table, text_column
from tfidf_tui.ui.drawing import columns
from tfidf_tui.ui.drawing.figure import Figure
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.spans import sentence, span
from tfidf_tui.ui.drawing.table_rows import Sort, TableRows
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.figures import MARKERS, trends
from tfidf_tui.ui.views.plotted import PlottedView
from tfidf_tui.ui.views.term_notes import filter_note, holders_line
from tfidf_tui.ui.views.terms import TERM_SORTS, weight_columns
from tfidf_tui.ui.views.view import Command
from tfidf_tui.ui.widgets.prompt import Question, among

TOP_TERMS = 20


@dataclass
class Grouping:
    """What the list of groups shares with one group's terms."""

    # Empty until the user chooses, for the likeliest.
    spec: str = ""
    plotted: list[str] = field(default_factory=list)


class _GroupedView(PlottedView):
    SORTS = TERM_SORTS
    SORT_ALIASES = {"rank": "tfidf"}

    def __init__(self, explorer: Explorer, grouping: Grouping | None = None) -> None:
        super().__init__(explorer)
        self.grouping = grouping or Grouping()
        self.wants_plot = True

    def compose(self) -> ComposeResult:
        yield self.grid
        yield self.plot
        yield self.detail_box

    def spec(self, scene: Scene) -> str:
        return self.grouping.spec or self.remembered(suggested_groupings, scene.require_set().fields)[0]

    def groups(self, scene: Scene) -> Groups:
        return self.remembered(Groups.by, scene.require_set(), self.spec(scene))

    def trends(self, scene: Scene) -> tuple[dict[str, Array], list[str]]:
        return self.remembered(_trends, self.groups(scene), tuple(self.grouping.plotted))

    def figure(self, scene: Scene, row: Row | None) -> Figure | None:
        weights, _ = self.trends(scene)
        return trends(self.groups(scene).names.to_pylist(), weights) if weights else None


def _trends(groups: Groups, plotted: Sequence[str]) -> tuple[dict[str, Array], list[str]]:
    """The weight in each group of every term that there is, and why there are not the others."""
    weights, causes = {}, []
    for typed in plotted:
        try:
            term = find_term(groups.working, typed)
            weights[groups.working.index.term(term)] = groups.trend(term).values("tfidf")
        except NothingToReport as error:
            causes.append(sentence(str(error)))
    return weights, causes


def _top_terms_cache(groups: Groups, sort: Sort, text: str) -> dict[int, list[str]]:
    return {}


class GroupsView(_GroupedView):
    NAME = "Groups"
    HINTS = "enter f p a"

    def table(self, scene: Scene) -> Table:
        groups = self.groups(scene)
        return groups.terms(np.arange(len(groups)), 0, *self.sort, self.filter)

    def command(self, scene: Scene) -> Command:
        return Command("terms", {"--group-by": self.spec(scene), **self.sort_options()})

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        groups, sort, text = self.groups(scene), self.sort, self.filter
        known = self.remembered(_top_terms_cache, groups, sort, text)

        def late(rows: Array) -> Columns:
            if new := [row for row in rows.tolist() if row not in known]:
                known.update(zip(new, groups.top_terms(np.array(new), TOP_TERMS, *sort, text), strict=True))
            return {"top_terms": text_column([", ".join(known[row]) for row in rows.tolist()])}

        sizes, (weights, causes) = groups.sizes(), self.trends(scene)
        plotted = {f"plotted {term}": values for term, values in weights.items()}
        order = {"tfidf": "TF-IDF", "tf": "TF", "idf": "IDF", "df": "DF"}.get(sort.column, sort.column)
        shown = [
            columns.text("group", "Group", least=8),
            columns.numbers("documents", "Docs"),
            columns.numbers("tokens", "Tokens", spare=3),
            *(
                columns.numbers(name, f"{marker} {term}"[:12], spare=1, digits=3)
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
        table = replace(sizes, ready={**sizes.ready, **plotted}, late=late)
        return [
            Sheet(
                f"Groups by {self.spec(scene)}",
                TableRows(table, shown, key="group"),
                "\n".join(filter(None, [hint, *causes])),
                self.subtitle(counted(len(groups), "group")),
            )
        ]

    def describe(self, scene: Scene, row: Row) -> Detail:
        size = f"{counted(row('documents'), 'document')}, {counted(row('tokens'), 'token')}"
        return Detail(f"{row('group')} · {size}", [[span(row("top_terms"))]])

    def documents(self, scene: Scene, row: Row | None) -> Array | None:
        groups = self.groups(scene)
        group = row.number_in("group", groups.names) if row else -1
        return scene.only(groups.members.row(group)) if group >= 0 else None

    async def enter(self) -> bool:
        if row := self.grid.row:
            await self.host.descend(GroupTermsView(self.explorer, self.grouping, row("group")))
        return True

    @key("f", "Group by another field, by bins or by dates", hint="field")
    def ask_field(self) -> None:
        fields = self.explorer.scene.working.fields

        def submit(spec: str) -> None:
            self.grouping.spec = spec.strip()
            self.start_over()

        def completions(text: str) -> list[str]:
            return among(self.remembered(suggested_groupings, fields))(text)

        advice = "FIELD, FIELD:10 for bins, or FIELD:year, :month or :decade."
        self.host.ask(Question("Group by:", submitted=submit, completions=completions, advice=advice))

    @key("p", "Choose the terms to plot across the groups", hint="plot")
    def ask_terms(self) -> None:
        def submit(typed: str) -> None:
            has_phrases = "," in typed or self.explorer.scene.working.index.analysis.phrase_lengths[-1] > 1
            terms = [term.strip() for term in typed.split("," if has_phrases else None)]
            self.grouping.plotted = list(filter(None, terms))[: len(MARKERS)]
            self.follow()

        advice = f"Up to {len(MARKERS)} terms, with commas between them. None hides the plot."
        self.host.ask(Question("Plot:", ", ".join(self.grouping.plotted), submit, advice=advice))


class GroupTermsView(_GroupedView):
    NAME = "A group's terms"
    HINTS = "p ] enter t i w"

    def __init__(self, explorer: Explorer, grouping: Grouping, group: str) -> None:
        super().__init__(explorer, grouping)
        self._group = group

    def _number(self, scene: Scene) -> int:
        return self.groups(scene).number_of(self._group)

    def table(self, scene: Scene) -> Table:
        return self.narrowed(self.remembered(_terms_of, self.groups(scene), self._number(scene)))

    def command(self, scene: Scene) -> Command:
        return Command("terms", {"--group-by": self.spec(scene), "--group": self._group, **self.sort_options()})

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        table, size = self.table(scene), int(self.groups(scene).members.sizes[self._number(scene)])
        shown = [columns.numbers("rank", "#", tone="dim"), *weight_columns(scene.working, table, self.sort)]
        return [
            Sheet(
                f"{self._group} · {counted(size, 'document')}",
                TableRows(table, shown, self.sort, "term"),
                filter_note(scene.working, table, self.filter) or ("" if table.size else "This group has no terms."),
                self.subtitle("TF and TF-IDF are sums", counted(len(table), "term")),
            )
        ]

    def describe(self, scene: Scene, row: Row) -> Detail:
        if (term := row.number_in("term", scene.working.index.terms)) < 0:
            return Detail()
        total = f"{number(row('tfidf'))}: its TF-IDF summed over {counted(row('documents'), 'document')} here"
        return Detail(row("term"), [[span(total, "strong")], holders_line(scene.working, term)])

    @key("p", "Add the term to the plot, or take it out", hint="plot this term")
    def plot_term(self) -> None:
        if term := self.term():
            plotted = self.grouping.plotted
            kept = [each for each in plotted if each != term]
            self.grouping.plotted = kept if term in plotted else [*kept, term][-len(MARKERS) :]
            self.cursor_moved(self.grid)

    @key("]", "Go to the next group", 1, hint="next group")
    @key("[", "Go to the previous group", -1)
    def next_group(self, step: int) -> None:
        scene = self.explorer.scene

        def neighbour() -> str:
            names = self.groups(scene).names
            return str(names[min(max(self._number(scene) + step, 0), len(names) - 1)].as_py())

        def go_to(group: str) -> None:
            self._group = group
            self.start_over()

        self.explorer.jobs.queue((self, "step"), neighbour, go_to, self.explorer.complain)


def _terms_of(groups: Groups, group: int) -> Table:
    return groups.terms(np.array([group]))
