"""Points and lines on two axes."""

from collections.abc import Sequence

from textual.content import Content
from textual_plot import AxisFormatter, HiResMode, NumericAxisFormatter, PlotWidget

from tfidf_tui.display import visible
from tfidf_tui.ui.drawing.figures import Figure
from tfidf_tui.ui.drawing.tones import tones_of

# The plot reads its labels as markup.
_NO_MARKUP = str.maketrans("[]\\", "()/")
_LABEL_WIDTH = 10


class _Labelled(AxisFormatter):
    """An axis on which whole numbers stand for labels. It shows as many labels as there is room for."""

    def __init__(self, labels: Sequence[str], room: int) -> None:
        self._labels, self._room = labels, room

    def get_ticks(self, min_: float, max_: float, max_ticks: int = 8) -> list[float]:
        widest = min(max(map(len, self._labels)), _LABEL_WIDTH) + 2
        return list(range(0, len(self._labels), -(-len(self._labels) * widest // max(self._room, 1))))

    def get_labels_for_ticks(self, ticks: Sequence[float]) -> list[str]:
        labels = (visible(self._labels[int(tick)])[:_LABEL_WIDTH].translate(_NO_MARKUP) for tick in ticks)
        return [label.encode("ascii", "replace").decode() if _is_wide(label) else label for label in labels]


def _is_wide(label: str) -> bool:
    return Content(label).cell_length != len(label)


class Plot(PlotWidget, can_focus=False, inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__(allow_pan_and_zoom=False)
        self._figure = Figure()

    def on_mount(self) -> None:
        self.margin_top, self.margin_bottom, self.margin_left = 0, 1, 8

    def on_resize(self) -> None:
        self.show(self._figure)
        self.refresh(layout=True)

    def show(self, figure: Figure) -> None:
        if not self.children:  # Its view was closed before the figure's turn came.
            return
        self._figure, tones = figure, tones_of(self)
        self.border_title = Content(visible(figure.title))
        self.clear()
        for each in figure.series:
            colour = tones[each.tone].color
            style = colour.name if colour else "dim"
            if each.is_line:
                self.plot(each.x, each.y, style, HiResMode.BRAILLE)
            else:
                self.scatter(each.x, each.y, each.marker, style, None if each.marker else HiResMode.BRAILLE)
        self.set_xlimits(*figure.x_limits)
        self.set_ylimits(*figure.y_limits)
        for labels, room, set_formatter in (
            (figure.x_labels, self.size.width - self.margin_left, self.set_x_formatter),
            (figure.y_labels, (self.size.height - 3) * 4, self.set_y_formatter),
        ):
            set_formatter(_Labelled(labels, room) if labels else _Sparse(self.size.height))


class _Sparse(NumericAxisFormatter):
    """A numeric axis that has a number on every other line at most."""

    def __init__(self, lines: int) -> None:
        self._most = max((lines - 3) // 2, 2)

    def get_ticks(self, min_: float, max_: float, max_ticks: int = 8) -> list[float]:
        return super().get_ticks(min_, max_, min(max_ticks, self._most))
