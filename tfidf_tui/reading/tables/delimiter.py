"""Guessing what separates the cells of a delimited file. `csv.Sniffer` fails on most files of prose."""

import re
from collections import Counter
from collections.abc import Sequence

from tfidf_tui.reading.tables.cells import COLUMN_NAMES, is_named, is_value

# Among equals the one that is rarest in prose and in numbers wins.
_CANDIDATES = "\t;|,"
_QUOTED = re.compile(r'(?:^|(?<=[\t;|,])) *"(?:[^"]++|"")*+(?:"(?= *(?:[\t;|,]|$))|\Z)', re.MULTILINE)
_MOST_LINES = 200


def guess_delimiter(head: str) -> str | None:
    """The delimiter of a file that starts with `head`, or None if it has one column."""
    # A quoted cell shrinks to a quote, so that what is left is the file's structure and its unquoted cells.
    lines = [line for line in _QUOTED.sub('"', head).split("\n") if line.strip(_CANDIDATES + " ")][
        :_MOST_LINES
    ]
    scores = {
        each: score for each in _CANDIDATES if (score := _score([line.split(each) for line in lines], each))
    }
    return max(scores, key=scores.__getitem__, default=None)


def _score(rows: Sequence[list[str]], delimiter: str) -> tuple[float, ...] | None:
    wide = [row for row in rows if len(row) > 1]
    if not wide:
        return None
    has_header = any(map(_is_header, wide[:3]))
    quoted = sum('"' in row for row in wide)
    structured = sum(delimiter == "\t" or _is_structured(row) for row in wide)
    if not (has_header or 2 * quoted >= len(wide) > 0 or 2 * structured >= len(rows)):
        return None
    commonest = max(Counter(map(len, wide)).values())
    return has_header, quoted, structured + commonest


def _is_header(row: Sequence[str]) -> bool:
    cells = [cell.strip() for cell in row]
    is_short = all(len(cell.split()) <= 3 and not re.search("[\t;|,]", cell) for cell in cells)
    return is_short and any(is_named(cell, COLUMN_NAMES) for cell in cells)


def _is_structured(row: Sequence[str]) -> bool:
    """In prose a comma or semicolon is followed by a space, or stands inside a number."""
    if is_value(row[0]) or (is_value(row[-1]) and not row[-2][-1:].isdigit()):
        return True
    return any(
        not right.startswith(" ") and not (" " in left and left[-1:].isdigit() and right[:3].isdigit())
        for left, right in zip(row, row[1:], strict=False)
    )
