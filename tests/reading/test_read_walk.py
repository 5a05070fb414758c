import os
from pathlib import Path

import pytest

from tfidf_tui.errors import UsageError
from tfidf_tui.reading.source import Root
from tfidf_tui.reading.walk import describe, list_folder, root, walk

posix = pytest.mark.skipif(os.name != "posix", reason="links and pipes")


@pytest.fixture(autouse=True)
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "Z.txt", "a/2.txt", "a/10.txt", "a.txt", ".hidden/x.txt", "a/.y"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("owl")


def names(*paths):
    return [file.name for file in walk([root(path) for path in paths])]


def test_roots_are_named_as_given(monkeypatch):
    assert root("././a//") == Root("a", os.path.abspath("a"))
    assert (root("./").name, root("-"), root("a/../b.txt").name) == (".", Root("-", "-"), "a/../b.txt")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, os.getcwd())
    assert root("~/a").path == os.path.abspath("a")
    with pytest.raises(UsageError, match="nowhere"):
        root("nowhere")


def test_order_and_hidden_entries():
    assert names(".") == ["Z.txt", "a/10.txt", "a/2.txt", "a.txt", "b.txt"]
    assert names("b.txt", "a/2.txt", "a", ".hidden") == ["b.txt", "a/2.txt", "a/10.txt", ".hidden/x.txt"]


def test_workspaces_and_indexes_are_passed_over_by_name():
    for name in ("a/saved.tfidf", "a/saved.tfidf-index"):
        Path(name).write_text("damaged")
    assert names("a") == ["a/10.txt", "a/2.txt"]


def test_one_level():
    listed = list_folder(describe(root(".")))
    assert [(file.name, file.is_folder) for file in listed[:3]] == [
        ("Z.txt", False),
        ("a", True),
        ("a.txt", False),
    ]
    assert [file[:2] for file in list_folder(listed[1])] == [file[:2] for file in walk([root("a")])]


def test_a_root_that_has_vanished():
    gone = root("b.txt")
    os.remove("b.txt")
    assert [str(file.problem or "") for file in walk([gone])] == ["missing"]


@posix
def test_links_pipes_and_devices():
    for link, target in {
        "again": "2.txt",
        "loop": ".",
        "lost": "none",
        "self": "self",
        "null": os.devnull,
    }.items():
        os.symlink(target, f"a/{link}")
    os.mkfifo("a/pipe")
    assert {file.name[2:]: str(file.problem or "") for file in walk([root("a")])} == {
        "10.txt": "",
        "2.txt": "",
        "lost": "broken link",
        "null": "a device, not a file",
        "pipe": "a pipe, not a file",
        "self": "broken link: it leads in a circle",
    }


def test_a_folder_that_may_not_be_listed(monkeypatch):
    def refuse(path):  # permissions would not stop a test that runs as root
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch:
        patch.setattr(os, "listdir", refuse)
        files = walk([root("a"), root("b.txt")])
    assert [str(file.problem or "") for file in files] == ["cannot be listed: permission denied", ""]
