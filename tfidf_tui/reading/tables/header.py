"""Finding the header, and the title above it, in the first rows of a grid."""

import re
from collections.abc import Sequence
from statistics import median, median_high
from typing import NamedTuple

from tfidf_tui.reading.tables.cells import COLUMN_NAMES, filled, is_blank, is_named, is_value
from tfidf_tui.settings.options import Settings

Row = Sequence[str]

_MOST_TITLE_ROWS = 20
_BODY_ROWS = 40
_MISSING = ("na", "n/a", "nan", "null", "none", "-", "?", "unknown")
_IDENTIFIER = re.compile(r"[^\W\d]\w*(?:_|[a-z][A-Z])\w*")


class Top(NamedTuple):
    title_rows: int
    has_header: bool


def find_top(rows: Sequence[Row], settings: Settings) -> Top:
    """How a table starts. `rows` are its first rows, without the blank ones."""
    width = median_high(len(filled(row)) for row in rows[: _MOST_TITLE_ROWS + _BODY_ROWS])
    named = {name.strip().casefold() for name in (*settings.text_column, settings.name_column) if name}
    if _is_numbered(rows[0]):
        return Top(0, settings.header is not False)
    best, best_evidence = None, 0.0
    first_full = None
    for place, row in enumerate(rows[:_MOST_TITLE_ROWS]):
        body = rows[place + 1 : place + 1 + _BODY_ROWS]
        cells = filled(row)
        is_sparse = len(cells) < width and (len(cells) == 1 or 2 * len(cells) <= width)
        is_named_outright = any(cell.casefold() in (*named, "text") for cell in cells)
        if not is_sparse and not is_named_outright and _is_data(row, body):
            first_full = place if first_full is None else first_full
            break
        evidence = _header_evidence(row, body, named)
        # Only a row of familiar names may turn a full row above it into a title.
        may_lead = first_full is None or (_is_familiar(cells, named) and len(cells) >= max(width, 2))
        if not is_sparse and may_lead and evidence > best_evidence:
            best, best_evidence = place, evidence
        if not is_sparse and first_full is None:
            first_full = place
    if best is not None:
        return Top(best, settings.header is not False)
    start = first_full or 0
    if settings.header:
        return Top(start, True)
    return Top(start if all(_is_title(row, rows[start:]) for row in rows[:start]) else 0, False)


def value_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that hold mostly numbers or dates."""
    columns = (_column(rows[:_BODY_ROWS], index) for index in range(max(map(len, rows), default=0)))
    return [index for index, cells in enumerate(columns) if _are_values(cells)]


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return filled(row[index] for row in rows if index < len(row))


def _are_values(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_value, cells)) > len(cells)


def _is_numbered(row: Row) -> bool:
    """pandas heads columns that have no names with 0, 1, 2, after a gap for its index."""
    cells = list(row[1:] if is_blank(row[0]) else row)
    return len(row) > 1 and cells == [str(number) for number in range(len(cells))]


def _is_data(row: Row, body: Sequence[Row]) -> bool:
    cells = [row[index].strip() for index in value_columns(body) if index < len(row)]
    return bool(cells) and all(map(is_value, cells))


def _is_familiar(cells: Sequence[str], named: set[str]) -> bool:
    return 2 * sum(cell.casefold() in named or is_named(cell, COLUMN_NAMES) for cell in cells) > len(cells)


def _is_title(row: Row, body: Sequence[Row]) -> bool:
    """Without a header below it, a sparse row is a title only if its words stand above numbers."""
    values = value_columns(body)
    return all(is_blank(cell) or (index in values and not is_value(cell)) for index, cell in enumerate(row))


def _header_evidence(row: Row, body: Sequence[Row], named: set[str]) -> float:
    """Above 0 when the row differs from the body as names differ from what they name."""
    each = [_name_evidence(cell.strip(), _column(body, index), named) for index, cell in enumerate(row)]
    # Only the worst counts against it, since a survey has many names that read like text.
    return sum(max(evidence, 0) for evidence in each) + min(0, *each)


def _name_evidence(cell: str, below: Sequence[str], named: set[str]) -> float:
    if not cell:
        return 0
    key = cell.casefold()
    if key in named:
        return 10
    if is_value(cell):
        return -1
    if _are_values(below):
        return 0.5 if key in _MISSING else 5 if key in COLUMN_NAMES else 4
    if key in COLUMN_NAMES:
        return 4 if key == "text" else 3
    if cell in below:
        return -2
    if is_named(cell, COLUMN_NAMES) and 4 * sum(is_named(each, COLUMN_NAMES) for each in below) <= len(below):
        return 1.5
    return _shape_evidence(cell, below) if below else 0


def _shape_evidence(cell: str, below: Sequence[str]) -> float:
    if _IDENTIFIER.fullmatch(cell) and not any(map(_IDENTIFIER.fullmatch, below)):
        return 1
    if cell.endswith("?") and not any(each.endswith("?") for each in below):
        return 1
    lengths = list(map(len, below))
    is_sentence = cell.endswith((".", "!", "。")) or cell.count(" ") >= 4
    if not is_sentence and len(cell) < min(lengths) and 3 * len(cell) <= median(lengths):
        return 1
    return -3 if is_sentence or cell.count(" ") >= 2 else 0
