"""Every key, from where it is declared."""

from collections.abc import Sequence

from textual.app import ComposeResult

from tfidf_tui.ui.drawing.rows import Lines, Sheet
from tfidf_tui.ui.drawing.spans import Line, span
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import Key
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.view import View

_MARKS = {
    "☑ ☐ ◩": "Ticked, not ticked, partly ticked",
    "›": "The open document",
    "•": "Its top term has just changed",
    "▲3 ▼1": "How far the latest change moved a term",
    "A B a b": "In a side; small if only some are",
    "✗": "Skipped; the box below says why",
    "!": "In Compare: most of its count is in one document",
}


class HelpView(View):
    NAME = "Help"
    WITHOUT_CURSOR = ("main",)
    IS_WIDE = True

    def __init__(self, explorer: Explorer, sections: dict[str, list[Key]]) -> None:
        super().__init__(explorer)
        self._sections = {
            heading: {" ".join(each.labels): each.help for each in keys} for heading, keys in sections.items()
        } | {"Marks": _MARKS}

    def compose(self) -> ComposeResult:
        yield self.grid

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        lines: list[Line] = []
        for heading, keys in self._sections.items():
            found = [
                [span(f"{labels:>16}  ", "key"), span(help)]
                for labels, help in keys.items()
                if self.filter.casefold() in f"{heading} {labels} {help}".casefold()
            ]
            lines += [[span(f" {heading}", "strong")], *found, []] if found else []
        return [Sheet("Keys", Lines(lines), "" if lines else "No key does that.", self.subtitle("esc closes"))]
