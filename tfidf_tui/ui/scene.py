"""Everything that a pane draws from, as it is at one moment. It never changes, so any thread may read it."""

from dataclasses import dataclass

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import positions_in, strings
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.errors import NothingToReport
from tfidf_tui.working.marks import SIDE_A, SIDE_B, Marks
from tfidf_tui.working.working_set import WorkingSet


@dataclass(frozen=True)
class Bookmark:
    """A document, in a form that outlasts changes to the files."""

    key: str
    path: str
    # Its number when the bookmark was made, which is nearly always still right.
    number: int

    @classmethod
    def of(cls, corpus: Corpus, document: int) -> "Bookmark":
        file = corpus.files[int(corpus.file_of(np.array([document]))[0])].file
        return cls(corpus.keys[document].as_py(), file.path, document)

    def number_in(self, corpus: Corpus) -> int:
        """Its number there, or that of the first document of its file, or -1."""
        if self.number < len(corpus) and corpus.keys[self.number].as_py() == self.key:
            return self.number
        found = int(positions_in(corpus.keys, strings([self.key]))[0])
        if found < 0 and self.path in corpus.file_numbers:
            return next(iter(corpus.documents_of(corpus.file_numbers[self.path])), -1)
        return found


@dataclass(frozen=True, eq=False)
class Scene:
    working: WorkingSet
    # The set before the latest change.
    previous: WorkingSet
    marks: Marks
    # The open document, or -1.
    document: int
    is_reading: bool

    @property
    def corpus(self) -> Corpus:
        return self.working.corpus

    @property
    def document_key(self) -> str:
        """Tells the open document from others, also across changes to the files."""
        return str(self.corpus.keys[self.document].as_py()) if self.document >= 0 else ""

    @property
    def first_token(self) -> int:
        """Where the open document starts in the stream of tokens."""
        return int(self.working.index.tokens.stream.offsets[max(self.document, 0)])

    @property
    def sides(self) -> tuple[Array, Array]:
        return self.marks.has(SIDE_A), self.marks.has(SIDE_B)

    def only(self, documents: Array | int) -> Array:
        """A mask with just these documents."""
        chosen = np.zeros(len(self.corpus), bool)
        chosen[documents] = True
        return chosen

    def require_set(self) -> WorkingSet:
        if self.working.n:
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
        """The open document, and the set as it would be with that document in it."""
        if self.document < 0 or not self.working.n:
            self.require_set()
        if self.document < 0:
            raise NothingToReport("No document is open. Press enter on one in the file pane.")
        return self.working.including(self.document), self.document
