"""What every printing command does: open the documents, ask for a report, and write it."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tfidf_tui.cli.parameters import Command, take_opening
from tfidf_tui.cli.terminal import progress_line, say
from tfidf_tui.display import listed, visible
from tfidf_tui.errors import NothingToReport, OutputError, UsageError
from tfidf_tui.settings.options import Settings
from tfidf_tui.storage.config import config_path, load_config
from tfidf_tui.storage.formats import PRINTED, SPARSE, format_of
from tfidf_tui.storage.opening import user_path

if TYPE_CHECKING:
    from tfidf_tui.api import Collection, Matrix, Table

Report = Callable[..., "Table | Matrix"]

_DEFAULT_ROWS = 10
_SKIPS_LISTED = 50


def printing(report: Report) -> click.Command:
    """A command from a function of a `Collection` and its own options. It gets `n` and `sparse` if it asks for them."""
    wants = report.__code__.co_varnames[: report.__code__.co_argcount]

    def run(format: str | None, output: Path | None, save: Path | None, n: int | None, **given: Any) -> None:
        defaults = load_config().settings
        opening = take_opening(given, defaults)
        if not opening.roots and not opening.workspace:
            raise UsageError("name a file or folder, or use --workspace FILE or --demo")
        output = user_path(output) if output and output != Path("-") else None
        asked, format = format, format_of(output, format) if output else format or "table"
        if asked and asked != format:
            say(f"{output} is written as {format}, not {asked}: the extension picks the format")
        if format in SPARSE and "sparse" not in wants:
            raise UsageError(f"{output}: only `matrix` writes .npz and .mtx")
        if output and save and os.path.realpath(output) == os.path.realpath(user_path(save)):
            raise UsageError(f"-o and --save both name {save}")
        if defaults != Settings() and not opening.workspace:
            in_force = ", ".join(map(opening.settings.in_words, ("preset", "language")))
            say(f"{in_force} (defaults in {config_path()})")
        extras = {"n": (0 if output else _DEFAULT_ROWS) if n is None else n, "sparse": format in SPARSE}

        with progress_line():
            opening = opening.reading_ahead()
            from tfidf_tui.api import Collection

            collection = Collection.from_opening(opening)
        _list_uncounted(collection)
        with progress_line():
            result = report(collection, **given, **{name: extras[name] for name in extras if name in wants})
        _write(collection, result, format, output, save)
        if not len(collection):
            raise NothingToReport("nothing to report on: no document is in the set")

    own = list(reversed(getattr(report, "__click_params__", [])))
    rows = click.Option(
        ["-n"],
        type=click.IntRange(min=0),
        metavar="K",
        hidden="n" not in wants,
        help="Rows for each document or group, or in all; 0 for every row. 10 by default, and 0 with -o FILE.",
    )
    output = [
        click.Option(["--format"], type=click.Choice(PRINTED, case_sensitive=False), help="Only table rounds."),
        click.Option(
            ["-o", "--output"],
            type=click.Path(path_type=Path, readable=False),
            metavar="FILE",
            help="Write to a file, whose extension picks the format; - is standard output.",
        ),
    ]
    return Command(report.__name__, callback=run, params=[*own, rows, *output], help=report.__doc__)


def _list_uncounted(collection: "Collection") -> None:
    left_out = collection.left_out
    skipped = [each for each in collection.skipped if each.name not in left_out]
    for name, cause in skipped[:_SKIPS_LISTED]:
        say(f"skipped {name}: {cause}")
    if len(skipped) > _SKIPS_LISTED:
        say(f"skipped {len(skipped) - _SKIPS_LISTED:,} more; `tfidf-tui docs` lists them all")
    if left_out:
        say(f"left out as exported earlier: {listed(left_out)}; to count an export, name it as a path")


def _write(
    collection: "Collection", result: "Table | Matrix", format: str, output: Path | None, save: Path | None
) -> None:
    from tfidf_tui.api import Table
    from tfidf_tui.cli.text_table import write_aligned
    from tfidf_tui.storage.export import TEXT_WRITERS, write_text

    for note in result.notes if isinstance(result, Table) else ():
        say(note)
    with progress_line(), suppress(BrokenPipeError):  # the file may be a pipe, whose reader has what it wanted
        if output and isinstance(result, Table) and format == "table":
            collection.claim(output)
            write_text(result, output, write_aligned)
        elif output:
            collection.export(result, output, format)
    with progress_line():
        note = collection.save(save) if save else ""
    if note:
        say(note)
    if not output and isinstance(result, Table):
        try:
            TEXT_WRITERS.get(format, write_aligned)(result, sys.stdout, visible if sys.stdout.isatty() else None)
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the reader has what it wanted
        except OSError as error:
            raise OutputError(f"cannot write the output: {error.strerror}") from None
