"""A working set that changes: ticks, settings and files, with undo.

Whatever may take long comes in two steps. A `prepare_…` method does the work and changes nothing, so it may run in
the background while ticks go on; calling what it returns makes the change, at once. One is prepared at a time.
"""

import copy
import os
from collections import deque
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.fields import Fields
from tfidf_tui.corpus.selectors import select
from tfidf_tui.display import counted, last_part
from tfidf_tui.errors import UsageError
from tfidf_tui.index.index import Index
from tfidf_tui.reading.causes import Cause, Fault
from tfidf_tui.reading.load import read_files
from tfidf_tui.reading.source import File, Root
from tfidf_tui.reading.walk import walk
from tfidf_tui.runtime.tuning import release_freed_memory
from tfidf_tui.settings.options import BUILTIN, Settings
from tfidf_tui.working.marks import SIDE_A, SIDE_B, SIDES, TICKED, Marks
from tfidf_tui.working.working_set import WorkingSet

Commit = Callable[[], None]

UNDO_STEPS = 200
# Stands for texts that were given as strings. It is the first file, if there at all.
IN_MEMORY = File("", "")


@dataclass(frozen=True, eq=False)
class Loaded:
    """What has been read and counted."""

    roots: tuple[Root, ...]
    fields: Fields
    index: Index

    @classmethod
    def of(cls, roots: Sequence[Root], corpus: Corpus, index: Index, settings: Settings) -> "Loaded":
        return cls(tuple(roots), Fields(corpus, **settings.of_stage("fields")), index)


@dataclass(frozen=True, eq=False)
class State:
    """What undo restores."""

    settings: Settings
    analysis: Analysis
    marks: Marks
    # New files under these are ticked.
    roots: tuple[Root, ...] = ()
    # What the user did to get here.
    action: str = ""


