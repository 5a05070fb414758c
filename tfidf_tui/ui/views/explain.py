"""One weight step by step, and the same counts under every preset."""

from collections.abc import Sequence

from textual.app import ComposeResult

from tfidf_tui.display import last_part
from tfidf_tui.errors import UsageError
from tfidf_tui.reports.explain import arithmetic, explain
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


class ExplainView(TermView):
    NAME = "Explain"
    HINTS = "enter ]"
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
        steps = arithmetic(working, document, find_term(working, self.subject)).steps()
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
            *(
                columns.each_number(name, heading)
                for name, heading in (("tf", "TF"), ("idf", "IDF"), ("tfidf", "TF-IDF"))
            ),
            columns.text("formula", "Formula", 30, 62, spare=1),
            columns.text("agrees_with", "Agrees with", 11, 36, spare=0, tone="dim"),
        ]
        return [
            Sheet(
                f"“{self.subject}” in {last_part(scene.corpus.name(document))}",
                TableRows(Table.of({name: text_column(cells) for name, cells in parts.items()}), step_columns),
                " · ".join(f"{step.name} {step.value}" for step in inputs),
            ),
            Sheet(
                "The same counts under each preset",
                TableRows(self.table(scene), preset_columns),
                subtitle="enter applies one, with its tokenizer",
            ),
        ]

    def describe(self, scene: Scene, row: Row) -> Detail:
        return Detail(remark=f"{row('preset')}: {row('formula')}" if row.has("formula") else "")

    async def enter(self) -> bool:
        row = self.grid.row
        if not row or not row.has("preset") or (preset := row("preset")) not in PRESETS:
            return False
        self.explorer.configure(lambda: {"preset": preset})
        return True

    def ask_filter(self) -> None:
        raise UsageError("there is nothing to filter here")
