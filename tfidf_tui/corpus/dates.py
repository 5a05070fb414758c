"""Dates as people and programs write them.

A date is read as a period: the first and the last day that it may mean, each as the number YYYYMMDD. So `2021` is a
whole year. An array of periods has a row for each date, and a row of zeros for what is no date.
"""

import re
import unicodedata
from datetime import date, datetime
from enum import StrEnum
from functools import cache
from typing import Any

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Strings, encode, matching
from tfidf_tui.runtime import progress

NOT_A_DATE = (0, 0)
# Dates outside these years are placeholders or slips, such as 0001-01-01 and 9999-12-31.
FIRST_YEAR, LAST_YEAR = 1000, 2199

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
# A date has a year of two digits or more, and is short. These two patterns are in RE2 syntax.
_COULD_BE_DATE = r"^.{0,58}\p{Nd}{2}.{0,58}$"
_TIME_OF_DAY = r"[T ][0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?: ?[-+][0-9]{2}:?[0-9]{2})?"
_SECONDS_A_DAY = 86_400
# Spreadsheets number the days so that this one is 1 January 1970.
_SPREADSHEET_EPOCH = 25_569


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class WrittenDates:
    """Texts that may be dates with words or separators. Each day is parsed once, whatever times it comes with."""

    def __init__(self, texts: Strings) -> None:
        days = encode(pc.replace_substring_regex(texts, _TIME_OF_DAY, " 01:00"))
        self._day_of_text = days.ids
        self._distinct_days = len(days.strings)
        self._candidates = np.flatnonzero(matching(days.strings, _COULD_BE_DATE))
        self._texts: list[str] = days.strings.take(self._candidates).to_pylist()

    def orders(self) -> list[DateOrder]:
        """Return the orders that dates such as 1/3/2024 may be in: one, both, or none if there are no such dates."""
        pairs = [(int(found[1]), int(found[3])) for text in self._texts if (found := _ALL_NUMBERS.search(text))]
        shown = [order for place, order in enumerate(DateOrder) if any(pair[place] > 12 for pair in pairs)]
        return shown or (list(DateOrder) if pairs else [])

    def periods(self, order: DateOrder) -> Array:
        periods = np.zeros((self._distinct_days, 2), np.int64)
        for done, (day, text) in enumerate(zip(self._candidates.tolist(), self._texts, strict=True)):
            if not done % 500:
                progress.report("Reading dates", done, len(self._texts))
            periods[day] = _period(text, order)
        of_texts: Array = periods[self._day_of_text]
        return of_texts


def is_possible(periods: Array) -> Array:
    """Return which periods are dates in a year that a document can have."""
    years = periods[:, 0] // 10_000
    possible: Array = (years >= FIRST_YEAR) & (years <= LAST_YEAR)
    return possible


def as_years(numbers: Array) -> Array:
    """Return the periods of whole numbers of up to four digits, taken as years."""
    is_year = (np.abs(numbers) <= 9999) & (numbers == np.floor(numbers))
    return _periods_where(is_year, numbers * 10_000 + 101, numbers * 10_000 + 1231)


