"""Workspaces of format 1 whose pieces are numbered differently today."""

import json
from pathlib import Path

from tfidf_tui import Collection
from tfidf_tui.session.opening import Opening
from tfidf_tui.session.starting import start


def saved_by_0_1_0(name, text, split, pieces, unticked, a=()):
    Path(name).write_text(text)
    content = json.loads((Path(__file__).parent / "format1" / "wildlife.tfidf").read_text())
    ticked = [f"{name}#{number}" for number in range(1, pieces + 1) if number != unticked]
    documents = {"ticked": ticked, "unticked": [f"{name}#{unticked}"], "a": [f"{name}#{each}" for each in a], "b": []}
    changes = {"sources": [{"name": name, "path": name}], "settings": {"split": split}, "where": [], "exported": []}
    Path("old.tfidf").write_text(json.dumps(content | changes | {"documents": documents}))
    return "old.tfidf"


def texts(session, mask):
    return [session.corpus.text(document).split()[-1] for document in mask.nonzero()[0]]


def test_marks_follow_chapters_that_are_found_differently(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The stray 7 was a heading for 0.1.0, which so had four pieces.
    parts = {"Chapter 1": "owl " * 200, "7": "lark " * 60, "Chapter 2": "hen " * 99, "Chapter 3": "wren " * 99}
    book = "\n\n".join(f"{heading}\n\n{text}" for heading, text in parts.items())
    session = start(Opening.of([saved_by_0_1_0("book.txt", book, "chapter", 4, unticked=3, a=[4])], {}))
    assert len(session.corpus) == 3 and not session.notes
    assert (texts(session, ~session.working.ticked), texts(session, session.working.members("A"))) == (
        ["hen"],
        ["wren"],
    )


def test_marks_follow_the_paragraphs_of_a_file_that_was_read_as_plain_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mail = "From: ann@example.org\nTo: bo@example.org\nDate: Mon, 04 Mar 2024 09:00:00 +0000\nReceived: x\n"
    session = start(Opening.of([saved_by_0_1_0("1.txt", f"{mail}\nan owl\n\na hen\n\na wren", "paragraph", 4, 3)], {}))
    assert texts(session, session.working.ticked) == ["owl", "wren"]


def test_marks_that_can_only_be_placed_by_number_are_noted(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (doubt,) = Collection.open(saved_by_0_1_0("a.txt", "owl\n\nhen", "paragraph", 5, unticked=2)).doubts
    assert doubt.startswith("check the marks in a.txt")
