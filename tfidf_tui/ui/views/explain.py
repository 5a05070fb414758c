"""One weight step by step, and the same counts under every preset."""

import numpy as np

from tfidf_tui.calculations.explain import arithmetic, with_own_tokens
from tfidf_tui.calculations.lazy_table import LazyTable, text_column
from tfidf_tui.calculations.lookup import find_term
from tfidf_tui.errors import NothingToReport
from tfidf_tui.reports.context import ContextRequest
from tfidf_tui.reports.explain import ExplainRequest
from tfidf_tui.settings.presets import PRESETS
from tfidf_tui.ui.drawing import CursorRow, Listing, TableRows, columns, document_title
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Host, Listings, ReportView
from tfidf_tui.ui.views.context import ContextView

# In a shorter view these share one line, to leave room for the presets.
_TALL = 30
_INPUTS = ("count", "length", "N", "df")
# Up to this many bytes of text are counted again under each preset, to show what it really gives.
_QUICK_TO_RECOUNT = 1_000_000


class ExplainView(ReportView[ExplainRequest]):
    title = "Explain"
    hints = "open next_document"
    layout = ("steps", MAIN)

    def term(self, row: CursorRow | None) -> str | None:
        return self.request.term

    def draw(self, snapshot: Snapshot) -> Listings:
        working, document = snapshot.require_document()
        try:
            term = find_term(working, self.request.term)
        except NothingToReport as error:
            raise NothingToReport(f"{error} ({working.settings.in_words('preset')}). u undoes a change.") from None
        steps, presets = arithmetic(working, document, term).steps(), self.table(snapshot)
        weights = {"tf": "TF", "idf": "IDF", "tfidf": "TF-IDF"}
        subtitle = "its own tokens may count otherwise; enter tries"
        if len(working.corpus.texts.values) <= _QUICK_TO_RECOUNT:
            own = [presets.values("tfidf")[0], *snapshot.memo(with_own_tokens, working, document, term)]
            presets = presets.with_columns({"own": np.ma.masked_invalid(np.array(own, float))})
            weights["own"], subtitle = "Own tokens", "own tokens: what enter, applying it, gives"
        inputs = [step for step in steps if step.name in _INPUTS and snapshot.room.height < _TALL]
        steps = [step for step in steps if step not in inputs]
        parts = dict(zip(("step", "meaning", "value"), zip(*steps, strict=True), strict=True))
        step_columns = [
            columns.text("step", "", 6, tone="accent"),
            columns.text("value", "", 9, tone="strong", align="right"),
            columns.text("meaning", "", 10, columns.ALL_THE_ROOM),
        ]
        preset_columns = [
            columns.text("preset", "Preset", 8, tone="accent"),
            *(columns.each_number(name, heading) for name, heading in weights.items()),
            columns.text("formula", "Formula", 36, drop_order=2),
            columns.text("agrees_with", "Agrees with", 24, drop_order=1, tone="dim"),
        ]
        step_table = LazyTable.of({name: text_column(cells) for name, cells in parts.items()})
        return {
            "steps": Listing(
                f"“{self.request.term}” in {document_title(snapshot.corpus, document)}",
                TableRows(step_table, step_columns, has_cursor=False),
                " · ".join(f"{step.name} {step.value}" for step in inputs),
            ),
            MAIN: Listing("The same counts under each preset", TableRows(presets, preset_columns), subtitle=subtitle),
        }

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        return Detail(remark=f"{row('agrees_with')}: {row('formula')}" if row.has("formula") else "")

    @key("open", "enter", "Use the preset; on the first row, show the term in context", hint="open")
    async def open(self, host: Host) -> None:
        if (row := host.row) and row.has("preset") and (preset := row("preset")) in PRESETS:
            host.controller.configure({"preset": preset})
        else:
            await host.shell.descend(ContextView(ContextRequest(self.request.term, n=0)))
