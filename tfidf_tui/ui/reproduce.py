"""The shell command that prints what a view shows."""

import os
import shlex
import subprocess
from collections.abc import Iterator, Mapping, Sequence

from tfidf_tui.corpus.selectors import selectors_for
from tfidf_tui.reading.source import Root
from tfidf_tui.settings.options import BUILTIN, OPTIONS, Settings
from tfidf_tui.storage.config import config_path
from tfidf_tui.storage.opening import demo_roots
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.view import Command

_quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join


def command_line(command: Command, scene: Scene, roots: Sequence[Root]) -> str:
    is_demo = tuple(roots[: len(demo_roots())]) == demo_roots()
    roots = roots[len(demo_roots()) :] if is_demo else roots
    folder = _folder_of_names(roots)
    paths = [
        root.name if os.path.abspath(os.path.join(folder, root.name)) == root.path else root.path for root in roots
    ]
    given = [*([] if command.subject is None else [command.subject]), *paths]
    options = [
        *_words({"--demo": is_demo, **command.options, **_ticks(scene)}),
        *_settings(scene.working.settings),
        "-n0",
    ]
    words = [*options, "--", *given] if any(each.startswith("-") for each in given) else [*given, *options]
    line = _quoted(["tfidf-tui", command.name, *words])
    return line if folder == os.getcwd() else f"({_quoted(['cd', folder])} && {line})"


def _folder_of_names(roots: Sequence[Root]) -> str:
    """Where the roots' names are their paths. For a workspace, that need not be here."""
    for root in roots:
        if os.path.abspath(root.name) != root.path:
            ending = "" if root.name == "." else os.sep + root.name.replace("/", os.sep)
            if root.path.endswith(ending):
                return root.path.removesuffix(ending) or os.sep
    return os.getcwd()


def _ticks(scene: Scene) -> dict[str, list[str]]:
    ticked = scene.working.ticked
    if 2 * scene.working.n >= len(ticked):
        return {"--exclude": selectors_for(scene.corpus, ~ticked)}
    return {"--only": selectors_for(scene.corpus, ticked)}


def _settings(settings: Settings) -> Iterator[str]:
    values = {"preset": settings.preset, **settings.overrides()}
    if config_path().is_file():  # which may name another
        values["language"] = settings.language
    if "stop_words" in values:
        files = (each if each == BUILTIN else os.path.abspath(os.path.expanduser(each)) for each in settings.stop_words)
        values["stop_words"] = [*files] or ["none"]
    for name, value in values.items():
        flag = OPTIONS[name].flag
        if value is False:
            yield f"--no-{flag[2:]}"
        else:
            yield from [f"{flag}="] if value == "" else _words({flag: value})


def _words(options: Mapping[str, str | bool | Sequence[str]]) -> Iterator[str]:
    """Those that are empty or off are left out."""
    for flag, value in options.items():
        if value is True:
            yield flag
        elif value:
            for each in [value] if isinstance(value, str) else value:
                yield from (flag, each)
