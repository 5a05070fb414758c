"""One field of every document, with its type, its decimal mark and its date order."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels, Strings, encode, matching, strings
from tfidf_tui.corpus import dates
from tfidf_tui.corpus.dates import DateOrder, WrittenDates
from tfidf_tui.corpus.field_names import hint_of
from tfidf_tui.corpus.field_types import NO_VALUE, FieldType, judge_type
from tfidf_tui.corpus.numerals import DecimalMark, Numerals
from tfidf_tui.corpus.spelling import all_caseless
from tfidf_tui.errors import UsageError

_SAMPLE = 300
# In a column of years, these stand for a year that is not known.
_NO_YEAR = [0, -1, -9, -99, -999, -9999, 99, 999]


class Field:
    """A field's arrays have an item for each distinct value. They are worked out when they are first needed."""

    def __init__(self, name: str, values: Strings, date_order: str) -> None:
        self.name = name
        self.hint = hint_of(name)
        # A document that lacks the field has the empty value.
        self.values: Labels = encode(pc.utf8_trim_whitespace(values.fill_null("")))
        self._given_orders = [order for order in DateOrder if order == date_order]
        self._periods: dict[DateOrder, Array] = {}

    @cached_property
    def type(self) -> FieldType:
        total = len(self.values.strings)
        sample = np.arange(total) if total <= _SAMPLE else np.linspace(0, total - 1, _SAMPLE).astype(np.int64)
        return judge_type(self.hint, self.values.strings.take(sample), self.documents[sample])

    @cached_property
    def documents(self) -> Array:
        """How many documents have each value."""
        return np.bincount(self.values.ids, minlength=len(self.values.strings))

    @cached_property
    def is_missing(self) -> Array:
        """Which values are empty, or say that there is none, as `n/a` does."""
        return matching(self.values.strings, NO_VALUE)

    @cached_property
    def caseless(self) -> Strings:
        return all_caseless(self.values.strings)

    @cached_property
    def decimal_mark(self) -> DecimalMark | None:
        """The mark that the values use, or None if they show none."""
        return self._numerals.decimal_mark()

    @cached_property
    def numbers(self) -> Array:
        """Each value as a number, or NaN."""
        return self._numerals.values(self.decimal_mark or DecimalMark.POINT)

    @cached_property
    def date_orders(self) -> list[DateOrder]:
        """The orders that the dates may be in: one, both, or none if no value depends on it."""
        return self._given_orders or self._written_dates.orders()

    @cached_property
    def holds_bare_years(self) -> bool:
        """Whether the dates are mostly years and nothing more, so that 800 is a year too."""
        return 2 * int(dates.as_years(self.numbers)[:, 0].astype(bool).sum()) > int((~self.is_missing).sum())

    def periods(self, order: DateOrder) -> Array:
        """Return each value as a period. A value with an impossible year is no date."""
        if order not in self._periods:
            periods = dates.numbers_as_dates(self.numbers)
            periods[np.isnan(self.numbers)] = self._written_dates.periods(order)
            periods[~dates.is_possible(periods)] = dates.NOT_A_DATE
            if self.holds_bare_years:
                is_early = (self.numbers < dates.FIRST_YEAR) & ~np.isin(self.numbers, _NO_YEAR)
                periods[is_early] = dates.as_years(self.numbers[is_early])
            self._periods[order] = periods
        return self._periods[order]

    def by_dates(self, answer: Callable[[Array, DateOrder], Array], operand: str = "") -> Array:
        """Return `answer(periods, order)`, and fail if it depends on a guess at which of day and month is first."""
        orders = self.date_orders or WrittenDates(strings([operand])).orders() or [DateOrder.DAY_FIRST]
        answers = [answer(self.periods(order if self.date_orders else orders[0]), order) for order in orders]
        differs = answers[0] != answers[-1]
        if differs.any():
            differs &= (self.periods(orders[0]) != self.periods(orders[-1])).any(axis=1)
            doubtful = self.values.strings[differs.argmax()].as_py() if differs.any() else operand
            raise UsageError(
                f"{self.name}: {doubtful} is ambiguous, day first or month first; "
                "say which with --date-order dmy or mdy"
            )
        return answers[0]

    def read_number(self, operand: str) -> float:
        """Return a typed number under the field's decimal mark, or NaN if it is none."""
        numerals = Numerals.of(strings([operand]))
        (by_point,), (by_comma,) = numerals
        if self.decimal_mark is None and abs(by_comma) > abs(by_point):
            raise UsageError(
                f"{self.name}: {operand} is ambiguous, since the field shows no decimal mark; "
                f"write {by_comma:.15g} or {by_point:.4f}"
            )
        return float(numerals.values(self.decimal_mark or DecimalMark.POINT)[0])

    def read_period(self, operand: str, order: DateOrder) -> tuple[int, int]:
        """Return the first and last day of a typed date, or `NOT_A_DATE`."""
        texts = strings([operand])
        number = Numerals.of(texts).values(self.decimal_mark or DecimalMark.POINT)
        if np.isnan(number[0]):
            periods = WrittenDates(texts).periods(order)
        elif self.holds_bare_years and number[0] < dates.FIRST_YEAR:
            periods = dates.as_years(number)
        else:
            periods = dates.numbers_as_dates(number)
        first, last = periods[0].tolist()
        return first, last

    def what_it_holds(self) -> str:
        """Return the start of a message, such as "price holds numbers"."""
        if self.type is not FieldType.TEXT:
            return f"{self.name} holds {'numbers' if self.type is FieldType.NUMBER else 'dates'}"
        texts = self.values.strings.filter(~self.is_missing & np.isnan(self.numbers))
        return f"{self.name} holds text, such as “{texts[0].as_py()[:40]}”" if len(texts) else f"{self.name} is empty"

    @cached_property
    def _numerals(self) -> Numerals:
        return Numerals.of(self.values.strings)

    @cached_property
    def _written_dates(self) -> WrittenDates:
        return WrittenDates(self.values.strings.filter(np.isnan(self.numbers)))
