"""What a cell holds, and how it is written as text."""

import datetime
import re
from collections.abc import Iterable, Sequence

Row = Sequence[str]

# Names that people give to a column of text, and to the columns beside it.
TEXT_NAMES = frozenset(
    """text texts body content contents fulltext message review comment comments abstract description
    transcript tweet speech article lyrics sentence paragraph response answer feedback summary note notes
    texte texto testo tekst inhalt contenu contenido kommentar commentaire comentario
    текст 内容 文本 正文 本文 テキスト 내용""".split()  # noqa: SIM905
)
TITLE_NAMES = frozenset(
    "title headline subject titel titre titulo título titolo название 标题".split()  # noqa: SIM905
)
_OTHER_NAMES = frozenset(
    """id key name author speaker user date year month time timestamp label class
    category type topic tag tags genre source url link file filename doc document question rating score
    country city language sentiment group
    autor auteur datum fecha jahr année año nom nombre
    автор дата год 作者 日期""".split()  # noqa: SIM905
)
COLUMN_NAMES = TEXT_NAMES | TITLE_NAMES | _OTHER_NAMES

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}"
_VALUE = re.compile(
    rf"(?:[\W\d]|{_MONTH}\b|{_WEEKDAY}\b|(?<=\d)(?:[etz]|st|nd|rd|th)|[ap]m\b|utc|gmt|[年月日])++",
    re.IGNORECASE,
)
_DIGIT = re.compile(r"\d")
_NAME_WORD = re.compile(r"[A-Z]?[a-z]+(?![^\W\d_A-Z])|[^\W\d_]+")
_LONGEST_VALUE = 48
_LONGEST_NAME = 40


def is_value(cell: str) -> bool:
    """Return whether the cell is a number, an amount, a date or a time, and so neither text nor a column's name."""
    return len(cell) <= _LONGEST_VALUE and bool(_DIGIT.search(cell) and _VALUE.fullmatch(cell))


def is_named(cell: str, names: frozenset[str]) -> bool:
    """Return whether the cell is one of these names, or ends in one as `review_text` and `Full Text` do."""
    if len(cell) > _LONGEST_NAME or cell.endswith((".", "!", "?")):
        return False
    words = [word.lower() for word in _NAME_WORD.findall(cell)]
    if not words or words[-1] not in names:
        return False
    if " " not in cell:
        return len(words) <= 3
    # The end of a phrase, such as "good review", does not count.
    return len(words) <= 2 and (cell.istitle() or cell.isupper() or words[0] in COLUMN_NAMES or words[0] == "full")


def last_word(name: str) -> str:
    """Return the last word of a column's name in lower case: `title` for `review_title` and for `Job Title 2`."""
    words: list[str] = _NAME_WORD.findall(name)
    return words[-1].lower() if words else ""


def quoted(names: Iterable[str], separator: str = " and ") -> str:
    return separator.join(f'"{name}"' for name in names)


def is_blank(cell: str) -> bool:
    return not cell or cell.isspace()


def filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in map(str.strip, cells) if cell]


def as_texts(values: Sequence[object]) -> Sequence[str]:
    return [value if type(value) is str else as_text(value) for value in values]


def as_text(value: object) -> str:
    """Return a typed cell as its owner would write it."""
    if isinstance(value, float):
        if value.is_integer() and abs(value) < 1e16:
            return str(int(value))
        return "" if value != value else f"{value:.15g}"  # NaN is a missing value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, datetime.datetime) and value.time() == datetime.time() and not value.tzinfo:
        value = value.date()
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(value)
