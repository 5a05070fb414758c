"""The open document's terms, with how far the latest change moved each."""

import numpy as np

from tfidf_tui.calculations.changes import earlier
from tfidf_tui.calculations.explain import arithmetic
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns
from tfidf_tui.calculations.notes import OneDocument
from tfidf_tui.calculations.terms import document_terms
from tfidf_tui.display import counted
from tfidf_tui.reports.terms import TermsRequest
from tfidf_tui.ui.drawing import CursorRow, Line, Listing, Sort, TableRows, columns, document_title, span
from tfidf_tui.ui.drawing.columns import cells_of
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Host, Listings, ReportView
from tfidf_tui.ui.views.term_notes import filter_note, holders_line
from tfidf_tui.working.working_set import WorkingSet


def weight_columns(working: WorkingSet, table: LazyTable, sort: Sort) -> list[columns.GridColumn]:
    """Return the columns from the term to its bar, for a document or a group."""
    return [
        columns.terms(working, least=9),
        columns.numbers("count", "Count"),
        columns.numbers("tf", "TF", few_digits=3),
        columns.numbers("df", "DF", drop_order=2),
        columns.numbers("idf", "IDF"),
        columns.numbers("tfidf", "TF-IDF", few_digits=5, tone="strong"),
        columns.bars(table, "tfidf" if sort.column == "term" else sort.column),
    ]


def narrowed(ranked: LazyTable, text: str, sort: Sort) -> LazyTable:
    """Return a table of terms that is in rank order, filtered and sorted."""
    table = ranked.containing("term", text)
    return table if sort == Sort("tfidf") else table.sorted_by(*sort)


def _with_history(previous: WorkingSet, working: WorkingSet, document: int) -> LazyTable:
    table = document_terms(working, document)
    rank, df = earlier(previous, working, document, table.values("term")) or (table.values("rank"), table.values("df"))
    return table.with_columns({"rank_before": rank, "df_before": df})


def _moves(page: TableColumns, _: int) -> list[Line]:
    def move(before: int, now: int) -> Line:
        if not before:
            return [span("new", "good")]
        far = abs(before - now)
        short = f"{far}" if far < 1000 else f"{far // 1000}k"
        return [span(f"▲{short}", "good") if now < before else span(f"▼{short}", "bad")] if far else [span("   ")]

    return [move(*pair) for pair in zip(cells_of(page, "rank_before"), cells_of(page, "rank"), strict=True)]


class TermsView(ReportView[TermsRequest]):
    title = "Terms"
    hints = "open sort_tf sort_idf sort_tfidf filter explain next_view stop_word"
    sort_aliases = {"rank": "tfidf"}

    def chosen(self, host: Host) -> None:
        """The focus stays where it is, since this view is mostly read while ticking."""

    def term(self, row: CursorRow | None) -> str | None:
        """With no row it is the word in the filter, which other documents may well have."""
        return super().term(row) or self.request.filter.strip()

    def draw(self, snapshot: Snapshot) -> Listings:
        working, document = snapshot.require_document()
        table = self.request.with_names(narrowed(_history(snapshot), self.request.filter, self.sort))
        notes = [
            f"{note.in_words('split it into parts with S')}." for note in table.notes if isinstance(note, OneDocument)
        ]
        if not table.size:
            notes = [_why_empty(working, document)]
        elif cause := filter_note(working, table, self.request.filter, document):
            notes = [cause]
        if not snapshot.working.ticked[document]:
            notes.insert(0, "Not in the set: what it would score if added.")
        shown = [
            columns.numbers("rank", "#", tone="dim"),
            columns.GridColumn("moved", "Δ", _moves, "right", drop_order=1),
            *weight_columns(working, table, self.sort),
        ]
        title = (
            f"{document_title(snapshot.corpus, document)} · {counted(int(working.index.lengths[document]), 'token')}"
        )
        rows = TableRows(table, shown, self.sort, "term")
        return {MAIN: Listing(title, rows, "\n".join(notes), self.subtitle(counted(len(table), "term")))}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        working, document = snapshot.require_document()
        if (term := row.number_in("term", working.index.terms)) < 0:
            return Detail()
        lines = [[span(arithmetic(working, document, term).line(), "strong")], holders_line(working, term)]
        return Detail(row("term"), lines, _what_moved(row) or _what_moved(_first_affected(_history(snapshot))))


def _history(snapshot: Snapshot) -> LazyTable:
    return snapshot.memo(_with_history, snapshot.session.previous, snapshot.working, snapshot.document)


def _why_empty(working: WorkingSet, document: int) -> str:
    if working.index.lengths[document]:
        return "Every term of this document is outside the df limits. Press s to change them."
    if len(working.index.tokens.stream.row(document)):
        return "This document has no terms: all its words are dropped. R shows its text, and s the settings."
    return "This document has no terms, but is still in the set. Press ] for the next one."


def _first_affected(table: LazyTable) -> CursorRow:
    """Return, of the terms whose df has changed, the one that stood or stands highest."""
    before = table.values("rank_before")
    is_affected = (table.values("df_before") != table.values("df")) & (before > 0)
    return CursorRow(
        table.stored, int(np.where(is_affected, np.minimum(before, table.values("rank")), len(table)).argmin())
    )


def _what_moved(row: CursorRow) -> str:
    changed = (name for name in ("df", "rank") if 0 < row(f"{name}_before") != row(name))
    moves = ", ".join(f"{name} {row(f'{name}_before'):,} → {row(name):,}" for name in changed)
    return f"“{row('term')}” {moves}" if moves else ""
