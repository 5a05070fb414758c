"""The terms of the whole set."""

from collections.abc import Sequence

from tfidf_tui.display import counted, number
from tfidf_tui.reports.notes import idf_form
from tfidf_tui.reports.table import Table
from tfidf_tui.reports.vocab import vocab
from tfidf_tui.settings.choices import VOCAB_SORTS
from tfidf_tui.ui.drawing import columns
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.spans import span
from tfidf_tui.ui.drawing.table_rows import TableRows
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.term_notes import filter_note, holders_line
from tfidf_tui.ui.views.view import Command, View


class VocabularyView(View):
    NAME = "Vocabulary"
    HINTS = "enter v i / x"
    SORTS = VOCAB_SORTS
    SORT_ALIASES = {"tf": "count", "df_share": "df", "ratio": "idf"}

    def table(self, scene: Scene) -> Table:
        return self.remembered(vocab, scene.require_set()).containing("term", self.filter).sorted_by(*self.sort)

    def command(self, scene: Scene) -> Command:
        return Command("vocab", self.sort_options())

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        working, table = scene.working, self.table(scene)
        shown = [
            columns.terms(working),
            columns.numbers("count", "Count"),
            columns.numbers("df", "DF"),
            columns.numbers("df_share", "DF/N", spare=1, digits=3),
            columns.numbers("ratio", "Ratio", spare=2, digits=4),
            columns.numbers("idf", "IDF"),
            columns.bars(table, "count" if self.sort.column == "term" else self.sort.column),
        ]
        note = filter_note(working, table, self.filter) or ("" if table.size else "The set has no terms.")
        return [
            Sheet(
                f"Vocabulary · {counted(working.n, 'document')} · {counted(working.length, 'token')}",
                TableRows(table, shown, self.sort, "term"),
                note,
                self.subtitle(counted(len(table), "term")),
            )
        ]

    def describe(self, scene: Scene, row: Row) -> Detail:
        working = scene.working
        if (term := row.number_in("term", working.index.terms)) < 0:
            return Detail()
        idf = idf_form(working.settings, N=str(working.n), df=str(row("df")))
        return Detail(
            row("term"), [[span(f"IDF = {idf} = {number(row('idf'))}", "strong")], holders_line(working, term)]
        )
