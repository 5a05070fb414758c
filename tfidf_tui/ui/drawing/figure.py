"""What a plot shows."""

from collections.abc import Sequence
from typing import NamedTuple

from tfidf_tui.arrays.ragged import Array


class Series(NamedTuple):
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
