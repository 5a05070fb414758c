"""Picking and grouping documents by name and by field."""

import itertools
import unicodedata
from pathlib import Path
from unittest import mock

import numpy as np
import pyarrow.compute as pc
import pytest
from engine_support import of, session_on, working_of, write

from tfidf_tui.api import Collection
from tfidf_tui.arrays.strings import strings
from tfidf_tui.corpus.dates import NOT_A_DATE, DateOrder
from tfidf_tui.corpus.field import Field
from tfidf_tui.corpus.grouping import group_of_each, suggested_groupings
from tfidf_tui.corpus.selectors import select, select_any, select_one, selectors_for
from tfidf_tui.errors import UsageError

TABLE = "Party,votes,date,text\nRed,9,2020-12-31,a b\nred,10,2021-01-01,c d\nBlue,n/a,5 March 2021,e f\n"
FILES = {"lib/tales/k1.txt": "x", "lib/tales/t[1].txt": "y", "lib/tales2/k2.txt": "z", "lib/t.csv": TABLE}


@pytest.fixture(autouse=True)
def in_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def library():
    write(FILES)
    return session_on("lib", text_column="text").loaded.fields


def field(*values, **options):
    """Documents whose field `v` has these values."""
    texts = {f"{number}:{value}": "" for number, value in enumerate(values)}
    return working_of(Collection.from_texts(texts, name_pattern=":(?P<v>.*)", **options)).fields


def numerals(texts):
    return Field("v", texts, "auto").numbers


def period(text):
    return Field("date", strings([]), "auto").read_period(text, DateOrder.DAY_FIRST)


def picked(fields, selector):
    return " ".join(
        name.rpartition("/")[2] for name in fields.corpus.names.filter(select(fields, selector)).to_pylist()
    )


@pytest.mark.parametrize(
    ("selector", "expected"),
    {
        "lib/tales": "k1.txt t[1].txt",
        "./lib/tales/": "k1.txt t[1].txt",
        "./": "t.csv#1 t.csv#2 t.csv#3 k1.txt t[1].txt k2.txt",
        "lib/tales/t[1].txt": "t[1].txt",
        "lib/*/k*": "k1.txt k2.txt",
        "k?.txt": "k1.txt k2.txt",
        "k1.txt": "k1.txt",
        "*.csv": "t.csv#1 t.csv#2 t.csv#3",
        "lib/t.csv#2-9": "t.csv#2 t.csv#3",
        "t.csv#2-9": "t.csv#2 t.csv#3",
        ".csv#2-9": "",
        "t.csv#3-2": "",
        "folder=tales2": "k2.txt",
        "file = k1.txt": "k1.txt",
        "PARTY='red'": "t.csv#1 t.csv#2",
        "party!=red": "t.csv#3 k1.txt t[1].txt k2.txt",
        "party=": "k1.txt t[1].txt k2.txt",
        "party<c": "t.csv#3",
        "votes>9": "t.csv#2",
        "votes<=9.0": "t.csv#1",
        "date=2021": "t.csv#2 t.csv#3",
        "date>2020": "t.csv#2 t.csv#3",
        "date<=January 2021": "t.csv#1 t.csv#2",
        "date=2021-03-05": "t.csv#3",
        "nothing": "",
    }.items(),
)
def test_selectors(library, selector, expected):
    assert picked(library, selector) == expected


def test_an_absolute_path_picks_what_was_named_relatively(library):
    assert picked(library, str(Path("lib/tales2").absolute())) == "k2.txt"


def test_an_empty_selector_picks_nothing():
    write({"a.txt": "x"})
    assert picked(session_on(Path("a.txt").absolute()).loaded.fields, "") == ""


def test_a_path_that_reads_like_a_comparison_is_a_path():
    write({"year=2020/t.csv": TABLE})
    fields = session_on("year=2020", name_pattern=r"year=(?P<year>\d+)").loaded.fields
    assert picked(fields, "year=2020/t.csv") == "t.csv#1 t.csv#2 t.csv#3"


