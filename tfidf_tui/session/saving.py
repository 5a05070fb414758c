"""Saving a session as a workspace, and keeping unsaved work beside it."""

import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from tfidf_tui.errors import OutputError, UsageError
from tfidf_tui.reading.source import WORKSPACE_SUFFIX
from tfidf_tui.reading.walk import is_stream
from tfidf_tui.session.guard import exports, refuse_sources, source_paths
from tfidf_tui.session.loading import IN_MEMORY
from tfidf_tui.session.session import Session
from tfidf_tui.storage.index_file import index_path, sources_checksum, write_index
from tfidf_tui.storage.saved_marks import to_saved
from tfidf_tui.storage.workspace import Workspace


class ChangedOnDisk(OutputError):
    """Someone else has saved the workspace since it was opened."""


class Saved(NamedTuple):
    # As `Workspace.checksum`.
    checksum: str
    # Why the index could not be written, if that is so.
    note: str = ""


def save(session: Session, path: Path, expected_checksum: str = "") -> Saved:
    """Write a workspace and its index. With a checksum, a workspace that has another one is not replaced."""
    if not path.name or (os.path.exists(path) and not os.path.isfile(path)):
        raise UsageError(f"{path} is not a file: name one, such as work{WORKSPACE_SUFFIX}")
    session = _with_current_paths(session)
    workspace = _workspace_of(session, path)
    refuse_sources(source_paths(session), path, index_path(path))
    if os.path.isfile(path) and path.stat().st_size:
        on_disk = Workspace.read(path)  # What cannot be opened is left untouched.
        if expected_checksum not in ("", on_disk.checksum):
            raise ChangedOnDisk(f"{path} has changed on disk since it was opened")
    checksum = workspace.write()
    try:
        write_index(workspace, session.corpus, session.loaded.index)
    except OutputError as error:
        return Saved(checksum, f"{error}; the workspace is saved, and opens without its index")
    return Saved(checksum)


def unsaved_path(workspace: Path) -> Path:
    """Return where a workspace's unsaved work is kept. The name is hidden, so that no walk or watch sees it."""
    real = Path(os.path.realpath(workspace))
    return real.with_name(f".{real.name}.unsaved")


def keep_unsaved(session: Session, workspace: Path) -> None:
    _workspace_of(_with_current_paths(session), unsaved_path(workspace)).write()


def read_unsaved(workspace: Workspace) -> Workspace:
    """Return a workspace as its unsaved work would have left it."""
    unsaved = Workspace.read(unsaved_path(workspace.path))
    return replace(unsaved, path=workspace.path, index=workspace.index, checksum=workspace.checksum)


def _with_current_paths(session: Session) -> Session:
    session = session.copy()
    if session.has_moved:
        session.prepare_refresh()()
    return session


def _workspace_of(session: Session, path: Path) -> Workspace:
    corpus, roots = session.corpus, session.loaded.roots
    if any(is_stream(file) or file == IN_MEMORY for file, _ in corpus.files):
        raise UsageError("a workspace can hold only files, not standard input, pipes or texts from memory")
    marks = tuple(sorted(filter(None, exports(session, are_ticked=False).values())))
    documents = to_saved(corpus, session.marks, roots)
    return Workspace(path, roots, session.settings, session.admission.where, marks, documents, sources_checksum(corpus))
