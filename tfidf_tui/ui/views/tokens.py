"""The open document as analysed, token by token."""

import numpy as np

from tfidf_tui.calculations.tokens import TokenRows
from tfidf_tui.display import counted
from tfidf_tui.reports.tokens import TokensRequest
from tfidf_tui.ui.drawing import Listing, TableRows, columns, document_title
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Host, Listings, ReportView, View
from tfidf_tui.working.working_set import WorkingSet


def _rows(working: WorkingSet, document: int) -> TokenRows:
    return TokenRows(working, np.array([document]))


class TokensView(ReportView[TokensRequest]):
    title = "Tokens"
    hints = "open"
    layout = (MAIN,)

    # The position in the stream to put the cursor on, until the view has been drawn.
    start: int | None = None

    def follow(self, host: Host, before: Snapshot) -> None:
        """The position means nothing once the documents or their tokens have changed."""
        View.follow(self if host.snapshot.session is before.session else self.changed(start=None), host, before)

    def scrolled(self, host: Host, rows_on_show: int) -> None:
        if self.start is not None and host.row:
            host.show(self.changed(start=None))

    def draw(self, snapshot: Snapshot) -> Listings:
        rows = snapshot.memo(_rows, *snapshot.require_document())
        table, seek = self.request.with_names(rows.table()), None if self.start is None else rows.row_at(self.start)
        shown = [
            columns.numbers("position", "#", tone="dim"),
            columns.text("written", "Written", 12, 24),
            columns.text("term", "Term", 12, 24, tone="accent"),
            columns.text("dropped", "Dropped as", 10, 22, tone="warning"),
        ]
        title = f"{document_title(snapshot.corpus, snapshot.document)} as analysed"
        note = "" if len(table) else "This document has no tokens."
        return {MAIN: Listing(title, TableRows(table, shown), note, counted(len(table), "token"), seek)}
