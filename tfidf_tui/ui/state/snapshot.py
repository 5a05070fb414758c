"""Everything that a view is drawn from, as it is at one moment. It never changes, so any thread may read it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple, cast

import numpy as np
from textual.geometry import NULL_SIZE, Size

from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.identities import places_of
from tfidf_tui.errors import NothingToReport
from tfidf_tui.session.session import Session
from tfidf_tui.working.working_set import WorkingSet

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True)
class Bookmark:
    """A document, in a form that outlasts changes to the files."""

    id: int
    path: str

    @classmethod
    def of(cls, corpus: Corpus, document: int) -> "Bookmark":
        return cls(int(corpus.ids[document]), corpus.files[int(corpus.file_of(np.array([document]))[0])].file.path)

    def number_in(self, corpus: Corpus) -> int:
        """Return its number there, or else that of the first document of its file, or -1."""
        found = int(places_of(np.array([self.id]), corpus.ids)[0])
        if found < 0 and self.path in corpus.file_numbers:
            return next(iter(corpus.documents_of(corpus.file_numbers[self.path])), -1)
        return found


class Memo:
    """Calls functions, and keeps each one's latest result. So sorting or scrolling does not work a table out again."""

    def __init__(self) -> None:
        self._latest: dict[object, tuple[object, Any]] = {}

    def __call__(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        known, result = self._latest.get(function, (None, None))
        if known != arguments:
            self._latest.pop(function, None)
            result = function(*arguments)
            self._latest[function] = arguments, result
        return cast(Result, result)


@dataclass(frozen=True, eq=False)
class Snapshot:
    # A copy, which nobody changes.
    session: Session
    # The open document, or -1.
    document: int
    is_reading: bool
    # Snapshots of the same corpus share this.
    memo: Memo
    # The size of the pane that is being drawn.
    room: Size = NULL_SIZE

    @property
    def working(self) -> WorkingSet:
        return self.session.working

    @property
    def corpus(self) -> Corpus:
        return self.session.corpus

    @property
    def document_id(self) -> int:
        return int(self.corpus.ids[self.document]) if self.document >= 0 else -1

    @property
    def first_token(self) -> int:
        """Where the open document starts in the stream of tokens."""
        return int(self.working.index.tokens.stream.offsets[max(self.document, 0)])

    def require_set(self) -> WorkingSet:
        if self.working.size:
            return self.working
        if self.is_reading:
            raise NothingToReport("Reading…")
        if self.corpus.skipped and not len(self.corpus):
            raise NothingToReport("No file could be read. Press ! to see why, or o to add another path.")
        raise NothingToReport(
            "The working set is empty. In the file pane, space ticks a document or a folder and + ticks them all; "
            "o adds any path."
        )

    def require_document(self) -> tuple[WorkingSet, int]:
        """Return the open document, and the set as it would be with that document in it."""
        if self.document < 0 or not self.working.size:
            self.require_set()
        if self.document < 0:
            raise NothingToReport("No document is open. Press enter on one in the file pane.")
        return self.memo(WorkingSet.including, self.working, self.document), self.document
