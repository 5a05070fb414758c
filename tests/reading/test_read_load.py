import io
import os
import subprocess
import sys
import threading

import pytest
from reading_support import read_batch_with_faulty_parser, read_paths, texts, zipped

from tfidf_tui.errors import UsageError
from tfidf_tui.reading import limits, load
from tfidf_tui.reading.source import INDEX_SIGNATURE, WORKSPACE_SIGNATURE
from tfidf_tui.runtime import progress


def write(folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def outcomes(sources):
    return [str(part.skipped or texts(part)[0]) for source in sources for part in source.parts]


def test_workers_give_what_this_process_gives(tmp_path, monkeypatch):
    files = {f"{number:02}.txt": "é" * number for number in range(40)}
    write(tmp_path, files | {"t.csv": "id,text\n1,owl\n", "x.bin": bytes(9)})
    here = read_paths(tmp_path)
    monkeypatch.setattr(load, "IN_PROCESS_FILES", 0)
    reports = []
    with progress.observed_by(lambda *report: reports.append(report)):
        assert read_paths(tmp_path) == here
    assert reports[-1] == ("Reading", 42, 42)
    assert {label for label, _, _ in reports} == {"Finding files", "Reading"}


@pytest.mark.parametrize(
    ("files", "extension", "options", "workers"),
    [(40, "txt", {}, 1), (650, "txt", {}, 3), (40, "html", {}, 8), (40, "txt", {"split": "line"}, 8)],
)
def test_quick_reading_gets_few_workers(tmp_path, monkeypatch, files, extension, options, workers):
    sizes, pool = [], load.Pool
    monkeypatch.setattr(load, "Pool", lambda size: sizes.append(size) or pool(1))
    monkeypatch.setattr(load, "CORES", 8)
    monkeypatch.setattr(load, "IN_PROCESS_FILES", 0)
    write(tmp_path, {f"{number}.{extension}": "owl" for number in range(files)})
    assert outcomes(read_paths(tmp_path, **options)) == ["owl"] * files
    assert sizes == [workers]


def test_a_crash_costs_only_its_file_or_member(tmp_path, monkeypatch):
    monkeypatch.setattr(load, "read_batch", read_batch_with_faulty_parser)
    monkeypatch.setattr(load, "CORES", 1)
    monkeypatch.setattr(load, "_BATCHES_A_CORE", 1)
    archive = zipped({"1.txt": "fox", "2.txt": "CRASH", "3.txt": "cat"})
    write(tmp_path, {"a.html": "owl", "b.html": "CRASH", "c.txt": "CRASH", "d.txt": "hen", "e.zip": archive})
    crashed = "could not be read: the worker process crashed (exit status 9)"
    assert outcomes(read_paths(tmp_path)) == ["owl", crashed, crashed, "hen", "fox", crashed, "cat"]


def test_a_hang_costs_only_its_file(tmp_path, monkeypatch):
    monkeypatch.setattr(load, "read_batch", read_batch_with_faulty_parser)
    monkeypatch.setattr(limits, "PARSER_SECONDS", 2.0)
    write(tmp_path, {"a.html": "HANG", "b.html": "owl"})
    assert outcomes(read_paths(tmp_path)) == [
        "could not be read: the worker process hung for 2 seconds",
        "owl",
    ]


def test_our_own_files_have_no_parts_whatever_their_size(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    write(tmp_path, {"a.txt": WORKSPACE_SIGNATURE, "b": INDEX_SIGNATURE + bytes(99_999), "c": "a" * 99_999})
    workspace, index, large = read_paths(tmp_path)
    assert workspace.parts == index.parts == []
    assert "larger than the limit" in str(large.parts[0].skipped)


def test_an_unknown_column(tmp_path):
    write(tmp_path, {"a.csv": "year,text\n1,owl\n", "b.csv": "id,body\n1,hen\n", "c.txt": "fox"})
    assert outcomes(read_paths(tmp_path, text_column="Body")) == [
        'no column "Body"; there are year, text',
        "hen",
        "fox",
    ]
    assert outcomes(read_paths(tmp_path, text_column=["text", "body"])) == ["owl", "hen", "fox"]
    assert outcomes(read_paths(tmp_path / "c.txt", text_column="body")) == ["fox"]
    for option in ("text_column", "name_column"):
        with pytest.raises(UsageError, match='no column "nope"; there are year, text, id, body'):
            read_paths(tmp_path, **{option: "nope"})


def test_standard_input_can_be_read_again_in_another_way(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"id,text\n1,owl\n")))
    assert outcomes(read_paths("-")) == ["id,text\n1,owl\n"]
    assert outcomes(read_paths("-", text_column="text")) == ["owl"]
    assert outcomes(read_paths("-", split="regex:^1")) == ["id,text"]


@pytest.mark.skipif(os.name != "posix", reason="pipes")
def test_a_named_pipe_is_read_and_waiting_for_it_can_be_cancelled(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reports = []

    def cancel(*report):
        reports.append(report)
        if len(reports) > 3:
            raise progress.Cancelled

    with progress.observed_by(cancel), pytest.raises(progress.Cancelled):
        read_paths(pipe)
    threading.Thread(target=pipe.write_text, args=("owl",), daemon=True).start()
    assert outcomes(read_paths(pipe)) == ["owl"]


def test_a_script_without_a_main_guard_and_without_heavy_imports(tmp_path):
    script = """
import sys
from tfidf_tui.reading.load import read_files
from tfidf_tui.reading.walk import root, walk
from tfidf_tui.settings.options import Settings
for name in ("a.csv", "a.html"):
    print(read_files(walk([root(name)]), Settings())[0].parts[0].text.decode())
print(*{"numpy", "pyarrow", "selectolax"} & set(sys.modules))
"""
    write(tmp_path, {"a.csv": "id,text\n1,owl", "a.html": "<p>hen", "script.py": script})
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("owl\nhen\n\n", "")
