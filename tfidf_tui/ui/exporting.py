"""Getting results out: a view into a file, and a row or a command onto the clipboard."""

import io
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App
from textual.widget import Widget

from tfidf_tui.display import counted
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.reports.table import Table
from tfidf_tui.storage import export
from tfidf_tui.storage.atomic import replacing
from tfidf_tui.storage.formats import SPARSE, format_of
from tfidf_tui.storage.guard import ticked_exports
from tfidf_tui.storage.opening import user_path
from tfidf_tui.storage.sessions import check_export, claim_for_export
from tfidf_tui.ui.drawing.rows import Row
from tfidf_tui.ui.drawing.table_rows import TableRows
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Pane
from tfidf_tui.ui.reproduce import command_line
from tfidf_tui.ui.saving import WRITING, confirm_replacing
from tfidf_tui.ui.views.matrix import MatrixView
from tfidf_tui.ui.views.view import View
from tfidf_tui.ui.widgets.prompt import Question, paths

_FORMATS = "As .csv .tsv .json .md or .parquet; .svg saves the screen."
_SPARSE_FORMATS = "Sparse as .npz or .mtx; dense as .csv .tsv .json .md .parquet; screen as .svg"


class Exporting:
    def __init__(self, explorer: Explorer, screen: Widget, view: Callable[[], View], pane: Callable[[], Pane]) -> None:
        self._explorer, self._screen, self._view, self._pane = explorer, screen, view, pane

    @key("e", "Export the whole view, or the screen as SVG", hint="export")
    def ask_file(self) -> None:
        view = self._view()
        is_matrix = isinstance(view, MatrixView)
        name = view.NAME.lower().replace("a group's ", "group ").replace(" ", "-") + (".npz" if is_matrix else ".csv")
        advice = _SPARSE_FORMATS if is_matrix else _FORMATS
        view.host.ask(
            Question("Export to:", "", partial(self._check, view), completions=paths, advice=advice, default=name)
        )

    def _check(self, view: View, typed: str) -> None:
        path = user_path(typed.strip())
        format = "svg" if path.suffix.lower() == ".svg" else format_of(path)
        if format in SPARSE and not isinstance(view, MatrixView):
            raise UsageError(f"{path}: only the Matrix view is written as .npz or .mtx")
        written = [path, export.labels_path(path)] if format in SPARSE else [path]
        write = partial(self._write, view, written, format)
        self._explorer.jobs.queue(
            WRITING,
            lambda: check_export(self._explorer.session, *written),
            lambda _: confirm_replacing(view.host, written, lambda: self._screen.call_after_refresh(write)),
            self._explorer.complain,
        )

    def _write(self, view: View, written: Sequence[Path], format: str) -> None:
        path = written[0]
        scene, svg = self._explorer.scene, screen_as_svg(self._screen.app) if format == "svg" else ""

        def write() -> str:
            claim_for_export(self._explorer.session, *written)
            if svg:
                with replacing(path) as stream:
                    stream.write(svg.encode())
                return "the screen"
            if format in SPARSE and isinstance(view, MatrixView):
                export.write_matrix(view.sparse(scene), path, format)
                return f"the matrix, with its labels in {export.labels_path(path).name},"
            export.write_table(table := view.table(scene), path, format)
            return counted(len(table), "row")

        say = self._explorer.say
        self._explorer.jobs.queue(WRITING, write, lambda what: say(f"wrote {what} to {path}"), self._explorer.complain)

    @key("y", "Copy the row")
    def copy_row(self) -> None:
        grid = self._pane().grid
        row, rows = grid.row, grid.sheet.rows
        if not row:
            raise NothingToReport("there is no row here to copy")
        names = rows.table.names if isinstance(rows, TableRows) else [name for name in row.columns if name != "row"]
        self._copy(_as_tsv(row, names))

    @key("Y", "Copy the command that prints this view")
    def copy_command(self) -> None:
        view, scene, session = self._view(), self._explorer.scene, self._explorer.session.copy()

        def line() -> str:
            return command_line(view.command(scene), scene, [*session.loaded.roots, *ticked_exports(session)])

        self._explorer.jobs.replace(self, line, self._copy, self._explorer.complain)

    def _copy(self, text: str) -> None:
        """Through the terminal, which works over SSH; and directly, since some terminals ignore that."""
        self._screen.app.copy_to_clipboard(text.encode(errors="replace").decode())
        self._explorer.say(f"copied: {text[:500].expandtabs(2)}")
        if "SSH_CONNECTION" not in os.environ and not self._screen.app.is_headless:
            self._explorer.jobs.replace(
                _copy_locally, partial(_copy_locally, text), lambda _: None, self._explorer.complain
            )


def screen_as_svg(app: App[Any]) -> str:
    """Without the web fonts, which would make whoever opens it call on a server."""
    svg = app.export_screenshot(simplify=True).replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"@font-face \{.*?\}\s*", "", svg, count=2, flags=re.DOTALL)


def _copy_locally(text: str) -> None:
    import pyperclip

    with suppress(pyperclip.PyperclipException, OSError, UnicodeError):
        pyperclip.copy(text)


def _as_tsv(row: Row, names: Sequence[str]) -> str:
    stream, cells = io.StringIO(), {name: row.columns[name][row.place : row.place + 1] for name in names}
    export.TEXT_WRITERS["tsv"](Table.of(cells), stream, None)
    return stream.getvalue().partition("\n")[2].removesuffix("\n")
