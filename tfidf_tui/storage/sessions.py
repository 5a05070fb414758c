"""Starting a session, from paths or a workspace, and saving one."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from tfidf_tui.arrays.strings import Strings, concatenated, positions_in, strings
from tfidf_tui.corpus.selectors import in_runs, select, select_any
from tfidf_tui.errors import OutputError, UsageError
from tfidf_tui.reading.source import WORKSPACE_SIGNATURE
from tfidf_tui.reading.walk import is_stream
from tfidf_tui.settings.options import BUILTIN
from tfidf_tui.storage.opening import Opening
from tfidf_tui.storage.workspace import Names, Workspace
from tfidf_tui.working.marks import SIDE_A, SIDE_B, TICKED, Marks
from tfidf_tui.working.session import IN_MEMORY, Commit, Session

_FLAGS = {"ticked": TICKED, "a": SIDE_A, "b": SIDE_B}


def new_session(opening: Opening) -> Session:
    """With no documents yet."""
    saved = opening.workspace
    session = Session(opening.settings, [*(saved.where if saved else ()), *opening.where])
    session.exported.update(saved.exported if saved else ())
    return session


def prepare_opening(session: Session, opening: Opening) -> Commit:
    if saved := opening.workspace:
        from tfidf_tui.storage.index_file import read_index

        roots = tuple(dict.fromkeys([*saved.roots, *opening.roots]))
        start = session.prepare_start(roots, _marks(saved), read_index(saved, opening.settings))
    else:
        start = session.prepare_start(opening.roots, Marks())

    def commit() -> None:
        start()
        fields, ticked = session.loaded.fields, session.working.ticked.copy()
        if len(ticked):
            for selector in opening.where if opening.workspace else ():
                ticked &= select(fields, selector)
            if opening.only:
                ticked &= select_any(fields, opening.only)
            session.set_ticks(ticked & ~select_any(fields, opening.exclude))
            session.forget_history()

    return commit


def claim_for_export(session: Session, *paths: Path) -> None:
    """Checks that these files may be written, and sees to it that they arrive unticked."""
    _refuse_sources(session, *paths)
    for path in filter(os.path.isfile, paths):
        with suppress(OSError), path.open("rb") as stream:
            if stream.read(len(WORKSPACE_SIGNATURE)) == WORKSPACE_SIGNATURE:
                raise UsageError(f"{path} is a workspace, which an export does not replace")
    session.exported.update(map(os.path.realpath, paths))


def _refuse_sources(session: Session, *paths: Path) -> None:
    """No output may take the place of something that was read, unless that was exported and never ticked."""
    corpus = session.corpus
    for path in filter(os.path.isfile, paths):
        stop_lists = [os.path.expanduser(each) for each in session.settings.stop_words if each != BUILTIN]
        sources = [file.path for file, parts in corpus.files if parts]
        for source in (*sources, *stop_lists):
            if os.path.exists(source) and path.samefile(source) and not _is_idle_export(session, source):
                raise UsageError(f"{path} is one of the sources, and sources are never replaced")


def _is_idle_export(session: Session, path: str) -> bool:
    corpus = session.corpus
    return (
        os.path.realpath(path) in session.exported
        and not session.working.ticked[corpus.of_files(corpus.files_at(path))].any()
    )


def saver(session: Session, path: Path) -> Callable[[], str]:
    """What saves the session as it is now, in any thread. It returns a note if the index could not be written."""
    from tfidf_tui.storage.index_file import index_path, sources_mark, write_index

    loaded, state, where = session.loaded, session.state, session.where
    corpus = loaded.fields.corpus
    if any(is_stream(file) or file == IN_MEMORY for file, _ in corpus.files):
        raise UsageError("a workspace can hold only files, not standard input, pipes or texts from memory")
    _refuse_sources(session, path, index_path(path))
    exported = tuple(sorted(each for each in session.exported if _is_idle_export(session, each)))

    def save() -> str:
        if path.is_file() and path.stat().st_size:
            Workspace.read(path)  # what cannot be opened is left untouched
        names = concatenated([corpus.names, strings(list(state.marks.absent))])
        flags = np.append(state.marks.flags, np.array(list(state.marks.absent.values()), np.uint8))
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
