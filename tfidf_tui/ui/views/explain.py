"""One weight step by step, and the same counts under every preset."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from textual.app import ComposeResult

from tfidf_tui.display import last_part
from tfidf_tui.errors import NothingToReport
from tfidf_tui.reports.explain import arithmetic, explain, with_own_tokens
from tfidf_tui.reports.lookup import find_term
from tfidf_tui.reports.table import Table, text_column
from tfidf_tui.settings.presets import PRESETS
from tfidf_tui.ui.drawing import columns
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.table_rows import TableRows
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.view import Command, TermView

# In a shorter view these share one line, to leave room for the presets.
_TALL = 30
_INPUTS = ("count", "length", "N", "df")
# Up to this many bytes of text are counted again under each preset, to show what it really gives.
_QUICK_TO_RECOUNT = 1_000_000


class ExplainView(TermView):
    NAME = "Explain"
    HINTS = "enter ]"
    WHY_NO_FILTER = "there is nothing to filter here"
    FOLLOWS_DOCUMENT = True
    DRAWS_TO_SIZE = True
    GRIDS = ("steps", "presets")
    WITHOUT_CURSOR = ("steps",)

    def __init__(self, explorer: Explorer, term: str) -> None:
        super().__init__(explorer, term)
        self.grid = self.grids[1]

    def compose(self) -> ComposeResult:
        yield from self.grids

    def table(self, scene: Scene) -> Table:
        working, document = scene.require_document()
        return explain(working, document, find_term(working, self.subject))

    def command(self, scene: Scene) -> Command:
        return Command("explain", {"--doc": scene.corpus.name(scene.require_document()[1])}, self.subject)

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        working, document = scene.require_document()
        try:
            term = find_term(working, self.subject)
        except NothingToReport as error:
            raise NothingToReport(f"{error} ({working.settings.in_words('preset')}). u undoes a change.") from None
        steps, presets = arithmetic(working, document, term).steps(), explain(working, document, term)
        weights = {"tf": "TF", "idf": "IDF", "tfidf": "TF-IDF"}
        subtitle = "its own tokens may count otherwise; enter tries"
        if len(working.corpus.texts.values) <= _QUICK_TO_RECOUNT:
            own = [presets.values("tfidf")[0], *self.remembered(with_own_tokens, working, document, term)]
            presets = replace(presets, ready={**presets.ready, "own": np.ma.masked_invalid(np.array(own, float))})
            weights["own"], subtitle = "Own tokens", "own tokens: what enter, applying it, gives"
        inputs = [step for step in steps if step.name in _INPUTS and self.room.height < _TALL]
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
            columns.text("formula", "Formula", 36, spare=2),
            columns.text("agrees_with", "Agrees with", 24, spare=1, tone="dim"),
        ]
        return [
            Sheet(
                f"“{self.subject}” in {last_part(scene.corpus.name(document))}",
                TableRows(Table.of({name: text_column(cells) for name, cells in parts.items()}), step_columns),
                " · ".join(f"{step.name} {step.value}" for step in inputs),
            ),
            Sheet(
                "The same counts under each preset",
                TableRows(presets, preset_columns),
                subtitle=subtitle,
            ),
        ]

    def describe(self, scene: Scene, row: Row) -> Detail:
        return Detail(remark=f"{row('agrees_with')}: {row('formula')}" if row.has("formula") else "")

    async def enter(self) -> bool:
        row = self.grid.row
        if not row or not row.has("preset") or (preset := row("preset")) not in PRESETS:
            return False
        self.explorer.configure(lambda: {"preset": preset})
        return True
