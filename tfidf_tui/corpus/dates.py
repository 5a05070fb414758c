"""Dates as people write them."""

import calendar
import re
import unicodedata
import warnings
from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import cache
from typing import Any, NamedTuple

from tfidf_tui.runtime import progress


class Period(NamedTuple):
    """The first and the last day that a date may mean, as YYYYMMDD: `2021` is a whole year."""

    first: int
    last: int


NOT_A_DATE = Period(0, 0)

# In German, French, Spanish, Italian, Portuguese and Dutch, without accents.
_MONTHS = """januar janvier janv enero gennaio janeiro januari
februar fevrier fevr febrero febbraio fevereiro februari
marz mars marzo marco maart mrz
avril avr abril aprile
mai mayo maggio maio mei
juni juin junio giugno junho
juli juillet juil julio luglio julho
aout agosto augustus
septembre septiembre settembre setembro
oktober okt octobre octubre ottobre outubro
novembre noviembre novembro
dezember dez decembre diciembre dicembre dezembro"""

_ALL_NUMBERS = re.compile(r"(?<![\d:])(\d{1,2})([-/. ]+)(\d{1,2})\2(\d{4}|\d{2})(?![\d:])")
_YEAR_FIRST = re.compile(r"\d{4}\D")
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?")


def _day(moment: date) -> int:
    return moment.year * 10_000 + moment.month * 100 + moment.day


@cache
def _parser() -> Any:
    from dateutil import parser

    vocabulary = parser.parserinfo
    months = [(*english, *more.split()) for english, more in zip(vocabulary.MONTHS, _MONTHS.split("\n"), strict=True)]
    words = {"MONTHS": months, "JUMP": [*vocabulary.JUMP, "de", "er", "the"]}
    return parser.parser(type("Vocabulary", (vocabulary,), words)())


def period(text: str, day_first: bool) -> Period:
    text = text.strip()
    if re.fullmatch(r"[0-9]{4}(?:\.0)?", text):
        return Period(int(text[:4]) * 10_000 + 101, int(text[:4]) * 10_000 + 1231)
    if unix := _UNIX_TIME.fullmatch(text):
        day = _day(datetime.fromtimestamp(int(unix[1]), UTC))
        return Period(day, day)
    try:
        day = _day(datetime.fromisoformat(text))
    except ValueError:
        return NOT_A_DATE if len(text) > 60 or _NUMBER.fullmatch(text) else _written_period(text, day_first)
    return Period(day, day)


def _written_period(text: str, day_first: bool) -> Period:
    plain = re.sub("[年月]", "-", unicodedata.normalize("NFKD", text)).encode("ascii", "ignore").decode()
    plain = plain.rstrip("-")
    day_first = day_first and not _YEAR_FIRST.match(plain)
    try:
        with warnings.catch_warnings(action="ignore"):
            # What the text leaves out comes from the default, so two defaults show how exact it is.
            first, last = (
                _parser().parse(plain, default, ignoretz=True, dayfirst=day_first)
                for default in (datetime(4, 1, 1), datetime(8, 12, 31))
            )
    except (ValueError, ArithmeticError, calendar.IllegalMonthError):
        return NOT_A_DATE
    if first.year != last.year:
        return NOT_A_DATE
    # A year of two digits lies in the past: documents have been written.
    century = 1_000_000 if first.year > date.today().year and str(first.year) not in plain else 0
    return Period(_day(first) - century, _day(last) - century)


def possible_orders(texts: Sequence[str], order: str) -> list[bool]:
    """Whether the day comes first: one answer where the option or the dates themselves settle it, else both."""
    if order != "auto":
        return [order == "dmy"]
    pairs = [(int(found[1]), int(found[3])) for text in texts if (found := _ALL_NUMBERS.search(text))]
    day_first, month_first = (any(pair[place] > 12 for pair in pairs) for place in (0, 1))
    return [day_first] if day_first != month_first or not pairs else [True, False]


def periods(texts: Sequence[str], day_first: bool) -> list[Period]:
    found = []
    for done, text in enumerate(texts):
        if not done % 500:
            progress.report("Reading dates", done, len(texts))
        found.append(period(text, day_first))
    return found
