import contextlib
import csv
import io
import json
import os
import shutil
from pathlib import Path

import pyarrow.parquet
import pytest
import scipy.io
import scipy.sparse

from tfidf_tui import Collection

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes, limits and terminals")


def cells(path, delimiter=","):
    with open(path, newline="", encoding="utf-8") as stream:
        return list(csv.reader(stream, delimiter=delimiter))


def test_every_format_holds_every_row_exactly(cli, pets):
    (pets / "long.txt").write_text(" ".join(f"é{number}" for number in range(30)), "utf-8")
    rows = Collection.open("pets").terms(n=0).rows()
    as_text = [list(rows[0]), *([str(value) for value in row.values()] for row in rows)]
    for extension in ("csv", "TSV", "json", "md", "parquet", "txt"):
        assert cli("terms", "pets", "-o", f"out.{extension}") == (0, "", "")
    assert cells("out.csv") == cells("out.TSV", "\t") == as_text
    assert json.loads(Path("out.json").read_bytes()) == pyarrow.parquet.read_table("out.parquet").to_pylist() == rows
    header, _, *lines = Path("out.md").read_text("utf-8").splitlines()
    assert [line[2:-2].split(" | ") for line in (header, *lines)] == as_text
    assert Path("out.txt").read_text("utf-8") == cli("terms", "pets", "-n", "0").out


@pytest.mark.parametrize(("name", "load"), [("m.npz", scipy.sparse.load_npz), ("m.mtx", scipy.io.mmread)])
@pytest.mark.parametrize("value", ["tfidf", "count"])
def test_the_sparse_matrix_with_its_labels(cli, pets, name, load, value):
    assert cli("matrix", "pets", "--value", value, "-o", name).status == 0
    labels, values = json.loads(Path("m.labels.json").read_bytes()), load(name).toarray()
    found = {
        (document, term): values[row, column]
        for row, document in enumerate(labels["documents"])
        for column, term in enumerate(labels["terms"])
        if values[row, column]
    }
    assert found == {(row["document"], row["term"]): row[value] for row in Collection.open("pets").terms(n=0).rows()}


def test_format_serves_where_the_extension_is_silent(cli, pets):
    printed = cli("vocab", "pets", "-n", "0", "--format", "csv").out
    for name in ("out.txt", "out.dat", "~nobody-here.dat"):
        assert cli("vocab", "pets", "--format", "csv", "-o", name) == (0, "", "")
        assert Path(name).read_text() == printed
    assert "written as csv" in cli("vocab", "pets", "--format", "json", "-o", "out.csv").err
    assert cli("vocab", "pets", "-n", "0", "--format", "csv", "-o", "-").out == printed


def test_spreadsheet_cells_stay_text(cli, pets):
    terms = ["+2", "-3", "=1+1", "@sum"]
    Path("=a.txt").write_text(" ".join(terms))
    options = ("=a.txt", "pets/cat.txt", "--tokenizer", "whitespace")
    for name in ("t.csv", "t.tsv", "t.json"):
        cli("terms", *options, "--doc", "=a.txt", "-o", name)
    assert [(row[0], row[2]) for row in cells("t.csv")[1:]] == [("'=a.txt", f"'{term}") for term in terms]
    assert cells("t.tsv", "\t") == cells("t.csv")
    assert [row["term"] for row in json.loads(Path("t.json").read_text())] == terms
    cli("matrix", *options, "-o", "m.csv")
    assert "'=1+1" in cells("m.csv")[0]
    cli("compare", *options, "-a", "=a.txt", "-o", "c.csv")
    assert float(cells("c.csv")[-1][5]) < 0


@pytest.mark.parametrize("name", ['a,"b"\tc', "a\nb", "a\rb"])
def test_separators_inside_a_cell(tmp_path, name):
    collection = Collection.from_texts({name: "word"})
    for file, delimiter in (("t.csv", ","), ("t.tsv", "\t")):
        collection.export(collection.terms(), tmp_path / file)
        assert [row[0] for row in cells(tmp_path / file, delimiter)] == ["document", name]


def test_markdown_cells_are_literal(tmp_path):
    collection = Collection.from_texts({"a|b\n<i>*": "word"})
    collection.export(collection.terms(), tmp_path / "t.md")
    assert (tmp_path / "t.md").read_text().splitlines()[2].startswith(r"| a\|b\\x0a\<i\>\* | 1 |")


def test_a_term_named_like_a_fixed_column(cli, pets):
    Path("a.txt").write_text("document document")
    options = ("matrix", "a.txt", "--value", "count")
    assert json.loads(cli(*options, "--format", "json").out) == [{"document": "a.txt", "document_": 2}]
    cli(*options, "-o", "m.parquet")
    assert pyarrow.parquet.read_table("m.parquet").to_pylist() == [{"document": "a.txt", "document_": 2}]


