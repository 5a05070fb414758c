"""The Python API. The commands are thin calls of these methods."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa

from tfidf_tui.arrays.ragged import Array, Ragged
from tfidf_tui.arrays.strings import STRING, as_utf8
from tfidf_tui.corpus.corpus import Corpus, Skipped
from tfidf_tui.corpus.selectors import select_any, select_one
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.reading.parts import Numbered, to_utf8
from tfidf_tui.reading.source import Part, Source
from tfidf_tui.reading.walk import root
from tfidf_tui.reports import (
    changes,
    compare,
    context,
    docs,
    explain,
    matrix,
    search,
    similar,
    terms,
    tokens,
    vocab,
)
from tfidf_tui.reports.cluster import Tree
from tfidf_tui.reports.groups import Groups
from tfidf_tui.reports.lookup import find_term
from tfidf_tui.reports.matrix import Matrix
from tfidf_tui.reports.notes import one_document_note
from tfidf_tui.reports.table import Table
from tfidf_tui.settings import choices
from tfidf_tui.settings.options import Settings
from tfidf_tui.storage import export
from tfidf_tui.storage.formats import SPARSE, format_of
from tfidf_tui.storage.guard import idle_exports, refuse_sources, source_paths
from tfidf_tui.storage.opening import Opening, PathLike, user_path
from tfidf_tui.storage.sessions import claim_for_export, new_session, prepare_opening, saver
from tfidf_tui.working.marks import Marks
from tfidf_tui.working.session import IN_MEMORY, Session
from tfidf_tui.working.working_set import WorkingSet

__all__ = ["Collection", "Matrix", "Table"]

Selectors = str | Sequence[str]

_COMPARED_AT_ONCE = 1 << 19


class Collection:
    """A working set of documents.

    Options are those of the command line, with `_` for `-`: `Collection.open("books", preset="classic", min_df=2)`.
    Each report returns a `Table`. Its `n` is the number of rows for each document or group, or in all; 0 is every row.
    Its `filter` keeps the terms that contain some text.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        # What `changes` read without adding it: sources too.
        self._tried: set[str] = set()

    @classmethod
    def open(
        cls,
        *paths: PathLike,
        workspace: PathLike | None = None,
        where: Selectors = (),
        only: Selectors = (),
        exclude: Selectors = (),
        **options: object,
    ) -> "Collection":
        """Reads files and folders, or a saved workspace."""
        opening = Opening.of(
            paths, options, workspace, where=_listed(where), only=_listed(only), exclude=_listed(exclude)
        )
        return cls.from_opening(opening)

    @classmethod
    def from_opening(cls, opening: Opening) -> "Collection":
        session = new_session(opening)
        prepare_opening(session, opening)()
        return cls(session)

    @classmethod
    def from_texts(cls, texts: Iterable[str] | Mapping[str, str], **options: object) -> "Collection":
        """Texts in memory, named by a mapping's keys or else `#1`, `#2`, …"""
        if isinstance(texts, str | bytes):
            raise UsageError("give a list of texts, not one string")
        settings = Settings().changed(**options)
        if settings.of_stage("reading") != Settings().of_stage("reading"):
            raise UsageError("the reading options are for files, not for texts in memory")
        session = Session(settings)
        values = list(texts.values() if isinstance(texts, Mapping) else texts)
        names = [*map(str, texts)] if isinstance(texts, Mapping) else Numbered(len(values))
        utf8 = _packed(values)
        part = Part(how="from memory", suffixes=names, text=utf8.values.data, sizes=utf8.sizes.data)
        corpus = Corpus.of([Source(IN_MEMORY, [part])])
        session.prepare_start((), Marks.all_ticked(corpus), corpus)()
        return cls(session)

    def __len__(self) -> int:
        """N, the size of the working set."""
        return self._session.working.n

    @property
    def settings(self) -> Settings:
        return self._session.settings

    @property
    def names(self) -> list[str]:
        working = self._session.working
        return working.names(working.documents).tolist()

    @property
    def skipped(self) -> list[Skipped]:
        """Each unreadable file's name and cause."""
        return self._session.corpus.skipped

    @property
    def left_out(self) -> list[str]:
        """The names of this program's own exports that lie among the sources, and are not counted."""
        return [file.name for file in idle_exports(self._session) if file.stamp[0]]

    # Changing the set

    def add(self, *paths: PathLike) -> None:
        if paths:
            self._session.prepare_add([root(path) for path in paths])()

    def remove(self, *selectors: str) -> None:
        self._session.set_ticks(self._session.working.ticked & ~self._select(selectors))

    def tick(self, *selectors: str) -> None:
        """Puts documents that were removed back."""
        self._session.set_ticks(self._session.working.ticked | self._select(selectors))

    def configure(self, **options: object) -> None:
        self._session.prepare_settings(options)()

    def refresh(self) -> None:
        """Reads the files that changed on disk."""
        self._session.prepare_refresh()()

    def undo(self) -> None:
        self._session.prepare_undo()()

    def redo(self) -> None:
        self._session.prepare_redo()()

    # Reports

    def terms(
        self,
        doc: str | None = None,
        n: int = 10,
        sort: str = "tfidf",
        reverse: bool = False,
        filter: str = "",
    ) -> Table:
        """With `doc`, one document's terms; outside the set, it scores as if it were added."""
        working, documents = self._documents(doc)
        return terms.terms(working, documents, _rows(n), choices.checked(sort, choices.TERM_SORTS), reverse, filter)

    def groups(
        self,
        by: str,
        n: int = 10,
        sort: str = "tfidf",
        reverse: bool = False,
        filter: str = "",
        group: str | None = None,
    ) -> Table:
        groups = Groups.by(self._working, by)
        chosen = np.arange(len(groups)) if group is None else np.array([groups.number_of(group)])
        table = groups.terms(chosen, _rows(n), choices.checked(sort, choices.TERM_SORTS), reverse, filter)
        return table.noting(one_document_note(self._working))

    def docs(self, skipped_first: bool = False, filter: str = "") -> Table:
        return docs.docs(self._session.working, skipped_first).containing("document", filter)

    def tokens(self, doc: str | None = None) -> Table:
        return tokens.tokens(*self._documents(doc))

    def vocab(self, n: int = 10, sort: str = "count", reverse: bool = False, filter: str = "") -> Table:
        table = vocab.vocab(self._working).containing("term", filter)
        return table.sorted_by(choices.checked(sort, choices.VOCAB_SORTS), reverse).head(_rows(n))

    def matrix(self, n: int = 10, value: str = "tfidf", filter: str = "") -> Table:
        """A column for each of the `n` heaviest terms."""
        value = choices.checked(value, choices.MATRIX_VALUES)
        return matrix.matrix(self._working, matrix.heaviest_terms(self._working, value, _rows(n), filter), value)

    def sparse_matrix(self, value: str = "tfidf", n: int = 0, filter: str = "") -> Matrix:
        """A SciPy CSR array with its labels. Every term in code point order, or the `n` heaviest."""
        working, value = self._working, choices.checked(value, choices.MATRIX_VALUES)
        chosen = matrix.heaviest_terms(working, value, n, filter) if _rows(n) or filter else working.vocabulary
        return matrix.sparse_matrix(working, chosen, value)

    def changes(self, remove: Selectors = (), add: PathLike | Sequence[PathLike] = (), n: int = 10) -> Table:
        """What removing and adding would do. The set stays as it is."""
        paths = [add] if isinstance(add, str | os.PathLike) else add
        if not remove and not paths:
            raise UsageError("say what changes: --remove SELECTOR or --add PATH")
        was = self._working
        trial = Collection(self._session.copy())
        trial.add(*paths)
        self._tried.update(source_paths(trial._session) if paths else ())
        trial.remove(*_listed(remove))
        after = trial._session.working
        before = np.zeros(len(after.ticked), bool)
        still_there = after.corpus.same_documents(was.corpus, was.documents)
        before[still_there[still_there >= 0]] = True
        if not (before & after.ticked).any():
            raise NothingToReport("no document would be left to report on")
        skipped = [f"skipped {name}: {cause}" for name, cause in trial.skipped if (name, cause) not in self.skipped]
        return changes.changes(after.of(before), after, _rows(n)).noting(*skipped)

    def compare(
        self,
        a: Selectors = (),
        b: Selectors = (),
        n: int = 10,
        sort: str = "g2",
        show: str = "all",
        filter: str = "",
        reverse: bool = False,
    ) -> Table:
        """Without `a`, the sides that the workspace holds. B is by default the rest of the set."""
        session, working = self._session, self._working
        if not a and not session.side("A").any():
            raise UsageError("say what side A is: -a SELECTOR")
        side_a = self._side("A", a) if a else session.side("A")
        side_b = self._side("B", b) if b else session.side("B") if session.side("B").any() and not a else None
        comparison = compare.Comparison.of(working, side_a, side_b)
        sort, show = (
            choices.checked(sort, choices.COMPARE_SORTS),
            choices.checked(show, choices.COMPARE_SUBSETS),
        )
        return compare.compare(comparison, _rows(n), sort, show, filter, reverse)

    def trend(self, term: str, by: str) -> Table:
        return Groups.by(self._working, by).trend(find_term(self._working, term))

    def similar(self, doc: str | None = None, n: int = 10, filter: str = "") -> Table:
        return similar.similar(*self._documents(doc), _rows(n), filter)

    def similarity_matrix(self, cluster_order: bool = False) -> Table:
        order = Tree.of(self._working).dendrogram.leaves if cluster_order else None
        return similar.cosine_matrix(self._working, order)

    def cluster(self, k: int = 2, linkage: str = "average") -> Table:
        return self._tree(linkage).clusters(k)

    def merges(self, k: int = 2, linkage: str = "average") -> Table:
        return self._tree(linkage).steps(k)

    def explain(self, term: str, doc: str | None = None) -> Table:
        working, documents = self._documents(doc)
        if len(documents) > 1:
            raise UsageError("say which document: --doc NAME")
        return explain.explain(working, int(documents[0]), find_term(working, term))

    def context(
        self, term: str, doc: str | None = None, n: int = 10, sort: str = "position", reverse: bool = False
    ) -> Table:
        working, documents = self._documents(doc)
        column = context.SORT_COLUMNS[choices.checked(sort, choices.CONTEXT_SORTS)]
        found = context.find(working, find_term(working, term), int(documents[0]) if doc else None)
        return context.context(working, found).sorted_by(column, reverse).head(_rows(n))

    def search(self, query: str, n: int = 10) -> Table:
        return search.search(self._working, query).head(_rows(n))

    # Writing

    def export(self, result: Table | Matrix, path: PathLike, format: str | None = None) -> None:
        """The extension picks the format; `format` serves where it names none."""
        target = user_path(path)
        format = format_of(target, format)
        if isinstance(result, Matrix) != (format in SPARSE):
            raise UsageError(f"{target}: .npz and .mtx are for the sparse matrix, and it has no other format")
        if isinstance(result, Matrix):
            self.claim(target, export.labels_path(target))
            export.write_matrix(result, target, format)
        else:
            self.claim(target)
            export.write_table(result, target, format)

    def claim(self, *paths: Path) -> None:
        """Checks that these files may be written, and keeps them out of the set once they are."""
        refuse_sources(self._tried, *paths)
        claim_for_export(self._session, *paths)

    def save(self, path: PathLike) -> str:
        """Writes a workspace and its index. Returns a note if only the index could not be written."""
        refuse_sources(self._tried, user_path(path))
        return saver(self._session, user_path(path))()

    @property
    def _working(self) -> WorkingSet:
        working = self._session.working
        if not len(working.corpus):
            raise NothingToReport("nothing to report on: no document could be read")
        if not working.n:
            where = " and ".join(self._session.where)
            raise NothingToReport(f"no document is in the set with --where {where}" if where else "the set is empty")
        return working

    def _tree(self, linkage: str) -> Tree:
        return Tree.of(self._working, choices.checked(linkage, choices.LINKAGES))

    def _select(self, selectors: Selectors) -> Array:
        return select_any(self._session.loaded.fields, _listed(selectors))

    def _side(self, side: str, selectors: Selectors) -> Array:
        try:
            chosen = self._select(selectors)
        except UsageError as error:
            raise UsageError(f"side {side}: {error}") from None
        if not (chosen & self._working.ticked).any():
            raise UsageError(f"side {side}: no document of the set matches {', '.join(_listed(selectors))}")
        return chosen

    def _documents(self, doc: str | None) -> tuple[WorkingSet, Array]:
        if doc is None:
            return self._working, self._working.documents
        working = self._session.working if len(self._session.corpus) else self._working
        document = select_one(working.fields, doc)
        return working.including(document), np.array([document])


def _packed(texts: Sequence[str]) -> Ragged:
    """As a reader would hand them on. Arrow encodes several times as fast, and few texts need more."""
    with suppress(UnicodeEncodeError):
        encoded = pa.array(texts, STRING)
        if not encoded.null_count and not _has_carriage_return(as_utf8(encoded).values):
            return as_utf8(encoded)
    return as_utf8(pa.array([*map(to_utf8, texts)], STRING))


def _has_carriage_return(utf8: Array) -> bool:
    starts = range(0, len(utf8), _COMPARED_AT_ONCE)
    return any(ord("\r") in utf8[start : start + _COMPARED_AT_ONCE] for start in starts)


def _listed(selectors: Selectors) -> Sequence[str]:
    return [selectors] if isinstance(selectors, str) else selectors


def _rows(n: int) -> int:
    if n < 0:
        raise UsageError(f"-n {n}: should be 0 or more")
    return min(n, 2**31 - 2)
