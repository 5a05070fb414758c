"""Ticking documents and watching a document's terms move."""

import os

import pytest
from explorer_support import exploring

from tfidf_tui import Collection, UsageError
from tfidf_tui.ui.shell.key_list import check_keymap
from tfidf_tui.ui.shell.screen import MainScreen
from tfidf_tui.ui.views.base.host import Click


async def test_it_starts_on_the_first_document_with_every_column_at_80_by_24(birds):
    async with exploring("birds") as user:
        assert user.main.focused_pane is user.main.files
        assert user.main.files.grid.row("name") == "birds/a.txt"
        assert all(heading in user.line_with("TF-IDF▼").split() for heading in ("Term", "Count", "TF", "IDF"))
        assert "4 of 4 documents · standard: count/length × log10(N/df)" in user.screen
        assert "2/10 × log10(4/1) = 0.12041" in user.screen


async def test_unticking_reranks_the_open_document_and_says_why(birds):
    async with exploring("birds") as user:
        assert user.rows()[:2] == ["owl", "wren"]
        await user.press("G", "space")
        assert user.rows()[:2] == ["wren", "owl"]
        assert "▲1" in user.line_with(" wren  ") and "▼1" in user.line_with(" owl  ")
        assert "wren•" in user.line_with("☑›a.txt")
        assert "removed d.txt: N 4 → 3 · “wren” df 2 → 1, rank 2 → 1" in user.screen
        await user.press("u")
        assert user.rows()[:2] == ["owl", "wren"] and "4 of 4" in user.screen
        await user.press("ctrl+r")
        assert "3 of 4" in user.screen


async def test_a_placed_cursor_stays_on_its_term_until_a_new_sort(birds):
    async with exploring("birds") as user:
        view = user.main.views.top
        await user.press("tab", "down", "tab", "G", "space")
        assert (user.term, view.grid.cursor) == ("wren", 0)
        await user.press("space")
        assert (user.term, view.grid.cursor) == ("wren", 1)
        await user.press("t")
        assert view.grid.cursor == 0


@pytest.mark.parametrize(("key", "sort"), [("t", "tf"), ("i", "idf"), ("c", "count"), ("d", "df"), ("n", "term")])
async def test_a_key_sorts_from_the_file_pane_and_again_reverses(birds, key, sort):
    async with exploring("birds") as user:
        for reverse in (False, True):
            await user.press(key)
            expected = Collection.open("birds").terms("a.txt", 0, sort, reverse).rows()
            assert user.rows() == [row["term"] for row in expected]


async def test_the_mouse_ticks_opens_sorts_and_changes_tab(birds):
    async with exploring("birds") as user:
        await user.click("☑ d.txt")
        assert "3 of 4" in user.screen
        await user.click("b.txt")
        assert "b.txt · 5 tokens" in user.screen
        await user.click("Term  ")
        assert user.rows() == sorted(user.rows())
        await user.click("5 Matrix")
        assert "3 documents × " in user.screen


async def test_a_click_on_a_view_that_a_key_has_just_closed_does_nothing(birds):
    async with exploring("birds") as user:
        await user.press("!")
        view = user.main.views.top
        user.send("escape")
        view._take_click(view.grid, Click(0, "", on_header=False, is_double=False))
        await user.settle()
        assert user.main.focused_pane is user.main.files


async def test_keys_typed_ahead_land_in_order(birds):
    async with exploring("birds", wait=False) as user:
        await user.settle()
        user.send("tab", "/", *"wrex", "backspace", "n", "enter", "enter")
        await user.settle()
        assert "“wren” in a.txt" in user.screen and "3 occurrences" in user.screen


async def test_a_stop_word_leaves_the_table_and_the_filter_says_so(birds):
    async with exploring("birds") as user:
        await user.press("x")
        assert "owl" not in user.rows() and "stop owl" in user.screen
        await user.press("tab", "/", *"owl")
        assert "“owl” is a stop word." in user.screen
        await user.press("escape", "u")
        assert user.rows()[0] == "owl"