def test_long_identifiers_are_told_apart():
    assert select(field("1234567890123456789", "1234567890123456790"), "v=1234567890123456789").tolist() == [1, 0]


@pytest.mark.parametrize(
    ("selector", "message"),
    [
        ("colour=red", "no field colour: the fields are Party"),
        ("x", "no document is called x"),
        ("lib", "is 6 documents"),
    ],
)
def test_a_wrong_selector_names_the_cause(library, selector, message):
    with pytest.raises(UsageError, match=message):
        select_one(library, selector)


def test_selectors_for_any_documents_pick_just_those(library):
    for fields in (library, working_of(of("x", "y")).fields):
        for chosen in itertools.product([False, True], repeat=len(fields.corpus)):
            assert tuple(select_any(fields, selectors_for(fields.corpus, np.array(chosen)))) == chosen


def test_a_repeated_name_gets_a_suffix():
    write({"t.csv": "id,text\nx,a b\nx,c d\nx~2,e f\n"})
    assert Collection.open("t.csv", name_column="id").names == ["t.csv#x", "t.csv#x~3", "t.csv#x~2"]


@pytest.mark.parametrize(
    ("text", "number"),
    {
        "1,234": 1234,
        "1,234.5": 1234.5,
        "1 234,5": 1234.5,
        "1.234,5": 1234.5,
        "1'234": 1234,
        "12,34,567": 1234567,
        "0,125": 0.125,
        "$5": 5,
        "-$5": -5,
        "$-5": -5,
        "($1,200)": -1200,
        "€\xa05": 5,
        "5,50\xa0€": 5.5,
        "12%": 12,
        "−3": -3,
        "+.5": 0.5,
        "1e3": 1000,
        "１５００．５": 1500.5,
    }.items(),
)
def test_numbers_as_people_write_them(text, number):
    assert numerals(strings([text])).tolist() == [number]


def test_what_is_no_number():
    assert np.isnan(numerals(strings(["", "n/a", "nan", "inf", "1.2.3", "2021-03", "$", "-", "()", "5 kg"]))).all()


def test_a_column_settles_its_decimal_mark():
    assert numerals(strings(["1.234", "2,5"])).tolist() == [1234, 2.5]


@pytest.mark.parametrize(
    "text",
    [
        *["2021-03-04", "20210304", "2021/03/04", "2021-03-04T23:30:00-05:00", "1614859200", "1614859200000"],
        *["04/03/2021", "4.3.21", "March 4, 2021", "4th of March 2021", "Thu, 4 Mar 2021 10:00:00 +0100"],
        *["4. März 2021", "4 mars 2021", "4 de marzo de 2021", "2021年3月4日", "2021년 3월 4일"],
    ],
)
def test_dates_as_people_write_them(text):
    assert period(text) == (20210304, 20210304)


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "1790": (17900101, 17901231),
        "2024-02": (20240201, 20240229),
        "02/2023": (20230201, 20230228),
        "April 1865": (18650401, 18650430),
        "2021年3月": (20210301, 20210331),
        "1/1/69": (19690101, 19690101),
        **dict.fromkeys(["", "May", "March 4", "12", "3.5", "10:30", "2021-02-30", "n/a"], NOT_A_DATE),
    }.items(),
)
def test_a_date_is_only_as_exact_as_it_is_written(text, expected):
    assert period(text) == expected


def groups(fields, spec):
    return group_of_each(fields, spec).tolist()


def test_an_ambiguous_date_is_not_guessed_where_it_matters():
    fields = field("01/02/2024", "03/04/2024")
    assert groups(fields, "v:year") == ["2024", "2024"]
    for ask in (lambda: groups(fields, "v:month"), lambda: select(fields, "v<2024-01-15")):
        with pytest.raises(UsageError, match="01/02/2024 is ambiguous"):
            ask()


def test_an_ambiguous_date_in_a_selector_is_not_guessed():
    with pytest.raises(UsageError, match="01/02/2024 is ambiguous"):
        select(field("2024-01-15"), "v<01/02/2024")


