"""Files that hold more, or less, than their documents."""

import gzip
import io
import json
import random
import struct
import tarfile
import uuid
import zipfile
import zlib
from datetime import date
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from reading_support import part_of, parts_of, texts, words, zipped

from tfidf_tui.reading.walk import describe, list_folder, root, walk

CLUTTER = ["Desktop.ini", "Thumbs.db", "~$report.docx", "$RECYCLE.BIN/b.txt", "__MACOSX/c.txt"]


def test_a_systems_own_files_are_passed_over_unless_they_are_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["a.txt", *CLUTTER]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("owl")
    assert [file.name for file in walk([root(".")])] == ["a.txt"]
    assert [file.name for file in list_folder(describe(root(".")))] == ["a.txt"]
    assert [file.name for file in walk([root("Desktop.ini")])] == ["Desktop.ini"]
    archive = zipped(dict.fromkeys(["a.txt", "a.txt:Zone.Identifier", "Icon\r", *CLUTTER], "owl"))
    assert [part.member for part in parts_of("a.zip", archive)] == ["/a.txt"]


@pytest.mark.parametrize("tag", ["style", "SCRIPT", "title", "textarea", "template", "iframe", "plaintext", "pre"])
@pytest.mark.parametrize("lead", ["Use ", "", "- ", "# "])
def test_a_tag_named_in_markdown_prose_is_text(tag, lead):
    found = words("a.md", f"{lead}<{tag}> here.\n\nThe [heron](http://far) *came*.\n")
    assert found == [*lead.strip("-# ").split(), tag, "here", "The", "heron", "came"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A <style> tag.\n\n<style>\np {}\n\nb {}\n</style>\n\nowl", "A style tag owl"),
        ("A <style> tag ends in `</style>` owl", "A style tag ends in style owl"),
        ("A <style> tag.\n\nIt ends in </style> owl", "A style tag It ends in owl"),
        ("A `<style>` tag <script>run()</script> owl", "A style tag owl"),
        ("```\n<script>\nrun()\n```\n\nowl", "script run owl"),
    ],
)
def test_real_elements_in_markdown_stay_hidden_and_code_stays_text(text, expected):
    assert words("a.md", text) == expected.split()


@pytest.mark.parametrize("rows", [1, 5])
def test_the_table_layout_of_pandas(rows):
    schema = {"fields": [{"name": name, "type": "string"} for name in ("index", "by", "text")], "primaryKey": ["index"]}
    data = [{"index": row, "by": "Ann", "text": "An owl sat here."} for row in range(rows)]
    part = part_of("t.json", json.dumps({"schema": schema, "data": data}))
    assert texts(part) == ["An owl sat here."] * rows
    assert part.fields["by"] == ["Ann"] * rows


@pytest.mark.parametrize(
    ("value", "kind", "expected"),
    [
        (90_500_000_001, pa.duration("ns"), "90.500000001"),
        (90, pa.duration("s"), "90"),
        (3_600_000_000_001, pa.time64("ns"), "01:00:00"),
        (1, pa.timestamp("ns", "Europe/Paris"), "1970-01-01T01:00:00+01:00"),
        (2**62, pa.timestamp("ms"), ""),
        (2**31 - 1, pa.date32(), ""),
        (date(1500, 3, 1), pa.date32(), "1500-03-01"),
        ([10**9 + 1, 2 * 10**9], pa.list_(pa.timestamp("ns")), "1970-01-01T00:00:01, 1970-01-01T00:00:02"),
        ({"wait": 10**9 + 1}, pa.struct([("wait", pa.duration("ns"))]), "1.000000001"),
        ([("wait", 1)], pa.map_(pa.string(), pa.duration("ns")), "wait, 1e-09"),
        ([[1], [2, 3]], pa.large_list(pa.list_(pa.int8())), "1, 2, 3"),
        ("red", pa.dictionary(pa.int8(), pa.string()), "red"),
        (Decimal("0.00000010"), pa.decimal128(12, 8), "0.00000010"),
        (0.5, pa.float16(), "0.5"),
        (uuid.UUID(int=1).bytes, pa.uuid(), str(uuid.UUID(int=1))),
        (None, pa.null(), ""),
    ],
    ids=str,
)
def test_parquet_column_types(value, kind, expected):
    stream = io.BytesIO()
    pq.write_table(pa.table({"v": pa.array([None, value], kind), "text": ["An owl sat.", "A hen ran."]}), stream)
    part = part_of("t.parquet", stream.getvalue())
    assert texts(part) == ["An owl sat.", "A hen ran."]
    assert list(part.fields.values()) == [["", expected]]


@pytest.mark.parametrize(("checked_name", "expected"), [(b"___.txt", "/сыч.txt"), (b"earlier.txt", "/___.txt")])
def test_a_zips_unicode_path_counts_unless_it_is_stale(checked_name, expected):
    body = struct.pack("<BL", 1, zlib.crc32(checked_name)) + "сыч.txt".encode()
    entry = zipfile.ZipInfo("___.txt")
    entry.extra = struct.pack("<HHB", 0x9999, 1, 0) + struct.pack("<HH", 0x7075, len(body)) + body
    assert part_of("a.zip", zipped({entry: "owl"})).member == expected


def tarred(**members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for name, text in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("size", "whole", "where"),
    [(514, "", "in a"), (515, "a", "after a"), (1024, "a", "after a"), (1100, "a", "after a"), (1537, "a", "in b")],
)
def test_a_tar_that_is_cut_off_keeps_its_whole_members(size, whole, where):
    *kept, rest = parts_of("a.tar", tarred(a="owl", b="hen")[:size])
    assert [(part.member, texts(part)) for part in kept] == [("/a", ["owl"])] * len(whole)
    assert str(rest.skipped) == f"damaged: the archive is cut off {where}"


def test_a_compressed_tar_that_is_cut_off_does_so_too():
    packed = gzip.compress(tarred(a="owl", b=random.Random(1).randbytes(9000).hex()))
    kept, rest = parts_of("a.tgz", packed[:5000])
    assert (texts(kept), str(rest.skipped)) == (["owl"], "damaged: the archive is cut off in b")
    assert not any(part.skipped for part in parts_of("a.tgz", packed))