async def test_settings_apply_live_without_reading_files_again(birds, monkeypatch):
    async with exploring("birds") as user:
        monkeypatch.setattr("tfidf_tui.session.loading.read_files", None)
        await user.press("]", "]", "s", "/", *"stem", "enter", "right")
        assert "run running" in user.screen and "stem porter" in user.screen
        await user.press("escape", "/", *"min-df", "enter")
        await user.answer("enter", "many")
        assert "should be a count" in user.screen
        await user.answer("enter", "2")
        assert sorted(user.rows()) == ["hen", "the"]


async def test_an_open_document_outside_the_set_scores_as_if_added(birds):
    async with exploring("birds") as user:
        await user.press("space")
        assert "Not in the set" in user.screen and "log10(4/1)" in user.screen and "3 of 4" in user.screen


async def test_an_empty_set_one_document_and_no_terms_say_what_to_do(birds):
    (birds / "e.txt").write_text("...")
    async with exploring("birds") as user:
        await user.press("-")
        assert "The working set is empty" in user.screen
        await user.press("space")
        assert "one document: " in user.screen
        await user.press("*", "G", "enter")
        assert "has no terms" in user.screen and "4 of 5" in user.screen


async def test_one_key_switches_to_the_vocabulary(birds):
    async with exploring("birds") as user:
        await user.press("v")
        assert user.rows()[0] == "the" and "IDF = log10(4/4) = 0" in user.screen


@pytest.mark.skipif(os.name == "nt", reason="Windows refuses such names")
async def test_markup_and_controls_are_shown_as_text(tmp_path):
    (tmp_path / "[b]x\x1b[31m.txt").write_text("[/x] \x1b[2J \u202eevil " + "and so the night went on " * 20)
    async with exploring(tmp_path, token_pattern=r"\S+", whole_text=True, size=(160, 40)) as user:
        assert all(text in user.screen for text in ("[b]x\\x1b[31m.txt", "[/x]", "\\x1b[2j", "\\u202eevil"))
        await user.press("R")
        assert "[/x] \\x1b[2J \\u202eevil" in user.screen


async def test_help_and_the_palette_come_from_the_declared_keys(birds):
    async with exploring("birds") as user:
        await user.press("?")
        assert "Tick or untick the document" in user.screen
        await user.press("escape", "ctrl+p")
        await user.pilot.press(*"sklearn")
        await user.until(lambda: "Agrees with TfidfVectorizer" in user.screen)
        await user.pilot.press("enter")
        await user.until(lambda: user.working.settings.preset == "sklearn")
        assert "sklearn: count × " in user.screen


@pytest.mark.parametrize(("name", "cause"), [("Ctrl+T", "is not a key"), (",", "is not a key"), ("x", "of stop_word")])
def test_a_dead_or_clashing_key_is_refused(name, cause):
    with pytest.raises(UsageError, match=cause):
        check_keymap({"tick": name}, MainScreen)


async def test_keys_can_be_remapped_and_are_shown_so(birds):
    async with exploring("birds", keys={"tick": "x,ctrl+t", "stop_word": "ctrl+x", "quit": "Q"}) as user:
        await user.press("space", "q", "x", "down", "ctrl+t")
        assert "2 of 4" in user.screen and user.working.settings.stop == ()
        await user.until(lambda: "x tick" in user.screen and "Q quit" in user.screen)
        await user.press("?")
        assert "x ctrl+t  Tick or untick" in user.screen


@pytest.mark.parametrize(("keymap", "cause"), [({"tock": "x"}, "no key has the id tock"), ({"tick": "spaec"}, "spaec")])
def test_a_wrong_keymap_is_named(keymap, cause):
    with pytest.raises(UsageError, match=cause):
        check_keymap(keymap, MainScreen)
