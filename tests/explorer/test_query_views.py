"""Typing queries: search, context and collocates."""

import csv
import shlex

import pytest
from explorer_support import exploring

from tfidf_tui import Collection

TEXTS = {
    "a.txt": "Strong tea is good. We like strong tea. Strong tea again, and strong winds.",
    "b.txt": "Weak tea and a strong owl.",
    "c.txt": "The owl married a hen; hens marry owls.",
}


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in TEXTS.items():
        (tmp_path / name).write_text(text)
    return tmp_path


async def test_the_last_good_result_stays_while_a_query_is_half_typed(notes):
    async with exploring(".", size=(120, 30)) as user:
        await user.press("6", *"owl AND (")
        assert sorted(user.rows("document")) == ["b.txt", "c.txt"] and "needs something after it" in user.screen
        assert user.view.request.query == "owl"
        await user.press(*"marr*)")
        assert user.rows("document") == ["c.txt"] and "marr* matches 2 words: married 1, marry 1" in user.screen


async def test_small_keys_act_on_one_hit_and_capitals_on_all(notes):
    async with exploring(".") as user:
        await user.press("6", *"tea", "enter", "a")
        assert user.working.members("A").tolist() == [True, False, False]
        await user.press("B")
        assert user.working.members("B").tolist() == [True, True, False]
        await user.press("space")
        assert user.working.ticked.tolist() == [False, True, True]
        await user.press("u", "-")
        assert user.working.ticked.tolist() == [False, False, True]


async def test_a_score_is_explained_under_the_ranking_in_force(notes):
    async with exploring(".", size=(140, 30)) as user:
        await user.press("6", *"tea winds", "enter", "=")
        assert user.rows() == ["winds", "tea"] and "BM25 = Σ count/(count + 1.2×" in user.screen
        await user.press("escape", "v", "=")
        assert "cosine = Σ document × query" in user.screen and "Query" in user.screen


async def test_a_typed_query_leads_to_context_collocates_and_their_common_lines(notes):
    async with exploring(".", size=(120, 40)) as user:
        await user.press("K", *"strong tea|winds", "enter")
        await user.until(lambda: "start→end" in user.screen)
        assert user.rows("match") == ["Strong tea", "strong tea", "Strong tea", "strong winds"]
        await user.answer("/", "strong")
        await user.press("L", *["left"] * 4)
        assert "Within 1 word of “strong”" in user.screen and user.rows() == ["tea"]
        assert "logDice: 14 + log2(2×3/(5 + 4))" in user.screen
        await user.answer("m", "1")
        await user.press("v")
        assert "MI: log2(" in user.screen
        await user.press(*["down"] * user.rows().index("owl"), "enter")
        assert "“strong” near “owl” in the set" in user.screen and user.rows("document") == ["b.txt"]


def rerun(command):
    """Return the documents that a copied command would tick."""
    words = shlex.split(command)
    given = {
        name: [words[at + 1] for at, word in enumerate(words) if word == f"--{name}"]
        for name in ("matching", "exclude", "only")
    }
    return Collection.open("t.csv", **given).names


async def test_the_copied_command_names_the_query_or_else_a_workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with open("t.csv", "w", newline="") as stream:
        rows = ((f"k{row % 3}", f"an {'owl' if row % 2 else 'egg'} is here") for row in range(6000))
        csv.writer(stream).writerows([("kind", "text"), *rows])
    async with exploring("t.csv") as user:
        await user.press("6", *"owl", "enter", "O", "space", "1", "v", "Y")
        assert "--matching owl --exclude 't.csv#2' " in user.app.clipboard
        assert rerun(user.app.clipboard) == user.working.names(user.working.documents).tolist()
        await user.press("escape", "+", "/", *"kind=k1", "enter", "O", "Y")
        assert "no short form" in user.screen
        await user.press("ctrl+s", "enter", "Y")
        assert shlex.split(user.app.clipboard)[:4] == [
            "tfidf-tui",
            "vocab",
            "--workspace",
            str(tmp_path / "workspace.tfidf"),
        ]
