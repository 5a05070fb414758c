import os
import subprocess
import sys
from typing import NamedTuple

import pytest


@pytest.fixture(autouse=True)
def config_file(tmp_path_factory, monkeypatch):
    """Where this test's config file would be. No test sees the real one, or the real record of exports."""
    home = tmp_path_factory.mktemp("config")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))  # for child processes
    monkeypatch.setattr("tfidf_tui.storage.config.user_config_path", lambda name, **_: home / name)
    monkeypatch.setenv("XDG_STATE_HOME", str(home))
    monkeypatch.setattr("tfidf_tui.storage.export_record.user_state_path", lambda name, **_: home / name)
    (home / "tfidf-tui").mkdir()
    return home / "tfidf-tui" / "config.toml"


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs the program in this process."""
    from tfidf_tui.cli.main import main

    def run(*arguments):
        capsys.readouterr()
        status = main([str(each) for each in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def spawn():
    """Starts the program as a process of its own, after the Python code in `before`."""
    started = []

    def start(*arguments, before="", **streams):
        code = f"{before}\nfrom tfidf_tui.cli.main import run\nrun()"
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        command = [sys.executable, "-B", "-c", code, *map(os.fspath, arguments)]
        started.append(subprocess.Popen(command, encoding="utf-8", **streams))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def pets(tmp_path, monkeypatch):
    """Three small documents in `pets/`, under the current folder."""
    folder = tmp_path / "project" / "pets"
    folder.mkdir(parents=True)
    texts = {"cat": "the cat sat on the mat", "dog": "the dog dug up the bone", "hen": "a hen sat on an egg"}
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text)
    monkeypatch.chdir(folder.parent)
    return folder
