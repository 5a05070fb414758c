"""The open document as analysed, token by token."""

from tfidf_tui.display import counted, last_part
from tfidf_tui.reports.tokens import TokensRequest
from tfidf_tui.ui.drawing import Listing, TableRows, columns
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Listings, ReportView


class TokensView(ReportView[TokensRequest]):
    title = "Tokens"
    hints = "open"
    layout = (MAIN,)

    def draw(self, snapshot: Snapshot) -> Listings:
        table = self.table(snapshot)
        shown = [
            columns.numbers("position", "#", tone="dim"),
            columns.text("written", "Written", 12, 24),
            columns.text("term", "Term", 12, 24, tone="accent"),
            columns.text("dropped", "Dropped as", 10, 22, tone="warning"),
        ]
        title = f"{last_part(snapshot.corpus.name(snapshot.document))} as analysed"
        note = "" if len(table) else "This document has no tokens."
        return {MAIN: Listing(title, TableRows(table, shown), note, counted(len(table), "token"))}
