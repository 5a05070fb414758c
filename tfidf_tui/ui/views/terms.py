"""The open document's terms, with how far the latest change moved each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tfidf_tui.display import counted, last_part
from tfidf_tui.reports.changes import earlier
from tfidf_tui.reports.explain import arithmetic
from tfidf_tui.reports.table import Columns, Table
from tfidf_tui.reports.terms import document_terms
from tfidf_tui.ui.drawing import columns
from tfidf_tui.ui.drawing.columns import cells_of
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.spans import Line, span
from tfidf_tui.ui.drawing.table_rows import Sort, TableRows
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.term_notes import filter_note, holders_line
from tfidf_tui.ui.views.view import Command, View
from tfidf_tui.working.working_set import WorkingSet

TERM_SORTS = ("tfidf", "term", "count", "tf", "df", "idf")


def weight_columns(working: WorkingSet, table: Table, sort: Sort) -> list[columns.Column]:
    """From the term to its bar, for a document or a group."""
    return [
        columns.terms(working, least=9),
        columns.numbers("count", "Count"),
        columns.numbers("tf", "TF", few_digits=3),
        columns.numbers("df", "DF", spare=2),
        columns.numbers("idf", "IDF"),
        columns.numbers("tfidf", "TF-IDF", few_digits=5, tone="strong"),
        columns.bars(table, "tfidf" if sort.column == "term" else sort.column),
    ]


def _with_history(previous: WorkingSet, working: WorkingSet, document: int) -> Table:
    table = document_terms(working, document)
    before = earlier(previous, working, document, table.values("term"))
    rank, df = before or (table.values("rank"), table.values("df"))
    return replace(table, ready={**table.ready, "rank_before": rank, "df_before": df})


def _moves(page: Columns, _: int) -> list[Line]:
    def move(before: int, now: int) -> Line:
        if not before:
            return [span("new", "rose")]
        far = abs(before - now)
        short = f"{far}" if far < 1000 else f"{far // 1000}k"
        return [span(f"▲{short}", "rose") if now < before else span(f"▼{short}", "fell")] if far else [span("   ")]

    return [move(*pair) for pair in zip(cells_of(page, "rank_before"), cells_of(page, "rank"), strict=True)]


class TermsView(View):
    NAME = "Terms"
    HINTS = "enter t i w / = v x"
    FOLLOWS_DOCUMENT = True
    SORTS = TERM_SORTS
    SORT_ALIASES = {"rank": "tfidf"}

    def wants_focus(self) -> bool | None:
        return None

    def _history(self, scene: Scene) -> Table:
        scene.require_document()
        return self.remembered(_with_history, scene.previous, scene.working, scene.document)

    def table(self, scene: Scene) -> Table:
        return self.narrowed(self._history(scene))

    def term(self) -> str | None:
        """With no row, the word in the filter: other documents may well have it."""
        return super().term() or self.filter.strip()

    def command(self, scene: Scene) -> Command:
        _, document = scene.require_document()
        return Command("terms", {"--doc": scene.corpus.name(document), **self.sort_options()})

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        (working, document), table = scene.require_document(), self.table(scene)
        notes = [note.replace("--split it into parts", "split it into parts with S") + "." for note in table.notes]
        if not table.size:
            notes = [self._why_empty(working, document)]
        elif cause := filter_note(working, table, self.filter, document):
            notes = [cause]
        is_outside = not scene.working.ticked[document]
        if is_outside:
            notes.insert(0, "Not in the set: what it would score if added.")
        shown = [
            columns.numbers("rank", "#", tone="dim"),
            columns.Column("moved", "Δ", _moves, "right", spare=1),
            *weight_columns(working, table, self.sort),
        ]
        name, length = last_part(scene.corpus.name(document)), int(working.index.lengths[document])
        return [
            Sheet(
                f"{name} · {counted(length, 'token')}",
                TableRows(table, shown, self.sort, "term"),
                "\n".join(notes),
                self.subtitle(counted(len(table), "term")),
            )
        ]

    @staticmethod
    def _why_empty(working: WorkingSet, document: int) -> str:
        if working.index.lengths[document]:
            return "Every term of this document is outside the df limits. Press s to change them."
        if len(working.index.tokens.stream.row(document)):
            return "This document has no terms: all its words are dropped. R shows its text, and s the settings."
        return "This document has no terms, but still counts in N. Press ] for the next one."

    def describe(self, scene: Scene, row: Row) -> Detail:
        working, document = scene.require_document()
        if (term := row.number_in("term", working.index.terms)) < 0:
            return Detail()
        lines = [[span(arithmetic(working, document, term).line(), "strong")], holders_line(working, term)]
        return Detail(row("term"), lines, _what_moved(row) or _what_moved(_first_affected(self._history(scene))))


def _first_affected(table: Table) -> Row:
    """Of the terms whose df has changed, the one that stood or stands highest."""
    before = table.values("rank_before")
    is_affected = (table.values("df_before") != table.values("df")) & (before > 0)
    return Row(table.ready, int(np.where(is_affected, np.minimum(before, table.values("rank")), len(table)).argmin()))


def _what_moved(row: Row) -> str:
    changed = (name for name in ("df", "rank") if 0 < row(f"{name}_before") != row(name))
    moves = ", ".join(f"{name} {row(f'{name}_before'):,} → {row(name):,}" for name in changed)
    return f"“{row('term')}” {moves}" if moves else ""
