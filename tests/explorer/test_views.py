"""Comparing, and going from a number to the text behind it."""

from explorer_support import exploring

from tfidf_tui import Collection


async def test_compare_asks_for_a_side_then_follows_ticks_and_swaps(samples):
    async with exploring("mysteries", "recipes", size=(200, 60)) as user:
        await user.press("2")
        assert "Choose side A" in user.screen
        await user.press("up", "a")
        expected = Collection.open("mysteries", "recipes").compare("mysteries", n=3).rows()
        assert user.rows()[:3] == [row["term"] for row in expected[:3]]
        assert "☑A mysteries" in user.screen and "cosine 0." in user.screen and "rate in A" in user.screen
        await user.press("down", "space")
        assert "A: 9 documents" in user.screen
        await user.press("X")
        assert "B: 9 documents" in user.screen


async def test_a_keyword_that_rests_on_one_document_is_flagged_and_one_key_unticks_it(birds):
    async with exploring("birds", size=(120, 40)) as user:
        await user.press("a", "down", "a", "2")
        await user.answer("/", "owl")
        assert "! 100% is in a.txt; space unticks it" in user.screen and "alone: IDF 0.301" in user.screen
        await user.press("space")
        assert "removed a.txt" in user.screen


async def test_groups_start_by_decade_and_plot_chosen_terms(samples):
    async with exploring("gazette.csv", size=(120, 40)) as user:
        await user.press("3")
        assert "herring" in user.line_with("┃1950")
        await user.answer("p", "herring, railway")
        assert "● herring  ■ railway" in user.screen
        await user.press("enter", "]")
        expected = Collection.open("gazette.csv").groups("date:decade", 3, group="1960").rows()
        assert user.rows()[:3] == [row["term"] for row in expected]
        await user.press("escape")
        await user.answer("f", "colour")
        assert "no field colour" in user.screen


async def test_neighbours_heat_map_and_tree(samples):
    async with exploring("mysteries", "recipes", size=(120, 40)) as user:
        await user.press("4")
        assert (
            user.rows("other")[0]
            == Collection.open("mysteries", "recipes").similar("the-accordion.txt").rows()[0]["other"]
        )
        await user.press("v", "right")
        assert "the-accordion.txt × the-bicycle.txt" in user.screen
        await user.press("v", "a")
        side = user.working.names(user.main.controller.snapshot.working.members("A").nonzero()[0]).tolist()
        assert len(side) == 11 and "recipes/plum-cake.txt" in side
        await user.press("right", "m")
        assert "k = 3" in user.screen and "single linkage" in user.screen


async def test_too_few_and_too_many_documents_name_the_cause(birds, monkeypatch):
    monkeypatch.setattr("tfidf_tui.calculations.similar.MOST_DOCUMENTS", 3)
    async with exploring("birds", size=(160, 40)) as user:
        await user.press("4", "v")
        assert "3 documents at most" in user.screen
        await user.press("escape", "O")
        assert "needs two documents" in user.screen


async def test_the_matrix_leads_to_a_cell_s_context(birds):
    async with exploring("birds") as user:
        await user.press("5", "c", "right")
        assert "wren in a.txt" in user.screen
        await user.press("G", "enter")
        assert "“wren” in d.txt" in user.screen


async def test_context_leads_to_the_reader_and_back(birds):
    async with exploring("birds", size=(120, 40)) as user:
        await user.press("tab", "down", "enter")
        assert user.rows("match") == ["wren", "Wren", "wren"]
        await user.press("v")
        assert "4 occurrences" in user.screen and "sang" in user.line_with("d.txt ")
        await user.press("down", "enter")
        assert "wren · 2 of 3" in user.screen and "The owl saw the wren." in user.screen
        await user.press("n", "n")
        assert "wren · 1 of 3" in user.screen
        await user.press("v")
        assert user.rows("written")[:2] == ["The", "owl"]
        await user.press("escape", "escape", "escape")
        assert user.term == "wren"


async def test_the_reader_moves_through_a_long_document_line_by_line(tmp_path):
    lines = [f"line {number} é" for number in range(1, 6001)]
    lines[4999] += " needle"
    (tmp_path / "long.txt").write_text("\n".join(lines), encoding="utf-8")
    async with exploring(tmp_path) as user:
        await user.press("R")
        await user.press(*["pagedown"] * 40)
        top = 40 * user.main.views.top.grid.rows_on_show + 1
        assert f"┃line {top} é" in user.screen.splitlines()[2] and f"line {top:,} ·" in user.screen
        await user.answer("/", "needle")
        assert "line 5000 é needle" in user.screen
        await user.press("G")
        assert "line 6000 é" in user.screen
        await user.press("g")
        assert "┃line 1 é" in user.screen


async def test_explain_shows_scikit_learn_s_number_beside_the_steps(birds):
    async with exploring("birds") as user:
        await user.press("=")
        expected = next(
            row for row in Collection.open("birds").explain("owl", "a.txt").rows() if row["preset"] == "sklearn"
        )
        assert "count 2 · length 10 · N 4 · df 1" in user.screen
        assert f"{expected['tfidf']:.5g}" in user.line_with("sklearn")


async def test_explain_also_shows_what_a_preset_gives_with_its_own_tokens(birds):
    (birds / "a.txt").write_text("A lark saw a wren.")  # scikit-learn drops words of one letter
    async with exploring("birds") as user:
        await user.press("tab", "down", "=")
        (real,) = Collection.open("birds", preset="sklearn").terms("a.txt", filter="lark").rows()
        assert user.line_with("sklearn").rstrip("┃ ").endswith(f"{real['tfidf']:.5g}")


async def test_search_ranks_as_one_types_and_its_hits_become_a_side_or_the_set(birds):
    async with exploring("birds", stop_words="builtin") as user:
        await user.press("6")
        assert "The query is empty" in user.screen
        await user.press(*"the")
        assert "is a stop word" in user.screen
        await user.press(*" hen", "enter", "a")
        assert sorted(user.rows("document")) == ["birds/b.txt", "birds/c.txt"] and "☑A b.txt" in user.screen
        await user.press("O")
        assert "2 of 4" in user.screen


async def test_mail_is_named_by_its_headers_and_its_asides_are_dimmed_and_named(birds):
    headers = "From: Ann Lee <ann@example.org>\nSubject: Roof\nDate: Mon, 04 Mar 2024 09:00:00 +0000\n"
    (birds / "01115.eml").write_text(f"{headers}\n> The boiler leaks.\n\nRing the builder, at www.example.org\n")
    async with exploring("birds", size=(160, 40)) as user:
        assert "☑›Ann Lee · Roof (2024-03-04)" in user.screen
        await user.press("6", *"boiler")
        assert "1 more hit lies in asides" in user.screen
        await user.press("ctrl+u", *"builder", "enter")
        assert "builder" in user.line_with("┃Ann Lee · Roof")
        await user.press("enter")
        lines = user.main.views.top.grid.listing.rows.lines
        assert lines[2] == [("── quoted", "accent")] and lines[3] == [("> The boiler leaks.", "dim")]
        assert "dim: quoted, link" in user.screen
        await user.press("v")
        assert user.rows("aside")[:5] == ["", "quoted", "quoted", "quoted", ""]
        await user.press("s", "/", *"whole", "enter", "right", "1")
        assert "boiler" in user.rows()