def test_an_empty_table_keeps_its_columns(cli, pets):
    for name in ("t.csv", "t.json", "t.parquet"):
        assert cli("terms", "pets", "--filter", "zzz", "-o", name).status == 0
    assert cells("t.csv") == [pyarrow.parquet.read_table("t.parquet").column_names]
    assert json.loads(Path("t.json").read_text()) == []


@pytest.mark.parametrize(
    "call",
    [
        "terms pets -o pets/cat.txt",
        "terms pets -o pets/../pets/cat.txt",
        "terms pets --exclude cat.txt -o pets/cat.txt",
        "terms pets -o soft.csv",
        "terms pets -o hard.csv",
        "terms soft.csv -o pets/cat.txt",
        "terms pets --stop-words other.txt -o other.txt",
        "changes pets --add other.txt -o other.txt",
        "matrix pets m.labels.json -o m.npz",
        "terms pets --format csv -o w.tfidf",
        "terms w.tfidf -o pets/cat.txt",
        "terms pets -o new.csv --save new.csv",
        "terms pets export.csv -o export.csv",
        "terms pets -o pets/years.csv",
        "terms pets -o pets/labelled.csv",
        "terms pets -o pets/annotated.csv",
    ],
)
def test_a_source_is_never_replaced(cli, pets, call):
    Path("soft.csv").symlink_to("pets/cat.txt")
    os.link("pets/cat.txt", "hard.csv")
    Path("other.txt").write_text("other")
    Path("m.labels.json").write_text('["some words"]')
    (pets / "years.csv").write_text("document,year\npets/cat.txt,1990\n")
    (pets / "labelled.csv").write_text("document,cluster\nthe cat came back,1\n")
    (pets / "annotated.csv").write_text("group,rank,term,tfidf,note\npets,1,cat,0.1,what I made of it\n")
    cli("terms", "pets", "-o", "export.csv", "--save", "w.tfidf")
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    assert cli(*call.split()).status == 2
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


def test_nor_is_the_file_on_standard_input(pets, spawn):
    with open("pets/cat.txt") as source:
        assert spawn("terms", "-", "-o", "pets/cat.txt", stdin=source).wait() == 2
    assert (pets / "cat.txt").read_text() == "the cat sat on the mat"


REPORTS = [
    *("terms", "terms --group-by folder", "docs", "tokens", "vocab", "vocab --idf smooth", "matrix", "matrix -n 2"),
    *("changes --remove cat.txt", "compare -a cat.txt", "trend sat --group-by file", "similar", "similar --matrix"),
    *("cluster", "cluster --merges", "explain sat --doc cat.txt", "context sat", "search sat"),
]


@pytest.mark.parametrize(
    ("report", "extension"),
    [
        *((report, "csv") for report in REPORTS),
        *((report, each) for report in ("terms", "matrix") for each in ("tsv", "json", "md", "txt", "parquet")),
        ("cluster --merges", "txt"),
        ("matrix", "mtx"),
        ("matrix", "npz"),
    ],
)
def test_an_export_among_the_sources_is_not_counted_and_may_be_replaced(cli, pets, report, extension):
    target, weights = pets / f"out.{extension}", cli("terms", "pets").out
    assert cli(*report.split(), "pets", "-o", target).status == 0
    status, out, err = cli("terms", "pets", "-o", "-")
    assert (status, out) == (0, weights)
    assert "left out as exported earlier" in err and target.name in err and "skipped" not in err
    assert cli(*report.split(), "pets", "-o", target).status == 0


def test_the_same_export_twice_gives_the_same_file(cli, pets):
    cli("terms", "pets", "-o", "pets/out.csv")
    first = cells("pets/out.csv")
    cli("terms", "pets", "-o", "pets/out.csv")
    assert cells("pets/out.csv") == first


def test_an_export_counts_once_it_is_named_or_ticked(cli, pets):
    collection = Collection.open("pets")
    collection.export(collection.terms(), "pets/out.csv")
    collection.refresh()
    assert len(collection) == 3 < len(Collection.open("pets", "pets/out.csv"))
    collection.tick("pets/out.csv")
    collection.save("w.tfidf")
    assert Collection.open("w.tfidf").names == collection.names
    assert cli("terms", "w.tfidf", "-o", "pets/out.csv").status == 2


def test_output_redirected_into_the_folder_is_not_counted(cli, pets, spawn):
    expected = cli("terms", "pets").out
    with open("pets/out.txt", "w") as output:
        assert spawn("terms", "pets", stdout=output).wait() == 0
    assert (pets / "out.txt").read_text() == expected


@posix
def test_a_replaced_file_keeps_its_mode_and_its_link(cli, pets):
    Path("real.csv").touch(0o640)
    Path("link.csv").symlink_to("real.csv")
    cli("terms", "pets", "-o", "link.csv")
    assert Path("link.csv").is_symlink() and cells("real.csv")[0][0] == "document"
    assert Path("real.csv").stat().st_mode & 0o777 == 0o640


