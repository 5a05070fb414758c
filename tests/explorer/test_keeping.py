"""Workspaces, export and copying."""

import csv
import io
import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest
from explorer_support import exploring

from tfidf_tui import Collection
from tfidf_tui.exporting.writers import TEXT_WRITERS
from tfidf_tui.index.index import Index
from tfidf_tui.ui.shell.saving import WRITING


async def test_a_saved_workspace_opens_as_it_was_left(birds):
    async with exploring("birds") as user:
        await user.press("a", "G", "space", "x", "ctrl+s", "enter")
        assert "saved workspace.tfidf" in user.screen
        before = user.rows()
    async with exploring("workspace.tfidf") as user:
        assert user.rows() == before and "3 of 4" in user.screen and "☑A›a.txt" in user.screen


@pytest.mark.parametrize(("answer", "documents"), [("y", 3), ("n", 4)])
async def test_quitting_with_unsaved_changes_asks_first(birds, answer, documents):
    Collection.open("birds").save("w.tfidf")
    async with exploring(workspace="w.tfidf") as user:
        await user.press("space", "q", "escape", "ctrl+c")
        assert "Save before quitting?" in user.screen and user.app.return_code is None
        await user.press(answer)
        assert user.app.return_code == 0
    assert len(Collection.open(workspace="w.tfidf")) == documents


async def test_quitting_straight_after_a_save_loses_nothing(birds):
    async with exploring("birds", save_to=Path("w.tfidf")) as user:
        user.send("space", "ctrl+s", "q")
        await user.until(lambda: user.app.return_code == 0)
    assert len(Collection.open(workspace="w.tfidf")) == 3


async def test_a_save_waits_for_a_change_under_way_and_its_failure_stops_a_quit(birds, monkeypatch):
    may_go_on, reanalysed = threading.Event(), Index.reanalysed
    async with exploring("birds", save_to=Path("w.tfidf")) as user:
        monkeypatch.setattr(Index, "reanalysed", lambda *given: may_go_on.wait() and reanalysed(*given))
        user.send("x", "ctrl+s")
        await user.pilot.pause(0.05)
        may_go_on.set()
        await user.settle()
        assert Collection.open(workspace="w.tfidf").settings.stop == ("owl",)
        may_go_on.clear()
        Path("w.tfidf").write_text("damaged")
        user.send("x", "ctrl+s", "q")
        await user.pilot.pause(0.05)
        may_go_on.set()
        await user.until(lambda: "is not a workspace" in user.screen)
        assert user.app.return_code is None


async def test_a_file_that_was_not_replaced_is_still_a_document(birds):
    Path("mine.csv").write_text("text\nthe lark\n")
    async with exploring("birds") as user:
        await user.answer("e", "mine.csv")
        await user.press("n")
        await user.answer("o", ".")
        assert "5 of 5" in user.screen


async def test_export_writes_the_whole_view_and_asks_before_replacing(samples):
    async with exploring("recipes") as user:
        await user.press("t", "e", "enter")
        with open("terms.csv", encoding="utf-8") as stream:
            written = [row["term"] for row in csv.DictReader(stream)]
        assert written == [
            row["term"] for row in Collection.open("recipes").terms("baked-beetroot.txt", 0, "tf").rows()
        ]
        Path("terms.csv").write_text("mine")
        await user.press("e", "enter", "n")
        assert Path("terms.csv").read_text() == "mine"
        await user.press("e", "enter", "y")
        assert Path("terms.csv").read_text("utf-8").startswith("document,rank")
        await user.answer("e", "recipes/plum-cake.txt")
        assert "never replaced" in user.screen


async def test_the_screen_and_the_sparse_matrix_are_exported(birds):
    async with exploring("birds") as user:
        await user.answer("e", "screen.svg")
        await user.until(Path("screen.svg").exists)
        assert "wren" in Path("screen.svg").read_text("utf-8")
        await user.press("5", "e", "enter")
        await user.until(Path("matrix.npz").exists)
        assert len(json.loads(Path("matrix.labels.json").read_text())["documents"]) == 4


async def test_y_copies_the_row(birds):
    async with exploring("birds") as user:
        await user.press("tab", "y")
        assert user.app.clipboard.split("\t")[:4] == ["birds/a.txt", "1", "owl", "2"]


