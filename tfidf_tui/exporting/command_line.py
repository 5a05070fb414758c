"""The shell command that prints what a request gives in a session."""

import os
import re
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tfidf_tui.corpus.selectors import selectors_for
from tfidf_tui.paths import user_path
from tfidf_tui.reading.source import Root
from tfidf_tui.reports.request import Request
from tfidf_tui.session.guard import exports
from tfidf_tui.session.opening import demo_roots
from tfidf_tui.session.session import Session
from tfidf_tui.settings.options import OPTIONS, Settings
from tfidf_tui.storage.config import config_path
from tfidf_tui.working.working_set import WorkingSet


def command_line(request: Request, session: Session, is_windows: bool = sys.platform == "win32") -> str:
    """Return the command for a POSIX shell, or for PowerShell."""
    # Another run counts an export only if it is named.
    roots = (*session.loaded.roots, *(Root(file.name, file.path) for file in exports(session, are_ticked=True)))
    is_demo = roots[: len(demo_roots())] == demo_roots()
    roots = roots[len(demo_roots()) :] if is_demo else roots
    folder, request = _folder_of_names(roots), request.spelled_out(session.working)
    values = {each: getattr(request, each.name) for each in request.parameters().values()}
    given = [
        *(value for each, value in values.items() if each.kind == "subject"),
        *(root.name if os.path.abspath(os.path.join(folder, root.name)) == root.path else root.path for root in roots),
    ]
    own = {each.flag: value for each, value in values.items() if each.kind != "subject" and each.name != "n"}
    options = [
        *_words({"--demo": is_demo, **own, **_ticks(session.working)}),
        *_settings(session.settings),
        *(f"-n{value}" for each, value in values.items() if each.name == "n"),
    ]
    words = [*options, "--", *given] if any(each.startswith("-") for each in given) else [*given, *options]
    quoted = _for_powershell if is_windows else _for_posix
    line = " ".join(["tfidf-tui", request.command, *map(quoted, words)])
    if folder == os.getcwd():
        return line
    return f"pushd -LiteralPath {quoted(folder)}; {line}; popd" if is_windows else f"(cd {quoted(folder)} && {line})"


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


def _ticks(working: WorkingSet) -> dict[str, list[str]]:
    """Front matter arrives unticked, so it need not be excluded, and it is ticked only by selectors of its own."""
    corpus, ticked, is_front_matter = working.corpus, working.ticked, working.corpus.annotations.is_front_matter
    if 2 * working.size >= len(ticked) and not ticked[is_front_matter].any():
        return {"--exclude": selectors_for(corpus, ~ticked & ~is_front_matter)}
    return {
        "--only": selectors_for(corpus, ticked & ~is_front_matter) + selectors_for(corpus, ticked & is_front_matter)
    }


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