def test_a_read_only_file_is_kept(cli, pets, monkeypatch):
    Path("kept.csv").touch(0o444)
    if os.access("kept.csv", os.W_OK):  # the superuser may write anything
        monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)
    assert cli("terms", "pets", "-o", "kept.csv").status == 1
    assert not Path("kept.csv").read_bytes()


@posix
def test_an_open_descriptor_is_appended_to(cli, pets):
    with open("log", "a") as log:
        print("first", file=log, flush=True)
        assert cli("vocab", "pets", "--format", "csv", "-o", f"/dev/fd/{log.fileno()}").status == 0
    assert Path("log").read_text().startswith("first\nterm,count")


EXPORTS_WITHOUT_ROOM = """
import resource, sys
from tfidf_tui.cli.main import main
resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))
print([main(["matrix", "--demo", "-o", name]) for name in {}])
"""


@posix
def test_a_full_disk_leaves_the_old_file(tmp_path, spawn):
    names = [f"out.{extension}" for extension in ("csv", "json", "md", "mtx", "npz", "parquet", "txt")]
    for name in names:
        (tmp_path / name).write_text("old")
    out, err = spawn("--version", before=EXPORTS_WITHOUT_ROOM.format(names), cwd=tmp_path).communicate()
    assert out.startswith(str([1] * len(names)))
    assert err.splitlines() == [f"tfidf-tui: cannot write {name}: File too large" for name in names]
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(names, "old")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_standard_output(pets, spawn):
    with open("/dev/full", "w") as full:
        process = spawn("terms", "pets", stdout=full)
    assert process.communicate()[1] == "tfidf-tui: cannot write the output: No space left on device\n"
    assert process.returncode == 1


@posix
@pytest.mark.parametrize("options", [[], ["--format", "csv", "-o", "/dev/stdout"]])
def test_a_closed_pipe_ends_quietly(spawn, options):
    process = spawn("tokens", "--demo", *options)
    assert process.stdout.readline().startswith("document")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 0)


EVERY_FORMAT = """
from tfidf_tui.cli.main import main
for format in ("table", "csv", "tsv", "json", "markdown"):
    main(["matrix", "pets", "--tokenizer", "whitespace", "-n", "0", "--format", format])
"""


@posix
def test_a_terminal_gets_control_characters_as_text(pets, spawn):
    (pets / "a\x1b[2J\u202e.txt").write_text("x\u202ey " + "word " * 99, "utf-8")
    (pets / "b\x9b.pdf").write_bytes(b"")
    screen, terminal = os.openpty()
    process = spawn("--version", before=EVERY_FORMAT, stdout=terminal, stderr=terminal)
    os.close(terminal)
    shown = io.BytesIO()
    with open(screen, "rb", buffering=0) as stream, contextlib.suppress(OSError):  # how Linux ends a terminal
        shutil.copyfileobj(stream, shown)
    text = shown.getvalue().decode()
    assert process.wait() == 0
    assert not {"\x1b", "\x9b", "\u202e"} & set(text)
    assert [text.count(spelled) for spelled in (r"\x1b", r"\x9b")] == [5, 5] and r"\u202e" in text


def test_a_table_with_a_report_s_header_is_the_user_s_own(cli, pets):
    (pets / "mine.csv").write_text("document,score,snippet\nx,1,the otter came to the weir\n")
    assert "pets/mine.csv#1" in Collection.open("pets").names
    assert cli("search", "sat", "pets", "-o", "pets/mine.csv").status == 2


def test_an_export_is_known_after_a_move_and_is_the_user_s_own_after_an_edit(cli, pets):
    cli("context", "sat", "pets", "-o", "out.csv")
    collection = Collection.open("pets")
    moved = Path("out.csv").rename(pets / "moved.csv")
    collection.refresh()
    assert collection.left_out == Collection.open("pets").left_out == ["pets/moved.csv"]
    moved.write_text(moved.read_text().replace("mat", "hat"))
    assert Collection.open("pets").left_out == []


def test_a_workspace_knows_its_exports_on_another_machine(cli, pets, config_file):
    cli("terms", "pets", "-o", "pets/out.csv")
    cli("terms", "pets", "--save", "w.tfidf")
    shutil.rmtree(config_file.with_name("exports"))
    assert Collection.open("w.tfidf").left_out == ["pets/out.csv"]


@pytest.mark.parametrize("name", ["\t=1+1", "\r=1+1", " @sum"])
def test_white_space_does_not_hide_a_formula(tmp_path, name):
    collection = Collection.from_texts({name: "word"})
    collection.export(collection.terms(), tmp_path / "t.csv")
    assert cells(tmp_path / "t.csv")[1][0] == "'" + name


SIGNALLED_WHILE_WRITING = "import os, signal\nos.fsync = lambda _: os.kill(os.getpid(), signal.{})"


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_signal_leaves_no_draft(pets, spawn, name, status):
    assert spawn("terms", "pets", "-o", "out.csv", before=SIGNALLED_WHILE_WRITING.format(name)).wait() == status
    assert os.listdir() == ["pets"]
