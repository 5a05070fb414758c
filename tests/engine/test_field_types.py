"""A field has one type, and an operand is read as its field is."""

import random
import warnings
from datetime import UTC, date, datetime, timedelta

import numpy as np
import pytest

from tfidf_tui.arrays.strings import strings
from tfidf_tui.corpus.comparing import compare
from tfidf_tui.corpus.dates import DateOrder
from tfidf_tui.corpus.field import Field
from tfidf_tui.corpus.field_types import FieldType
from tfidf_tui.corpus.grouping import group_of_each
from tfidf_tui.errors import UsageError

TEXT, NUMBER, DATE = FieldType


def field(name, cells):
    return Field(name, strings(cells.split("|")), "auto")


def passing(comparison, cells):
    name, operator, operand = comparison.split(" ", 2)
    return "|".join(np.array(cells.split("|"))[compare(field(name, cells), operator, operand)])


def groups(spec, cells):
    name = spec.partition(":")[0]
    return group_of_each({name: field(name, cells)}, spec).tolist()


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("date", "45355|45720.5", DATE),
        ("Erstelldatum", "45355|45720", DATE),
        ("date of order", "45355|45720", DATE),
        ("created_utc", "1709542800.0001|1741078800", DATE),
        ("createdAt", "1709542800000|1741078800000", DATE),
        ("year", "1990|n/a|unknown|-|", DATE),
        ("col1", "1790|1850|2001", DATE),
        ("col1", "1309542800|1541078800", DATE),
        ("col1", "Tue Feb 24 11:35:52 +0000 2015", DATE),
        ("col1", "45355|45720", NUMBER),
        ("col1", "2001|2002|2003|2004|2005|2006", NUMBER),
        ("col1", "1001|1400|1900", NUMBER),
        ("customer", "1200000001|1200000007|1200000950", NUMBER),
        ("id", "1990|2004", NUMBER),
        ("userid", "170954280|174107880", NUMBER),
        ("Order No.", "1709542800|1741078800", NUMBER),
        ("isbn", "9780141439518|9780553213102", NUMBER),
        ("created_by", "45355|45720", NUMBER),
        ("amount_due", "45355|45720", NUMBER),
        ("response_time", "45355|1900", NUMBER),
        ("price", "1999|2010", NUMBER),
        ("year", "1|2|3", NUMBER),
        ("stars", "1|2|3|no opinion", NUMBER),
        ("version", "1.2.10|1.3.11", TEXT),
        ("release", "2.10.1|3.11.4", TEXT),
        ("ticket", "2021-07|2021-08", TEXT),
        ("name", "May|June|Ann", TEXT),
        ("empty", "|", TEXT),
    ],
)
def test_the_type_follows_from_the_values_and_the_name(name, cells, expected):
    assert field(name, cells).type is expected


@pytest.mark.parametrize(
    ("comparison", "cells", "expected"),
    [
        ("price >= 1.500", "1.500|2,5|3,75|900", "1.500"),
        ("price >= 1.000", "1.500|900|2.300", "1.500|2.300"),
        ("price < 3,125", "1.500|2,5|3,75", "2,5"),
        ("price < 2.6", "1.500|2,5|3,75", "2,5"),
        ("price >= 1.500", "1.25|2.5", "2.5"),
        ("price >= 1,500", "900|2000", "2000"),
        ("price = n/a", "1|N/A", "N/A"),
        ("price > 5", "n/a|unknown", ""),
        ("price != n/a", "1|2", "1|2"),
        ("date >= 2025", "45355|45720", "45720"),
        ("date = 2024-03-04", "45355.75|45720", "45355.75"),
        ("date >= 2025", "45355,5|45720,25", "45720,25"),
        ("date >= 2025", "1709542800.000100|1741078800.000200", "1741078800.000200"),
        ("date > 1709542800", "1709542800|1709542801", "1709542801"),
        ("date >= 2025", "20240304|20250304|202502", "20250304|202502"),
        ("date >= 2025", "2024-03-04|2025-03-04|9999-12-31", "2025-03-04"),
        ("date < 2025", "2024-03-04|0001-01-01|n/a", "2024-03-04"),
        ("date < 01/03/2024", "25/02/2024|02/03/2024", "25/02/2024"),
        ("year >= 1990", "1989|1990.0|n/a|9999", "1990.0"),
        ("year < 1000", "800|1066|1215|0", "800"),
        ("year > 900", "800|1066|1215", "1066|1215"),
        ("year = 9999", "1989|1990|9999", "9999"),
        ("year >= 1990-06-01", "1989|1991", "1991"),
        ("folder = misc", "2019|2020|misc", "misc"),
        ("town = Z\u00fcrich", "zu\u0308rich|Bern", "zu\u0308rich"),
    ],
)
def test_an_operand_is_read_as_its_field_is(comparison, cells, expected):
    assert passing(comparison, cells) == expected


