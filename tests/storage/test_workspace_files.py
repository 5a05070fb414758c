import json
import os
import shutil
from pathlib import Path

import pytest

from tfidf_tui import Collection, UsageError
from tfidf_tui.corpus.selectors import select
from tfidf_tui.session.opening import Opening
from tfidf_tui.session.saving import save
from tfidf_tui.session.starting import start
from tfidf_tui.settings.options import Settings

EVERY_ROW = ("-n", "0", "--format", "csv")


def opened(*paths, **options):
    return start(Opening.of(paths, options))


def side(session, name):
    return session.corpus.names.filter(session.working.members(name)).to_pylist()


@pytest.mark.parametrize("keep_index", [True, False])
def test_everything_comes_back(pets, keep_index):
    Path("stop.txt").write_text("the\n")
    Path("rows.csv").write_text("text\n" + "".join(f"row number {n} of several\n" for n in range(5)))
    session = opened("pets", "rows.csv", preset="sklearn", ngrams="1-2", stop_words="stop.txt", stop=["sat"])
    fields = session.loaded.fields
    sets = {"A": "cat.txt", "B": "rows.csv#1-3", "to read": "*.txt"}
    session.set_members({name: select(fields, selector) for name, selector in sets.items()}, "")
    session.set_marks(session.marks.with_note(2, "Lays eggs.\n“Really”"), "")
    session.set_ticks(~select(fields, "dog.txt") & ~select(fields, "rows.csv#5"))
    assert save(session, Path("w.tfidf")).note == ""
    if not keep_index:
        Path("w.tfidf-index").unlink()
    again = opened("w.tfidf")
    assert again.loaded.roots == session.loaded.roots
    assert again.settings == session.settings.changed(stop_words=str(Path("stop.txt").resolve()))
    assert (side(again, "A"), side(again, "B")) == (["pets/cat.txt"], ["rows.csv#1", "rows.csv#2", "rows.csv#3"])
    assert Collection(again).terms(n=0).rows() == Collection(session).terms(n=0).rows()
    assert side(again, "to read") == ["pets/cat.txt", "pets/dog.txt", "pets/hen.txt"]
    assert again.marks.notes == {again.corpus.ids[2]: "Lays eggs.\n“Really”"}
    assert Collection(again).compare().rows() == Collection(session).compare().rows()


def test_format_1_opens_whole():
    folder = Path(__file__).resolve().parent / "format1"
    session = opened(folder / "wildlife.tfidf")
    collection = Collection(session)
    assert collection.names == ["notes/badger.txt", "notes/otter.txt", "diary.csv#1", "diary.csv#2", "diary.csv#3"]
    assert (side(session, "A"), side(session, "B")) == (["notes/otter.txt"], ["diary.csv#1", "diary.csv#2"])
    assert session.settings == Settings().changed(
        preset="classic", stem="porter", log="2", stop="a", stop_words=str(folder / "stop.txt")
    )
    assert session.admission.where == ("file!=draft.txt",)
    assert (collection.left_out, collection.skipped) == (["notes/terms.csv"], [])
    weights = {row["term"]: row["tfidf"] for row in collection.terms("otter.txt").rows()}
    assert weights == pytest.approx({"otter": 2.321928 / 3, "swim": 2.321928 / 3, "river": 1.321928 / 3})


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_it_moves_with_its_folder(cli, pets, tmp_path, monkeypatch, move):
    Path("stop.txt").write_text("the\n")
    before = cli("terms", "pets", "--stop-words", "stop.txt", "--exclude", "hen.txt", "--save", "w.tfidf")
    monkeypatch.chdir(tmp_path)
    move("project", "elsewhere")
    shutil.rmtree("project", ignore_errors=True)
    assert cli("terms", "--workspace", "elsewhere/w.tfidf") == before


