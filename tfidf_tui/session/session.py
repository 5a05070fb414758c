"""A working set that changes: its ticks, sets, settings and files, with undo.

Whatever may take long comes in two steps. A `prepare_…` method does the work and changes nothing, so it may run in
the background while ticks go on. Calling what it returns makes the change, at once. One is prepared at a time.
"""

import copy
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.fields import Fields
from tfidf_tui.corpus.identities import Presence
from tfidf_tui.display import last_part
from tfidf_tui.errors import UsageError
from tfidf_tui.paths import Move, StartingFolder
from tfidf_tui.reading.source import Root
from tfidf_tui.session import wording
from tfidf_tui.session.admission import Admission
from tfidf_tui.session.history import Choices, History
from tfidf_tui.session.loading import Loaded, combined_roots
from tfidf_tui.settings.options import Settings
from tfidf_tui.working.marks import Marks
from tfidf_tui.working.working_set import WorkingSet

_REMEMBERED_QUERIES = 8

Commit = Callable[[], None]
# This carries the marks of some choices over to documents that have just been loaded.
Carry = Callable[[Choices], Marks]


class Session:
    def __init__(self, loaded: Loaded, marks: Marks, admission: Admission, notes: Sequence[str] = ()) -> None:
        self.loaded, self.admission = loaded, admission
        # The latest queries that chose the ticks. They only let a copied command be short, and are checked before use.
        self.queries: tuple[str, ...] = ()
        # What there is to say about how the first ticks were chosen.
        self.notes = tuple(notes)
        self.history = History(Choices(loaded.settings, loaded.index.analysis, marks, loaded.roots))
        self.working = self._working_set()
        # The set before the latest change, and what that change was.
        self.previous, self.latest_change = self.working, ""
        # How the folder that the program was started in has been renamed since.
        self.moves: tuple[Move, ...] = ()
        self._starting_folder = StartingFolder()

    @property
    def settings(self) -> Settings:
        return self.history.now.settings

    @property
    def marks(self) -> Marks:
        return self.history.now.marks

    @property
    def corpus(self) -> Corpus:
        return self.loaded.corpus

    @property
    def has_moved(self) -> bool:
        """Whether the paths are out of date until the next refresh, since the current folder was renamed."""
        return self._starting_folder.move() is not None

    def current_path(self, path: str) -> str:
        """Return where an absolute path from earlier in the session leads now."""
        for move in filter(None, (*self.moves, self._starting_folder.move())):
            path = move(path)
        return path

    def copy(self) -> "Session":
        """Return a session that changes independently. It costs nothing, since all its parts are immutable."""
        return copy.copy(self)

    def set_ticks(self, ticked: Array) -> None:
        if (ticked != self.working.ticked).any():
            self.set_marks(self.marks.with_ticks(ticked), wording.of_ticks(self.corpus, self.working.ticked, ticked))

    def remember_query(self, query: str) -> None:
        self.queries = (*self.queries[-_REMEMBERED_QUERIES:], query)

    def set_members(self, sets: Mapping[str, Array], action: str) -> None:
        """Give some named sets new members. A document that was in none of those sets is ticked too."""
        arrived = np.any([*sets.values()], axis=0) & ~np.any([*map(self.working.members, sets)], axis=0)
        self.set_marks(self.marks.with_sets(sets).with_ticks(self.working.ticked | arrived), action)

    def set_marks(self, marks: Marks, action: str) -> None:
        self._enter(self.history.then(replace(self.history.now, marks=marks, action=action)), self.loaded, action)

    def prepare_add(self, more: Sequence[Root], tick: bool = True) -> Commit:
        """Read files and folders, and tick their documents unless they are only to be looked at."""
        loaded = self.loaded.refreshed(combined_roots(self.loaded.roots, more), self.history.now.analysis)
        allowed = self.admission.allowed(loaded.fields, loaded.roots, is_first=not len(self.marks.ids))
        added = allowed & loaded.corpus.documents_in_files(loaded.corpus.files_at_any([root.path for root in more]))
        carry, is_back = self._carry_to(loaded.fields), np.isin(loaded.corpus.ids, self.corpus.gone.ids)
        is_back &= ~np.isin(loaded.corpus.ids, self.corpus.ids) if is_back.any() else False

        def commit() -> None:
            marks = carry(self.history.now)
            if not tick:
                self._enter(self.history.amended(marks=marks), loaded, f"read {last_part(more[0].name)}")
                return
            # Documents that come back from a renamed folder keep their ticks, unless none of them has one.
            ticked = marks.ticked | (added & ~is_back if (marks.ticked & added & is_back).any() else added)
            action = (
                wording.of_ticks(loaded.corpus, marks.ticked & ~is_back, ticked) or f"nothing to add in {more[0].name}"
            )
            choices = replace(self.history.now, marks=marks.with_ticks(ticked), roots=loaded.roots, action=action)
            self._enter(self.history.then(choices), loaded, action)

        return self._ready(carry, commit)

    def prepare_settings(self, changes: Mapping[str, object], action: str = "") -> Commit:
        before, settings = self.settings, self.settings.changed(**changes)
        same_terms = settings.of_stage("terms") == before.of_stage("terms")
        analysis = self.history.now.analysis if same_terms else Analysis.of(settings)
        if settings.split == before.split:
            loaded = self._loaded_under(settings, analysis)
            carry = self._carry_to(loaded.fields)
        else:
            loaded, carry = self._split_anew(settings, analysis)
        action = action or ", ".join(settings.in_words(name) for name in changes)

        def commit() -> None:
            if settings != before:
                choices = Choices(settings, analysis, carry(self.history.now), self.history.now.roots, action)
                self._enter(self._history_leaving_for(settings).then(choices), loaded, action)

        return self._ready(carry, commit)

    def prepare_refresh(self, changed_paths: Collection[str] = ()) -> Commit:
        """Bring the documents in line with the disk, reading only what differs or is said to have changed."""
        old, move = self.loaded, self._starting_folder.move()
        if move:
            roots = tuple(Root(root.name, move(root.path)) for root in old.roots)
            old = replace(old, roots=roots, settings=old.settings.with_paths(move)).with_corpus(old.corpus.moved(move))
        analysis = _with_current_stop_lists(old.settings, self.history.now.analysis)
        loaded = old.refreshed(old.roots, analysis, changed_paths)
        carry, change = (
            self._carry_to(loaded.fields),
            wording.documents_in_files(old.corpus, loaded.corpus, changed_paths),
        )

        def commit() -> None:
            if move:
                self.history, self._starting_folder = self.history.moved(move), StartingFolder()
                self.moves += (move,)
            if loaded.corpus is not self.corpus or analysis != self.history.now.analysis:
                history = self.history.amended(analysis=analysis, marks=carry(self.history.now))
                self._enter(
                    history, loaded, change or (f"the folder is now {move.new}" if move else "a stop list changed")
                )

        return self._ready(carry, commit)

    def prepare_undo(self) -> Commit:
        if not self.history.past:
            raise UsageError("nothing to undo")
        return self._prepare_step(History.undone, f"undid: {self.history.now.action}")

    def prepare_redo(self) -> Commit:
        if not self.history.future:
            raise UsageError("nothing to redo")
        return self._prepare_step(History.redone, f"redid: {self.history.future[-1].action}")

    def _prepare_step(self, step: Callable[[History], History], change: str) -> Commit:
        started_from, target = self.history, step(self.history).now
        analysis = _with_current_stop_lists(target.settings, target.analysis)
        if target.identities is None:
            loaded = self._loaded_under(target.settings, analysis)
        else:
            corpus = self.loaded.read_anew(target.settings).recognising(target.identities)
            loaded = Loaded.of(self.loaded.roots, target.settings, analysis, corpus)
        history = step(self._history_leaving_for(target.settings))
        history = history.amended(analysis=analysis, marks=self._carry_to(loaded.fields)(target), identities=None)

        def commit() -> None:
            if self.history is not started_from:
                raise UsageError("a tick came before that step was ready, so it was not made")
            self._enter(history, loaded, change)

        return commit

    def _loaded_under(self, settings: Settings, analysis: Analysis) -> Loaded:
        """Return what is loaded under settings that split the files as they are split now."""
        if settings.of_stage("reading") == self.settings.of_stage("reading"):
            return self.loaded.recounted(settings, analysis)
        return Loaded.of(self.loaded.roots, settings, analysis, self._corpus_under(settings))

    def _corpus_under(self, settings: Settings) -> Corpus:
        # Edits on disk are taken in first, since a row cannot be recognised if it is both moved and read another way.
        known = self.corpus
        with suppress(UsageError):
            known = self.loaded.current_corpus(self.loaded.roots)[0]
        if settings.of_stage("reading") == self.settings.of_stage("reading"):
            return known
        return self.loaded.read_anew(settings).recognising(known.identities)

    def _split_anew(self, settings: Settings, analysis: Analysis) -> tuple[Loaded, Carry]:
        old = self._corpus_under(replace(settings, split=self.settings.split))
        new = replace(self.loaded.read_anew(settings), gone=old.gone.only(old.gone.are(Presence.MISSING)))
        loaded = Loaded.of(self.loaded.roots, settings, analysis, new)
        to_old = self._carry_to(self.loaded.with_corpus(old).fields)
        allowed = self.admission.allowed(loaded.fields, loaded.roots)
        return loaded, lru_cache(1)(
            lambda choices: to_old(choices).split_anew(old, new, _paths(choices.roots), allowed)
        )

    def _history_leaving_for(self, settings: Settings) -> History:
        """Return the history, in which the present choices remember their documents if those are to be split anew."""
        is_split_anew = settings.split != self.settings.split
        return self.history.amended(identities=self.corpus.identities) if is_split_anew else self.history

    def _carry_to(self, fields: Fields) -> Carry:
        @lru_cache(1)
        def carry(choices: Choices) -> Marks:
            if choices.marks.ids is fields.corpus.known_ids:
                return choices.marks
            allowed = self.admission.allowed(fields, choices.roots)
            return choices.marks.carried_to(fields.corpus, _paths(choices.roots), allowed)

        return carry

    def _ready(self, carry: Carry, commit: Commit) -> Commit:
        """Carry the marks now, so that the commit has nothing to do unless a tick comes in between."""
        carry(self.history.now)
        return commit

    def _enter(self, history: History, loaded: Loaded, change: str) -> None:
        self.history, self.loaded, self.latest_change = history, loaded, change
        self.previous, self.working = self.working, self._working_set()

    def _working_set(self) -> WorkingSet:
        return WorkingSet(self.loaded.fields, self.loaded.index, self.settings, self.marks.ticked, self.marks.sets)


def _paths(roots: Sequence[Root]) -> set[str]:
    return {root.path for root in roots}


def _with_current_stop_lists(settings: Settings, analysis: Analysis) -> Analysis:
    """Return the analysis with its stop lists as they are on disk. One that has gone stays as it was."""
    if settings.stop_files:
        with suppress(UsageError):
            return Analysis.of(settings)
    return analysis
