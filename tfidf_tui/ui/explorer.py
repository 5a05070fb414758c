"""The session as the explorer drives it: slow changes run in the background, and each change is announced."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.display import counted, listed
from tfidf_tui.errors import TfidfError, UsageError
from tfidf_tui.reading.source import Root
from tfidf_tui.reports.lookup import find_term
from tfidf_tui.storage.opening import Opening
from tfidf_tui.storage.sessions import new_session, prepare_opening
from tfidf_tui.ui.jobs import Failed, Jobs
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.scene import Bookmark, Scene
from tfidf_tui.working.session import Commit


class Explorer:
    def __init__(
        self, opening: Opening, jobs: Jobs, changed: Callable[[], None], say: Callable[[str, str], None]
    ) -> None:
        self.opening, self.jobs, self._changed, self._say = opening, jobs, changed, say
        self.session = new_session(opening)
        # Counts the changes that the user made, and so a workspace should hold.
        self.edits = self._edits_under_way = self.complaints = 0
        self._open: Bookmark | None = None
        self._readings = 0
        self._changed_paths: set[str] = set()
        self._is_refresh_waiting = self.is_out_of_date = False
        self.scene = self._scene()

    def say(self, message: str) -> None:
        self._say(message, "")

    def complain(self, error: TfidfError) -> None:
        self.complaints += 1
        self._say(str(error), "error")

    @property
    def is_editing(self) -> bool:
        return self._edits_under_way > 0

    def start(self, done: Callable[[], None], failed: Failed) -> None:
        self._read(partial(prepare_opening, self.session, self.opening), done, failed, is_edit=False)

    def open(self, document: int) -> None:
        self._open = Bookmark.of(self.session.corpus, document)
        self._announce()

    def set_ticks(self, ticked: Array) -> None:
        before = self.session.working
        self.session.set_ticks(ticked)
        if self.session.working is not before:
            self._announce(is_edit=True)

    def toggle(self, chosen: Array) -> None:
        """Unticks the documents if all are ticked, and otherwise ticks them."""
        ticked = self.session.working.ticked
        self.set_ticks(ticked | chosen if (chosen & ~ticked).any() else ticked & ~chosen)

    def put_into(self, side: str, chosen: Array) -> None:
        """Takes the documents out again if they are all there already. No document is in both sides."""
        own, other = self.session.side(side), self.session.side("B" if side == "A" else "A")
        leaves = not (chosen & ~own).any()
        own = own & ~chosen if leaves else own | chosen
        documents = counted(int(np.count_nonzero(chosen)), "document")
        action = f"took {documents} out of side {side}" if leaves else f"put {documents} into side {side}"
        self.set_sides(*((own, other & ~own) if side == "A" else (other & ~own, own)), action)

    def set_sides(self, a: Array, b: Array, action: str) -> None:
        self.session.set_sides(a, b, action)
        self._announce(is_edit=True)

    def add(self, roots: Sequence[Root], tick: bool = True, then: Callable[[], None] | None = None) -> None:
        self._read(partial(self.session.prepare_add, roots, tick), then, self.complain)

    def configure(self, changes: Callable[[], dict[str, object]], failed: Failed | None = None) -> None:
        """`changes` is asked when its turn comes, so that it can build on the changes before it."""
        self._change(lambda: self.session.prepare_settings(changes()), failed=failed)

    def make_stop_word(self, term: str) -> None:
        def prepare() -> Commit:
            working = self.session.working
            with_open = working.including(self.scene.document) if self.scene.document >= 0 else working
            words = working.index.tokens_behind(find_term(with_open, term))
            if not words:
                raise UsageError(f"“{term}” is a phrase; only a word can be a stop word")
            return self.session.prepare_settings({"stop": (*working.settings.stop, *words)}, f"stopped {listed(words)}")

        self._change(prepare)

    @key("u", "Undo a tick, a side or a setting", hint="undo")
    def undo(self) -> None:
        self._change(self.session.prepare_undo)

    @key("ctrl+r", "Redo")
    def redo(self) -> None:
        self._change(self.session.prepare_redo)

    def refresh(self, paths: Collection[str] = ()) -> None:
        """Follows the disk. However many changes come, at most one refresh waits."""
        self._changed_paths.update(paths)
        taken: set[str] = set()

        def prepare() -> Commit:
            self._is_refresh_waiting = False
            while self._changed_paths:
                taken.add(self._changed_paths.pop())
            return self.session.prepare_refresh(taken)

        def failed(error: TfidfError) -> None:
            self._changed_paths |= taken
            self._is_refresh_waiting, self.is_out_of_date = False, True
            self.complain(TfidfError(f"the files have changed, but are not read again: {error}"))

        def done() -> None:
            self.is_out_of_date = False

        if not self._is_refresh_waiting:
            self._is_refresh_waiting = True
            self._change(prepare, done, failed, is_edit=False)

    def _read(
        self, prepare: Callable[[], Commit], then: Callable[[], None] | None, failed: Failed, is_edit: bool = True
    ) -> None:
        def counted_down() -> Commit:
            commit = prepare()

            def finish() -> None:
                commit()
                self._readings -= 1

            return finish

        def give_up(error: TfidfError) -> None:
            self._readings -= 1
            self._announce()
            failed(error)

        self._readings += 1
        self._change(counted_down, then, give_up, is_edit)
        if self._readings and not self.scene.working.n:
            self._announce()

    def _change(
        self,
        prepare: Callable[[], Commit],
        then: Callable[[], None] | None = None,
        failed: Failed | None = None,
        is_edit: bool = True,
    ) -> None:
        def on_failure(error: TfidfError) -> None:
            self._edits_under_way -= is_edit
            (failed or self.complain)(error)

        def done(commit: Commit) -> None:
            before = self.session.working
            try:
                commit()
            except TfidfError as error:
                on_failure(error)
                return
            self._edits_under_way -= is_edit
            if self.session.working is not before:
                self._announce(is_edit)
            if then:
                then()

        self._edits_under_way += is_edit
        self.jobs.queue(self, prepare, done, on_failure)

    def _announce(self, is_edit: bool = False) -> None:
        self.edits += is_edit
        self.scene = self._scene()
        self._changed()

    def _scene(self) -> Scene:
        session = self.session
        document = self._open.number_in(session.corpus) if self._open else -1
        if document < 0 and session.working.n:
            document = int(session.working.ticked.argmax())
        if document >= 0:
            self._open = Bookmark.of(session.corpus, document)
        return Scene(session.working, session.previous, session.state.marks, document, self._readings > 0)
