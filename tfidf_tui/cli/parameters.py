"""The options that every command shares, made from their declarations."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from glob import glob
from pathlib import Path
from typing import Any

import click

from tfidf_tui.paths import expand_home
from tfidf_tui.session.opening import Opening, demo_roots
from tfidf_tui.settings.options import OPTIONS, Option, Settings

_HEADINGS = {
    "preset": "Weights",
    "weights": "Weights",
    "terms": "Terms",
    "reading": "Reading",
    "fields": "Reading",
}
_SOURCES = "Documents"
# Any text, which the shell completes like a path, since most documents are named by theirs.
NAME = click.Path(readable=False)


class _Shared(click.Option):
    def __init__(self, heading: str, *declarations: str, **settings: Any) -> None:
        super().__init__(declarations, **settings)
        self.heading = heading


class CommandWithSources(click.Command):
    """Takes paths and the shared options after its own, and lists them under headings."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.params += _shared()

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections.setdefault(getattr(parameter, "heading", "Options"), []).append(record)
        for heading, records in sections.items():
            with formatter.section(heading):
                formatter.write_dl(records)


def _setting(option: Option) -> click.Option:
    heading, common = _HEADINGS[option.stage], {"help": option.help, "metavar": option.metavar or None}
    if option.kind == "flag":
        return _Shared(heading, f"{option.flag}/--no-{option.flag[2:]}", default=None, help=option.help)
    if option.kind == "choice":
        return _Shared(heading, option.flag, type=click.Choice(option.choices, case_sensitive=False), **common)
    is_path = "FILE" in option.metavar
    return _Shared(
        heading,
        option.flag,
        multiple=option.kind == "list",
        type=click.Path(readable=False) if is_path else str,
        **common,
    )


def _shared() -> list[click.Parameter]:
    def selector(flag: str, help: str) -> click.Option:
        return _Shared(_SOURCES, flag, multiple=True, type=NAME, metavar="SELECTOR", help=help)

    file = click.Path(path_type=Path, readable=False)
    return [
        click.Argument(["paths"], nargs=-1, type=click.Path(readable=False), metavar="[PATH]..."),
        _Shared(_SOURCES, "--demo", is_flag=True, help="Use the bundled samples."),
        _Shared(_SOURCES, "--workspace", type=file, metavar="FILE", help="Open a saved workspace."),
        _Shared(_SOURCES, "--save", type=file, metavar="FILE", help="Save a workspace, and its index beside it."),
        selector("--where", "Keep the documents that match: a name, folder, glob, or FIELD OP VALUE. All must."),
        selector("--only", "Keep the documents that match any of these."),
        selector("--exclude", "Leave out the documents that match."),
        _Shared(_SOURCES, "--matching", multiple=True, metavar="QUERY", help="Keep the documents that search finds."),
        *map(_setting, OPTIONS.values()),
    ]


def settings_given(shared: dict[str, Any]) -> dict[str, Any]:
    return {name: shared[name] for name in OPTIONS if shared[name] not in (None, ())}


def opening_of(shared: dict[str, Any], defaults: Settings) -> Opening:
    """Return what the shared options say is to be opened."""
    selectors: dict[str, Sequence[str]] = {name: shared[name] for name in ("where", "only", "exclude", "matching")}
    paths = [path for given in shared["paths"] for path in _expanded(given)]
    opening = Opening.of(paths, settings_given(shared), shared["workspace"], defaults, **selectors)
    return replace(opening, roots=(*demo_roots(), *opening.roots)) if shared["demo"] else opening


def _expanded(path: str) -> list[str]:
    """The shells of Windows leave `*.txt` to the program. Only paths are expanded, and never selectors or queries."""
    is_pattern = sys.platform == "win32" and not os.path.lexists(path)
    return (sorted(glob(expand_home(path), recursive=True)) if is_pattern else []) or [path]
