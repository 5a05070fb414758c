"""Ticks stay on their documents while files, rows and the way of reading change."""

import os
from unittest import mock

import numpy as np
import pytest
from engine_support import session_on, ticked_texts, write

from tfidf_tui.api import Collection
from tfidf_tui.errors import UsageError
from tfidf_tui.reading.walk import root
from tfidf_tui.runtime import progress


@pytest.fixture(autouse=True)
def in_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def untick(session, text):
    is_it = np.array([session.corpus.text(document) == text for document in range(len(session.corpus))])
    assert is_it.any()
    session.set_ticks(session.working.ticked & ~is_it)


def rows(*texts):
    write({"t.csv": "\n".join(["text", *texts]) + "\n"})


def refresh(session, *said_to_have_changed):
    session.prepare_refresh([os.path.abspath(path) for path in said_to_have_changed])()


@pytest.fixture
def renumbered():
    """A table whose unticked row has moved from first to second."""
    rows("red fox", "grey wolf")
    session = session_on("t.csv", header=True)
    untick(session, "red fox")
    rows("new lamb", "red fox", "grey wolf")
    refresh(session)
    return session


def test_a_tick_follows_its_row_through_an_insertion(renumbered):
    assert ticked_texts(renumbered) == ["new lamb", "grey wolf"]


def test_reading_an_unchanged_table_again_moves_no_tick(renumbered):
    refresh(renumbered, "t.csv")
    assert ticked_texts(renumbered) == ["new lamb", "grey wolf"]


@pytest.mark.parametrize("changes", [{"encoding": "utf-8"}, {"split": "line"}])
def test_reading_an_edited_table_another_way_moves_no_tick(renumbered, changes):
    renumbered.prepare_settings(changes)()
    assert ticked_texts(renumbered) == ["new lamb", "grey wolf"]
    renumbered.prepare_undo()()
    assert ticked_texts(renumbered) == ["new lamb", "grey wolf"]


def test_rows_inserted_while_split_keep_their_ticks_when_joined():
    rows("red fox", "grey wolf")
    session = session_on("t.csv", header=True, split="line")
    untick(session, "red fox")
    rows("new lamb", "red fox", "grey wolf")
    refresh(session)
    session.prepare_settings({"split": ""})()
    assert ticked_texts(session) == ["new lamb", "grey wolf"]


def test_the_last_row_left_keeps_its_own_tick():
    rows("red fox", "grey wolf")
    session = session_on("t.csv", header=True)
    untick(session, "red fox")
    for text in ("grey wolf", "grey wolves"):
        rows(text)
        refresh(session)
        assert ticked_texts(session) == [text]


def test_the_parts_of_a_document_take_its_tick():
    write({"a.txt": "one\n\ntwo", "b.txt": "three\n\nfour"})
    session = session_on("a.txt", "b.txt")
    untick(session, "one\n\ntwo")
    session.prepare_settings({"split": "paragraph"})()
    assert ticked_texts(session) == ["three", "four"]


def test_a_new_file_follows_its_folder():
    write({"all/on/a.txt": "a", "all/off/b.txt": "b"})
    session = session_on("all")
    untick(session, "b")
    write({"all/on/c.txt": "c", "all/off/d.txt": "d"})
    refresh(session)
    assert ticked_texts(session) == ["a", "c"]
    assert session.latest_change == "2 files appeared"


def test_adding_a_folder_keeps_a_file_that_its_walk_would_miss():
    write({"all/.hidden.txt": "hidden", "all/a.txt": "a", "all/b.txt": "b"})
    session = session_on("all/.hidden.txt", "all/b.txt")
    session.prepare_add([root("all")])()
    assert ticked_texts(session) == ["hidden", "a", "b"]


def test_an_unticked_file_that_goes_comes_back_unticked():
    write({"all/a.txt": "a", "all/b.txt": "b"})
    session = session_on("all")
    untick(session, "b")
    os.remove("all/b.txt")
    refresh(session)
    assert session.latest_change == "b.txt went"
    write({"all/b.txt": "b"})
    refresh(session)
    assert ticked_texts(session) == ["a"]


def test_every_file_may_go():
    write({"all/a.txt": "a"})
    session = session_on("all")
    os.remove("all/a.txt")
    refresh(session)
    assert (session.working.size, len(session.working.vocabulary)) == (0, 0)


def test_where_holds_for_documents_that_arrive():
    write({"a.csv": "year,text\n1990,old news\n2020,new news\n", "b.csv": "year,text\n1980,old tale\n2021,new tale\n"})
    session = session_on("a.csv", where=["year>2000"])
    session.prepare_add([root("b.csv")])()
    assert ticked_texts(session) == ["new news", "new tale"]


def test_words_of_replaced_text_are_dropped_in_the_end():
    write({"a.txt": "kept", "b.txt": "gone for good"})
    session = session_on("a.txt", "b.txt")
    write({"b.txt": "new"})
    with mock.patch("tfidf_tui.index.index._TOLERATED_LEFTOVERS", 0):
        refresh(session)
    assert sorted(session.working.index.terms.to_pylist()) == ["kept", "new"]


def test_a_tick_made_while_a_change_is_prepared_is_kept():
    write({"a.txt": "a", "b.txt": "b", "c.txt": "c"})
    session = session_on("a.txt", "b.txt")
    commit = session.prepare_add([root("c.txt")])
    untick(session, "a")
    commit()
    assert ticked_texts(session) == ["b", "c"]


def test_cancelled_work_changes_nothing():
    def cancel(*_):
        raise progress.Cancelled

    write({"a.txt": "a", "b.txt": "b"})
    session = session_on("a.txt")
    with pytest.raises(progress.Cancelled), progress.observed_by(cancel):
        session.prepare_add([root("b.txt")])
    assert ticked_texts(session) == ["a"]


HAS_COLUMNS, LACKS_THEM = "id,body\n1,red fox\n", "key,note\n1,grey wolf\n"


@pytest.mark.parametrize("option", [{"text_column": "body"}, {"name_column": "id"}])
def test_a_table_without_the_named_column_is_skipped_as_in_a_fresh_run(option):
    write({"a.csv": HAS_COLUMNS, "b.csv": LACKS_THEM})
    collection = Collection.open("a.csv", **option)
    collection.add("b.csv")
    write({"b.csv": LACKS_THEM + "2,brown bear\n"})
    collection.refresh()
    assert [name for name, _ in collection.skipped] == ["b.csv"]
    assert collection.docs().rows() == Collection.open("a.csv", "b.csv", **option).docs().rows()


def test_a_named_column_that_no_table_has_any_longer_is_a_wrong_call():
    write({"a.csv": HAS_COLUMNS})
    collection = Collection.open("a.csv", text_column="body")
    write({"a.csv": LACKS_THEM})
    with pytest.raises(UsageError, match='no column "body"'):
        collection.refresh()