@pytest.mark.parametrize(
    ("source", "workspace", "saved"),
    [
        ("link/pets", "link/pets/w.tfidf", "."),
        ("link/pets", "project/w.tfidf", "pets"),
        ("project/pets", "link/w.tfidf", "pets"),
        ("link", "link/w.tfidf", "."),
        ("link", "link/pets/w.tfidf", ".."),
    ],
)
def test_a_folder_named_through_a_link_is_saved_by_the_short_way(cli, pets, monkeypatch, source, workspace, saved):
    monkeypatch.chdir(pets.parent.parent)
    Path("link").symlink_to("project")
    before = cli("terms", source, "--save", workspace)
    assert json.loads(Path(workspace).read_text())["sources"] == [{"name": source, "path": saved}]
    assert cli("terms", workspace) == before


def test_a_missing_source_is_reported_and_kept(cli, pets):
    Path("fox.txt").write_text("a fox")
    Path("owl.txt").write_text("an owl")
    before = cli("terms", "pets", "fox.txt", "owl.txt", "--exclude", "owl.txt", "--save", "w.tfidf")
    for name in ("fox", "owl"):
        Path(f"{name}.txt").rename(name)
    without = cli("terms", "--workspace", "w.tfidf", "--save", "w.tfidf")
    assert without.out == cli("terms", "pets").out
    assert without.status == 0 and "skipped fox.txt: missing" in without.err
    for name in ("fox", "owl"):
        Path(name).rename(f"{name}.txt")
    assert cli("terms", "w.tfidf") == before


def changed(**keys):
    return lambda text: json.dumps(json.loads(text) | keys, indent=2)


def with_ticks(ticked):
    """In format 1."""
    documents = {"ticked": ticked, "unticked": [], "a": [], "b": []}
    return changed(**{"tfidf-tui workspace": 1}, exported=[], documents=documents)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (changed(**{"tfidf-tui workspace": 3}), "newer"),
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: "[1]", "not a workspace"),
        (changed(sources="pets"), "damaged"),
        (changed(sources=[{"name": "pets"}]), "lacks 'path'"),
        (changed(settings={"tf": "cubic"}), "damaged"),
        (changed(settings=[]), "damaged"),
        (with_ticks([["a#", 1, 10**12]]), "damaged"),
        (with_ticks([["a#", 1, float("inf")]]), "damaged"),
        (with_ticks([None]), "damaged"),
        (changed(ticked=[[1, 4]]), "from 1 to 3"),
        (changed(sets={"A": [[0, 1]]}), "damaged"),
        (changed(sets=[]), "damaged"),
        (changed(notes={"9": "a note"}), "damaged"),
        (changed(fingerprints="AAAA"), "damaged"),
        (changed(fingerprints="?"), "damaged"),
        (changed(origins=[["pets/cat.txt", "", 1, 3, "asleep"]]), "damaged"),
    ],
)
def test_a_newer_or_damaged_one_is_refused_and_left_untouched(cli, pets, spoil, cause):
    cli("docs", "pets", "--save", "w.tfidf")
    Path("w.tfidf").write_text(spoil(Path("w.tfidf").read_text()))
    before = {path: path.read_bytes() for path in Path().glob("w.*")}
    for call in (["--workspace", "w.tfidf"], ["pets", "--save", "w.tfidf"]):
        status, out, err = cli("terms", *call)
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert "w.tfidf" in err and cause in err
    assert {path: path.read_bytes() for path in Path().glob("w.*")} == before


def test_saving_onto_itself_keeps_the_changes(cli, pets):
    Path("fox.txt").write_text("a fox")
    cli("docs", "pets", "--stem", "porter", "--save", "w.tfidf")
    cli("docs", "--workspace", "w.tfidf", "fox.txt", "--tf", "log", "--exclude", "dog.txt", "--save", "w.tfidf")
    fresh = cli("terms", "pets/cat.txt", "pets/hen.txt", "fox.txt", "--stem", "porter", "--tf", "log")
    assert cli("terms", "--workspace", "w.tfidf") == fresh


