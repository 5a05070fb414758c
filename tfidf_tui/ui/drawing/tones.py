"""The style of each tone in a theme. With the terminal's own colours, or with none, tones differ by weight instead."""

import math

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip
from textual.widget import Widget

from tfidf_tui.ui.drawing.spans import Line

_HEAT_LEVELS = 8
_SERIES = ("primary", "accent", "success", "error", "secondary", "warning")
_ANSI_SERIES = ("blue", "yellow", "green", "red", "cyan", "magenta")

_by_theme: dict[str, dict[str, Style]] = {}


def heat(share: float) -> str:
    """Return the tone of a cell that holds this share of the highest value."""
    return f"heat{min(math.ceil(max(share, 0) * _HEAT_LEVELS), _HEAT_LEVELS)}"


def series(number: int) -> str:
    """Return the tone of the plot series with this number."""
    return f"series{number % len(_SERIES)}"


def tones_of(widget: Widget) -> dict[str, Style]:
    """Return the style of each tone in the widget's current theme."""
    app = widget.app
    if app.theme not in _by_theme:
        particular = _ansi_tones() if app.current_theme.ansi else _true_tones(app.get_css_variables())
        _by_theme[app.theme] = _with_meanings(particular)
    return _by_theme[app.theme]


def _ansi_tones() -> dict[str, Style]:
    weights = ["dim", "dim", "dim", "none", "none", "bold", "bold", "bold underline", "bold underline"]
    return {
        **{f"series{number}": Style(color=name) for number, name in enumerate(_ANSI_SERIES)},
        **{f"heat{level}": Style.parse(weight) for level, weight in enumerate(weights)},
        "cursor": Style(color="default", reverse=True, dim=False),
        "resting": Style(underline=True),
    }


def _true_tones(variables: dict[str, str]) -> dict[str, Style]:
    def colour(name: str) -> Color:
        return Color.parse(variables[name])

    def tinted(share: float) -> Color:
        return colour("background").blend(colour("primary"), share, 1)

    def on(ground: Color) -> Style:
        return Style(color=ground.get_contrast_text(1).rich_color, bgcolor=ground.rich_color)

    return {
        **{f"series{n}": Style(color=colour(f"text-{name}").rich_color) for n, name in enumerate(_SERIES)},
        **{f"heat{level}": on(tinted((level / _HEAT_LEVELS) ** 1.5)) for level in range(1, _HEAT_LEVELS + 1)},
        "heat0": Style(dim=True),
        "cursor": Style(bgcolor=tinted(0.4).rich_color, bold=True),
        "resting": Style(bgcolor=colour("background").blend(colour("foreground"), 0.1, 1).rich_color),
    }


def _with_meanings(tones: dict[str, Style]) -> dict[str, Style]:
    blue, amber, green, red = (tones[series(number)] for number in range(4))
    bold = Style(bold=True)
    return tones | {
        "": Style(),
        "dim": Style(dim=True),
        "strong": bold,
        "accent": blue,
        "key": blue + bold,
        "chosen": blue + bold + Style(reverse=True),
        "match": amber + bold,
        "found": amber + bold + Style(reverse=True),
        "good": green,
        "bad": red,
        "warning": amber,
        "error": red + bold,
        "A": blue,
        "B": amber,
    }


class Brush:
    """A painter that turns lines into Textual's strips, on one widget's background."""

    def __init__(self, widget: Widget) -> None:
        self._base, self._tones = widget.rich_style, tones_of(widget)
        self._styles: dict[tuple[str, str], Style] = {}

    def _style(self, tone: str, over: str) -> Style:
        if (tone, over) not in self._styles:
            self._styles[tone, over] = self._base + self._tones[tone] + self._tones[over]
        return self._styles[tone, over]

    def strip(self, line: Line, width: int, over: str = "") -> Strip:
        """Return a line as a strip of `width` cells. `over` is a tone that is laid over the whole line."""
        segments: list[Segment] = []
        last = None
        for text, tone in line:
            if tone == last:  # spans of one tone are joined, since each costs an escape sequence
                segments[-1] = Segment(segments[-1].text + text, segments[-1].style)
            else:
                segments.append(Segment(text, self._style(last := tone, over)))
        return Strip(segments).adjust_cell_length(width, self._style("", over))
