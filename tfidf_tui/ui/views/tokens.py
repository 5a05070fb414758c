"""The open document as analysed, token by token."""

from collections.abc import Sequence

import numpy as np
from textual.app import ComposeResult

from tfidf_tui.display import counted, last_part
from tfidf_tui.reports.table import Table
from tfidf_tui.reports.tokens import tokens
from tfidf_tui.ui.drawing import columns
from tfidf_tui.ui.drawing.rows import Sheet
from tfidf_tui.ui.drawing.table_rows import TableRows
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.view import Command, View


class TextView(View):
    """A view of the open document's text. Its table is that of the tokens."""

    def compose(self) -> ComposeResult:
        yield self.grid

    def table(self, scene: Scene) -> Table:
        working, document = scene.require_document()
        return tokens(working, np.array([document]))

    def command(self, scene: Scene) -> Command:
        return Command("tokens", {"--doc": scene.corpus.name(scene.require_document()[1])})


class TokensView(TextView):
    NAME = "Tokens"
    HINTS = "enter"
    WHY_NO_FILTER = "to find a word, go back to the reader with esc, and press / there"
    FOLLOWS_DOCUMENT = True

    def __init__(self, explorer: Explorer, position: int | None) -> None:
        super().__init__(explorer)
        if position is not None:
            self.grid.seek(max(position - explorer.scene.first_token, 0))

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        table = self.table(scene)
        shown = [
            columns.numbers("position", "#", tone="dim"),
            columns.text("written", "Written", 12, 24),
            columns.text("term", "Term", 12, 24, tone="accent"),
            columns.text("dropped", "Dropped as", 10, 22, tone="warning"),
        ]
        title = f"{last_part(scene.corpus.name(scene.document))} as analysed"
        note = "" if len(table) else "This document has no tokens."
        return [Sheet(title, TableRows(table, shown), note, counted(len(table), "token"))]
