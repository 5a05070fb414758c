"""Getting results out: a view into a file, and a row or a command onto the clipboard."""

import io
import os
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App

from tfidf_tui.calculations.lazy_table import LazyTable
from tfidf_tui.display import counted, visible
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.exporting.command_line import command_line
from tfidf_tui.exporting.export import check_targets, export, exported_file, result_of
from tfidf_tui.exporting.formats import SPARSE, files_written, format_of
from tfidf_tui.exporting.writers import TEXT_WRITERS
from tfidf_tui.paths import user_path
from tfidf_tui.reports.request import SparseRequest
from tfidf_tui.ui.drawing import TableRows
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.shell.saving import WRITING, Saving, confirm_replacing
from tfidf_tui.ui.views.base import Question, paths
from tfidf_tui.ui.widgets.pane import Pane

_FORMATS = "As .csv .tsv .json .md or .parquet; .svg saves the screen."
_SPARSE_FORMATS = "Sparse as .npz or .mtx; dense as .csv .tsv .json .md .parquet; screen as .svg"
# XML cannot hold these, not even as character references.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Exporting:
    """This is made for one key press, and exports the view as it was then, whatever is typed afterwards."""

    def __init__(self, app: App[Any], top: Pane, focused: Pane, saving: Saving) -> None:
        self._top, self._view, self._focused, self._controller = top, top.view, focused, top.controller
        self._app, self._saving = app, saving

    @key("export", "e", "Export the whole view, or the screen as SVG", hint="export")
    def ask_file(self) -> None:
        name = self._view.export_name
        advice = _SPARSE_FORMATS if format_of(Path(name)) in SPARSE else _FORMATS
        self._top.shell.ask(Question("Export to:", "", self._check, completions=paths, advice=advice, default=name))

    def _check(self, typed: str) -> None:
        path, controller, snapshot = user_path(typed.strip()), self._controller, self._controller.snapshot
        format = "svg" if path.suffix.lower() == ".svg" else format_of(path)
        targets = files_written(path, format)

        def check() -> None:
            if format in SPARSE and not isinstance(self._view.request_in(snapshot), SparseRequest):
                raise UsageError(f"{path}: only the Matrix view is written as .npz or .mtx")
            check_targets(snapshot.session, *targets)

        def write(svg: str) -> str:
            if svg:
                with exported_file(snapshot.session, path) as stream:
                    stream.write(svg.encode())
                return "the screen"
            result = result_of(self._view.request_in(snapshot), snapshot.session, format)
            export(snapshot.session, result, path, format)
            is_table = isinstance(result, LazyTable)
            return counted(len(result), "row") if is_table else f"the matrix, with its labels in {targets[-1].name},"

        def start() -> None:
            work = partial(write, screen_as_svg(self._app) if format == "svg" else "")
            controller.jobs.queue(
                WRITING, work, lambda what: controller.say(f"wrote {what} to {path}"), controller.complain
            )

        # A picture of the screen waits until the prompt has gone from it.
        confirmed = partial(self._app.call_after_refresh, start) if format == "svg" else start
        controller.jobs.queue(
            WRITING, check, lambda _: confirm_replacing(self._top.shell, targets, confirmed), controller.complain
        )

    @key("copy_row", "y", "Copy the row")
    def copy_row(self) -> None:
        if not (row := self._focused.row) or not row.columns:
            raise NothingToReport("there is no row here to copy")
        names = row.rows.table.names if isinstance(row.rows, TableRows) else row.columns
        stream, cells = io.StringIO(), {name: row.columns[name][row.place : row.place + 1] for name in names}
        TEXT_WRITERS["tsv"](LazyTable.of(cells), stream, visible)
        self._copy(stream.getvalue().partition("\n")[2].removesuffix("\n"))

    @key("copy_command", "Y", "Copy the command that prints this view")
    def copy_command(self) -> None:
        snapshot, saved_as = self._controller.snapshot, None if self._saving.is_unsaved else self._saving.path

        def line() -> str:
            return command_line(self._view.request_in(snapshot), snapshot.session, saved_as=saved_as)

        self._controller.jobs.replace(Exporting, line, self._copy, self._controller.complain)

    def _copy(self, text: str) -> None:
        """Copy through the terminal, which works over SSH, and also directly, since some terminals ignore that."""
        app = self._app
        app.copy_to_clipboard(text.encode(errors="replace").decode())
        self._controller.say(f"copied: {text[:500].expandtabs(2)}")
        if "SSH_CONNECTION" not in os.environ and not app.is_headless:
            app.run_worker(partial(_copy_locally, text), thread=True)


def screen_as_svg(app: App[Any]) -> str:
    """Return the screen without the web fonts, which would make whoever opens it call on a server."""
    svg = app.export_screenshot(simplify=True).replace("<svg ", '<svg xml:space="preserve" ', 1)
    return _NOT_XML.sub("\ufffd", re.sub(r"@font-face \{.*?\}\s*", "", svg, count=2, flags=re.DOTALL))


def _copy_locally(text: str) -> None:
    import pyperclip

    with suppress(pyperclip.PyperclipException, OSError, UnicodeError):
        pyperclip.copy(text)
