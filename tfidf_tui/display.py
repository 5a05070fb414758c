"""How users' text and numbers are written for people to read."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath

# C0 and C1 controls, line separators, bidi controls, and stray surrogates.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_DECIMALS = 7


def _escaped(found: re.Match[str]) -> str:
    code = ord(found[0])
    if 0xDC80 <= code <= 0xDCFF:  # how Python holds a byte of a file name that is not UTF-8
        code -= 0xDC00
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def visible(text: str) -> str:
    """Return the text with every character that could command a terminal written as an escape."""
    return _UNSAFE.sub(_escaped, text)


def encodable(text: str) -> str:
    """Return the text with every character that UTF-8 cannot hold written as an escape."""
    return _SURROGATE.sub(_escaped, text)


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def last_part(name: str) -> str:
    """Return a document's name without its folders. What follows `#` is kept whole, since it may hold slashes."""
    path, mark, row = name.partition("#")
    return path.rpartition("/")[2] + mark + row


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as "1 file" or "2,000 files"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 3) -> str:
    """Return the first `most` names joined by commas, and say how many more there are."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def number(value: float, digits: int = 5) -> str:
    """Return a number as text with `digits` significant digits. Whole or large numbers are written in full."""
    return f"{value:,.0f}" if value == round(value) or abs(value) >= 10**digits else f"{value:.{digits}g}"


def aligned_numbers(values: Iterable[float | None], digits: int = 5) -> list[str]:
    """Return a column of numbers as text with the same number of decimals.

    The largest gets at least `digits` significant digits, and the smallest gets at least two. None becomes "".
    """
    column = list(values)
    distinct = set(column)
    present = [abs(value) for value in distinct if value]
    decimals = 0
    if any(value != round(value) for value in present):
        largest, least = (math.floor(math.log10(value)) for value in (max(present), min(present)))
        decimals = max(digits - 1 - largest, 1 - least, 0)
    shown = min(decimals, _MOST_DECIMALS)

    def written(value: float | None) -> str:
        if value is None:
            return ""
        too_small = shown < decimals and 0 < abs(value) < 10.0 ** (1 - shown)
        return f"{value:.2e}" if too_small else f"{value:,.{shown}f}"

    return list(map({value: written(value) for value in distinct}.__getitem__, column))


def crash_report(error: BaseException) -> str:
    """Return a report of where an unexpected error happened.

    The error's message and the variables are left out, because they may hold the user's text.
    """
    import traceback

    frames = traceback.extract_tb(error.__traceback__)[-8:]
    places = (f"  {'/'.join(PurePath(frame.filename).parts[-3:])}:{frame.lineno} in {frame.name}" for frame in frames)
    return "\n".join([f"tfidf-tui: stopped by an unexpected {type(error).__name__}, which is a bug, at", *places])
