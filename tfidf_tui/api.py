"""The Python API."""

import inspect
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from threading import Lock
from typing import Any, Concatenate, ParamSpec

import pyarrow as pa

from tfidf_tui import reports
from tfidf_tui.arguments import as_text, as_texts, refuse
from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.lazy_table import LazyTable
from tfidf_tui.calculations.matrix import Matrix
from tfidf_tui.calculations.search import matching_documents
from tfidf_tui.corpus.corpus import Skipped
from tfidf_tui.corpus.selectors import select_any
from tfidf_tui.errors import UsageError
from tfidf_tui.exporting.export import export
from tfidf_tui.exporting.formats import format_of
from tfidf_tui.paths import PathLike, user_path
from tfidf_tui.reading.walk import root
from tfidf_tui.reports.request import Request, Selectors
from tfidf_tui.session.guard import exports
from tfidf_tui.session.in_memory import start_with_texts
from tfidf_tui.session.opening import Opening
from tfidf_tui.session.saving import save
from tfidf_tui.session.session import Session
from tfidf_tui.session.starting import start
from tfidf_tui.settings.options import BUILTIN, Settings

__all__ = ["Collection", "Matrix", "Table"]

Options = ParamSpec("Options")

_FILE_NAME = re.compile(r"\.(?:txt|lst|list|csv)$|^[.~]*[/\\]\w", re.IGNORECASE)


class Table:
    """A report's rows. Later changes to the collection do not affect it."""

    def __init__(self, table: LazyTable) -> None:
        self._table = table
        self.names: Sequence[str] = table.names
        # What a command would print on standard error.
        self.notes = tuple(map(str, table.notes))

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows: {' '.join(self.names[:20])}>"

    def rows(self) -> list[dict[str, Any]]:
        return self._table.rows()

    def batches(self) -> Iterator[pa.RecordBatch]:
        """Yield the rows a part at a time, so that a large table is never in memory whole."""
        return self._table.batches()

    def to_arrow(self) -> pa.Table:
        return pa.Table.from_batches(self.batches())


def _report(request: Callable[Options, Request]) -> Callable[Concatenate["Collection", Options], Table]:
    """Return a method that takes a request's options, and runs it."""
    signature = inspect.signature(request)

    def method(self: "Collection", /, *given: Options.args, **named: Options.kwargs) -> Table:
        try:
            signature.bind(*given, **named)
        except TypeError as error:
            raise UsageError(f"{error}; the arguments are {', '.join(signature.parameters)}") from None
        return Table(request(*given, **named).run_in(self._session))

    own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    plain = [each.replace(annotation=each.annotation.__origin__) for each in signature.parameters.values()]
    method.__signature__ = inspect.Signature([own, *plain], return_annotation=Table)  # type: ignore[attr-defined]
    method.__doc__ = request.__doc__
    return method


