"""`FIELD OP VALUE`: comparing a field with an operand, which is read as the field's own values are."""

import re
from collections.abc import Callable

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import matching, strings, to_numpy
from tfidf_tui.corpus import dates
from tfidf_tui.corpus.dates import DateOrder
from tfidf_tui.corpus.field import Field
from tfidf_tui.corpus.field_names import Hint
from tfidf_tui.corpus.field_types import NO_VALUE, FieldType, judge_type
from tfidf_tui.corpus.spelling import caseless
from tfidf_tui.errors import UsageError

# From here on, neighbouring whole numbers are the same float.
_INEXACT = 2**53
# Each test takes values, and the first and last of the operand. Only a date such as 2021 spans more than one.
_TESTS: dict[str, Callable[[Array, float, float], Array]] = {
    "=": lambda values, first, last: (first <= values) & (values <= last),
    "<": lambda values, first, last: values < first,
    "<=": lambda values, first, last: values <= last,
    ">": lambda values, first, last: values > last,
    ">=": lambda values, first, last: values >= first,
}
_TEXT_TESTS = {"=": pc.equal, "<": pc.less, "<=": pc.less_equal, ">": pc.greater, ">=": pc.greater_equal}


def compare(field: Field, operator: str, operand: str) -> Array:
    """Return which documents pass the comparison."""
    if operator == "!=":
        return ~compare(field, "=", operand)
    chosen: Array = _passing_values(field, operator.replace("==", "="), operand)[field.values.ids]
    return chosen


def _passing_values(field: Field, operator: str, operand: str) -> Array:
    if not operand:
        return _as_text(field, operator, operand)
    if operator == "=" and ("*" in operand or "?" in operand):
        like = re.sub(r"[%_\\]", r"\\\g<0>", caseless(operand)).replace("*", "%").replace("?", "_")
        return to_numpy(pc.and_(pc.match_like(field.caseless, like), pc.not_equal(field.caseless, "")))
    if operator != "=" and field.is_missing.all():
        return ~field.is_missing
    if field.type is FieldType.TEXT:
        if operator != "=":
            _require_text(field, operand)
        return _as_text(field, operator, operand)
    passes = (_as_numbers if field.type is FieldType.NUMBER else _as_dates)(field, operator, operand)
    if operator == "=":
        # Any cell can be asked for as it is written, also one such as n/a that is not of the field's type.
        as_written = _as_text(field, operator, operand)
        if passes is not None or as_written.any() or matching(strings([operand]), NO_VALUE)[0]:
            return as_written if passes is None else as_written | passes
    if passes is None:
        raise UsageError(f"{field.what_it_holds()}, and {operand} is not one")
    return passes


def _require_text(field: Field, operand: str) -> None:
    """Refuse to put text in order against a number or a date, since "10 kg" would come before 5."""
    operand_type = judge_type(Hint.NONE, strings([operand]), np.ones(1))
    if operand_type is not FieldType.TEXT:
        raise UsageError(f"{field.what_it_holds()}, which is neither below nor above a number or date like {operand}")


def _as_text(field: Field, operator: str, operand: str) -> Array:
    passes = _TEXT_TESTS[operator](field.caseless, strings([caseless(operand)])[0])
    return to_numpy(pc.and_(passes, pc.not_equal(field.caseless, "")) if operand else passes)


def _as_numbers(field: Field, operator: str, operand: str) -> Array | None:
    """Return which values pass, or None if the operand is no number."""
    number = field.read_number(operand)
    if np.isnan(number):
        return None
    if operator == "=" and abs(number) >= _INEXACT:
        return _as_text(field, operator, operand)
    return _TESTS[operator](field.numbers, number, number)


def _as_dates(field: Field, operator: str, operand: str) -> Array | None:
    """Return which values pass, or None if the operand is no date."""
    if field.read_period(operand, DateOrder.DAY_FIRST) == dates.NOT_A_DATE:
        return None
    test = _TESTS[operator]

    def by_day(periods: Array, order: DateOrder) -> Array:
        passes: Array = (periods[:, 0] != 0) & test(periods[:, 0], *field.read_period(operand, order))
        return passes

    passes = field.by_dates(by_day, operand)
    (moment,) = dates.unix_seconds(np.array([field.read_number(operand)]))
    if np.isnan(moment):
        return passes
    # Two Unix times are compared exactly.
    moments = dates.unix_seconds(field.numbers)
    return np.where(np.isnan(moments), passes, test(moments, moment, moment))
