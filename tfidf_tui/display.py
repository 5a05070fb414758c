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
    """The text with every character that could command a terminal spelled out."""
    return _UNSAFE.sub(_escaped, text)


def encodable(text: str) -> str:
    """The text with whatever UTF-8 cannot hold spelled out."""
    return _SURROGATE.sub(_escaped, text)


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def last_part(name: str) -> str:
    """A document's name without its folders. What follows `#` may hold slashes of its own."""
    path, mark, row = name.partition("#")
    return path.rpartition("/")[2] + mark + row


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def number(value: float, digits: int = 5) -> str:
    """One number, with `digits` significant digits."""
    return f"{value:,.0f}" if value == round(value) or abs(value) >= 10**digits else f"{value:.{digits}g}"


def aligned_numbers(values: Iterable[float | None], digits: int = 5) -> list[str]:
    """A column of numbers with the same decimals: `digits` significant for the largest, two or more for the least."""
    column = list(values)
    present = [abs(value) for value in column if value]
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

    return [written(value) for value in column]


def crash_report(error: BaseException) -> str:
    """Where an unexpected error happened. Its message and the variables may hold the user's text, so are left out."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)[-8:]
    places = (f"  {'/'.join(PurePath(frame.filename).parts[-3:])}:{frame.lineno} in {frame.name}" for frame in frames)
    return "\n".join([f"tfidf-tui: stopped by an unexpected {type(error).__name__}, which is a bug, at", *places])
