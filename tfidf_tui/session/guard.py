"""Which files may be written: never one that was read."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tfidf_tui.errors import UsageError
from tfidf_tui.reading.source import STANDARD_INPUT, WORKSPACE_SIGNATURE, WORKSPACE_SUFFIX, File
from tfidf_tui.session.session import Session


def exports(session: Session, are_ticked: bool) -> dict[File, str]:
    """Return the exports among the files, with their marks. Those that the user has ticked have become sources."""
    corpus, ticked = session.corpus, session.working.ticked
    return {
        file: mark
        for file, mark in session.admission.exports(corpus, session.loaded.roots).items()
        if ticked[corpus.documents_of(corpus.file_numbers[file.path])].any() == are_ticked
    }


def source_paths(session: Session) -> Iterator[str]:
    """Yield the path of everything that was read, but for exports that are not counted."""
    idle = exports(session, are_ticked=False)
    yield from (file.path for file, parts in session.corpus.files if parts and file not in idle)
    yield from session.settings.stop_files


def refuse_sources(sources: Iterable[str], *paths: Path) -> None:
    """Files are compared, not their names, since a link of either kind is the same file."""
    existing = {path: path.stat() for path in paths if os.path.isfile(path)}
    for source in sources if existing else ():
        with suppress(OSError):
            status = os.fstat(0) if source == STANDARD_INPUT else os.stat(source)
            for path in existing:
                if os.path.samestat(status, existing[path]):
                    raise UsageError(f"{path} is one of the sources, and sources are never replaced")


def refuse_workspaces(*paths: Path) -> None:
    for path in filter(os.path.isfile, paths):
        with suppress(OSError), path.open("rb") as stream:
            if path.suffix == WORKSPACE_SUFFIX or stream.read(len(WORKSPACE_SIGNATURE)) == WORKSPACE_SIGNATURE:
                raise UsageError(f"{path} is a workspace, which an export does not replace")
