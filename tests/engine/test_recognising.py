"""Marks stay on the documents that they were put on, in a running session and from one run to the next."""

import os
import shutil
from pathlib import Path

import pytest
from engine_support import session_on, ticked_texts, write

from tfidf_tui import Collection
from tfidf_tui.corpus import recognising
from tfidf_tui.session.history import UNDO_STEPS
from tfidf_tui.session.saving import save

WORKSPACE = Path("w.tfidf")


@pytest.fixture(autouse=True)
def in_temporary_folder(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")


@pytest.fixture(params=["running", "reopened", "reopened without the index"])
def after(request):
    """Takes a session through some changes on disk, and returns the texts that are ticked at the end."""

    def run(session, *changes):
        for change in changes:
            save(session, WORKSPACE)
            change()
            if request.param == "running":
                session.prepare_refresh([file.path for file, _ in session.corpus.files])()
                continue
            if request.param != "reopened":
                os.remove("w.tfidf-index")
            session = session_on(WORKSPACE)
        return ticked_texts(session)

    return run


def unticking(path, *texts, **options):
    session = session_on(path, **options)
    session.set_ticks(session.corpus.mask_of([n for n, text in enumerate(ticked_texts(session)) if text not in texts]))
    return session


def rows(*lines, header="text", name="all/t.csv"):
    return lambda: write({name: "".join(f"{line}\n" for line in (header, *lines))})


def emptied():
    write({"all/t.csv": ""})


@pytest.mark.parametrize("meanwhile", [[], [emptied], [rows()], [rows("new lamb")], [lambda: os.remove("all/t.csv")]])
def test_a_table_that_is_slowly_rewritten_with_a_new_first_row(after, meanwhile):
    rows("red fox", "grey wolf", "brown bear")()
    session = unticking("all", "grey wolf", header=True)
    rewritten = rows("new lamb", "red fox", "grey wolf", "brown bear")
    assert after(session, *meanwhile, rewritten) == ["new lamb", "red fox", "brown bear"]


def test_a_half_written_table_that_looks_like_an_edit():
    rows("red fox", "grey wolf")()
    session = unticking("all", "grey wolf", header=True)
    for written in (rows("red fox", "new lamb"), rows("red fox", "new lamb", "grey wolf")):
        written()
        session.prepare_refresh([os.path.abspath("all/t.csv")])()
    assert ticked_texts(session) == ["red fox", "new lamb"]


def test_a_row_that_is_edited_and_moved_is_known_by_its_id(after):
    rows("a1,red fox", "b2,grey wolf", header="id,text")()
    session = unticking("all", "red fox")
    edited = rows("c3,new lamb", "b2,grey wolf", "a1,red foxes", header="id,text")
    assert after(session, edited) == ["new lamb", "grey wolf"]


def test_equal_texts_are_told_apart_by_their_fields(after):
    rows("ann,all is well", "bob,all is well", header="author,text")()
    session = session_on("all")
    session.set_ticks(session.corpus.mask_of(0))
    after(session, rows("bob,all is well", "ann,all is well", header="author,text"))
    assert Collection.open(WORKSPACE, where="author=ann").names == ["all/t.csv#2"]


def test_another_record_in_the_same_place_is_a_new_document(after):
    rows("ann,red fox", "bob,grey wolf", header="author,text")()
    session = unticking("all", "grey wolf")
    assert after(session, rows("ann,red fox", "carol,a new lamb", header="author,text")) == ["red fox", "a new lamb"]


@pytest.mark.parametrize(
    ("old", "new"), [("all/in/b.txt", "all/in/z.txt"), ("all/in/b.txt", "all/b.txt"), ("all/in", "all/out")]
)
def test_renaming_ticks_nothing(after, old, new):
    write({"all/a.txt": "owl", "all/in/b.txt": "hen", "all/in/c.txt": "wren"})
    assert sorted(after(unticking("all", "hen"), lambda: os.rename(old, new))) == ["owl", "wren"]


def test_a_source_that_is_added_again_under_its_new_name_keeps_its_ticks():
    write({"old/a.txt": "owl", "old/b.txt": "hen", "old/c.txt": "wren"})
    collection = Collection.open("old", exclude="b.txt")
    os.rename("old", "new")
    collection.refresh()
    assert "appeared" not in collection._session.latest_change
    collection.add("new")
    assert (collection.names, collection._session.latest_change) == (["new/a.txt", "new/c.txt"], "added 2 documents")


def test_a_named_asset_stays_when_its_folder_is_added():
    write({"site/a.html": "<p>owl</p>", "site/style.css": "hen", "site/b.txt": "wren"})
    collection = Collection.open("site/style.css", "site/b.txt")
    collection.add("site")
    assert collection.names == ["site/style.css", "site/a.html", "site/b.txt"]


def test_a_file_that_is_edited_while_its_folder_is_renamed(after):
    def rename_and_edit():
        os.rename("all/in", "all/out")
        write({"all/out/b.txt": "hens"})

    write({"all/in/b.txt": "hen", "all/in/c.txt": "wren"})
    assert after(unticking("all", "hen"), rename_and_edit) == ["wren"]


def test_a_table_that_is_renamed_and_gains_a_row(after):
    def next_version():
        os.remove("all/t.csv")
        rows("new lamb", "red fox", "grey wolf", name="all/t2.csv")()

    rows("red fox", "grey wolf")()
    assert after(unticking("all", "red fox", header=True), next_version) == ["new lamb", "grey wolf"]


def test_a_copy_and_a_new_empty_file_are_new_documents(after):
    def change():
        shutil.copy("all/b.txt", "all/copy.txt")
        os.rename("all/empty.txt", "gone.txt")
        write({"all/new.txt": ""})

    write({"all/a.txt": "owl", "all/b.txt": "hen", "all/empty.txt": ""})
    assert after(unticking("all", "hen", ""), change) == ["owl", "hen", ""]


@pytest.mark.parametrize("option", [{"split": "line"}, {"text_column": "title"}])
@pytest.mark.parametrize("keep_index", [True, False])
def test_an_edit_and_another_way_of_reading_at_once(option, keep_index):
    rows("one,the red fox ran", "two,the grey wolf ran", header="title,text")()
    save(session := unticking("all", "the red fox ran"), WORKSPACE)
    rows("new,the new lamb ran", "one,the red fox ran", "two,the grey wolf ran", header="title,text")()
    if not keep_index:
        os.remove("w.tfidf-index")
    session.prepare_settings(option)()
    assert session.working.ticked.tolist() == session_on(WORKSPACE, **option).working.ticked.tolist() == [1, 0, 1]


def test_sets_and_notes_go_through_a_split_and_back():
    write({"all/a.txt": "one\n\ntwo", "all/b.txt": "three\n\nfour"})
    session = session_on("all")
    session.set_marks(session.marks.with_sets({"late": session.corpus.mask_of(1)}).with_note(1, "mine"), "")
    for how, members in (("paragraph", [0, 0, 1, 1]), ("", [0, 1])):
        session.prepare_settings({"split": how})()
        assert session.working.members("late").tolist() == members
        assert session.marks.notes == {session.corpus.ids[members.index(1)]: "mine"}


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot rename the current folder")
def test_saving_after_the_project_was_renamed_keeps_the_workspace_good(tmp_path):
    write({"all/a.txt": "the owl", "all/b.txt": "the hen", "stop.txt": "the"})
    Collection.open("all", exclude="b.txt", stop_words="stop.txt").save(WORKSPACE)
    collection = Collection.open(WORKSPACE)
    os.rename(tmp_path / "project", tmp_path / "renamed")
    collection.save(WORKSPACE)
    collection.refresh()
    for each in (collection, Collection.open(tmp_path / "renamed" / WORKSPACE)):
        assert ([row["term"] for row in each.vocab().rows()], each.skipped) == (["owl"], [])


def test_a_missing_table_of_a_format_1_workspace_keeps_its_marks():
    shutil.copytree(Path(__file__).parent.parent / "storage" / "format1", "old")
    os.rename("old/diary.csv", "diary.csv")
    Collection.open("old/wildlife.tfidf").save("old/wildlife.tfidf")
    os.rename("diary.csv", "old/diary.csv")
    session = session_on("old/wildlife.tfidf")
    assert Collection(session).names[2:] == ["diary.csv#1", "diary.csv#2", "diary.csv#3"]
    assert session.corpus.names.filter(session.working.members("B")).to_pylist() == ["diary.csv#1", "diary.csv#2"]


def test_undo_is_limited_in_every_copy_of_a_session():
    write({"a.txt": "owl"})
    session = session_on("a.txt").copy()
    for _ in range(UNDO_STEPS + 50):
        session.set_ticks(~session.working.ticked)
    assert len(session.history.past) == UNDO_STEPS


def test_only_so_many_documents_that_have_gone_are_remembered(monkeypatch):
    monkeypatch.setattr(recognising, "MOST_GONE", 5)
    rows()()
    session = session_on("all", header=True)
    for edit in range(1, 8):
        rows(*(f"row {number} of edit {edit}" for number in range(edit % 3 + 1)))()
        session.prepare_refresh([os.path.abspath("all/t.csv")])()
    assert len(session.corpus.gone) == 5
