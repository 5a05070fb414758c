"""Putting documents into groups by a field: by its value, in numeric bins, or by year, month or decade."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array, inverse_permutation
from tfidf_tui.arrays.strings import Labels, Strings, alphabetical_order, concatenated, strings, to_numpy
from tfidf_tui.corpus.field import Field
from tfidf_tui.corpus.field_types import FieldType
from tfidf_tui.corpus.fields import Fields
from tfidf_tui.corpus.group_appeal import appeal_of, appeal_of_unit, least_score, usefulness
from tfidf_tui.errors import UsageError

# In place of a group's number: the value does not fit this kind of group, or there is no value.
_UNFIT, _LACKING = -1, -2


class _Calendar(NamedTuple):
    # What a day written as YYYYMMDD is divided by, and the name of the quotient.
    divisor: int
    name: Callable[[int], str]


CALENDAR = {
    "year": _Calendar(10_000, str),
    "month": _Calendar(100, lambda month: f"{month // 100}-{month % 100:02}"),
    "decade": _Calendar(100_000, lambda decade: str(decade * 10)),
}


def group_of_each(fields: Fields, spec: str) -> Labels:
    """Return each document's group for `FIELD`, `FIELD:10` or `FIELD:year`. Groups are numbered in rising order."""
    name, _, unit = (spec, "", "") if spec in fields or ":" not in spec else spec.rpartition(":")
    field, unit = fields[name], unit.strip().lower()
    if not unit:
        groups, names = _by_value(field)
    else:
        groups, names = _by_calendar(field, unit) if unit in CALENDAR else _by_bins(field, unit)
    # Documents without a group follow the rest, in two groups that say why.
    groups[to_numpy(pc.equal(field.values.strings, ""))] = _LACKING
    groups = np.where(groups < 0, len(names) - 1 - groups, groups)
    reasons = strings([f"(no {unit if unit in CALENDAR else 'number'} in {field.name})", f"(no {field.name})"])
    return Labels(groups[field.values.ids], concatenated([names, reasons]))


def _by_value(field: Field) -> tuple[Array, Strings]:
    """Put numbers first, 9 before 10, and dates in the order of time where that is certain."""
    order = alphabetical_order(field.values.strings)
    order = order[np.argsort(field.numbers[order], kind="stable")]
    if field.type is FieldType.DATE and len(field.date_orders) < 2:
        days = field.by_dates(lambda periods, _: periods[:, 0])
        order = order[np.argsort(np.where(days != 0, days, np.nan)[order], kind="stable")]
    return inverse_permutation(order), field.values.strings.take(order)


def _by_bins(field: Field, unit: str) -> tuple[Array, Strings]:
    """Put numbers into bins, or dates into bins of years."""
    width = field.read_number(unit)
    if not width > 0:
        raise UsageError(f"{field.name}:{unit}: after the colon comes a bin width, or year, month or decade")
    if field.type is FieldType.TEXT:
        raise UsageError(f"{field.what_it_holds()}, and no numbers to put into bins")
    is_dated = field.type is FieldType.DATE
    numbers = _years(field) if is_dated else field.numbers
    bins = np.floor(np.round(numbers / width, 9))  # 0.3 / 0.1 must not fall short of 3
    groups, names = _numbered(bins, lambda number: f"{number * width + 0.0:.15g}")
    return np.where(is_dated & np.isnan(numbers), _LACKING, groups), names


def _by_calendar(field: Field, unit: str) -> tuple[Array, Strings]:
    if field.type is not FieldType.DATE:
        advice = f"; for bins, use {field.name}:10" if field.type is FieldType.NUMBER else ""
        raise UsageError(f"{field.what_it_holds()}, and no dates{advice}")
    divisor, name = CALENDAR[unit]

    def keys_of(periods: Array, _: object) -> Array:
        first, last = periods.T // divisor
        return np.where((periods[:, 0] != 0) & (first == last), first, np.inf)  # a bare year has no month

    keys = field.by_dates(keys_of)
    if np.isinf(keys).all():
        raise UsageError(f"{field.name} holds no dates with a {unit}")
    groups, names = _numbered(keys, lambda key: name(int(key)))
    return np.where(np.isnan(_years(field)), _LACKING, groups), names


def _years(field: Field) -> Array:
    """Return the year of each value of a date field, or NaN."""
    years = field.by_dates(lambda periods, _: periods[:, 0] // 10_000)
    return np.where(years != 0, years, np.nan)


def _numbered(keys: Array, name: Callable[[float], str]) -> tuple[Array, Strings]:
    """Return the group of each key and the names of the groups. A key that is not finite has no group."""
    distinct = np.unique(keys[np.isfinite(keys)])
    groups = np.where(np.isfinite(keys), np.searchsorted(distinct, keys), _UNFIT)
    return groups, strings([name(key) for key in distinct.tolist()])


def suggested_groupings(fields: Fields) -> list[str]:
    """Return the ways to group these documents, the one that a person would likeliest choose first."""
    scores: dict[str, float] = {}
    for name in fields.names:
        field = fields[name]
        appeal = appeal_of(field, is_asked_for=name in fields.pattern_names)
        if field.type is FieldType.DATE:
            scores |= _calendar_scores(field, appeal)
        else:
            score = appeal * usefulness(field.documents[~field.is_missing], len(fields.corpus))
            scores[name] = max(score, least_score(field))
    return sorted(scores, key=lambda spec: -scores[spec])


def _calendar_scores(field: Field, appeal: float) -> dict[str, float]:
    """Return a score for each unit that the dates can be grouped by without a guess."""
    sizes = {}
    for unit in CALENDAR:
        with suppress(UsageError):
            groups, _ = _by_calendar(field, unit)
            sizes[unit] = np.bincount(groups[groups >= 0], field.documents[groups >= 0])
    if "year" not in sizes:
        return {field.name: 0}
    # A few stray dates must not decide the unit.
    years = _years(field)[field.values.ids]
    span = np.ptp(np.nanquantile(years, [0.02, 0.98], method="nearest"))
    best = "decade" if span >= 25 else "month" if span < 2 and "month" in sizes else "year"
    return {
        f"{field.name}:{unit}": appeal * appeal_of_unit(unit, unit == best, each) * usefulness(each, len(years))
        for unit, each in sorted(sizes.items(), key=lambda item: item[0] != best)
    }
