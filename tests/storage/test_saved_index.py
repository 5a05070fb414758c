"""Whatever happens to the index or the sources, a workspace gives what a fresh run gives."""

import os
import signal
from pathlib import Path

import pytest

from tfidf_tui import Collection
from tfidf_tui.reading.causes import Cause, Fault
from tfidf_tui.reading.source import Part, Source
from tfidf_tui.session import loading
from tfidf_tui.storage import index_file

INDEX = Path("w.tfidf-index")
TERMS = ("terms", "-n", "0", "--format", "csv")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits and modes")


@pytest.fixture
def saved(cli, pets):
    return cli(*TERMS, "pets", "--save", "w.tfidf")


@pytest.fixture
def read(monkeypatch):
    """The names of the files that are read from now on."""
    names, read_files = [], loading.read_files

    def spy(files, *rest):
        names.extend(file.name for file in files)
        return read_files(files, *rest)

    monkeypatch.setattr(loading, "read_files", spy)
    return names


def test_a_valid_index_spares_reading(cli, saved, read):
    assert cli(*TERMS, "w.tfidf") == saved
    assert read == []


def test_it_stays_valid_when_its_folder_is_renamed(cli, saved, read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("project").rename("renamed")
    assert cli(*TERMS, "renamed/w.tfidf") == saved
    assert read == []


@pytest.mark.parametrize(
    "command", ["docs", "tokens", "context sat", "search sat", "similar", "terms --group-by year", "terms --ngrams 2"]
)
def test_every_part_of_it_is_whole(cli, pets, command):
    (pets / "rows.csv").write_text("year,text\n1990,the hen sat down\n1991,the dog sat up\n")
    (pets / "noise.bin").write_bytes(bytes(range(256)) * 4)
    cli("docs", "pets", "--save", "w.tfidf")
    assert cli(*command.split(), "w.tfidf") == cli(*command.split(), "pets")


@posix
def test_only_its_owner_can_read_it(cli, saved):
    assert INDEX.stat().st_mode & 0o777 == 0o600
    INDEX.chmod(0o644)
    cli("docs", "w.tfidf", "--save", "w.tfidf")
    assert INDEX.stat().st_mode & 0o777 == 0o600


def test_only_what_changed_is_read(cli, pets, saved, read):
    (pets / "cat.txt").write_text("the cat left")
    (pets / "dog.txt").unlink()
    (pets / "fox.txt").write_text("the fox came")
    reopened = cli(*TERMS, "w.tfidf", "--save", "w.tfidf")
    assert cli(*TERMS, "w.tfidf") == reopened
    assert read == ["pets/cat.txt", "pets/fox.txt"]
    assert reopened == cli(*TERMS, "pets")


@posix
def test_an_edit_that_keeps_size_and_time_is_seen(cli, pets, saved):
    cat = pets / "cat.txt"
    before = cat.stat()
    while cat.stat().st_ctime_ns == before.st_ctime_ns:  # the file system's clock moves in steps
        cat.write_text("the rat sat on the hat")
        os.utime(cat, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert cat.stat().st_size == before.st_size
    assert cli(*TERMS, "w.tfidf") == cli(*TERMS, "pets") != saved


@pytest.mark.parametrize(
    ("options", "files_read"),
    [
        ("--preset stemmed", 0),
        ("--preset sklearn", 0),
        ("--ngrams 1-2", 0),
        ("--stop sat", 0),
        ("--split words:2", 3),
    ],
)
def test_other_settings(cli, saved, read, options, files_read):
    reopened = cli(*TERMS, "w.tfidf", *options.split())
    assert len(read) == files_read
    assert reopened == cli(*TERMS, "pets", *options.split()) != saved


def test_an_edited_stop_list(cli, pets):
    Path("stop.txt").write_text("the\n")
    before = cli(*TERMS, "pets", "--stop-words", "stop.txt", "--save", "w.tfidf")
    Path("stop.txt").write_text("sat\n")
    assert cli(*TERMS, "w.tfidf") == cli(*TERMS, "pets", "--stop", "sat") != before


@pytest.mark.parametrize(("name", "other"), [("version", lambda _: "0"), ("VERSION", "0"), ("LAYOUT", 0)])
def test_other_versions_read_again(cli, saved, read, monkeypatch, name, other):
    monkeypatch.setattr(index_file, name, other)
    assert cli(*TERMS, "w.tfidf") == saved
    assert len(read) == 3


def test_a_file_whose_worker_was_lost_is_tried_again(cli, pets, monkeypatch):
    lost = [Part(skipped=Cause(Fault.WORKER_LOST, "the worker process crashed"))]
    with monkeypatch.context() as patch:
        patch.setattr(loading, "read_files", lambda files, *_: [Source(file, lost) for file in files])
        Collection.open("pets").save("w.tfidf")
    assert cli(*TERMS, "w.tfidf") == cli(*TERMS, "pets")


def test_a_cut_off_or_flipped_index_is_not_used(cli, saved, read):
    whole = INDEX.read_bytes()
    places = [0, 17, 63, 64, whole.index(b"the cat"), *range(100, len(whole), len(whole) // 8), len(whole) - 1]
    for at in places:
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            INDEX.write_bytes(damaged)
            read.clear()
            assert cli(*TERMS, "w.tfidf") == saved
            assert len(read) == 3


@pytest.mark.parametrize("options", ["pets --stem porter --stop the", "pets --split words:2", "pets/cat.txt"])
def test_the_index_of_another_save_gives_no_wrong_number(cli, saved, options):
    cli("docs", *options.split(), "--save", "other.tfidf")
    Path("other.tfidf-index").replace(INDEX)
    assert cli(*TERMS, "w.tfidf") == saved


KILLED_AT_SYNC = """
import os, signal
calls = iter(range(1, 9))
os.fsync = lambda _: next(calls) == {} and os.kill(os.getpid(), signal.SIGKILL)
"""


@posix
@pytest.mark.parametrize(("file_number", "options"), [(1, []), (2, ["--stop", "the"])], ids=["workspace", "index"])
def test_killed_while_writing(cli, pets, spawn, file_number, options):
    workspace = pets / "w.tfidf"
    cli("docs", "pets", "--save", workspace)
    (pets / "cat.txt").write_text("the cat left")
    process = spawn("docs", workspace, "--stop", "the", "--save", workspace, before=KILLED_AT_SYNC.format(file_number))
    assert process.wait() == -signal.SIGKILL
    assert cli(*TERMS, workspace) == cli(*TERMS, "pets", *options)
    (draft,) = pets.glob(".*")
    os.utime(draft, (0, 0))
    cli("docs", workspace, "--save", workspace)
    assert not draft.exists()


@posix
@pytest.mark.parametrize(("room", "status", "options"), [(100, 1, []), (3000, 0, ["--stop", "the"])])
def test_the_disk_fills_up(cli, saved, spawn, room, status, options):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    process = spawn("docs", "w.tfidf", "--stop", "the", "--save", "w.tfidf", before=limit)
    _, err = process.communicate()
    assert (process.returncode, err.count("\n")) == (status, 1)
    assert "cannot write w.tfidf" in err
    assert sorted(os.listdir()) == ["pets", "w.tfidf", "w.tfidf-index"]
    assert cli(*TERMS, "w.tfidf") == cli(*TERMS, "pets", *options)


KEEPS_SAVING = """
from tfidf_tui import Collection
collection = Collection.open("pets", **{})
print(flush=True)
for _ in range(25):
    assert collection.save("w.tfidf") == ""
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot replace an open file")
def test_two_processes_save_while_a_third_opens(saved, spawn):
    choices = [{"stop": "the"}, {"split": "words:2"}]
    right = [Collection.open("pets", **options).terms(n=0).rows() for options in [{}, *choices]]
    savers = [spawn("--version", before=KEEPS_SAVING.format(options)) for options in choices]
    for process in savers:
        process.stdout.readline()
    while any(process.poll() is None for process in savers):
        assert Collection.open("w.tfidf").terms(n=0).rows() in right
    assert [process.returncode for process in savers] == [0, 0]
    assert Collection.open("w.tfidf").terms(n=0).rows() in right[1:]
    assert sorted(os.listdir()) == ["pets", "w.tfidf", "w.tfidf-index"]


def test_an_open_index_outlives_its_replacement(cli, saved):
    collection = Collection.open("w.tfidf")
    cli("docs", "pets/hen.txt", "--save", "w.tfidf")
    assert collection.tokens().rows() == Collection.open("pets").tokens().rows()


COPIES_OVER_THE_INDEX = """
from tfidf_tui import Collection
collection = Collection.open("w.tfidf")
open("w.tfidf-index", "w").close()
assert collection.tokens().rows() == Collection.open("pets").tokens().rows()
"""


def test_an_open_index_may_be_copied_over(cli, pets, spawn):
    (pets / "long.txt").write_text("word after word " * 2000)
    cli("docs", "pets", "--save", "w.tfidf")
    assert spawn("--version", before=COPIES_OVER_THE_INDEX).wait() == 0
