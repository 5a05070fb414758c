"""Which files may be written: never one that was read."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from tfidf_tui.errors import UsageError
from tfidf_tui.reading.source import STANDARD_INPUT, WORKSPACE_SIGNATURE, WORKSPACE_SUFFIX, File, Root
from tfidf_tui.settings.options import BUILTIN
from tfidf_tui.working.session import Session


def _exports(session: Session, are_ticked: bool) -> list[File]:
    corpus, ticked = session.corpus, session.working.ticked
    return [
        file
        for number, (file, _) in enumerate(corpus.files if session.exported else ())
        if os.path.realpath(file.path) in session.exported and ticked[corpus.documents_of(number)].any() == are_ticked
    ]


def idle_exports(session: Session) -> list[File]:
    """The files among the documents that were exported and are not ticked."""
    return _exports(session, are_ticked=False)


def ticked_exports(session: Session) -> list[Root]:
    """Those that the user has ticked. Another run counts them only if it names them."""
    return [Root(file.name, file.path) for file in _exports(session, are_ticked=True)]


def source_paths(session: Session) -> Iterator[str]:
    """Everything that was read, but for idle exports."""
    idle = set(idle_exports(session))
    yield from (file.path for file, parts in session.corpus.files if parts and file not in idle)
    yield from (os.path.expanduser(each) for each in session.settings.stop_words if each != BUILTIN)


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
