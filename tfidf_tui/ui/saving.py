"""Saving the workspace, and not losing it on the way out."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from tfidf_tui.errors import NothingToReport
from tfidf_tui.reading.source import WORKSPACE_SUFFIX
from tfidf_tui.storage.opening import Opening, user_path
from tfidf_tui.storage.sessions import saver
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Host
from tfidf_tui.ui.widgets.prompt import Question, paths
from tfidf_tui.working.session import Session

# The owner of every job that writes a file.
WRITING = "writing"


def confirm_replacing(host: Host, written: Sequence[Path], write: Callable[[], object]) -> None:
    if existing := next(filter(os.path.isfile, written), None):
        host.ask(
            Question("Replace it? y/n", keys={"y": write, "n": lambda: None}, advice=f"{existing} already exists.")
        )
    else:
        write()


class Saving:
    def __init__(self, explorer: Explorer, host: Host, leave: Callable[[], object]) -> None:
        self._explorer, self._host, self._leave = explorer, host, leave
        self._path: Path | None = None
        self._saved_edits = 0
        self._is_leaving = False

    def opened(self, save_to: Path | None) -> None:
        """Only once a workspace has opened whole may saving replace it."""
        opening = self._explorer.opening
        if opening.workspace:
            self._path = opening.workspace.path
            if opening != Opening((), opening.workspace.settings, opening.workspace):
                self._saved_edits = -1
        if save_to:
            self._save(save_to)

    @property
    def is_unsaved(self) -> bool:
        return self._path is not None and (self._explorer.edits != self._saved_edits or self._explorer.is_editing)

    @property
    def label(self) -> str:
        return f"{self._path.name}{' (unsaved)' if self.is_unsaved else ''}" if self._path else ""

    @key("ctrl+s", "Save the workspace")
    def save(self) -> None:
        if self._path:
            self._save(self._path)
        else:
            self.ask_file()

    @key("W", "Save the workspace under another name")
    def ask_file(self) -> None:
        if not self._explorer.session.loaded.roots:
            raise NothingToReport("there is nothing to save until something has been read")
        advice = "Sources, ticks, sides and settings, with an index beside them."
        default = f"workspace{WORKSPACE_SUFFIX}"
        self._host.ask(Question("Save as:", "", self._check, completions=paths, advice=advice, default=default))

    def _check(self, typed: str) -> None:
        path = user_path(typed.strip())
        path = path if path.suffix or os.path.isdir(path) else path.with_name(path.name + WORKSPACE_SUFFIX)
        confirm_replacing(self._host, [path], partial(self._save, path))

    def _save(self, path: Path, then: Callable[[], object] = lambda: None) -> None:
        explorer = self._explorer
        snapshot: SimpleQueue[tuple[Session, int]] = SimpleQueue()

        def take_snapshot(_: object) -> None:
            snapshot.put((explorer.session.copy(), explorer.edits))

        def save() -> tuple[str, int]:
            session, edits = snapshot.get()
            return saver(session, path)(), edits

        def saved(result: tuple[str, int]) -> None:
            (note, self._saved_edits), self._path = result, path
            explorer.say(note or f"saved {path}; to go on later, run: tfidf-tui {path}")
            then()

        # Behind the changes that have been asked for, so that they are saved too.
        explorer.jobs.queue(explorer, lambda: None, take_snapshot, take_snapshot)
        explorer.jobs.queue(WRITING, save, saved, explorer.complain)

    @key("q ctrl+c", "Quit")
    def quit(self) -> None:
        explorer = self._explorer
        if explorer.jobs.is_busy(WRITING) and not self._is_leaving:
            self._is_leaving = True
            explorer.say("finishing the file first; q again quits now")
            written = partial(self._quit_after_writing, explorer.complaints)
            explorer.jobs.queue(WRITING, lambda: None, written, written)
        elif self._path and self.is_unsaved and not self._is_leaving:
            answers = dict.fromkeys(("n", "ctrl+c"), self._leave) | {"y": partial(self._save, self._path, self._leave)}
            advice = f"{self._path.name} has unsaved changes. esc stays."
            self._host.ask(Question("Save before quitting? y/n", keys=answers, advice=advice))
        else:
            self._leave()

    def _quit_after_writing(self, earlier_complaints: int, _: object) -> None:
        """If the file was not written, the user must get to see why."""
        self._is_leaving = False
        if self._explorer.complaints == earlier_complaints:
            self.quit()
