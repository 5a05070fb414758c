"""Every skipped file with its cause, and how each document was read."""

from collections.abc import Sequence

from tfidf_tui.display import counted
from tfidf_tui.reports.docs import docs
from tfidf_tui.reports.table import Columns, Table
from tfidf_tui.ui.drawing import columns
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.spans import Line, span
from tfidf_tui.ui.drawing.table_rows import TableRows
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.view import Command, View


def _how(page: Columns, _: int) -> list[Line]:
    pairs = zip(page["reason"].tolist(), page["read_as"].tolist(), strict=True)
    return [[span(f"✗ {reason}", "warning") if reason else span(how, "dim")] for reason, how in pairs]


class DocumentsView(View):
    NAME = "Documents"
    HINTS = "enter / e"
    IS_WIDE = True

    def table(self, scene: Scene) -> Table:
        return self.remembered(docs, scene.working, True).containing("document", self.filter)

    def command(self, scene: Scene) -> Command:
        return Command("docs", {"--skipped-first": True, "--filter": self.filter})

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        table = self.table(scene)
        shown = [
            columns.documents(scene.corpus, least=28, share=0.4),
            columns.numbers("tokens", "Tokens"),
            columns.numbers("types", "Terms", spare=2),
            columns.text("top_term", "Top term", spare=1),
            columns.Column("read_as", "Read as, or why skipped", _how, least=34, stretch=columns.ALL_THE_ROOM),
        ]
        title = f"{len(scene.corpus.skipped):,} skipped · {counted(scene.working.n, 'document')} in the set"
        note = "" if len(table) else "Nothing to list."
        return [Sheet(title, TableRows(table, shown, key="document"), note, self.subtitle())]

    def describe(self, scene: Scene, row: Row) -> Detail:
        what = span(f"skipped: {row('reason')}", "warning") if row("reason") else span(row("read_as"))
        return Detail("", [[span(row("document"), "strong")], [what]])