class Session:
    def __init__(self, settings: Settings, where: Sequence[str] = (), is_where_checked: bool = False) -> None:
        # Only documents that all of these selectors pick are ticked as they arrive.
        self.where = tuple(where)
        self._is_where_checked = is_where_checked
        # The real paths of files that were exported, which arrive unticked.
        self.exported: set[str] = set()
        self.state = State(settings, Analysis.of(settings), Marks())
        corpus = Corpus.of([])
        self.loaded = Loaded.of((), corpus, Index.of(corpus.texts, self.state.analysis), settings)
        self.working = self._working_set()
        # The set before the latest change, and what that change was.
        self.previous = self.working
        self.cause = ""
        self._past: deque[State] = deque(maxlen=UNDO_STEPS)
        self._future: deque[State] = deque()

    @property
    def settings(self) -> Settings:
        return self.state.settings

    @property
    def corpus(self) -> Corpus:
        return self.loaded.fields.corpus

    def copy(self) -> "Session":
        """One to try changes on."""
        twin = copy.copy(self)
        twin._past, twin._future = deque(), deque()
        return twin

    def become(self, twin: "Session") -> None:
        """Takes on the changes that were tried on a copy."""
        vars(self).update(vars(twin))

    def side(self, side: str) -> Array:
        return self.state.marks.has(SIDES[side])

    def set_ticks(self, ticked: Array) -> None:
        before = self.working.ticked
        if (ticked != before).any():
            action = _difference(self.corpus, before, ticked)
            self._do(replace(self.state, marks=self.state.marks.with_flag(TICKED, ticked), action=action))

    def set_sides(self, a: Array, b: Array, action: str) -> None:
        """Documents that are put into a side are ticked too."""
        arrived = (a | b) & ~self.state.marks.has(SIDE_A | SIDE_B)
        marks = self.state.marks.with_flag(SIDE_A, a).with_flag(SIDE_B, b)
        self._do(replace(self.state, marks=marks.with_flag(TICKED, self.working.ticked | arrived), action=action))

    def prepare_start(self, roots: Sequence[Root], marks: Marks, known: Loaded | Corpus | None = None) -> Commit:
        """The first documents. A corpus has just been read; of a saved index, files that changed are read again."""
        if isinstance(known, Corpus):
            loaded = Loaded.of(roots, known, Index.of(known.texts, self.state.analysis), self.settings)
        else:
            loaded = self._load(roots, self.settings, self.state.analysis, reread=(), base=known)
        marks = marks.carried_to(loaded.fields.corpus, roots, self._may_join(loaded))

        def commit() -> None:
            self.loaded, self.state = loaded, replace(self.state, marks=marks, roots=loaded.roots)
            self._is_where_checked = self._is_where_checked or len(loaded.index) > 0
            self.forget_history()

        return commit

    def forget_history(self) -> None:
        self._past.clear()
        self._future.clear()
        self.previous = self.working = self._working_set()
        self.cause = ""

    def prepare_add(self, more: Sequence[Root], tick: bool = True) -> Commit:
        """Reads files and folders, and ticks their documents unless they are only to be looked at."""
        roots = _combined(self.loaded.roots, more)
        loaded = self._load(roots, self.settings, self.state.analysis, reread=())
        corpus = loaded.fields.corpus
        added = self._may_join(loaded, named=more) & _under(corpus, more)
        carried = self._carrier(loaded)

        def commit() -> None:
            marks = carried(self.state)
            if not tick:
                self._enter(replace(self.state, marks=marks), loaded, f"read {last_part(more[0].name)}")
                return
            ticked = marks.has(TICKED) | added
            action = _difference(corpus, marks.has(TICKED), ticked) or f"nothing to add in {more[0].name}"
            marks = marks.with_flag(TICKED, ticked)
            self._do(replace(self.state, marks=marks, roots=roots, action=action), loaded)

        return commit

    def prepare_settings(self, changes: dict[str, object], action: str = "") -> Commit:
        before, settings = self.settings, self.settings.changed(**changes)
        same_terms = settings.of_stage("terms") == before.of_stage("terms")
        analysis = self.state.analysis if same_terms else Analysis.of(settings)
        loaded = self._load(self.loaded.roots, settings, analysis)
        carried = self._carrier(loaded)
        action = action or ", ".join(settings.in_words(name) for name in changes)

        def commit() -> None:
            if settings != before:
                self._do(State(settings, analysis, carried(self.state), self.state.roots, action), loaded)

        return commit

    def prepare_refresh(self, changed_paths: Collection[str] = ()) -> Commit:
        """Brings the documents in line with the disk, reading only what differs or is said to have changed."""
        old, analysis = self.corpus, _up_to_date(self.state)
        loaded = self._load(self.loaded.roots, self.settings, analysis, reread=changed_paths)
        carried = self._carrier(loaded)

        def commit() -> None:
            if loaded.fields.corpus is not old or analysis != self.state.analysis:
                cause = _file_changes(old, loaded.fields.corpus, changed_paths) or "a stop list changed"
                self._enter(replace(self.state, analysis=analysis, marks=carried(self.state)), loaded, cause)

        return commit

    def prepare_undo(self) -> Commit:
        return self._prepare_move(self._past, self._future, "undo")

    def prepare_redo(self) -> Commit:
        return self._prepare_move(self._future, self._past, "redo")

    def _prepare_move(self, source: deque[State], destination: deque[State], verb: str) -> Commit:
        if not source:
            raise UsageError(f"nothing to {verb}")
        target = source[-1]
        analysis = _up_to_date(target)
        loaded = self._load(self.loaded.roots, target.settings, analysis)
        marks = self._carrier(loaded, target)(target)

        def commit() -> None:
            if not source or source[-1] is not target:
                raise UsageError(f"a tick came before the {verb} was ready, so it was not made")
            cause = f"undid: {self.state.action}" if verb == "undo" else f"redid: {target.action}"
            destination.append(self.state)
            self._enter(replace(source.pop(), analysis=analysis, marks=marks), loaded, cause)

        return commit

    def _load(
        self,
        roots: Sequence[Root],
        settings: Settings,
        analysis: Analysis,
        reread: Collection[str] | None = None,
        base: Loaded | None = None,
    ) -> Loaded:
        """What `loaded` should be. The disk is looked at only with `reread`, or to read files another way."""
        base = base or self.loaded
        corpus, index = base.fields.corpus, base.index
        in_memory = [each.file for each in corpus.files[:1] if each.file == IN_MEMORY]
        if read_anew := settings.of_stage("reading") != self.settings.of_stage("reading"):
            if in_memory:
                raise UsageError("the reading options are for files, and these texts came from memory")
            corpus, reread = Corpus.of([]), ()
        if reread is not None:
            files = in_memory + walk(roots)
            stale = [file for file in files if not corpus.holds(file) or file.path in reread]
            if stale or len(files) != len(base.fields.corpus.files) or files != [each.file for each in corpus.files]:
                unchanged = (file for file in files if corpus.holds(file) and file.path not in reread)
                corpus, origin = corpus.updated(files, read_files(stale, settings, corpus.table_columns(unchanged)))
                corpus = corpus.keyed_like(base.fields.corpus) if read_anew else corpus
                release_freed_memory()
                same_analysis = analysis == index.analysis
                index = index.updated(corpus.texts, origin) if same_analysis else Index.of(corpus.texts, analysis)
        loaded = Loaded.of(roots, corpus, index.reanalysed(analysis), settings)
        same_fields = corpus is self.corpus and settings.of_stage("fields") == self.settings.of_stage("fields")
        return replace(loaded, fields=self.loaded.fields) if same_fields else loaded

    def _carrier(self, loaded: Loaded, likely: State | None = None) -> Callable[[State], Marks]:
        """Carries a state's marks to what was loaded. The work is done now for the state that will likely be asked."""
        corpus, expected = loaded.fields.corpus, likely or self.state

        def carry(state: State) -> Marks:
            if state.marks.keys is corpus.keys:
                return state.marks
            return state.marks.carried_to(corpus, state.roots, self._may_join(loaded))

        ready = carry(expected)
        return lambda state: ready if state is expected else carry(state)

    def _may_join(self, loaded: Loaded, named: Sequence[Root] = ()) -> Array:
        """Which documents may be ticked without the user picking them."""
        corpus = loaded.fields.corpus
        allowed = np.ones(len(corpus), bool)
        for selector in self.where if len(corpus) else ():
            try:
                allowed &= select(loaded.fields, selector)
            except UsageError:
                if not self._is_where_checked:
                    raise
                allowed[:] = False  # its field has gone with a source, so nothing new can match
        if own := self.exported - {os.path.realpath(root.path) for root in named}:
            allowed &= corpus.of_files(np.array([os.path.realpath(f.file.path) not in own for f in corpus.files], bool))
        return allowed

    def _do(self, state: State, loaded: Loaded | None = None) -> None:
        self._past.append(self.state)
        self._future.clear()
        self._enter(state, loaded or self.loaded, state.action)

    def _enter(self, state: State, loaded: Loaded, cause: str) -> None:
        self.state, self.loaded, self.cause = state, loaded, cause
        self.previous, self.working = self.working, self._working_set()

    def _working_set(self) -> WorkingSet:
        return WorkingSet(self.loaded.fields, self.loaded.index, self.settings, self.state.marks.has(TICKED))


