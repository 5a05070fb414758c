"""What a plot shows: terms' rates in two sides, or terms across groups."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.compare import Comparison
from tfidf_tui.ui.drawing.rows import CursorRow
from tfidf_tui.ui.drawing.tones import series

MARKERS = "●■▲◆✚✖"
# Points closer than this share of an axis are drawn once.
_STEPS = 72
_MOST_POINTS = 400


class Series(NamedTuple):
    """The points of one line or scatter in a plot. `x` and `y` have shape (n_points,)."""

    x: Array
    y: Array
    tone: str
    # Without a marker, points are fine dots.
    marker: str = ""
    is_line: bool = False


class Figure(NamedTuple):
    title: str = ""
    series: Sequence[Series] = ()
    x_limits: tuple[float, float] = (0, 1)
    y_limits: tuple[float, float] = (0, 1)
    # What 0, 1, 2, … stand for on an axis that does not show plain numbers.
    x_labels: Sequence[str] = ()
    y_labels: Sequence[str] = ()


class Rates:
    """A plot of each term's rate in A against its rate in B, on logarithmic axes. A zero count is drawn as 0.5."""

    def __init__(self, comparison: Comparison) -> None:
        self._lengths = max(comparison.b.length, 1), max(comparison.a.length, 1)
        self._lowest = int(np.floor(np.log10(0.5 / max(self._lengths))))
        table = comparison.table
        x, y = self._point(table.values("count_b"), table.values("count_a"))
        self._highest = max(float(x.max(initial=0)), float(y.max(initial=0)), 1) + 0.1
        taken = np.zeros((_STEPS + 1, _STEPS + 1), bool)
        taken[tuple((each * (_STEPS / self._highest)).round().astype(np.intp) for each in (x, y))] = True
        x, y = (each * (self._highest / _STEPS) for each in np.nonzero(taken))
        diagonal = np.array([0, self._highest])
        self._series = [
            Series(diagonal, diagonal, "dim", is_line=True),
            Series(x[y >= x], y[y >= x], "A"),
            Series(x[y < x], y[y < x], "B"),
        ]

    def _point(self, *counts: Array) -> list[Array]:
        pairs = zip(counts, self._lengths, strict=True)
        return [np.log10(np.maximum(count, 0.5) / length) - self._lowest for count, length in pairs]

    def marking(self, row: CursorRow | None) -> Figure:
        """Return the figure, with the term in `row` marked if a row is given."""
        title, marked = "Rate in A (up) against rate in B (right)", []
        if row:
            x, y = self._point(np.array([row("count_b")]), np.array([row("count_a")]))
            title, marked = f"● {row('term')} · rate in A (up), in B (right)", [Series(x, y, "error", "●")]
        labels = [_percentage(power) for power in range(self._lowest, self._lowest + int(self._highest) + 1)]
        return Figure(title, [*self._series, *marked], (-0.01, self._highest), (-0.01, self._highest), labels, labels)


def _percentage(power: int) -> str:
    return f"{10.0 ** (power + 2):.{max(-power - 2, 0)}f}%" if power > -7 else f"1e{power}"


def trends(groups: Sequence[str], weights: dict[str, Array]) -> Figure:
    """Return a figure with a line for each term.

    `weights` maps a term to its TF-IDF in each group, shape (n_groups,).
    """
    drawn, legend = [], []
    for number, (term, values) in enumerate(weights.items()):
        # With more groups than can be told apart, a point is the highest of several.
        starts = np.arange(0, len(values), len(values) // _MOST_POINTS + 1)
        highest, marker = np.maximum.reduceat(values, starts), MARKERS[number % len(MARKERS)]
        drawn += [
            Series(starts, highest, series(number), is_line=True),
            Series(starts, highest, series(number), marker),
        ]
        legend.append(f"{marker} {term}")
    top = max(float(values.max()) for values in weights.values()) or 1
    ordered = sorted(drawn, key=lambda each: not each.is_line)
    return Figure(
        "TF-IDF summed over each group  " + "  ".join(legend),
        ordered,
        (-0.5, len(groups) - 0.5),
        (-top / 1000, top * 1.02),
        groups,
    )
