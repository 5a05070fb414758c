"""The command that opens the explorer."""

import sys
from pathlib import Path
from typing import Any

import click

from tfidf_tui.cli.parameters import CommandWithSources, opening_of
from tfidf_tui.errors import UsageError
from tfidf_tui.paths import user_path
from tfidf_tui.reading.source import STANDARD_INPUT
from tfidf_tui.runtime import tuning
from tfidf_tui.storage.config import load_config


@click.command(cls=CommandWithSources)
@click.option("--watch/--no-watch", default=True, help="Follow the files as they change. On by default.")
@click.option("--theme", metavar="NAME", help="A Textual theme, such as textual-light, nord or ansi-dark.")
def explore(watch: bool, theme: str | None, save: Path | None, **given: Any) -> int:
    """Open the explorer. This is what runs without a command.

    The paths are ticked. With none, it browses the current folder.
    """
    config = load_config()
    opening = opening_of(given, config.settings)
    if any(root.path == STANDARD_INPUT for root in opening.roots):
        raise UsageError("the explorer needs standard input for the keyboard; the commands can read -")
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("the explorer needs a terminal; to print a table, use a command such as `tfidf-tui terms`")

    tuning.tune_for_explorer()
    from tfidf_tui.ui.app import ExplorerApp

    return ExplorerApp(opening, watch, theme or config.theme, save and user_path(save), config.keys).explore()
