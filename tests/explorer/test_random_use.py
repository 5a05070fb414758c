"""Thousands of random keys, with clicks and resizes: nothing crashes, and the numbers are those of a fresh run."""

import os
import random
import zipfile

import numpy as np
import pytest
from explorer_support import exploring
from textual import events

from tfidf_tui import Collection
from tfidf_tui.session.guard import exports
from tfidf_tui.settings.options import OPTIONS
from tfidf_tui.ui.shell.key_list import key_sections
from tfidf_tui.ui.shell.screen import MainScreen

KEYS = sorted({name for keys in key_sections(MainScreen).values() for key in keys for name in key.names({})})
# These leave, or walk out of the test's folder.
KEYS = [name for name in KEYS if name not in ("q", "ctrl+c", "ctrl+p", "ctrl+z")]
COMMON = ["enter", "enter", "down", "down", "tab", "space", "escape", "v", "a", "u", *"123456"]
WORDS = [
    "owl",
    "[/x]",
    "the",
    "",
    "東京",
    '"the owl"',
    "year>1990",
    "year:10",
    "*",
    "../o.csv",
    "../o.svg",
    "line",
    "2",
]
ROUNDS = int(os.environ.get("RANDOM_USE_ROUNDS", "3"))


def write_awkward_files(folder):
    (folder / "deep" / "[b]er").mkdir(parents=True)
    (folder / "empty folder").mkdir()
    texts = {
        "[red]x[_red].txt": "[/x] the owl [b]hid[/b] \x1b[31m red \u202eevil " + "and so the night went on " * 20,
        "empty.txt": "",
        "dots.txt": "... --- !!!",
        "東京.txt": "東京の梟は夜に鳴く。กรุงเทพ e\u0301té 👩‍👩‍👧 the owl",
        "deep/long.txt": "x" * 3000 + " the owl\n\n" + "word\n" * 300,
        "deep/[b]er/twin.txt": "the owl saw the hen",
        "deep/twin.txt": "the owl saw the hen",
        "rows.csv": "year,who,text\n"
        + "".join(f"{1980 + 3 * n},[/{n % 3}],the owl number {n} flew\n" for n in range(9)),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / "broken.pdf").write_bytes(b"\0\1\2" * 50)
    with zipfile.ZipFile(folder / "box.zip", "w") as archive:
        archive.writestr("in/a.txt", "the hen in the box")
        archive.writestr("in/b.bin", b"\0\1\2" * 50)


async def act(user, chance):
    roll, (width, height) = chance.random(), user.app.size
    if user.main.prompt.question:
        user.send(*chance.choice(WORDS), chance.choice(["enter", "enter", "escape", "tab", "y"]))
    elif roll < 0.01:
        await user.pilot.resize_terminal(*chance.choice([(80, 24), (120, 40), (30, 10), (61, 17), (12, 5)]))
    elif roll < 0.05:
        x, y = chance.randrange(width), chance.randrange(height)
        for kind in chance.choice([(events.MouseDown, events.MouseUp), (events.MouseScrollDown,)]):
            user.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
    else:
        name = chance.choice(KEYS if roll < 0.6 else COMMON)
        row = user.main.files.grid.row
        leaves_folder = name in ("left", "h", "backspace") and user.main.focused_pane is user.main.files
        if not leaves_folder or (row and row("name") not in (".", "..")):
            user.send(name)
        if leaves_folder or name in ("left", "h", "backspace"):
            await user.settle(paint=False)


def fresh_run(user):
    working = user.working
    options = {name: getattr(working.settings, name) for name in OPTIONS}
    session = user.main.controller.session
    roots = [root.name for root in (*session.loaded.roots, *exports(session, are_ticked=True))]
    return Collection.open(*roots, only=working.names(working.documents).tolist(), **options)


@pytest.mark.parametrize("seed", range(ROUNDS))
async def test_random_use_crashes_nothing_and_equals_a_fresh_run(seed, tmp_path, monkeypatch):
    folder = tmp_path / "outer" / "files"
    write_awkward_files(folder)
    monkeypatch.chdir(folder)
    monkeypatch.setattr("tfidf_tui.reading.load._Reading._is_light", lambda *_: True)  # workers are slow to start
    chance = random.Random(seed)
    async with exploring(*[["."], [], ["."]][seed % 3], theme=["", "ansi-dark"][seed % 2]) as user:
        for _ in range(700):
            await act(user, chance)
            if chance.random() < 0.5:
                await user.settle(paint=chance.random() < 0.1)
            assert user.app.return_code is None
        assert "\x1b" not in user.screen and "\u202e" not in user.screen
        await user.pilot.resize_terminal(120, 40)
        await user.press(*["escape"] * 16, "f5", "+")
        await user.main.open_document(int(np.argmax(user.working.index.lengths * user.working.ticked)), True)
        await user.press("escape", "escape")
        view = user.main.views.top
        fresh, name = fresh_run(user), user.working.corpus.name(user.main.controller.snapshot.document)
        assert fresh.names == user.working.names(user.working.documents).tolist()
        expected = fresh.terms(name, 0, *user.view.sort)
        assert view.grid.listing.rows.table.rows() == expected.rows()
