"""What every printing command does: open the documents, run a request, and write its result."""

import errno
import os
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tfidf_tui.cli.parameters import opening_of, settings_given
from tfidf_tui.cli.terminal import progress_line, say
from tfidf_tui.display import listed, visible
from tfidf_tui.errors import NothingToReport, OutputError, UsageError
from tfidf_tui.exporting.formats import SPARSE, format_of
from tfidf_tui.paths import user_path
from tfidf_tui.reports.request import Request, SparseRequest
from tfidf_tui.settings.options import OPTIONS, Settings
from tfidf_tui.storage.config import config_path, load_config

if TYPE_CHECKING:
    from tfidf_tui.session.session import Session

_SKIPS_LISTED = 50
_TABLE_OPTIONS = ("text_column", "name_column", "header", "delimiter")


def print_report(request: Request, shared: dict[str, Any], asked_format: str | None, output: Path | None) -> None:
    """`shared` holds the options that every command has."""
    defaults, save_to = load_config().settings, shared["save"] and user_path(shared["save"])
    opening, output = opening_of(shared, defaults), output and user_path(output)
    if not opening.roots and not opening.workspace:
        raise UsageError("name a file or folder, or use --workspace FILE or --demo")
    format = format_of(output, asked_format) if output else asked_format or "table"
    if asked_format and asked_format != format:
        say(f"{output} is written as {format}, not {asked_format}: the extension picks the format")
    if format in SPARSE and not isinstance(request, SparseRequest):
        raise UsageError(f"{output}: only `matrix` writes .npz and .mtx")
    if output and save_to and os.path.realpath(output) == os.path.realpath(save_to):
        raise UsageError(f"-o and --save both name {save_to}")
    if defaults != Settings() and not opening.workspace:
        in_force = ", ".join(map(opening.settings.in_words, ("preset", "language")))
        say(f"{in_force} (defaults in {config_path()})")

    with progress_line():
        opening = opening.reading_ahead()
        from tfidf_tui.session.starting import start

        session = start(opening)
    for note in (*_uncounted(session), *session.notes):
        say(note)
    _write(session, request, format, output, save_to)
    uses_fields = any(shared[name] for name in ("where", "only", "exclude")) or request.uses_fields()
    for note in () if save_to else _without_effect(session, request, settings_given(shared), uses_fields):
        say(note)
    if not session.working.size:
        raise NothingToReport("nothing to report on: no document is in the set")


def _uncounted(session: "Session") -> Iterator[str]:
    from tfidf_tui.session.guard import exports

    left_out = [file.name for file, mark in exports(session, are_ticked=False).items() if mark]
    skipped = [each for each in session.corpus.skipped if each.name not in left_out]
    yield from (f"skipped {name}: {cause}" for name, cause in skipped[:_SKIPS_LISTED])
    if len(skipped) > _SKIPS_LISTED:
        yield f"skipped {len(skipped) - _SKIPS_LISTED:,} more; `tfidf-tui docs` lists them all"
    yield from session.corpus.doubts[:_SKIPS_LISTED]
    is_left_out = session.corpus.annotations.is_front_matter & ~session.working.ticked
    if front_matter := session.corpus.names.filter(is_left_out).to_pylist():
        yield f"left out as front matter or asides: {listed(front_matter)}"
    if left_out:
        yield f"left out as exported earlier: {listed(left_out)}; to count an export, name it as a path"


def _without_effect(session: "Session", request: Request, given: Collection[str], uses_fields: bool) -> Iterator[str]:
    has_tables = any(part.columns for _, part in session.corpus.parts())
    unused = {
        f"`{request.command}` does not use it here": request.unused_settings(session.settings),
        "--token-pattern takes its place": ("tokenizer",) if session.settings.token_pattern else (),
        "no file is a table": () if has_tables else _TABLE_OPTIONS,
        "no field is used": () if uses_fields else session.settings.of_stage("fields"),
    }
    for cause, names in unused.items():
        yield from (f"{OPTIONS[name].flag} has no effect: {cause}" for name in names if name in given)


def _write(session: "Session", request: Request, format: str, output: Path | None, save_to: Path | None) -> None:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.cli.text_table import write_aligned
    from tfidf_tui.exporting.export import export, result_of
    from tfidf_tui.exporting.writers import TEXT_WRITERS

    writers = TEXT_WRITERS | {"table": write_aligned}
    with progress_line():
        result = result_of(request, session, format)
    for note in result.notes if isinstance(result, LazyTable) else ():
        say(str(note))
    if output:
        with progress_line(), _until_the_pipe_closes():
            export(session, result, output, format, writers)
    if save_to:
        from tfidf_tui.session.saving import save

        request.keep_in(session)
        with progress_line():
            saved = save(session, save_to)
        if saved.note:
            say(saved.note)
    if not output and isinstance(result, LazyTable):
        with _until_the_pipe_closes():
            writers[format](result, sys.stdout, visible if sys.stdout.isatty() else None)
            sys.stdout.flush()


@contextmanager
def _until_the_pipe_closes() -> Iterator[None]:
    """A reader that closes the pipe has what it wanted. Windows reports that as an invalid argument."""
    try:
        yield
    except OSError as error:
        if error.errno != errno.EPIPE and not (sys.platform == "win32" and error.errno == errno.EINVAL):
            raise OutputError(f"cannot write the output: {error.strerror}") from None
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