@pytest.mark.parametrize(
    ("comparison", "cells", "message"),
    [
        ("price >= 1.500", "900|2000", "1.500 is ambiguous.*write 1500 or 1.5000"),
        ("price > cheap", "1|2|n/a", "price holds numbers, and cheap is not one"),
        ("price = 2x", "1|2", "price holds numbers, and 2x is not one"),
        ("id > 2024-03-01", "1709542800|1741078800", "id holds numbers, and 2024-03-01 is not one"),
        ("date > 12", "2024-03-01", "date holds dates, and 12 is not one"),
        ("date > 2024-02-30", "2024-03-01", "date holds dates, and 2024-02-30 is not one"),
        ("date < 25/02/2024", "01/03/2024", "01/03/2024 is ambiguous"),
        ("size > 5", "10 kg|2 kg", "size holds text, such as “10 kg”"),
    ],
)
def test_an_operand_that_does_not_fit_gets_its_cause(comparison, cells, message):
    with pytest.raises(UsageError, match=message):
        passing(comparison, cells)


def test_impossible_years_go_with_no_date():
    cells = "2001-05-01|0001-01-01|9999-12-31|n/a|"
    assert groups("date:year", cells) == ["2001", *["(no date)"] * 4]
    for spec in ("year:10", "year:decade"):
        assert groups(spec, "1989|1990|1991|0|9999") == ["1980", "1990", "1990", "(no year)", "(no year)"]


def test_identifiers_cannot_be_grouped_by_year():
    with pytest.raises(UsageError, match="id holds numbers, and no dates"):
        groups("id:year", "1709542800|1741078800")


@pytest.mark.parametrize(
    "spell",
    [
        datetime.isoformat,
        lambda moment: f"{moment:%d.%m.%Y %H:%M}",
        lambda moment: f"{moment:%m/%d/%Y %I:%M:%S %p}",
        lambda moment: f"{moment:%a %b %d %H:%M:%S +0000 %Y}",
        lambda moment: f"{moment:%d %b %Y %H:%M} EST",
        lambda moment: f"{moment:%Y%m%d%H%M%S}",
        lambda moment: f"{moment.timestamp() * 1000:.0f}",
        lambda moment: str((moment.date() - date(1899, 12, 30)).days),
    ],
)
def test_every_spelling_of_a_moment_gives_its_day_without_a_warning(spell):
    seconds = random.Random(1).sample(range(10**9), 200)
    moments = [datetime(1990, 1, 1, tzinfo=UTC) + timedelta(seconds=each) for each in seconds]
    dated = Field("date", strings(list(map(spell, moments))), "auto")
    with warnings.catch_warnings(action="error"):
        days = dated.by_dates(lambda periods, _: periods[:, 0])[dated.values.ids]
    assert dated.type is DATE
    assert days.tolist() == [int(f"{moment:%Y%m%d}") for moment in moments]


def test_a_field_owns_its_date_order():
    assert field("date", "01/02/2024|02/13/2024").date_orders == [DateOrder.MONTH_FIRST]
