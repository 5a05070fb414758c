"""Browsing, filtering and adding files."""

import threading
import time

from explorer_support import exploring

from tfidf_tui.runtime import progress
from tfidf_tui.session import loading
from tfidf_tui.ui.views.files import outline


async def test_without_a_path_nothing_is_read_until_it_is_ticked(samples):
    async with exploring() as user:
        assert "0 of 0 documents" in user.screen and "recipes" in user.screen and "plum" not in user.screen
        await user.press("G", "right", "down")
        assert not user.working.corpus.files
        await user.press("space")
        assert [file.name for file, _ in user.working.corpus.files] == ["recipes/baked-beetroot.txt"]
        assert "◩ recipes" in user.screen
        await user.press("up", "space")
        assert "10 of 10 documents" in user.screen and "☑ recipes" in user.screen


async def test_enter_opens_an_unread_file_without_ticking_it(birds):
    async with exploring() as user:
        await user.press("right", "down", "space", "down", "enter")
        assert "1 of 2 documents" in user.screen and "b.txt · 5 tokens" in user.screen


async def test_a_table_opens_into_its_rows(samples):
    async with exploring("gazette.csv") as user:
        assert "☑›#1 " in user.screen and "CSV, " in user.screen
        await user.press("down", "space", "left", "left")
        assert "39/40" in user.line_with("▸ ◩ gazette")


async def test_the_filter_takes_selectors_and_the_tick_keys_act_on_what_it_shows(samples):
    async with exploring(".") as user:
        await user.answer("/", "date>=2000")
        await user.press("-")
        assert "45 of 60" in user.screen
        await user.press("O")
        assert "15 of 60" in user.screen
        await user.answer("/", "colour=red")
        assert "no field colour" in user.screen


async def test_a_key_typed_ahead_of_a_slow_filter_acts_on_what_the_filter_will_show(samples, monkeypatch):
    may_finish, select = threading.Event(), outline.select
    monkeypatch.setattr(outline, "select", lambda *given: may_finish.wait() and select(*given))
    async with exploring(".") as user:
        user.send("/", *"date>=2000", "enter", "-")
        await user.pilot.pause(0.1)
        may_finish.set()
        await user.until(lambda: user.working.size != 60)
        assert user.working.size == 45


async def test_a_path_is_added_with_completion(birds):
    async with exploring("birds/a.txt") as user:
        await user.press("o", "b", "i", "tab", "c", "tab", "enter")
        assert user.working.names(user.working.documents).tolist() == ["birds/a.txt", "birds/c.txt"]
        await user.answer("o", "nowhere")
        assert "nowhere: no such file or folder" in user.screen


async def test_left_goes_up_to_the_folder_above(birds):
    async with exploring("birds/a.txt") as user:
        await user.press("left")
        assert "☐ d.txt" in user.screen and "◩ birds" in user.screen


async def test_skipped_files_are_listed_with_their_cause(birds):
    (birds / "z.txt").write_bytes(b"\0\1\2" * 99)
    async with exploring("birds") as user:
        assert "skipped" in user.line_with("✗ z.txt") and "4 of 4 documents · 1 skipped" in user.screen
        await user.press("!")
        assert "binary" in user.line_with("z.txt") and user.rows("document")[0] == "birds/z.txt"


async def test_a_book_is_split_from_the_explorer(tmp_path):
    (tmp_path / "book.txt").write_text("The owl.\n\nThe hen.\n\nThe wren.\n")
    async with exploring(tmp_path / "book.txt") as user:
        await user.answer("S", "paragraph")
        assert "3 of 3 documents" in user.screen and user.rows()[0] == "owl" and "#2 The hen" in user.screen
        await user.press("u")
        assert "1 of 1 document" in user.screen


async def test_loading_shows_progress_and_can_be_cancelled(birds, monkeypatch):
    stopped = threading.Event()

    def read_for_ever(*_):
        try:
            while True:
                progress.report("Reading", 1, 4)
                time.sleep(0.01)
        finally:
            stopped.set()

    with monkeypatch.context() as patched:
        patched.setattr(loading, "read_files", read_for_ever)
        async with exploring("birds", wait=False) as user:
            while not user.main or "Reading… 25%  esc cancels" not in user.screen:
                await user.pilot.pause(0.02)
            await user.press("escape")
            assert stopped.is_set() and "0 of 0 documents" in user.screen
            patched.undo()
            await user.press("g", "space")
            assert "4 of 4 documents" in user.screen