def _up_to_date(state: State) -> Analysis:
    """With its stop lists as they are now on disk. One that has gone, perhaps for a moment, stays as it was."""
    if set(state.settings.stop_words) - {BUILTIN}:
        with suppress(UsageError):
            return Analysis.of(state.settings)
    return state.analysis


def _combined(roots: Sequence[Root], more: Sequence[Root]) -> tuple[Root, ...]:
    """Both in order, without those of `roots` that a new folder takes in under the same name."""
    folders = {root.name for root in more}

    def taken_in(root: Root) -> bool:
        name = root.name
        # A walk passes over hidden entries, and never goes up through `..`.
        while "/" in name.strip("/") and not name.rpartition("/")[2].startswith("."):
            if (name := name.rpartition("/")[0]) in folders:
                return True
        return False

    return tuple(dict.fromkeys([*(root for root in roots if not taken_in(root)), *more]))


def _under(corpus: Corpus, roots: Sequence[Root]) -> Array:
    files = np.zeros(len(corpus.files), bool)
    for root in roots:
        if root.path in corpus.file_numbers:
            files[corpus.file_numbers[root.path]] = True
        else:
            files |= corpus.files_at(root.path)
    return corpus.of_files(files)


def _difference(corpus: Corpus, before: Array, after: Array) -> str:
    changes = {"added": np.flatnonzero(after & ~before), "removed": np.flatnonzero(before & ~after)}
    return ", ".join(
        f"{verb} {counted(len(documents), 'document') if len(documents) > 1 else last_part(corpus.name(documents[0]))}"
        for verb, documents in changes.items()
        if len(documents)
    )


def _file_changes(old: Corpus, new: Corpus, reread: Collection[str]) -> str:
    kinds: dict[str, list[str]] = {"appeared": [], "changed": [], "went": []}
    for file, _ in new.files:
        if file.path not in old.file_numbers:
            kinds["appeared"].append(file.name)
        elif not old.holds(file) or file.path in reread:
            kinds["went" if file.problem == Cause(Fault.MISSING) else "changed"].append(file.name)
    kinds["went"] += [file.name for file, _ in old.files if file.path not in new.file_numbers]
    return ", ".join(
        f"{counted(len(names), 'file') if len(names) > 1 else last_part(names[0])} {verb}"
        for verb, names in kinds.items()
        if names
    )
