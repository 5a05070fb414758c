import shutil

import pytest

from tfidf_tui.session.opening import samples_folder


@pytest.fixture
def samples(tmp_path, monkeypatch):
    """A copy of the samples, as the current folder."""
    monkeypatch.chdir(shutil.copytree(samples_folder(), tmp_path / "samples"))


@pytest.fixture
def birds(tmp_path, monkeypatch):
    """In `a.txt`, owl leads while `d.txt` shares wren with it, and wren leads once `d.txt` has gone."""
    folder = tmp_path / "birds"
    folder.mkdir()
    texts = {
        "a": "The owl saw the wren. The owl hid. Wren, wren!",
        "b": "The hen laid an egg.",
        "c": "The hen was running to the barn.",
        "d": "The wren sang.",
    }
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text)
    monkeypatch.chdir(tmp_path)
    return folder
