"""Judging whether a field holds text, numbers or dates, from its name and a sample of its values."""

from datetime import date
from enum import Enum, auto

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Strings, matching
from tfidf_tui.corpus import dates
from tfidf_tui.corpus.field_names import Hint
from tfidf_tui.corpus.numerals import DecimalMark, Numerals

# What people type where they have no value, in RE2 syntax.
NO_VALUE = r"(?i)^(?:[-–—?.]*|#?n[./]?[ad]\.?|k\.a\.|nan|nat|null|none|nil|unknown|undated|missing|tbd|\\N)$"
# Without a name to say so, numbers are years only from this one on, and Unix times only from 2001 on.
_FIRST_UNNAMED_YEAR = 1500
_FIRST_UNNAMED_TIME = 1e9
# So many numbers in a row, each used once, are taken for serial numbers.
_SHORTEST_SERIES = 5


class FieldType(Enum):
    TEXT = auto()
    NUMBER = auto()
    DATE = auto()


def judge_type(hint: Hint, values: Strings, documents: Array) -> FieldType:
    """Return the type of some distinct values. `documents` says how many documents have each of them."""
    is_filled = ~matching(values, NO_VALUE)
    values, documents = values.filter(is_filled), documents[is_filled]
    numbers = Numerals.of(values).values(DecimalMark.POINT)
    is_number = ~np.isnan(numbers)
    is_date = np.zeros(len(values), bool)
    is_date[~is_number] = _are_written_dates(hint, values.filter(~is_number))
    is_date[is_number] = _are_dates_in_numbers(
        hint, numbers[is_number], documents[is_number], is_date.sum() >= is_number.sum()
    )
    for type_, fits in ((FieldType.DATE, is_date), (FieldType.NUMBER, is_number)):
        if fits.any() and max(fits.mean(), np.average(fits, weights=documents)) >= 0.5:
            return type_
    return FieldType.TEXT


def _are_written_dates(hint: Hint, texts: Strings) -> Array:
    periods = dates.WrittenDates(texts).periods(dates.DateOrder.DAY_FIRST)
    is_possible = dates.is_possible(periods)
    if hint is Hint.IDENTIFIER:  # codes such as 12-3-45 and 2021-07 only look like dates
        is_full_date: Array = is_possible & (periods[:, 0] == periods[:, 1]) & matching(texts, r"\b[12][0-9]{3}\b")
        return is_full_date
    # Beside real dates, placeholders such as 9999-12-31 also speak for a date field.
    return periods[:, 0] != 0 if is_possible.any() else is_possible


def _are_dates_in_numbers(hint: Hint, numbers: Array, documents: Array, beside_dates: bool) -> Array:
    if hint in (Hint.IDENTIFIER, Hint.AMOUNT) or not len(numbers):
        return np.zeros(len(numbers), bool)
    if hint is Hint.DATE or beside_dates:
        return dates.is_possible(dates.numbers_as_dates(numbers))
    if hint is Hint.YEAR:
        return dates.is_possible(dates.as_years(numbers))
    if hint is Hint.TIME:
        return dates.is_possible(dates.as_unix_times(numbers) + dates.as_digit_dates(numbers))
    return np.full(len(numbers), _can_only_be_dates(numbers, documents))


def _can_only_be_dates(numbers: Array, documents: Array) -> bool:
    """Tell whether numbers without a telling name are all dates of the past, and are not a series."""
    span = np.ptp(numbers)
    if len(numbers) >= _SHORTEST_SERIES and documents.max() == 1 and span == len(numbers) - 1:
        return False
    seconds = dates.unix_seconds(numbers)
    # Identifiers of this size lie much closer together than the times of documents do.
    if (seconds >= _FIRST_UNNAMED_TIME).all() and np.ptp(seconds) >= 3600 * (len(numbers) - 1):
        periods = dates.as_unix_times(numbers)
    else:
        periods = dates.as_years(numbers) + dates.as_digit_dates(np.where(numbers >= 1e7, numbers, np.nan))
    years = periods[:, 0] // 10_000
    return bool(years.min() >= _FIRST_UNNAMED_YEAR and years.max() <= date.today().year + 1)