def as_digit_dates(numbers: Array) -> Array:
    """Return the periods of numbers that spell YYYYMM, YYYYMMDD or YYYYMMDDhhmmss."""
    digits = np.where((numbers >= 1e13) & (numbers < 1e14), np.floor(numbers / 1e6), numbers)
    digits = np.where((digits >= 1e5) & (digits < 1e8) & (digits == np.floor(digits)), digits, 0).astype(np.int64)
    is_month = digits < 1e6
    months = np.where(is_month, digits, digits // 100)
    start = ((months // 100 - 1970) * 12 + months % 100 - 1).astype("M8[M]")
    length = ((start + 1).astype("M8[D]") - start.astype("M8[D]")).astype(np.int64)
    first, last = np.where(is_month, 1, digits % 100), np.where(is_month, length, digits % 100)
    is_date = (months >= 1e5) & (months % 100 >= 1) & (months % 100 <= 12) & (first >= 1) & (last <= length)
    return _periods_where(is_date, months * 100 + first, months * 100 + last)


def as_day_numbers(numbers: Array) -> Array:
    """Return the periods of a spreadsheet's day numbers, which have five digits from 1927 on."""
    return _single_days(np.where((numbers >= 10_000) & (numbers < 100_000), numbers - _SPREADSHEET_EPOCH, np.nan))


def as_unix_times(numbers: Array) -> Array:
    """Return the periods of Unix times, by UTC."""
    return _single_days(unix_seconds(numbers) / _SECONDS_A_DAY)


def unix_seconds(numbers: Array) -> Array:
    """Return the seconds of Unix times in seconds, milli-, micro- or nanoseconds, and NaN for other numbers."""
    seconds = np.full(len(numbers), np.nan)
    for unit in (1, 1e3, 1e6, 1e9):
        fits = (numbers >= 1e8 * unit) & (numbers < 1e10 * unit)
        seconds[fits] = numbers[fits] / unit
    return seconds


def numbers_as_dates(numbers: Array) -> Array:
    """Return the periods of numbers that are known to be dates. A number's size tells which kind it is."""
    years = as_years(np.where(numbers >= 1000, numbers, np.nan))
    periods: Array = years + as_day_numbers(numbers) + as_digit_dates(numbers) + as_unix_times(numbers)
    return periods


def _periods_where(is_date: Array, first: Array, last: Array) -> Array:
    return np.where(is_date[:, None], np.stack([first, last], axis=1), 0).astype(np.int64)


def _single_days(days_since_1970: Array) -> Array:
    is_date = ~np.isnan(days_since_1970)
    days = np.floor(days_since_1970[is_date]).astype(np.int64).astype("M8[D]")
    months = days.astype("M8[M]")
    years, month = np.divmod(months.astype(np.int64), 12)
    periods = np.zeros((len(is_date), 2), np.int64)
    periods[is_date] = ((years + 1970) * 10_000 + (month + 1) * 100 + (days - months).astype(np.int64) + 1)[:, None]
    return periods


def _day(moment: date) -> int:
    return moment.year * 10_000 + moment.month * 100 + moment.day


@cache
def _parser() -> Any:
    from dateutil import parser

    vocabulary = parser.parserinfo
    months = [(*english, *more.split()) for english, more in zip(vocabulary.MONTHS, _MONTHS.split("\n"), strict=True)]
    words = {"MONTHS": months, "JUMP": [*vocabulary.JUMP, "de", "er", "the"]}
    return parser.parser(type("Vocabulary", (vocabulary,), words)())


def _period(text: str, order: DateOrder) -> tuple[int, int]:
    try:
        day = _day(datetime.fromisoformat(text))
    except ValueError:
        return _period_in_any_spelling(text, order)
    return day, day


def _period_in_any_spelling(text: str, order: DateOrder) -> tuple[int, int]:
    plain = re.sub("[年月]", "-", unicodedata.normalize("NFKD", text)).encode("ascii", "ignore").decode()
    plain = plain.rstrip("-")
    day_first = order is DateOrder.DAY_FIRST and not _YEAR_FIRST.match(plain)
    try:
        # What the text leaves out comes from the default, so two defaults show how exact it is.
        first, last = (
            _parser().parse(plain, default, ignoretz=True, dayfirst=day_first)
            for default in (datetime(4, 1, 1), datetime(8, 12, 31))
        )
    except (ValueError, ArithmeticError):
        return NOT_A_DATE
    # The parser also finds a year in codes such as 2.10.1 and 7-0042, which do not spell it.
    is_in_full = str(first.year) in plain
    if first.year != last.year or not (is_in_full or re.search(rf"(?<![\d:]){first.year % 100:02}(?![\d:])", plain)):
        return NOT_A_DATE
    # A year of two digits lies in the past, since the documents have been written.
    century = 1_000_000 if first.year > date.today().year and not is_in_full else 0
    return _day(first) - century, _day(last) - century
