"""Starting a session, from paths or a workspace, and saving one."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Strings, concatenated, positions_in, strings
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.selectors import in_runs, select, select_any
from tfidf_tui.errors import OutputError, UsageError
from tfidf_tui.reading.source import WORKSPACE_SUFFIX
from tfidf_tui.reading.walk import is_stream
from tfidf_tui.runtime.tuning import release_freed_memory
from tfidf_tui.storage.guard import idle_exports, refuse_sources, refuse_workspaces, source_paths
from tfidf_tui.storage.opening import Opening
from tfidf_tui.storage.own_output import earlier_exports
from tfidf_tui.storage.workspace import Names, Workspace
from tfidf_tui.working.marks import SIDE_A, SIDE_B, TICKED, Marks
from tfidf_tui.working.session import IN_MEMORY, Commit, Loaded, Session

_FLAGS = {"ticked": TICKED, "a": SIDE_A, "b": SIDE_B}


def new_session(opening: Opening) -> Session:
    """With no documents yet."""
    saved = opening.workspace
    session = Session(opening.settings, [*(saved.where if saved else ()), *opening.where], saved is not None)
    if saved:
        named = {os.path.realpath(root.path) for root in opening.roots}
        session.exported.update({*map(os.path.realpath, saved.exported)} - named)
    return session


def prepare_opening(session: Session, opening: Opening) -> Commit:
    known: Loaded | Corpus | None
    if saved := opening.workspace:
        from tfidf_tui.storage.index_file import read_index

        roots = tuple(dict.fromkeys([*saved.roots, *opening.roots]))
        marks, known = _marks(saved), read_index(saved, opening.settings)
    else:
        roots, marks, known = opening.roots, Marks(), Corpus.of(opening.sources()) if opening.sources else None
    release_freed_memory()
    trial = session.copy()
    trial.prepare_start(roots, marks, known)()
    fields, ticked = trial.loaded.fields, trial.working.ticked & ~_note_earlier_exports(trial, marks)
    if len(ticked):
        for selector in opening.where if opening.workspace else ():
            ticked &= select(fields, selector)
        if opening.only:
            ticked &= select_any(fields, opening.only)
        trial.set_ticks(ticked & ~select_any(fields, opening.exclude))
        trial.forget_history()
    return partial(session.become, trial)


def _note_earlier_exports(session: Session, saved: Marks) -> Array:
    """Adds them to the session's own, and returns their documents, but for those that were saved as ticked."""
    corpus, found = session.corpus, set(earlier_exports(session.loaded))
    if not found:
        return np.zeros(len(corpus), bool)
    session.exported.update(os.path.realpath(file.path) for file in found)
    not_chosen = positions_in(saved.keys.filter(saved.has(TICKED)), corpus.keys) < 0
    documents: Array = corpus.of_files(np.array([file in found for file, _ in corpus.files])) & not_chosen
    return documents


def check_export(session: Session, *paths: Path) -> None:
    refuse_sources(source_paths(session), *paths)
    refuse_workspaces(*paths)


def claim_for_export(session: Session, *paths: Path) -> None:
    """Checks that these files may be written, and sees to it that they arrive unticked."""
    check_export(session, *paths)
    session.exported.update(map(os.path.realpath, paths))


def saver(session: Session, path: Path) -> Callable[[], str]:
    """What saves the session as it is now, in any thread. It returns a note if the index could not be written."""
    from tfidf_tui.storage.index_file import index_path, sources_mark, write_index

    loaded, state, where = session.loaded, session.state, session.where
    corpus = loaded.fields.corpus
    if any(is_stream(file) or file == IN_MEMORY for file, _ in corpus.files):
        raise UsageError("a workspace can hold only files, not standard input, pipes or texts from memory")
    if not path.name or (os.path.exists(path) and not os.path.isfile(path)):
        raise UsageError(f"{path} is not a file: name one, such as work{WORKSPACE_SUFFIX}")
    refuse_sources(source_paths(session), path, index_path(path))
    # An export that is ticked has become a source. One that was just written is not among the documents yet.
    read = {os.path.realpath(file.path) for file, _ in corpus.files} if session.exported else set()
    idle = {os.path.realpath(file.path) for file in idle_exports(session)}
    exported = tuple(sorted(filter(os.path.isfile, session.exported - (read - idle))))

    def save() -> str:
        if os.path.isfile(path) and path.stat().st_size:
            Workspace.read(path)  # what cannot be opened is left untouched
        absent = strings(list(state.marks.absent))
        is_free = positions_in(corpus.names, absent) < 0  # a deleted row's number has passed to the next row
        names = concatenated([corpus.names, absent.filter(is_free)])
        flags = np.append(state.marks.flags, np.array(list(state.marks.absent.values()), np.uint8)[is_free])
        chosen = {name: flags & flag != 0 for name, flag in _FLAGS.items()}
        chosen = {"ticked": chosen["ticked"], "unticked": ~chosen["ticked"]} | chosen
        documents = {name: in_runs(names.filter(mask)) for name, mask in chosen.items()}
        workspace = Workspace(path, loaded.roots, state.settings, where, exported, documents, sources_mark(corpus))
        workspace.write()
        try:
            write_index(workspace, loaded)
        except OutputError as error:
            return f"{error}; the workspace is saved, and opens without its index"
        return ""

    return save


def _expanded(names: Names) -> Strings:
    plain = [name for name in names if isinstance(name, str)]
    runs = (name for name in names if not isinstance(name, str))
    return strings([*plain, *(f"{stem}{number}" for stem, first, last in runs for number in range(first, last + 1))])


def _marks(saved: Workspace) -> Marks:
    lists = {name: _expanded(names) for name, names in saved.documents.items()}
    keys = concatenated([lists["ticked"], lists["unticked"]])
    flags = np.zeros(len(keys), np.uint8)
    flags[: len(lists["ticked"])] = TICKED
    for side in ("a", "b"):
        places = positions_in(keys, lists[side])
        flags[places[places >= 0]] |= _FLAGS[side]
    return Marks(keys, flags)
