import datetime
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from reading_support import part_of, parts_of, texts, xlsx

RECORDS = [{"year": 1990, "text": "owl sat"}, {"year": 1991, "text": "hen sat"}]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
SHAPES = {
    "array": json.dumps(RECORDS),
    "indented": json.dumps(RECORDS, indent=2),
    "lines": LINES,
    "lines with gaps": "// an export\n" + LINES.replace("\n", ",\r\n\r\n"),
    "one after another": "".join(json.dumps(record, indent=1) for record in RECORDS),
    "fenced": f"```json\n{json.dumps(RECORDS, indent=2)}\n```",
    "wrapped": json.dumps({"count": 2, "result": {"items": RECORDS}}, indent=1),
    "lists": json.dumps({"year": [1990, 1991], "text": ["owl sat", "hen sat"]}, indent=1),
    "objects": json.dumps({"year": {0: 1990, 1: 1991}, "text": {0: "owl sat", 1: "hen sat"}}, indent=1),
    "keyed": json.dumps(dict(zip("ab", RECORDS, strict=True)), indent=1),
    "split": json.dumps({"columns": ["year", "text"], "data": [[1990, "owl sat"], [1991, "hen sat"]]}, indent=1),
    "rows": json.dumps([["year", "text"], [1990, "owl sat"], [1991, "hen sat"]]),
}


@pytest.mark.parametrize("name", ["t.json", "t.JSONL"])
@pytest.mark.parametrize("shape", SHAPES)
def test_json_of_any_usual_shape(name, shape):
    part = part_of(name, SHAPES[shape])
    assert (texts(part), part.fields["year"]) == (["owl sat", "hen sat"], ["1990", "1991"])


def test_nested_missing_and_null_values():
    records = [
        {"text": "owl", "by": {"name": "Ann"}, "tags": ["a", "b"], "ok": True},
        {"text": None, "by": None, "n": 1.50},
    ]
    part = part_of("t.json", json.dumps(records))
    assert texts(part) == ["owl", ""]
    assert part.fields == {"by.name": ["Ann", ""], "tags": ["a, b", ""], "ok": ["true", ""], "n": ["", "1.5"]}


def test_a_key_that_first_turns_up_late():
    lines = '{"text": "owl"}\n' * 1500 + '{"text": "hen", "late": "yes"}'
    assert part_of("t.jsonl", lines).fields["late"] == [""] * 1500 + ["yes"]
    assert texts(part_of("t.jsonl", lines, text_column="late"))[-2:] == ["", "yes"]


def test_json_without_records_is_one_document():
    article = {
        "title": "Owls",
        "year": 1990,
        "body": "They sat on the post all night",
        "by": [{"name": "Ann"}],
    }
    assert texts(part_of("t.json", json.dumps(article))) == ["Owls\n\nThey sat on the post all night\n\nAnn"]
    assert texts(part_of("t.json", '["owl", "hen"]')) == ["owl", "hen"]


def test_a_damaged_line_costs_only_itself():
    good, bad = parts_of("t.jsonl", LINES + '{"text": "cut of\n' + LINES)
    assert (len(texts(good)), bad.member) == (4, "/line 3")
    assert "not JSON" in str(part_of("t.json", '[{"text": "cut of').skipped)


def test_half_a_surrogate_pair_and_carriage_returns():
    part = part_of("t.jsonl", r'{"text": "owl\r\nsat \ud83d", "by": "\ud83d"}')
    assert (texts(part), part.fields) == (["owl\nsat \ufffd"], {"by": ["\ufffd"]})


def test_a_sheet_with_a_title_numbers_and_dates():
    rows = [["Minutes"], [""], ["year", "day", "text"], [1790, (43831,), "owl sat"], [0.1, (43832.5,), "hen"]]
    part = part_of("t.xlsx", xlsx(One=rows, Empty=[]))
    assert (part.member, texts(part)) == ("", ["owl sat", "hen"])
    assert part.fields == {"year": ["1790", "0.1"], "day": ["2020-01-01", "2020-01-02T12:00:00"]}


def test_each_sheet_is_a_member():
    first, second = parts_of("t.xlsx", xlsx(A=[["text"], ["owl"]], B=[[1, 2], [3, 4]]))
    assert (first.member, texts(first), second.member) == ("/A", ["owl"], "/B")
    assert "no column holds text" in str(second.skipped)


def test_parquet():
    columns = {
        "text": ["owl sat", None],
        "year": [1990, None],
        "share": pa.array([0.1, float("nan")], pa.float32()),
        "day": pa.array([datetime.datetime(2020, 1, 2), None], pa.timestamp("ns")),
        "by": [{"name": "Ann"}, {"name": "Bob"}],
    }
    stream = io.BytesIO()
    pq.write_table(pa.table(columns), stream)
    part = part_of("t.parquet", stream.getvalue())
    assert texts(part) == ["owl sat", ""]
    assert part.fields == {
        "year": ["1990", ""],
        "share": ["0.1", ""],
        "day": ["2020-01-02", ""],
        "by.name": ["Ann", "Bob"],
    }
