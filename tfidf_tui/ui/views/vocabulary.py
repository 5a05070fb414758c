"""The terms of the whole set."""

from tfidf_tui.calculations.notes import idf_text
from tfidf_tui.display import counted, number
from tfidf_tui.reports.vocab import VocabRequest
from tfidf_tui.ui.drawing import CursorRow, Listing, TableRows, columns, span
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Listings, ReportView
from tfidf_tui.ui.views.term_notes import filter_note, holders_line


class VocabularyView(ReportView[VocabRequest]):
    title = "Vocabulary"
    hints = "open next_view sort_idf filter stop_word"
    sort_aliases = {"tf": "count", "df_share": "df", "ratio": "idf"}

    def draw(self, snapshot: Snapshot) -> Listings:
        working = snapshot.require_set()
        table = self.request.arranged(snapshot.memo(VocabRequest.unsorted, working))
        shown = [
            columns.terms(working),
            columns.numbers("count", "Count"),
            columns.numbers("df", "DF"),
            columns.numbers("df_share", "DF/N", drop_order=1, digits=3),
            columns.numbers("ratio", "Ratio", drop_order=2, digits=4),
            columns.numbers("idf", "IDF"),
            columns.bars(table, "count" if self.sort.column == "term" else self.sort.column),
        ]
        note = filter_note(working, table, self.request.filter) or ("" if table.size else "The set has no terms.")
        title = f"Vocabulary · {counted(working.size, 'document')} · {counted(working.length, 'token')}"
        rows = TableRows(table, shown, self.sort, "term")
        return {MAIN: Listing(title, rows, note, self.subtitle(counted(len(table), "term")))}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        working = snapshot.working
        if (term := row.number_in("term", working.index.terms)) < 0:
            return Detail()
        idf = idf_text(working.settings, N=str(working.n), df=str(row("df")))
        return Detail(
            row("term"), [[span(f"IDF = {idf} = {number(row('idf'))}", "strong")], holders_line(working, term)]
        )
