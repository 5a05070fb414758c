"""Every skipped file with its cause, and how each document was read."""

from tfidf_tui.calculations.lazy_table import TableColumns
from tfidf_tui.display import counted
from tfidf_tui.reports.docs import DocsRequest
from tfidf_tui.ui.drawing import CursorRow, Line, Listing, TableRows, columns, sentence, span
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Listings, ReportView


def _how(page: TableColumns, _: int) -> list[Line]:
    pairs = zip(page["reason"].tolist(), page["read_as"].tolist(), strict=True)
    return [[span(f"✗ {reason}", "warning") if reason else span(how, "dim")] for reason, how in pairs]


class DocumentsView(ReportView[DocsRequest]):
    title = "Documents"
    hints = "open filter export"
    is_wide = True

    def request_in(self, snapshot: Snapshot) -> DocsRequest:
        """An empty set will do, since the skipped files are what one then wants to see."""
        return self.request

    def draw(self, snapshot: Snapshot) -> Listings:
        table = snapshot.memo(DocsRequest.run, self.request.changed(filter=""), snapshot.working)
        table = table.containing("document", self.request.filter)
        shown = [
            columns.documents(snapshot.corpus, least=28, share=0.4),
            columns.numbers("tokens", "Tokens"),
            columns.numbers("types", "Terms", drop_order=2),
            columns.numbers("asides", "Aside", drop_order=3),
            columns.text("top_term", "Top term", drop_order=1),
            columns.GridColumn("read_as", "Read as, or why skipped", _how, least=34, stretch=columns.ALL_THE_ROOM),
        ]
        title = f"{len(snapshot.corpus.skipped):,} skipped · {counted(snapshot.working.size, 'document')} in the set"
        note = "\n".join(map(sentence, snapshot.corpus.doubts)) if len(table) else "Nothing to list."
        return {MAIN: Listing(title, TableRows(table, shown, key="document"), note, self.subtitle())}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        what = span(f"skipped: {row('reason')}", "warning") if row("reason") else span(row("read_as"))
        return Detail("", [[span(row("document"), "strong")], [what]])
