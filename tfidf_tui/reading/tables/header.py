"""Finding the header, and the title above it, in the first rows of a grid."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from statistics import median, median_high
from typing import NamedTuple

from tfidf_tui.reading.tables.cells import COLUMN_NAMES, Row, filled, is_blank, is_named, is_value
from tfidf_tui.reading.tables.surveys import count_subheaders
from tfidf_tui.settings.options import Settings

_MOST_TITLE_ROWS = 20
_BODY_ROWS = 40
_MISSING = ("na", "n/a", "nan", "null", "none", "-", "?", "unknown")
_IDENTIFIER = re.compile(r"[^\W\d]\w*(?:_|[a-z][A-Z])\w*")


class Top(NamedTuple):
    title_rows: int
    has_header: bool


class _Look(Enum):
    """What a cell looks like beside the cells below it."""

    SURELY_A_NAME = auto()
    FAMILIAR_NAME = auto()
    LIKE_A_NAME = auto()
    LIKE_DATA = auto()
    UNCLEAR = auto()


def find_top(rows: Sequence[Row], settings: Settings) -> Top:
    """Return how a table starts. `rows` are its first rows, without the blank ones.

    The header is the first full row if that looks like one. A row of familiar names further down, but above the
    data, is preferred, and makes a title of all that is above it.
    """
    width = median_high(len(filled(row)) for row in rows[: _MOST_TITLE_ROWS + _BODY_ROWS])
    named = {name.strip().casefold() for name in (*settings.text_column, settings.name_column) if name}
    if _is_numbered(rows[0]):
        return Top(0, settings.header is not False)
    # For each row that could be the header: whether its names are familiar, and how many names it has.
    candidates: dict[int, tuple[bool, int]] = {}
    first_full = None
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        body = rows[place + 1 : place + 1 + _BODY_ROWS]
        cells = filled(row)
        if not candidates and len(cells) > 1 and _heads_a_survey(rows, place):
            return Top(place, settings.header is not False)
        if len(cells) < width and (len(cells) == 1 or 2 * len(cells) <= width):
            continue
        first_full = place if first_full is None else first_full
        if not any(cell.casefold() in (*named, "text") for cell in cells) and _is_data(row, body):
            break
        is_familiar = _is_familiar(cells, named)
        may_lead = place == first_full or (is_familiar and len(cells) >= max(width, 2))
        if may_lead and (names := _count_names(row, body, named)):
            candidates[place] = is_familiar, names
    if candidates:
        return Top(max(candidates, key=candidates.__getitem__), settings.header is not False)
    start = first_full or 0
    if settings.header:
        return Top(start, True)
    return Top(start if all(_is_title(row, rows[start:]) for row in rows[:start]) else 0, False)


def value_columns(rows: Sequence[Row]) -> list[int]:
    """Return the columns that hold mostly numbers or dates."""
    columns = (_column(rows[:_BODY_ROWS], index) for index in range(max(map(len, rows), default=0)))
    return [index for index, cells in enumerate(columns) if _are_values(cells)]


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return filled(row[index] for row in rows if index < len(row))


def _are_values(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_value, cells)) > len(cells)


def _is_numbered(row: Row) -> bool:
    """Return whether the row is 0, 1, 2, …, as pandas heads columns without names, after a gap for its index."""
    cells = list(row[1:] if is_blank(row[0]) else row)
    return len(row) > 1 and cells == [str(number) for number in range(len(cells))]


def _heads_a_survey(rows: Sequence[Row], place: int) -> bool:
    """Return whether a survey tool's further header rows follow, and the next row is not itself their header."""
    here, below = (
        count_subheaders(rows[at], rows[at + 1 : at + 4]) if at < len(rows) else 0 for at in (place, place + 1)
    )
    return here > 0 and below < 2


def _is_data(row: Row, body: Sequence[Row]) -> bool:
    cells = [row[index].strip() for index in value_columns(body) if index < len(row)]
    return bool(cells) and all(map(is_value, cells))


def _is_familiar(cells: Sequence[str], named: set[str]) -> bool:
    return 2 * sum(cell.casefold() in named or is_named(cell, COLUMN_NAMES) for cell in cells) > len(cells)


def _is_title(row: Row, body: Sequence[Row]) -> bool:
    """Return whether a sparse row with no header below it is a title: its words must stand above numbers."""
    values = value_columns(body)
    return all(is_blank(cell) or (index in values and not is_value(cell)) for index, cell in enumerate(row))


def _count_names(row: Row, body: Sequence[Row], named: set[str]) -> int:
    """Return how many of the row's cells look like names, or 0 if the row does not look like a header.

    A header has a cell that is surely a name, or a familiar name and one more, or more names than data.
    """
    looks = Counter(_look(cell.strip(), _column(body, index), named) for index, cell in enumerate(row))
    names = looks[_Look.SURELY_A_NAME] + looks[_Look.FAMILIAR_NAME] + looks[_Look.LIKE_A_NAME]
    is_plain = looks[_Look.SURELY_A_NAME] or (looks[_Look.FAMILIAR_NAME] and names > 1)
    return names if is_plain or names > looks[_Look.LIKE_DATA] else 0


def _look(cell: str, below: Sequence[str], named: set[str]) -> _Look:
    key = cell.casefold()
    if key in named or key == "text":
        return _Look.SURELY_A_NAME
    if not cell or key in _MISSING:
        return _Look.UNCLEAR
    if is_value(cell):
        return _Look.LIKE_DATA
    if _are_values(below):
        return _Look.SURELY_A_NAME
    if key in COLUMN_NAMES:
        return _Look.FAMILIAR_NAME
    if cell in below:
        return _Look.LIKE_DATA
    if _is_written_as_a_name(cell, below):
        return _Look.LIKE_A_NAME
    return _Look.LIKE_DATA if below and (_is_sentence(cell) or cell.count(" ") >= 2) else _Look.UNCLEAR


def _is_written_as_a_name(cell: str, below: Sequence[str]) -> bool:
    """Return whether the cell has the form of a name, and the cells below do not."""
    if is_named(cell, COLUMN_NAMES) and 4 * sum(is_named(each, COLUMN_NAMES) for each in below) <= len(below):
        return True
    if not below:
        return False
    if _IDENTIFIER.fullmatch(cell) and not any(map(_IDENTIFIER.fullmatch, below)):
        return True
    if cell.endswith("?") and not any(each.endswith("?") for each in below):
        return True
    lengths = list(map(len, below))
    return not _is_sentence(cell) and len(cell) < min(lengths) and 3 * len(cell) <= median(lengths)


def _is_sentence(cell: str) -> bool:
    return cell.endswith((".", "!", "。")) or cell.count(" ") >= 4