def test_opening_writes_nothing(cli, pets):
    cli("docs", "pets", "--save", "w.tfidf")
    (pets / "cat.txt").write_text("edited")
    before = {path: path.stat().st_mtime_ns for path in Path().rglob("*")}
    assert cli("terms", "w.tfidf", "--tf", "log").status == 0
    assert {path: path.stat().st_mtime_ns for path in Path().rglob("*")} == before


@pytest.mark.parametrize("name", ["w.tfidf", "w.json", "w"])
def test_one_inside_its_own_source_is_not_counted(cli, pets, name):
    before = cli("docs", "pets")
    assert cli("docs", "pets", "--save", pets / name) == before
    assert cli("docs", "--workspace", pets / name, "--save", pets / name) == before
    assert cli("docs", "pets") == before


def test_new_files_join_if_they_pass_the_saved_where(cli, pets):
    cli("docs", "pets", "--where", "*.txt", "--save", "w.tfidf")
    (pets / "fox.txt").write_text("a fox")
    (pets / "list.md").write_text("food")
    assert cli("terms", "w.tfidf") == cli("terms", "pets", "--exclude", "list.md")


def test_a_deleted_row_leaves_no_marks_on_the_one_that_takes_its_number(pets):
    Path("t.csv").write_text("text\nthe first row\nthe second row\nthe third row\n")
    session = opened("t.csv")
    session.set_members({"A": select(session.loaded.fields, "t.csv#2")}, "")
    session.set_ticks(~select(session.loaded.fields, "t.csv#3"))
    Path("t.csv").write_text("text\nthe first row\nthe third row\n")
    session.prepare_refresh()()
    save(session, Path("w.tfidf"))
    again = opened("w.tfidf")
    assert (Collection(again).names, side(again, "A")) == (["t.csv#1"], [])


@pytest.mark.skipif(os.name == "nt", reason="Windows refuses such names")
def test_awkward_names_come_back(cli, pets):
    for name in ("caf\udce9.txt", 'a "b"\n#3.txt', "猫.txt"):
        (pets / name).write_text("word")
    before = cli("terms", "pets", "--exclude", "pets/caf\udce9.txt", *EVERY_ROW, "--save", "w.tfidf")
    assert before.status == 0
    assert cli("terms", "w.tfidf", *EVERY_ROW) == before


def test_an_empty_folder_can_be_saved_and_filled_later(pets):
    Path("empty").mkdir()
    Collection.open("empty").save("w.tfidf")
    assert len(Collection.open("w.tfidf")) == 0
    Path("empty/a.txt").write_text("word")
    assert Collection.open("w.tfidf").names == ["empty/a.txt"]


@pytest.mark.parametrize("target", [".", "pets", "pets/cat.txt", "other.txt"])
def test_saving_replaces_nothing_but_a_workspace(cli, pets, target):
    Path("other.txt").write_text("mine")
    before = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}
    assert cli("docs", "pets", "--save", target).status == 2
    assert {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")} == before


def test_texts_from_memory_cannot_be_saved(tmp_path):
    with pytest.raises(UsageError, match="only files"):
        Collection.from_texts(["a"]).save(tmp_path / "w.tfidf")


def test_a_saved_selector_does_not_lock_a_workspace_whose_table_has_gone(pets):
    table = pets.parent / "dated.csv"
    table.write_text("year,text\n1990,the owl\n1950,the hen\n")
    Collection.open("pets", "dated.csv", where="year>1960").save("w.tfidf")
    table.unlink()
    assert [each.name for each in Collection.open(workspace="w.tfidf").skipped] == ["dated.csv"]


def test_the_sides_of_a_comparison_are_saved(cli, pets):
    compared = cli("compare", "pets", "-a", "cat.txt", "-b", "dog.txt", "--save", "w.tfidf")
    assert compared.status == 0 and cli("compare", "w.tfidf") == compared
