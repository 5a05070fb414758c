"""A few lines of text that change often. Unlike `Static`, a change costs no layout."""

from collections.abc import Sequence

from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tfidf_tui.display import visible
from tfidf_tui.ui.drawing.spans import Line, fitted, wrapped
from tfidf_tui.ui.drawing.tones import Brush


class Caption(Widget):
    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._paragraphs: Sequence[Line] = ()
        self._lines: list[Line] = []
        self._title = ""
        self._most_lines = 0

    def show(self, *paragraphs: Line, title: str = "", most_lines: int = 0) -> None:
        """Show these paragraphs. With `most_lines`, the caption grows up to that height to fit them."""
        if title != self._title:
            self._title, self.border_title = title, Content(visible(title))
        if (paragraphs, most_lines) != (self._paragraphs, self._most_lines):
            self._paragraphs, self._most_lines = paragraphs, most_lines
            self.on_resize()

    def on_resize(self) -> None:
        width, height = self.size.width, self._most_lines or self.size.height
        self._lines = []
        for place, paragraph in enumerate(self._paragraphs if width else ()):
            # One line is kept free for each later paragraph.
            room = max(height - len(self._lines) - (len(self._paragraphs) - place - 1), 1)
            lines = wrapped(paragraph, width)
            if len(lines) > room:
                lines[room - 1 :] = [fitted([each for line in lines[room - 1 :] for each in line], width)]
            self._lines += lines
        if self._most_lines and self.size.height != max(len(self._lines), 1):
            self.styles.height = max(len(self._lines), 1)
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._brush = Brush(self)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._brush.strip(self._lines[y] if y < len(self._lines) else [], self.size.width)
