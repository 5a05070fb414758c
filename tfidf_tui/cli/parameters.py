"""The options that every command shares, made from their declarations."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tfidf_tui.settings.options import OPTIONS, Option, Settings
from tfidf_tui.storage.opening import Opening, demo_roots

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


class Command(click.Command):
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
        *map(_setting, OPTIONS.values()),
    ]


def take_opening(given: dict[str, Any], defaults: Settings) -> Opening:
    """Removes the shared options, but for `save`, from what a command was given."""
    options = {name: value for name in OPTIONS if (value := given.pop(name)) not in (None, ())}
    selectors: dict[str, Sequence[str]] = {name: given.pop(name) for name in ("where", "only", "exclude")}
    opening = Opening.of(given.pop("paths"), options, given.pop("workspace"), defaults, **selectors)
    return replace(opening, roots=(*demo_roots(), *opening.roots)) if given.pop("demo") else opening
