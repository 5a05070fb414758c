"""Exporting a result: to a file that is no source, whole or not at all, and on record so that it is never counted."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO

from tfidf_tui.calculations.lazy_table import LazyTable
from tfidf_tui.calculations.matrix import Matrix
from tfidf_tui.errors import UsageError
from tfidf_tui.exporting.formats import EXTENSIONS, SPARSE, files_written
from tfidf_tui.exporting.writers import TEXT_WRITERS, TextWriter, write_matrix, write_parquet, write_text
from tfidf_tui.reports.request import Request, SparseRequest
from tfidf_tui.session.guard import refuse_sources, refuse_workspaces, source_paths
from tfidf_tui.session.session import Session
from tfidf_tui.storage.atomic import replacing


def check_targets(session: Session, *paths: Path) -> None:
    refuse_sources(source_paths(session), *paths)
    refuse_workspaces(*paths)


def exported_file(session: Session, path: Path) -> AbstractContextManager[BinaryIO]:
    check_targets(session, path)
    return replacing(path, finished=session.admission.record.add)


def result_of(request: Request, session: Session, format: str) -> LazyTable | Matrix:
    """Run a request for a file of this format."""
    if format in SPARSE and isinstance(request, SparseRequest):
        return request.sparse(request.working_set_of(session))
    return request.run_in(session)


def export(
    session: Session,
    result: LazyTable | Matrix,
    path: Path,
    format: str,
    writers: Mapping[str, TextWriter] = TEXT_WRITERS,
) -> None:
    if isinstance(result, Matrix) != (format in SPARSE):
        raise UsageError(f"{path}: .npz and .mtx are for the sparse matrix, and it has no other format")
    if isinstance(result, LazyTable):
        refuse_sources(result.sources, path)
    if isinstance(result, Matrix):
        values, labels = (exported_file(session, each) for each in files_written(path, format))
        with labels as label_stream, values as stream:
            write_matrix(result, stream, label_stream, format)
    elif format in writers:
        with exported_file(session, path) as stream:
            write_text(result, stream, writers[format])
    elif format == "parquet":
        with exported_file(session, path) as stream:
            write_parquet(result, stream)
    else:
        tables = ", ".join(extension for extension, name in EXTENSIONS.items() if name in (*writers, "parquet"))
        raise UsageError(f"{path}: this table can be written as {tables}")
