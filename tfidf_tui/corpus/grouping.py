"""Putting documents into groups by a field: by its value, in numeric bins, or by year, month or decade."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels, alphabetical_order, strings
from tfidf_tui.corpus.dates import period
from tfidf_tui.corpus.fields import Field, Fields
from tfidf_tui.corpus.numerals import numerals
from tfidf_tui.errors import UsageError

_SAMPLE = 50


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
    """Each document's group, for `FIELD`, `FIELD:10` or `FIELD:year`. The groups are numbered in rising order."""
    name, _, unit = (spec, "", "") if spec in fields or ":" not in spec else spec.rpartition(":")
    field, unit = fields[name], unit.strip().lower()
    if not unit:
        keys, names = _by_value(field)
    else:
        keys, names = _by_calendar(field, unit) if unit in CALENDAR else _by_bins(field, unit)
    # Those without a key follow the rest, in groups that say why.
    lacking = np.array([not text for text in field.texts], bool)
    kind = f"no {unit} in" if unit in CALENDAR else "no number in"
    keys = np.where(lacking, len(names) + 1, np.where(keys < 0, len(names), keys))
    return Labels(keys[field.values.ids], strings([*names, f"({kind} {field.name})", f"(no {field.name})"]))


def _by_value(field: Field) -> tuple[Array, list[str]]:
    order = alphabetical_order(field.values.strings)
    order = order[np.argsort(field.numbers[order], kind="stable")]  # numbers first, and 9 before 10
    return np.argsort(order), [field.texts[value] for value in order.tolist()]


def _by_bins(field: Field, unit: str) -> tuple[Array, list[str]]:
    (width,) = numerals(strings([unit]))
    if not width > 0:
        raise UsageError(f"{field.name}:{unit}: after the colon comes a bin width, or year, month or decade")
    bins = np.floor(np.round(field.numbers / width, 9))  # 0.3 / 0.1 must not fall short of 3
    if np.isnan(bins).all():
        raise UsageError(f"{field.name} holds no numbers to put into bins; for dates, use {field.name}:year")
    return _numbered(bins, lambda number: f"{number * width + 0.0:.15g}")


def _by_calendar(field: Field, unit: str) -> tuple[Array, list[str]]:
    divisor, name = CALENDAR[unit]

    def keys_of(periods: Array, _: bool) -> Array:
        first, last = periods.T // divisor
        return np.where(first == last, first, 0)  # a bare year has no month

    keys = field.by_dates(keys_of)
    if not keys.any():
        raise UsageError(f"{field.name} holds no dates with a {unit}")
    return _numbered(np.where(keys > 0, keys, np.nan), lambda key: name(int(key)))


def _numbered(keys: Array, name: Callable[[float], str]) -> tuple[Array, list[str]]:
    distinct = np.unique(keys[~np.isnan(keys)])
    return np.where(np.isnan(keys), -1, np.searchsorted(distinct, keys)), [name(key) for key in distinct.tolist()]


def suggested_groupings(fields: Fields) -> list[str]:
    """Ways to group these documents, the likeliest first: dates, then fields that make several groups."""
    ranked: list[tuple[int, str]] = []
    for name in fields.names:
        field = fields[name]
        mostly_lacking = "" in field.texts and (field.values.ids == field.texts.index("")).mean() > 0.5
        if units := _calendar_units(field):
            ranked += [(2 if mostly_lacking else 0, f"{name}:{unit}") for unit in units]
        else:
            groups_some = 1 < len(field.texts) <= max(len(fields.corpus) // 2, 2)
            ranked.append((1 if groups_some and not mostly_lacking else 3 if len(field.texts) > 1 else 4, name))
    return [spec for _, spec in sorted(ranked, key=lambda pair: pair[0])]


def _calendar_units(field: Field) -> list[str]:
    """The units that suit a field, the best first; none unless it holds dates."""
    sample = [text for text in field.texts[:: len(field.texts) // _SAMPLE + 1] if text]
    dates = [found for text in sample if 1000 < (found := period(text, day_first=True)).first // 10_000 < 2200]
    if len(dates) <= 0.8 * len(sample):
        return []
    years = (max(dates).first - min(dates).first) // 10_000
    units = ["decade", "year"] if years >= 25 else ["year", "decade"]
    if any(first // 100 == last // 100 for first, last in dates):
        units.insert(0 if years < 2 else 2, "month")
    return units
