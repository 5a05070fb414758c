"""The shell command that prints what a request gives in a session."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from tfidf_tui.errors import UsageError
from tfidf_tui.exporting.ticks import options_for_ticks
from tfidf_tui.paths import user_path
from tfidf_tui.reading.source import Root
from tfidf_tui.reports.request import Request
from tfidf_tui.session.guard import exports
from tfidf_tui.session.opening import demo_roots
from tfidf_tui.session.session import Session
from tfidf_tui.settings.options import OPTIONS, Settings
from tfidf_tui.storage.config import config_path

# The command prompt of Windows takes no longer line.
_LONGEST = 8000


def command_line(
    request: Request, session: Session, is_windows: bool = sys.platform == "win32", saved_as: Path | None = None
) -> str:
    """Return the command for a POSIX shell, or for PowerShell.

    If that would be too long, it names `saved_as`, a workspace that holds the session as it is now.
    """
    quoted, spelled_out = _for_powershell if is_windows else _for_posix, request.spelled_out(session.working)
    # Another run counts an export only if it is named.
    roots = (*session.loaded.roots, *(Root(file.name, file.path) for file in exports(session, are_ticked=True)))
    is_demo = roots[: len(demo_roots())] == demo_roots()
    roots = roots[len(demo_roots()) :] if is_demo else roots
    folder = _folder_of_names(roots)
    paths = [
        root.name if os.path.abspath(os.path.join(folder, root.name)) == root.path else root.path for root in roots
    ]
    options = [*_words(options_for_ticks(session)), *_settings(session.settings)]
    line = _line(spelled_out, paths, ["--demo"] * is_demo, options, quoted)
    if len(line) > _LONGEST:
        if not saved_as:
            raise UsageError("these documents have no short form; ctrl+s saves a workspace, which Y then names")
        return _line(request, [], ["--workspace", os.path.abspath(saved_as)], [], quoted)
    if folder == os.getcwd():
        return line
    return f"pushd -LiteralPath {quoted(folder)}; {line}; popd" if is_windows else f"(cd {quoted(folder)} && {line})"


def _line(
    request: Request, paths: list[str], sources: list[str], shared: list[str], quoted: Callable[[str], str]
) -> str:
    values = {each: getattr(request, each.name) for each in request.parameters().values()}
    given = [*(value for each, value in values.items() if each.kind == "subject"), *paths]
    own = {each.flag: value for each, value in values.items() if each.kind != "subject" and each.name != "n"}
    options = [*sources, *_words(own), *shared, *(f"-n{value}" for each, value in values.items() if each.name == "n")]
    words = [*options, "--", *given] if any(each.startswith("-") for each in given) else [*given, *options]
    return " ".join(["tfidf-tui", request.command, *map(quoted, words)])


def _for_posix(word: str) -> str:
    """Control characters are spelled out, since a terminal would act on them as they are pasted."""
    if word.isprintable():
        return shlex.quote(word)
    spelled = (
        each if each.isprintable() and each not in "\\'" else "".join(f"\\{byte:03o}" for byte in os.fsencode(each))
        for each in word
    )
    return f"$'{''.join(spelled)}'"


def _for_powershell(word: str) -> str:
    if re.fullmatch(r"[A-Za-z][\w./\\-]*|--?[a-z][\w-]*", word):
        return word
    if word.isprintable():  # PowerShell takes curly quotes for straight ones.
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    escaped = re.sub('[`$"“”„]', r"`\g<0>", word)
    return (
        '"'
        + "".join(each if each.isprintable() else f"$([char]::ConvertFromUtf32({ord(each)}))" for each in escaped)
        + '"'
    )


def _folder_of_names(roots: Sequence[Root]) -> str:
    """Where the roots' names are their paths. For a workspace, that need not be here."""
    for root in roots:
        if os.path.abspath(root.name) != root.path:
            ending = "" if root.name == "." else os.sep + root.name.replace("/", os.sep)
            if root.path.endswith(ending):
                return root.path.removesuffix(ending) or os.sep
    return os.getcwd()


def _settings(settings: Settings) -> Iterator[str]:
    values = {"preset": settings.preset, **settings.overrides()}
    if config_path().is_file():  # which may name another
        values["language"] = settings.language
    if "stop_words" in values:
        values["stop_words"] = settings.with_paths(lambda path: os.path.abspath(user_path(path))).stop_words or "none"
    for name, value in values.items():
        flag = OPTIONS[name].flag
        if value is False:
            yield f"--no-{flag[2:]}"
        else:
            yield from [f"{flag}="] if value == "" else _words({flag: value})


def _words(options: Mapping[str, Any]) -> Iterator[str]:
    """Those that are empty or off are left out."""
    for flag, value in options.items():
        if value is True:
            yield flag
        elif value:
            for each in value if isinstance(value, tuple | list) else [str(value)]:
                yield from (flag, each)
