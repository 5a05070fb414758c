import csv
import errno
import io
import json
import os
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from tfidf_tui import __version__
from tfidf_tui.cli.commands import COMMANDS

CALLS = {
    "terms": "document rank term count tf df idf tfidf",
    "terms --group-by date:decade": "group rank term tfidf",
    "docs": "document status reason tokens types top_term",
    "tokens --doc plum-cake.txt": "document position written term",
    "vocab": "term count df df_share ratio idf",
    "matrix -n 1": "document had",
    "changes --remove mysteries -n 1": "document term rank_before rank_after df_before df_after tfidf_before",
    "compare -a recipes": "term count_a count_b docs_a docs_b g2 g2_docs log_ratio",
    "trend herring --group-by date:decade": "group term count documents tfidf",
    "similar -n 1": "document other similarity shared",
    "similar --matrix": "document mysteries/the-accordion.txt",
    "cluster": "document cluster",
    "cluster --merges": "step left right similarity size",
    "explain plum --doc plum-cake.txt": "preset formula count length df n tf idf tfidf",
    "context butter": "document line before match after",
    "collocates butter": "term near left right count log_dice mi g2",
    "search plum --explain plum-cake.txt --rank cosine": "term count df tf idf weight query score",
    "search butter": "document score snippet",
}


def rows(outcome):
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def test_every_command_has_a_call():
    assert {call.split()[0] for call in CALLS} == {command.name for command in COMMANDS}


@pytest.mark.parametrize("call", CALLS)
def test_every_format_prints_the_same_table(cli, call):
    def printed(format):
        status, out, _ = cli(*call.split(), "--demo", "--format", format)
        assert status == 0
        return out

    records, columns = json.loads(printed("json")), CALLS[call].split()
    assert list(records[0])[: len(columns)] == columns
    separated = list(csv.reader(io.StringIO(printed("csv"))))
    assert separated == list(csv.reader(io.StringIO(printed("tsv")), delimiter="\t"))
    assert separated[0] == list(records[0])
    assert [[cell.removeprefix("'") for cell in row] for row in separated[1:]] == [
        ["" if value is None else str(value).removeprefix("'") for value in record.values()] for record in records
    ]
    assert printed("markdown").count("\n") == len(records) + 2
    assert printed("table").count("\n") == len(records) + (2 if "--merges" in call else 1)


def test_ten_rows_by_default_and_all_in_a_file(cli, pets):
    assert len(rows(cli("vocab", "pets", "--format", "json"))) == 10
    cli("vocab", "pets", "-o", "all.json")
    assert len(json.loads(Path("all.json").read_text())) == 13


@pytest.mark.parametrize(
    "call",
    [
        *(f"terms --group-by folder --sort {sort} --reverse" for sort in ("tf", "idf", "count", "df", "term")),
        *(f"{command} -n {10**30}" for command in ("terms", "similar", "matrix", "compare -a cat.txt", "search sat")),
        *(f"{command} --filter zzz" for command in ("terms", "vocab", "matrix", "compare -a cat.txt")),
        *(f"{command} --min-df 9" for command in ("terms", "docs", "vocab", "matrix", "similar", "cluster --merges")),
        *(f"{command} --only cat.txt" for command in ("terms", "matrix", "docs")),
        "matrix --min-df 9 -o m.mtx",
        "matrix --min-df 9 -o m.npz",
        "context sat --sort left --reverse",
    ],
)
def test_extremes_succeed(cli, pets, call):
    status, _, err = cli(*call.split(), "pets")
    assert status == 0, err


