"""The Groups view opens on the field that a person would choose."""

import csv
import random
from datetime import datetime, timedelta

import pytest
from engine_support import session_on, write

from tfidf_tui.corpus.grouping import group_of_each, suggested_groupings


def one_of(*values):
    return lambda dice, _: dice.choice(values)


def between(low, high):
    return lambda dice, _: dice.randrange(low, high)


def serial(first):
    return lambda _, row: first + row


def within(days, spelling="%Y-%m-%d %H:%M:%S"):
    return lambda dice, _: (datetime(2015, 2, 24) - timedelta(dice.random() * days)).strftime(spelling)


def person(count):
    return lambda dice, _: f"person {chr(97 + dice.randrange(26))}{dice.randrange(count // 26)}"


TABLES = {
    "airline_sentiment": {
        "tweet_id": lambda dice, _: 570306133677760513 + dice.randrange(900),
        "sentiment_confidence": one_of(1, 0.6667, 0.3486),
        "complaint": one_of("", "", "late", "lost bag"),
        "airline_sentiment": one_of("negative", "negative", "neutral", "positive"),
        "airline": one_of("North", "South", "East"),
        "name": person(800),
        "retweet_count": one_of(0, 0, 0, 0, 1, 2),
        "user_created": within(3000),
        "tweet_created": within(8),
    },
    "airline": {"tweet_id": between(10**9, 10**9 + 400), "created": within(8), "airline": one_of("North", "South")},
    "Time:year": {
        "Id": serial(1001),
        "UserId": person(900),
        "Score": between(1, 6),
        "Time": between(10**9, 13 * 10**8),
    },
    "rating": {"review_id": between(10**8, 10**9), "verified": one_of("true", "false"), "rating": between(1, 6)},
    "Team": {"Respondent": serial(1500), "Timestamp": within(14), "Age": between(18, 70), "Team": one_of(*"ABCD")},
    "year:decade": {"president": person(52), "party": one_of("Whig", "Tory"), "year": between(1790, 2020)},
    "date:month": {"from": person(130), "subject": person(2000), "date": within(300)},
    "from": {"from": person(26), "subject": person(2000), "date": within(10)},
    "file": {"tweet_id": between(10**12, 10**12 + 700), "order": serial(1001), "phone": between(10**9, 2 * 10**9)},
}


@pytest.fixture(autouse=True)
def in_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def suggestions(*paths, **options):
    fields = session_on(*paths, **options).loaded.fields
    specs = suggested_groupings(fields)
    for spec in specs:
        assert len(group_of_each(fields, spec)) == len(fields.corpus)
    return specs


@pytest.mark.parametrize(("expected", "columns"), TABLES.items(), ids=TABLES)
def test_a_table(expected, columns):
    dice = random.Random(1)
    rows = [[*(cell(dice, row) for cell in columns.values()), "an owl"] for row in range(1000)]
    with open("t.csv", "w", newline="") as stream:
        csv.writer(stream).writerows([[*columns, "text"], *rows])
    assert suggestions("t.csv", text_column="text")[0] == expected


def test_folders_and_files():
    write({f"{folder}/{year}-{folder}.txt": "owl" for folder in ("a", "b") for year in (1990, 1991, 1992)})
    assert suggestions(".")[0] == "folder"
    assert suggestions("a")[0] == suggestions("a/1990-a.txt")[0] == "file"
    assert suggestions(".", name_pattern=r"(?P<year>\d{4})")[0] == "year:year"


def test_a_grouping_that_needs_a_guess_is_not_suggested():
    write({"t.csv": "date,text\n01/02/2024,an owl\n03/04/2024,a hen\n05/06/2024,a fox\n"})
    assert "date:month" not in suggestions("t.csv")