class Collection:
    """A working set of documents. Several threads may use one at the same time.

    Options are those of the command line, with `_` for `-`: `Collection.open("books", preset="classic", min_df=2)`.
    Each report returns a `Table`. Its `n` is the number of rows for each document or group, or in all; 0 is every row.
    """

    def __init__(self, session: Session) -> None:
        # A change is made on a copy, which then takes this one's place. So a report never sees half a change.
        self._session = session
        self._changing = Lock()

    @classmethod
    def open(
        cls,
        *paths: Selectors,
        workspace: PathLike | None = None,
        where: Selectors = (),
        only: Selectors = (),
        exclude: Selectors = (),
        matching: str | Sequence[str] = (),
        **options: object,
    ) -> "Collection":
        """Read files and folders, or a saved workspace."""
        selectors = {"where": where, "only": only, "exclude": exclude, "matching": matching}
        opening = Opening.of(
            as_texts("paths", paths),
            _with_listed_stop_words(options),
            workspace and as_text("workspace", workspace),
            None,
            **{name: as_texts(name, given) for name, given in selectors.items()},
        )
        return cls(start(opening))

    @classmethod
    def from_texts(cls, texts: Iterable[str | None] | Mapping[Any, str | None], **options: object) -> "Collection":
        """Take texts in memory, named by a mapping's keys or else `#1`, `#2`, …. None and NaN are empty texts."""
        return cls(start_with_texts(texts, Settings().changed(**_with_listed_stop_words(options))))

    def __len__(self) -> int:
        return self._session.working.size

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
        return list(self._session.corpus.skipped)

    @property
    def doubts(self) -> list[str]:
        """Where opening made a close choice, such as that of a table's text column, or has something else to say."""
        return [*self._session.corpus.doubts, *self._session.notes]

    @property
    def left_out(self) -> list[str]:
        """The names of this program's own exports that lie among the sources, and are not counted."""
        return [file.name for file, mark in exports(self._session, are_ticked=False).items() if mark]

    def add(self, *paths: Selectors) -> None:
        if roots := [root(path) for path in as_texts("paths", paths)]:
            self._change(lambda session: session.prepare_add(roots)())

    def remove(self, *selectors: Selectors) -> None:
        self._change(lambda session: session.set_ticks(session.working.ticked & ~_selected(session, selectors)))

    def tick(self, *selectors: Selectors) -> None:
        """Put documents that were removed back."""
        self._change(lambda session: session.set_ticks(session.working.ticked | _selected(session, selectors)))

    def keep_matching(self, query: str) -> None:
        """Remove the documents that do not match a query."""
        self._change(lambda session: session.set_ticks(matching_documents(session.working, as_text("query", query))[0]))

    def configure(self, **options: object) -> None:
        self._change(lambda session: session.prepare_settings(_with_listed_stop_words(options))())

    def refresh(self) -> None:
        """Read the files that changed on disk."""
        self._change(lambda session: session.prepare_refresh()())

    def undo(self) -> None:
        self._change(lambda session: session.prepare_undo()())

    def redo(self) -> None:
        self._change(lambda session: session.prepare_redo()())

    def _change(self, change: Callable[[Session], None]) -> None:
        with self._changing:
            change(session := self._session.copy())
            self._session = session

    terms = _report(reports.terms.TermsRequest)
    groups = _report(reports.terms.GroupsRequest)
    docs = _report(reports.docs.DocsRequest)
    tokens = _report(reports.tokens.TokensRequest)
    vocab = _report(reports.vocab.VocabRequest)
    matrix = _report(reports.matrix.MatrixRequest)
    changes = _report(reports.changes.ChangesRequest)
    compare = _report(reports.compare.CompareRequest)
    trend = _report(reports.trend.TrendRequest)
    similar = _report(reports.similar.SimilarRequest)
    similarity_matrix = _report(reports.similar.SimilarityMatrixRequest)
    cluster = _report(reports.cluster.ClusterRequest)
    merges = _report(reports.cluster.MergesRequest)
    explain = _report(reports.explain.ExplainRequest)
    context = _report(reports.context.ContextRequest)
    collocates = _report(reports.collocates.CollocatesRequest)
    search = _report(reports.search.SearchRequest)
    explain_score = _report(reports.search.ScoreRequest)

    def sparse_matrix(self, value: str = "tfidf", n: int = 0, filter: str = "") -> Matrix:
        """Return a SciPy CSR array with its labels: every term in code point order, or the `n` heaviest."""
        request = reports.matrix.MatrixRequest(n, value, filter)
        return request.sparse(request.working_set_of(self._session))

    def export(self, result: Table | Matrix, path: PathLike, format: str | None = None) -> None:
        """Write a result in the format of the extension. `format` serves where that names none."""
        if not isinstance(result, Table | Matrix):
            refuse("result", result, "a Table or a Matrix")
        target = user_path(as_text("path", path))
        format = format_of(target, format and as_text("format", format))
        export(self._session, result._table if isinstance(result, Table) else result, target, format)

    def save(self, path: PathLike) -> str:
        """Write a workspace and its index. Return a note if only the index could not be written."""
        return save(self._session, user_path(as_text("path", path))).note


def _selected(session: Session, selectors: Sequence[Selectors]) -> Array:
    return select_any(session.loaded.fields, as_texts("selectors", selectors))


def _with_listed_stop_words(options: Mapping[str, object]) -> Mapping[str, object]:
    """As in scikit-learn, a collection given as `stop_words` may hold the words themselves. Those move to `stop`."""
    if isinstance(given := options.get("stop_words"), str | os.PathLike) or given is None:
        return options
    entries = as_texts("stop_words", given)
    lists = [each for each in entries if each == BUILTIN or _FILE_NAME.search(each)]
    if all(each == "none" or each in lists or os.path.isfile(each) for each in entries):
        return {**options, "stop_words": entries}
    words = [each for each in entries if each not in lists]
    return {**options, "stop_words": lists, "stop": [*as_texts("stop", options.get("stop")), *words]}