@pytest.mark.parametrize(
    ("call", "status", "cause"),
    [
        ("terms", 2, "--demo"),
        ("terms nowhere", 2, "nowhere"),
        ("trems pets", 2, "`terms`"),
        ("help", 2, "--help"),
        ("pets", 2, "needs a terminal"),
        ("terms pets --bogus", 2, "--bogus"),
        ("terms pets -n -1", 2, "-n"),
        ("terms pets --tf cubic", 2, "cubic"),
        ("terms pets --ngrams 5", 2, "--ngrams"),
        ("terms pets --token-pattern (", 2, "--token-pattern"),
        ("terms pets --stop-words nowhere", 2, "nowhere"),
        ("terms pets --doc fox.txt", 2, "fox.txt"),
        ("terms t.csv --text-column body", 2, "body"),
        ("terms pets --group-by colour", 2, "colour"),
        ("terms pets --where colour=red", 2, "colour"),
        ("terms pets --exclude fox.txt", 2, "fox.txt"),
        ("terms --workspace nowhere", 2, "nowhere"),
        ("terms --workspace ~nobody-here", 2, "~nobody-here"),
        ("terms --workspace pets", 2, "not a workspace"),
        ("terms pets -o out.xyz", 2, "extension"),
        ("terms pets -o out.npz", 2, "matrix"),
        ("trend sat pets", 2, "--group-by"),
        ("changes pets", 2, "--remove"),
        ("changes pets --add nowhere", 2, "nowhere"),
        ("explain sat pets", 2, "--doc"),
        ("compare pets", 2, "-a"),
        ("compare pets -a fox.txt", 2, "side A"),
        ("compare pets -a pets", 2, "side B"),
        ("compare pets -a pets -b cat.txt", 2, "overlap"),
        (f"cluster pets -k {10**30}", 2, "clusters of 3"),
        ("similar pets/cat.txt", 1, "two documents"),
        ("context fox pets", 1, "fox"),
        ("search fox pets", 1, "fox"),
        ("terms pets --matching fox", 1, "fox"),
        ("terms nowhere --matching (fox", 2, "never closed"),
        ("explain dog pets --doc cat.txt", 1, "dog"),
        ("terms pets --where fox.txt", 1, "fox.txt"),
        ("terms pets -o nowhere/out.csv", 1, "cannot write"),
        ("terms pets --save nowhere/w.tfidf", 1, "cannot write"),
        pytest.param(f"terms pets -o {'x' * 300}.csv", 1, "cannot write", id="long export name"),
        pytest.param(f"terms pets --save {'x' * 300}", 1, "cannot write", id="long workspace name"),
    ],
)
def test_one_line_names_the_cause(cli, pets, call, status, cause):
    Path("t.csv").write_text("id,text\n1,some words here\n")
    outcome = cli(*call.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (status, "", 1), outcome.err
    assert outcome.err.startswith("tfidf-tui: ") and cause in outcome.err


def test_an_unreadable_file_is_skipped_and_alone_is_nothing_to_report(cli, pets):
    Path("noise.txt").write_bytes(bytes(range(256)) * 4)
    status, out, err = cli("terms", "pets", "noise.txt")
    assert (status, out) == cli("terms", "pets")[:2] and err.startswith("tfidf-tui: skipped noise.txt: binary")
    assert cli("terms", "noise.txt")[:2] == (1, "")
    status, out, _ = cli("docs", "noise.txt")
    assert status == 1 and "binary" in out


def test_a_bug_prints_none_of_the_text(cli, pets, monkeypatch):
    def fail(*_):
        raise ValueError("private words")

    monkeypatch.setattr("tfidf_tui.reports.docs.DocsRequest.calculate", fail)
    status, _, err = cli("docs", "pets")
    assert status == 1 and "ValueError" in err and "private" not in err


def test_help_and_version(cli):
    assert cli("--version") == (0, f"tfidf-tui {__version__}\n", "")
    overview = cli("--help").out
    for name in ("explore", *(command.name for command in COMMANDS)):
        status, out, _ = cli(name, "-h")
        assert status == 0 and "--preset" in out and f"\n  {name} " in overview


def test_commands_never_import_textual_nor_help_numpy(spawn):
    before = f"""
import sys
from tfidf_tui.cli.main import main
main(["terms", "--help"])
assert "numpy" not in sys.modules
assert not any(main([*call.split(), "--demo"]) for call in {list(CALLS)})
assert "textual" not in sys.modules
"""
    process = spawn("--version", before=before, stdout=subprocess.DEVNULL)
    _, err = process.communicate()
    assert process.returncode == 0, err


def test_standard_input_and_utf8_output_in_any_locale(spawn):
    process = spawn("vocab", "-", "--format", "json", stdin=subprocess.PIPE, env=os.environ | {"LC_ALL": "C"})
    assert json.loads(process.communicate("Żółć żółć żółć, powiedział")[0])[0]["term"] == "żółć"


def test_a_closed_standard_error_does_not_disturb_the_table(cli, pets, spawn):
    process = spawn("terms", "pets/cat.txt", before="import sys; sys.stderr = None")
    assert (process.communicate()[0], process.returncode) == (cli("terms", "pets/cat.txt").out, 0)


@pytest.mark.parametrize(
    ("call", "flag"),
    [
        ("search sat --tf log", "--tf"),
        ("search sat --rank cosine --k1 2", "--k1"),
        ("terms --b 0", "--b"),
        ("vocab --norm l2", "--norm"),
        ("matrix --value count --idf smooth", "--idf"),
        ("docs -n 1", "-n"),
        ("terms --delimiter ;", "--delimiter"),
        ("terms --date-order dmy", "--date-order"),
    ],
)
def test_an_option_without_effect_is_noted_and_has_none(cli, pets, call, flag):
    status, out, err = cli(*call.split(), "pets")
    assert (status, out) == cli(*call.split()[:-2], "pets")[:2] and f"{flag} has no effect" in err


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("terms --doc cat.txt --group-by file", "--doc and --group-by do not go together"),
        ("terms --group pets", "--group needs --group-by"),
        ("similar --cluster-order", "--cluster-order needs --matrix"),
    ],
)
def test_options_of_another_form_of_the_command_are_refused(cli, pets, call, cause):
    assert cli(*call.split(), "pets") == (2, "", f"tfidf-tui: {cause}\n")


def test_on_windows_only_paths_are_expanded(cli, pets, monkeypatch):
    Path("draft.txt").write_text("a file that the selector must not turn into")
    (pets / "drafted.txt").write_text("the fox")
    expected = cli("docs", "pets", "--exclude", "draft*")
    monkeypatch.setattr("tfidf_tui.cli.parameters.sys", SimpleNamespace(platform="win32"))
    assert cli("docs", "pets/*.txt", "--exclude", "draft*") == expected


def test_on_windows_a_closed_pipe_is_an_invalid_argument(cli, pets, monkeypatch):
    def write_to_a_closed_pipe(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("tfidf_tui.cli.text_table.write_aligned", write_to_a_closed_pipe)
    with open(os.devnull, "w") as stdout:
        monkeypatch.setattr("tfidf_tui.cli.printing.sys", SimpleNamespace(platform="win32", stdout=stdout))
        assert cli("terms", "pets") == (0, "", "")
