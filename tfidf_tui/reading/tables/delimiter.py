"""Guessing what separates the cells of a delimited file. `csv.Sniffer` fails on most files of prose."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tfidf_tui.reading.tables.cells import COLUMN_NAMES, is_named, is_value

# Among equals the one that is rarest in prose and in numbers wins.
_CANDIDATES = "\t;|,"
_ANY = f"[{_CANDIDATES}]"
_QUOTED = re.compile(rf'(^|{_ANY})( *)"(?:[^"]++|"")*+(?:" *(?={_ANY}|$)|\Z)', re.MULTILINE)
_MOST_LINES = 100
_HEADER_WITHIN = 5


def outline(head: str) -> list[str]:
    """Return the first lines with each quoted cell shrunk to one quote, which leaves the file's structure."""
    lines = _QUOTED.sub(r'\1\2"', head).split("\n")
    return [line for line in lines if line.strip(_CANDIDATES + " ")][:_MOST_LINES]


def guess_delimiter(lines: Sequence[str]) -> str | None:
    """Return the delimiter of a file with this outline, or None if it has one column."""
    scores = {each: score for each in _CANDIDATES if (score := _score(lines, each))}
    return max(scores, key=scores.__getitem__, default=None)


def is_padded(lines: Sequence[str], delimiter: str) -> bool:
    """Return whether the author typed a space after each delimiter."""
    wide = [line for line in lines if delimiter in line]
    return 2 * sum(line.count(delimiter) == line.count(delimiter + " ") for line in wide) > len(wide)


def _score(lines: Sequence[str], delimiter: str) -> tuple[int, ...] | None:
    wide = [line.split(delimiter) for line in lines if delimiter in line]
    if not wide:
        return None
    has_header = any(map(_is_header, wide[:_HEADER_WITHIN]))
    quoted = sum(map(_has_quoted_cell, wide))
    structured = sum(delimiter == "\t" or _is_structured(row) for row in wide)
    alike = max(Counter(map(len, wide)).values())
    is_regular = alike == len(lines) > 2 and all(map(_is_name, wide[0]))
    if has_header or is_regular or 2 * quoted >= len(wide) or 2 * structured >= len(lines):
        return has_header, quoted, structured + alike, sum(is_value(row[0]) or is_value(row[-1]) for row in wide)
    return None


def _is_name(cell: str) -> bool:
    return len(cell.split()) <= 3 and not re.search(rf"{_ANY}|[.!]\s*$", cell)


def _is_header(row: Sequence[str]) -> bool:
    familiar = [is_named(cell.strip(), COLUMN_NAMES) for cell in row]
    return all(map(_is_name, row)) and (all(familiar) or (any(familiar) and _is_structured(row)))


def _has_quoted_cell(row: Sequence[str]) -> bool:
    is_quotation = row[0] == '"' and row[1][:1] == " " and row[1][1:2].isalpha()  # "Yes", she said
    return '"' in map(str.strip, row) and not is_quotation


def _is_structured(row: Sequence[str]) -> bool:
    """Return whether the delimiter is used as in a table. In prose, a space follows it or it is inside a number."""
    return is_value(row[0]) or any(
        not (right.startswith(" ") or (" " in left and left[-1:].isdigit() and right[:3].isdigit()))
        for left, right in pairwise(row)
        if right
    )
