import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading_support import part_of, texts

TEXTS = ["Tax reform came first, before the harbour.", "The war ended; all opened again.", "A café tax paid."]
YEARS = ["1990", "1991", "2003"]
BODY = "".join(f'{year},"{text}"\n' for year, text in zip(YEARS, TEXTS, strict=True))
CLEAN = "year,text\n" + BODY


def bare(delimiter):
    return "".join(f"{year}{delimiter}{text}\n" for year, text in zip(YEARS, TEXTS, strict=True))


SAVED = {
    "clean": CLEAN,
    "semicolons": "year;text\n" + BODY.replace(',"', ';"'),
    "unquoted commas": "year,text\n" + bare(","),
    "unquoted semicolons": "year;text\n" + bare(";"),
    "tabs": "year\ttext\n" + bare("\t"),
    "pipes": "year|text\n" + bare("|"),
    "space after the comma": "year, text\n" + BODY.replace(',"', ', "'),
    "space after the comma, unquoted": "year, text\n" + bare(", "),
    "space after the quote": CLEAN.replace('"\n', '" \n'),
    "declared delimiter": "sep=:\nyear:text\n" + bare(":"),
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "title": "Council minutes\n\n" + CLEAN,
    "padded title": "Council minutes,\n,\n" + CLEAN,
    "title with a comma": "Minutes, as exported\n" + CLEAN,
    "titles with a date": "Minutes\nExported,2024-01-05\n\n" + CLEAN,
    "comment": "# made by a script\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n , \n"),
    "trailing delimiters": CLEAN.replace("\n", ",,\n"),
    "trailing delimiters in the body": "year,text\n" + BODY.replace("\n", ",\n"),
    "empty first column": "".join(f",{line}" for line in CLEAN.splitlines(True)),
    "header twice": CLEAN.replace("1991", "year,text\n1991"),
    "units": "year,text\nAD,\n" + BODY,
    "total": CLEAN + "Total,5984\n",
    "source": CLEAN + "\nSource: the council\n",
    "fence": f"```csv\n{CLEAN}```\n",
    "no last line break": CLEAN.rstrip(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_saved_another_way_reads_like_the_clean_one(way):
    part = part_of("t.csv", SAVED[way])
    assert (texts(part), part.fields, part.suffixes) == (TEXTS, {"year": YEARS}, ["#1", "#2", "#3"])


def test_how_names_every_guess():
    how = part_of("t.csv", "Minutes\n" + SAVED["semicolons"]).how
    assert how == 'CSV, utf-8, delimiter ";", 1 title row left out, header, text in "text"'


@pytest.mark.parametrize("data", [BODY, bare(";"), bare(","), bare(", "), "Council minutes\n" + BODY])
def test_without_a_header_columns_are_numbered(data):
    part = part_of("t.csv", data)
    assert (texts(part), part.fields) == (TEXTS, {"col1": YEARS})


ODD = {
    "one column": ("text\nHello, world\nGood day, all\nBye\n", ["Hello, world", "Good day, all", "Bye"]),
    "one column, no header": (
        "Hello, my world.\nIt cost 1,000 pounds\n",
        ["Hello, my world.", "It cost 1,000 pounds"],
    ),
    "one quoted column": ('Review\n"Good, cheap"\nBad\n', ["Good, cheap", "Bad"]),
    "one column of quotations": (
        'text\n"Yes", she said\n"No" he said\n',
        ['"Yes", she said', '"No" he said'],
    ),
    "one column, a familiar word": ("Well, good review\nA bad film\n", ["Well, good review", "A bad film"]),
    "one row": ("1990,tax and war\n", ["tax and war"]),
    "short cells": ("id,fruit\n1,apple\n2,pear\n", ["apple", "pear"]),
    "short cells, no header": ("ann,red apple\nbob,green pear\n", ["red apple", "green pear"]),
    "unfamiliar names": (
        "Wer,Was\nann,a long line of words\nbob,and more of them\n",
        ["a long line of words", "and more of them"],
    ),
    "a question as a name": ("Who,What did you like most?\nann,the tea\nbob,cakes\n", ["the tea", "cakes"]),
    "a short first text": (
        "ham,Ok lar\nspam,Free entry in a weekly draw\nham,See you at the gate\n",
        ["Ok lar", "Free entry in a weekly draw", "See you at the gate"],
    ),
    "a familiar first label": (
        "review,It was good\nnews,It rained all day\n",
        ["It was good", "It rained all day"],
    ),
    "years as names": ("text,2020,2021\nowl sat,1,2\nhen sat,3,4\n", ["owl sat", "hen sat"]),
    "a row index": (",0\n0,owl sat here\n1,hen sat here\n", ["owl sat here", "hen sat here"]),
    "long links": (
        "where,what\nhttps://example.org/a/very/long/path,owl sat\nhttps://example.org/b,hen\n",
        ["owl sat", "hen"],
    ),
    "decimal commas": ("1,5;owl sat\n2,5;hen sat\n", ["owl sat", "hen sat"]),
    "an empty text": ("id,text\n1,owl\n2,\n3\n", ["owl", "", ""]),
    "short rows": ("text,tag\nowl sat\nhen sat\nfox ran,x\n", ["owl sat", "hen sat", "fox ran"]),
    "commas in the first column": ("text,year\nowl, hen, fox,1990\ncat,1991\n", ["owl, hen, fox", "cat"]),
    "an extra cell": ("text,year\nowl,1990,late\ncat,1991\n", ["owl,late", "cat"]),
    "a quote never closed": ('id,text\n1,"owl sat\n2,hen\n3,"fox, ran"\n', ['"owl sat', "hen", "fox, ran"]),
    "quotes not doubled": ('id,text\n1,"a "big", old owl"\n2,hen\n', ['a "big", old owl', "hen"]),
    "quotes not doubled, two lines": ('id,text\n1,"a "big" owl\nsat"\n2,hen\n', ['a "big" owl\nsat', "hen"]),
    "backslashes": ('id,text\n1,"a \\"big\\" owl\nsat"\n2,hen\n', ['a "big" owl\nsat', "hen"]),
    "inches": ('id\ttext\n1\ta 5" nail\n2\t"Hi" he said\n', ['a 5" nail', '"Hi" he said']),
    "a line off its cell": ("id,text\n1,owl sat\non a post\n2,hen\n", ["owl sat", "on a post", "hen"]),
    "a word off its cell": ("id,text\n1,owl sat\nthere\n2,hen\n", ["owl sat", "there", "hen"]),
}


@pytest.mark.parametrize("kind", ODD)
def test_odd_tables_lose_no_text(kind):
    data, expected = ODD[kind]
    assert texts(part_of("t.csv", data)) == expected


def test_a_cell_of_megabytes():
    long = "tax,\n" * 500_000
    assert texts(part_of("t.csv", f'1990,"{long}"\n1991,war and peace\n')) == [long, "war and peace"]


def test_faults_far_down_a_long_table():
    rows = [f"{number},row of words {number}" for number in range(3500)]
    rows[2500], rows[2600] = '2500,"open quote', "2600,one, two"
    part = part_of("t.csv", "id,text\n" + "\n".join(rows) + "\n,\nTotal,5\n")
    assert texts(part) == [row.partition(",")[2] for row in rows]
    assert "stray quotes in 1 row" in part.how


def test_options_replace_the_guesses():
    data = "Year~Title~Body\n1990~Tax~A long text\n~War~Another\n"
    part = part_of("t.csv", data, delimiter="~", text_column=["title", "BODY"], name_column="year")
    assert (texts(part), part.suffixes) == (["Tax\n\nA long text", "War\n\nAnother"], ["#1990", "#2"])
    assert texts(part_of("t.csv", CLEAN, header=False)) == ["text", *TEXTS]
    assert texts(part_of("t.csv", BODY, header=True)) == TEXTS[1:]
    assert texts(part_of("t.csv", BODY, text_column="COL1")) == YEARS


def test_repeated_and_missing_names_are_made_unique():
    assert list(part_of("t.csv", "id, ID ,,text\n1,2,3,owl\n").fields) == ["id", "ID_2", "col3"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "without rows"),
        ("year,text\n", "without rows"),
        ("a,b\n1,2\n3,4\n", "no column holds text"),
        ("author,text\nAnn,\nBob,\n", '"text" is empty'),
    ],
)
def test_a_table_without_text_names_the_cause(data, cause):
    assert cause in str(part_of("t.csv", data).skipped)


seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)
word = st.sampled_from(["owl", "Hen", "café", "東京", "1,000", "a;b", "x|y", '"so"', '5"', "it's,", "\t", "\n"])
prose = st.lists(word, max_size=8).map(lambda some: " ".join(["the marsh was", *some, "at dusk."]))


@seeded
@given(
    rows=st.lists(st.tuples(st.integers(0, 3000), prose), min_size=1, max_size=8),
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    step=st.sampled_from([1, -1]),
    top=st.sampled_from([[], [["year", "text"]], [["Minutes"], [], ["Year", "Body"]], [["when", "said"]]]),
    gaps=st.booleans(),
)
def test_any_well_formed_table_reads_back(rows, delimiter, quoting, line_end, encoding, step, top, gaps):
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=delimiter, quoting=quoting, lineterminator="\n")
    for row in [*top, *rows]:
        writer.writerows([row[::step], ["", ""]] if gaps else [row[::step]])
    part = part_of("t.csv", stream.getvalue().replace("\n", line_end).encode(encoding))
    assert texts(part) == [text for _, text in rows]
    assert list(part.fields.values()) == [[str(number) for number, _ in rows]]


@seeded
@given(st.lists(st.lists(st.sampled_from(['"', '""', ",", ", ", ";", " ", "\n", "\\", "W"]), max_size=9), max_size=6))
def test_no_word_is_lost_however_the_quotes_fall(rows):
    data = "id,text\n" + "".join(f"{number},{''.join(row)} end\n" for number, row in enumerate(rows))
    part = part_of("t.csv", data + "9,the last row\n")
    kept = "".join(texts(part)) + "".join(value for values in part.fields.values() for value in values)
    assert kept.count("W") == data.count("W")
    assert texts(part)[-1].endswith("the last row")


@seeded
@given(st.text('ab1 ,;\t|"\n\r\\', max_size=60))
def test_any_text_is_read_or_refused_with_a_cause_of_its_own(data):
    part = part_of("t.csv", data)
    assert "damaged" not in str(part.skipped)
    assert part.skipped or texts(part)
