"""Changes to the session. Slow ones run in the background, one after another, and each gives a new snapshot."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.lookup import find_term
from tfidf_tui.display import counted, listed
from tfidf_tui.errors import TfidfError, UsageError
from tfidf_tui.reading.source import Root
from tfidf_tui.session.opening import Opening
from tfidf_tui.session.session import Commit, Session
from tfidf_tui.session.starting import start, start_with
from tfidf_tui.settings.options import Settings
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.jobs import Failed, Jobs
from tfidf_tui.ui.state.snapshot import Bookmark, Memo, Snapshot
from tfidf_tui.working.marks import SIDES

Changes = Mapping[str, object]
Then = Callable[[], object] | None


class Controller:
    def __init__(self, opening: Opening, jobs: Jobs, changed: Callable[[], None], say: Callable[[str, str], None]):
        """`changed` is called with each new snapshot in place. `say` shows a message in a tone."""
        self.jobs, self._changed, self._say = jobs, changed, say
        self.session = start_with([], opening.settings, where=opening.where)
        self.snapshot = Snapshot(self.session.copy(), -1, False, Memo())
        # These count the changes that the user has made or has asked for, and the errors that were shown.
        self.edits = self.edits_under_way = self.complaints = 0
        self._open: Bookmark | None = None
        self._readings = 0
        self._changed_paths: set[str] = set()
        self._is_refresh_waiting = self.is_out_of_date = False

    def say(self, message: str) -> None:
        self._say(message, "good")

    def complain(self, error: TfidfError) -> None:
        self.complaints += 1
        self._say(str(error), "error")

    def start(self, opening: Opening, then: Then, failed: Failed) -> None:
        self._change(lambda _: partial(setattr, self, "session", start(opening)), then, failed, False, reads=True)

    def open(self, document: int) -> None:
        self._open = Bookmark.of(self.session.corpus, document)
        self._announce()

    def with_documents(self, choose: Callable[[Snapshot], Array], act: Callable[[Array], None]) -> None:
        """Work out a mask of documents in the background, and act on it unless the files have changed meanwhile."""
        snapshot = self.snapshot

        def done(chosen: Array) -> None:
            if snapshot.corpus is self.snapshot.corpus:
                act(chosen)

        self.jobs.queue(Controller.with_documents, partial(choose, snapshot), done, self.complain)

    def set_ticks(self, ticked: Array) -> None:
        self.session.set_ticks(ticked)
        if self.session.working is not self.snapshot.working:
            self._announce(is_edit=True)

    def toggle(self, chosen: Array) -> None:
        """Untick the documents if all are ticked, and otherwise tick them."""
        ticked = self.session.working.ticked
        self.set_ticks(ticked | chosen if (chosen & ~ticked).any() else ticked & ~chosen)

    def put_into(self, side: str, chosen: Array) -> None:
        """Put documents into a side, or take them out if they are all there already. None is in both sides."""
        members = self.session.working.members
        leaves = not (chosen & ~members(side)).any()
        documents = counted(int(np.count_nonzero(chosen)), "document")
        action = f"took {documents} out of side {side}" if leaves else f"put {documents} into side {side}"
        sides = {each: members(each) & ~chosen for each in SIDES}
        self.set_members(sides if leaves else sides | {side: members(side) | chosen}, action)

    def set_members(self, sets: Mapping[str, Array], action: str) -> None:
        self.session.set_members(sets, action)
        self._announce(is_edit=True)

    def add(self, roots: Sequence[Root], tick: bool = True, then: Then = None) -> None:
        self._change(lambda session: session.prepare_add(roots, tick), then, reads=True)

    def configure(self, changes: Changes | Callable[[Settings], Changes], failed: Failed | None = None) -> None:
        """A function is asked for the changes when its turn comes, so that it can build on those before it."""

        def prepare(session: Session) -> Commit:
            return session.prepare_settings(changes(session.settings) if callable(changes) else changes)

        self._change(prepare, failed=failed)

    def make_stop_word(self, term: str) -> None:
        def prepare(session: Session) -> Commit:
            working, document = session.working, self.snapshot.document
            words = working.index.forms_behind(
                find_term(working.including(document) if document >= 0 else working, term)
            )
            if not words:
                raise UsageError(f"“{term}” is a phrase; only a word can be a stop word")
            return session.prepare_settings({"stop": (*working.settings.stop, *words)}, f"stopped {listed(words)}")

        self._change(prepare)

    @key("undo", "u", "Undo a tick, a side or a setting", hint="undo")
    def undo(self) -> None:
        self._change(Session.prepare_undo)

    @key("redo", "ctrl+r", "Redo")
    def redo(self) -> None:
        self._change(Session.prepare_redo)

    @key("refresh", "f5", "Read the files that have changed")
    def start_afresh(self) -> None:
        self.refresh()
        self._announce(forget=True)

    def refresh(self, paths: Collection[str] = ()) -> None:
        """Follow the disk. However many changes come, at most one refresh waits."""
        self._changed_paths.update(paths)
        taken: set[str] = set()

        def prepare(session: Session) -> Commit:
            self._is_refresh_waiting = False
            while self._changed_paths:
                taken.add(self._changed_paths.pop())
            return session.prepare_refresh(taken)

        def failed(error: TfidfError) -> None:
            self._changed_paths |= taken
            self._is_refresh_waiting, self.is_out_of_date = False, True
            self.complain(TfidfError(f"the files have changed, but are not read again: {error}"))

        if not self._is_refresh_waiting:
            self._is_refresh_waiting = True
            self._change(prepare, partial(setattr, self, "is_out_of_date", False), failed, is_edit=False)

    def _change(
        self,
        prepare: Callable[[Session], Commit],
        then: Then = None,
        failed: Failed | None = None,
        is_edit: bool = True,
        reads: bool = False,
    ) -> None:
        def finish(outcome: Commit | TfidfError) -> None:
            self.edits_under_way, self._readings = self.edits_under_way - is_edit, self._readings - reads
            error = outcome if isinstance(outcome, TfidfError) else _failure_of(outcome)
            has_changed = self.session.working is not self.snapshot.working
            if has_changed or reads:
                self._announce(is_edit and has_changed)
            if error:
                (failed or self.complain)(error)
            elif then:
                then()

        self.edits_under_way, self._readings = self.edits_under_way + is_edit, self._readings + reads
        self.jobs.queue(self, lambda: prepare(self.session), finish, finish)
        if self._readings and not self.snapshot.working.size:
            self._announce()

    def _announce(self, is_edit: bool = False, forget: bool = False) -> None:
        self.edits += is_edit
        session = self.session
        document = self._open.number_in(session.corpus) if self._open else -1
        if document < 0 and session.working.size:
            document = int(session.working.ticked.argmax())
        if document >= 0:
            self._open = Bookmark.of(session.corpus, document)
        # What was worked out from an older corpus would keep its texts in memory.
        memo = self.snapshot.memo if session.corpus is self.snapshot.corpus and not forget else Memo()
        self.snapshot = Snapshot(session.copy(), document, self._readings > 0, memo)
        self._changed()


def _failure_of(commit: Commit) -> TfidfError | None:
    try:
        commit()
    except TfidfError as error:
        return error
    return None
