"""Saving the workspace, and not losing work on the way out."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from textual.app import App
from textual.timer import Timer

from tfidf_tui.errors import NothingToReport, TfidfError
from tfidf_tui.paths import user_path
from tfidf_tui.reading.source import WORKSPACE_SUFFIX
from tfidf_tui.session.opening import Opening
from tfidf_tui.session.saving import ChangedOnDisk, Saved, keep_unsaved, read_unsaved, save, unsaved_path
from tfidf_tui.session.session import Session
from tfidf_tui.storage.workspace import Workspace
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.controller import Then
from tfidf_tui.ui.views.base import Question, Shell, paths

# The owner of every job that writes a file.
WRITING = "writing"
# Unsaved work is written beside the workspace once the user has paused for this long.
_PAUSE_SECONDS = 3.0


def _confirm(shell: Shell, label: str, advice: str, yes: Callable[[], object]) -> None:
    shell.ask(Question(f"{label} y/n", keys={"y": yes, "n": lambda: None}, advice=advice))


def confirm_replacing(shell: Shell, written: Sequence[Path], write: Callable[[], object]) -> None:
    if existing := next(filter(os.path.isfile, written), None):
        _confirm(shell, "Replace it?", f"{existing} already exists.", write)
    else:
        write()


class Saving:
    def __init__(self, shell: Shell, app: App[Any], opening: Opening, save_to: Path | None) -> None:
        self._shell, self._controller, self._app, self._opening, self._save_to = (
            shell,
            shell.controller,
            app,
            opening,
            save_to,
        )
        self._path: Path | None = None
        # The workspace's checksum, and the count of edits, at the latest save.
        self._checksum, self._saved_edits = "", 0
        self._pause: Timer | None = None
        self._is_leaving = self._has_kept_work = False

    def opened(self) -> None:
        """Only once a workspace has opened whole may saving replace it."""
        if workspace := self._opening.workspace:
            self._path, self._checksum = workspace.path, workspace.checksum
            self._saved_edits = 0 if self._opening == Opening((), workspace.settings, workspace) else -1
        if workspace and unsaved_path(workspace.path).is_file():
            answers = {"y": partial(self._restore, workspace), "n": partial(self._discard_and_go_on)}
            advice = (
                f"{workspace.path.name} was closed with changes that were not saved. n discards them; ctrl+c quits."
            )
            # Any edit would write over that work, so the question stays until it is answered.
            self._shell.ask(Question("Restore unsaved work? y/n", cancelled=self.opened, keys=answers, advice=advice))
        else:
            self._go_on()

    def _restore(self, workspace: Workspace) -> None:
        def restored() -> None:
            self._saved_edits, self._has_kept_work = -1, True
            self._controller.say("restored the unsaved work; ctrl+s saves it")
            self._go_on()

        unsaved = read_unsaved(workspace)
        self._controller.start(Opening((), unsaved.settings, unsaved), restored, self._controller.complain)

    def _discard_and_go_on(self) -> None:
        self._has_kept_work = True
        self._discard_kept_work()
        self._go_on()

    def _go_on(self) -> None:
        if self._save_to:
            self._save(self._save_to)

    @property
    def path(self) -> Path | None:
        """The workspace, wherever its folder has moved."""
        return self._path and Path(self._controller.session.current_path(str(self._path)))

    @property
    def is_unsaved(self) -> bool:
        return self._controller.edits != self._saved_edits or self._controller.edits_under_way > 0

    @property
    def label(self) -> str:
        return f"{self._path.name}{' (unsaved)' if self.is_unsaved else ''}" if self._path else ""

    def follow(self) -> None:
        if self._path and self.is_unsaved:
            if self._pause:
                self._pause.stop()
            self._pause = self._app.set_timer(_PAUSE_SECONDS, self._keep_in_background)

    def _keeping(self) -> Callable[[], None]:
        """Return what writes the unsaved work as it is now, if there is any."""
        if not (path := self.path) or not self.is_unsaved:
            return lambda: None
        self._has_kept_work = True
        return partial(keep_unsaved, self._controller.snapshot.session, path)

    def _keep_in_background(self) -> None:
        if not self._controller.jobs.is_busy(WRITING):
            self._controller.jobs.queue(WRITING, self._keeping(), lambda _: None, lambda _: None)

    def keep_now(self) -> None:
        """Write the unsaved work at once, since the program is about to end."""
        with suppress(TfidfError, OSError):
            self._keeping()()

    def _discard_kept_work(self) -> None:
        """Work that another run left, and that the user has not decided on, stays."""
        if self._has_kept_work and self.path:
            with suppress(OSError):
                unsaved_path(self.path).unlink()
        self._has_kept_work = False

    @key("save", "ctrl+s", "Save the workspace")
    def save(self, then: Then = None) -> None:
        if self.path:
            self._save(self.path, then, self._checksum)
        else:
            self.ask_file(then)

    @key("save_as", "W", "Save the workspace under another name")
    def ask_file(self, then: Then = None) -> None:
        def submit(typed: str) -> None:
            path = user_path(typed.strip())
            path = path if path.suffix or os.path.isdir(path) else path.with_name(path.name + WORKSPACE_SUFFIX)
            confirm_replacing(self._shell, [path], partial(self._save, path, then))

        if not self._controller.session.loaded.roots:
            raise NothingToReport("there is nothing to save until something has been read")
        advice, default = (
            "Sources, ticks, sides and settings, with an index beside them.",
            f"workspace{WORKSPACE_SUFFIX}",
        )
        self._shell.ask(Question("Save as:", "", submit, completions=paths, advice=advice, default=default))

    def _save(self, path: Path, then: Then = None, checksum: str = "") -> None:
        controller = self._controller
        taken: SimpleQueue[tuple[Session, int]] = SimpleQueue()

        def take_session(_: object) -> None:
            taken.put((controller.snapshot.session, controller.edits))

        def write() -> tuple[Saved, int]:
            session, edits = taken.get()
            # An earlier save that was still under way may have changed the checksum.
            return save(session, path, checksum and self._checksum), edits

        def saved(result: tuple[Saved, int]) -> None:
            self._discard_kept_work()
            ((self._checksum, note), self._saved_edits), self._path = result, path
            controller.say(note or f"saved {path}; to go on later, run: tfidf-tui {path}")
            self.follow()
            if then:
                then()

        def failed(error: TfidfError) -> None:
            if isinstance(error, ChangedOnDisk):
                self._is_leaving = False
                _confirm(
                    self._shell, "Replace it?", f"{error}. W saves under another name.", partial(self._save, path, then)
                )
            else:
                controller.complain(error)

        # This waits behind the changes that have been asked for, so that they are saved too.
        controller.jobs.queue(controller, lambda: None, take_session, take_session)
        controller.jobs.queue(WRITING, write, saved, failed)

    @key("quit", "q ctrl+c", "Quit", hint="quit")
    def quit(self) -> None:
        controller, marks = self._controller, self._controller.session.marks
        if self._is_leaving:
            self.keep_now()
            self._app.exit()
        elif controller.jobs.is_busy(WRITING):
            self._is_leaving = True
            controller.say("finishing the file first; q again quits now")
            written = partial(self._quit_after_writing, controller.complaints)
            controller.jobs.queue(WRITING, lambda: None, written, written)
        elif self.is_unsaved and (self._path or marks.sets or marks.notes):
            answers = dict.fromkeys(("n", "ctrl+c"), self._leave) | {"y": partial(self.save, self._leave)}
            what = f"{self._path.name} has unsaved changes" if self._path else "The sides and sets were never saved"
            self._shell.ask(Question("Save before quitting? y/n", keys=answers, advice=f"{what}. esc stays."))
        else:
            self._leave()

    def _leave(self) -> None:
        self._discard_kept_work()
        self._path = None
        self._app.exit()

    def _quit_after_writing(self, earlier_complaints: int, _: object) -> None:
        """If the file was not written, the user must get to see why."""
        was_leaving, self._is_leaving = self._is_leaving, False
        if was_leaving and self._controller.complaints == earlier_complaints:
            self.quit()