@pytest.mark.parametrize(
    ("other", "order", "month"),
    [("13/02/2024", "auto", "02"), ("02/13/2024", "auto", "01"), ("", "dmy", "02"), ("", "mdy", "01")],
)
def test_the_option_or_another_date_settles_the_order(other, order, month):
    assert groups(field("01/02/2024", other, date_order=order), "v:month")[0] == f"2024-{month}"


@pytest.mark.parametrize(
    ("values", "spec", "expected"),
    [
        (["1799", "1800", "-1", "x", ""], "v:10", ["1790", "1800", "-10", "(no number in v)", "(no v)"]),
        (["0.3", "0.29"], "v:0.1", ["0.3", "0.2"]),
        (["1969-12-31", "1970"], "V:decade", ["1960", "1970"]),
        (["1969-12-31", "1970"], "v:month", ["1969-12", "(no month in v)"]),
    ],
)
def test_grouping(values, spec, expected):
    assert groups(field(*values), spec) == expected


@pytest.mark.parametrize(
    ("spec", "message"),
    [("w", "no field w"), ("v:0", "bin width"), ("v:week", "bin width"), ("v:5", "no numbers"), ("v:year", "no dates")],
)
def test_a_wrong_grouping_names_the_cause(spec, message):
    with pytest.raises(UsageError, match=message):
        group_of_each(field("red"), spec)


def test_dates_are_suggested_first_in_a_unit_that_suits_them():
    assert suggested_groupings(field("1950-01-01", "1999-01-01"))[0] == "v:decade"
    assert suggested_groupings(field("1999-01-01", "1999-06-01"))[0] == "v:month"
    assert suggested_groupings(field()) == ["file", "folder", "v"]


def test_a_folder_is_picked_by_its_own_name(tmp_path):
    for name in ("owls/a.txt", "barn owls/b.txt", "hens/c.txt"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text("some words")
    assert [name[-10:] for name in Collection.open(tmp_path, where="owls").names] == ["owls/a.txt"]


def test_a_mistyped_number_is_not_compared_as_text(tmp_path):
    (tmp_path / "t.csv").write_text("year,text\n1944,the owl\n1945,the hen\n")
    with pytest.raises(UsageError, match="year holds dates, and 1945x is not one"):
        Collection.open(tmp_path, where="year<1945x")


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_names_match_in_any_normal_form(stored, typed):
    write({unicodedata.normalize(stored, "in/été/café.csv"): TABLE, "in/b.txt": "hen"})
    fields = session_on("in", text_column="text").loaded.fields
    sizes = {"in/été/café.csv#1": 1, "café.csv#2-3": 2, "in/été": 3, "café.csv": 3, "caf?.csv": 3, "folder=ÉTÉ": 3}
    for selector, size in (sizes | {str(Path("in/été").absolute()): 3}).items():
        spelled = unicodedata.normalize(typed, selector)
        assert select(fields, spelled).sum() == select_any(fields, [spelled]).sum() == size, selector


def test_names_that_differ_only_in_normal_form_can_be_told_apart():
    fields = working_of(Collection.from_texts({"caf\u00e9": "", "cafe\u0301": ""})).fields
    assert [select_one(fields, name) for name in ("caf\u00e9", "cafe\u0301")] == [0, 1]


@pytest.mark.parametrize("stem", ["in/t.csv", "t.csv"])
def test_many_ranges_look_at_the_names_no_more_often_than_a_few_do(stem):
    write({"in/t.csv": "text\n" + "an owl\n" * 900})
    passes = []
    for count in (10, 300):
        fields = session_on("in").loaded.fields
        with mock.patch("tfidf_tui.corpus.name_search.pc", wraps=pc) as compute:
            chosen = select_any(fields, [f"{stem}#{3 * n + 1}-{3 * n + 2}" for n in range(count)])
        assert chosen.tolist() == [True, True, False] * count + [False] * (900 - 3 * count)
        passes.append(len(compute.mock_calls))
    assert passes[0] == passes[1]