@pytest.mark.skipif(os.name == "nt", reason="runs the command in a POSIX shell")
async def test_the_copied_command_prints_the_view(birds, monkeypatch):
    (birds / "it's $HOME -x.txt").write_text("The owl and the -hen, running.")
    (birds / "t.csv").write_text("year,text\n" + "".join(f"{1990 + 4 * n},the owl number {n}\n" for n in range(6)))
    Collection.open("birds", preset="stemmed", stop_words="none", drop_shared=False).save("w.tfidf")
    monkeypatch.chdir(birds)  # not where the names are paths
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"])
    walks = [
        ["down", "down", "down", "space", "down", "enter", "a", "x", "i", "i"],
        ["v", "tab", "/", "e", "enter"],
        ["enter", "right"],
        ["2", ">", "v"],
        ["3", "t"],
        ["enter"],
        ["4"],
        ["v", "c"],
        ["v", "right"],
        ["5", "c"],
        ["6", *'-zebra "the owl"', "enter"],
        ["!"],
    ]
    runs = []
    async with exploring(workspace="../w.tfidf") as user:
        for keys in walks:
            await user.press(*keys, "Y")
            shown = io.StringIO()
            TEXT_WRITERS["csv"](user.view.request_in(user.main.controller.snapshot).run(user.working), shown, None)
            command = user.app.clipboard.replace(" --preset", " --format csv --preset")
            runs.append((command, shown.getvalue(), subprocess.Popen(command, shell=True, stdout=subprocess.PIPE)))
    assert len({command for command, _, _ in runs}) == len(walks)
    for command, shown, process in runs:
        assert process.communicate()[0].decode() == shown, command


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot rename the current folder")
async def test_saving_after_the_project_s_folder_was_renamed(birds, tmp_path, monkeypatch):
    monkeypatch.chdir(birds)
    Collection.open(".").save("w.tfidf")
    async with exploring(birds / "w.tfidf", watch=True) as user:
        birds.rename(tmp_path / "renamed")
        await user.until(lambda: "the folder is now" in user.screen)
        await user.press("space", "ctrl+s")
        assert "☑ b.txt" in user.screen
    assert Collection.open(tmp_path / "renamed" / "w.tfidf").names == ["b.txt", "c.txt", "d.txt"]


async def test_saving_over_a_workspace_that_changed_on_disk_asks_first(birds):
    async with exploring("birds", save_to=Path("w.tfidf")) as user:
        user.send("space", "ctrl+s", "ctrl+s")
        await user.settle()
        assert "Replace it?" not in user.screen
        Collection.open("birds/b.txt").save("w.tfidf")
        await user.press("ctrl+s")
        assert "has changed on disk" in user.screen
        await user.press("n")
        assert len(Collection.open("w.tfidf")) == 1
        await user.press("ctrl+s", "y")
        assert len(Collection.open("w.tfidf")) == 3


async def test_quitting_with_sides_that_were_never_saved_asks_first(birds):
    async with exploring("birds") as user:
        await user.press("a", "q")
        assert "never saved" in user.screen and user.app.return_code is None
        await user.press("y", "enter")
        assert user.app.return_code == 0
    assert Collection.open("workspace.tfidf").compare().rows() == Collection.open("birds").compare("a.txt").rows()


@pytest.mark.parametrize(("answer", "documents"), [("y", 3), ("n", 4)])
async def test_unsaved_work_is_kept_beside_the_workspace_and_offered(birds, monkeypatch, answer, documents):
    monkeypatch.setattr("tfidf_tui.ui.shell.saving._PAUSE_SECONDS", 0.01)
    Collection.open("birds").save("w.tfidf")
    async with exploring("w.tfidf") as user:
        await user.press("space")
        await user.until(Path(".w.tfidf.unsaved").exists)
    assert len(Collection.open("w.tfidf")) == 4
    async with exploring("w.tfidf") as user:
        await user.press("escape")
        assert "Restore unsaved work?" in user.screen
        await user.press(answer, "ctrl+s")
        assert f"{documents} of 4" in user.screen
    assert len(Collection.open("w.tfidf")) == documents and not Path(".w.tfidf.unsaved").exists()


async def test_an_export_is_of_the_view_as_it_was_when_confirmed(birds):
    may_write = threading.Event()
    async with exploring("birds") as user:
        user.main.jobs.queue(WRITING, may_write.wait, lambda _: None, lambda _: None)
        user.send("tab", "e", "enter", "/", *"owl", "enter", "]")
        await user.pilot.pause(0.1)
        may_write.set()
        await user.settle()
    with open("terms.csv", encoding="utf-8") as stream:
        assert [row["term"] for row in csv.DictReader(stream)] == ["owl", "wren", "hid", "saw", "the"]


async def test_the_picture_of_the_screen_is_well_formed_whatever_the_text(birds):
    (birds / "a\uffff.txt").write_text("owl")
    async with exploring("birds") as user:
        await user.answer("e", "screen.svg")
        await user.until(Path("screen.svg").exists)
    assert "a\ufffd.txt" in "".join(ElementTree.parse("screen.svg").getroot().itertext())
