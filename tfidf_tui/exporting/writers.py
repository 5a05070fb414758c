"""Writes tables as CSV, TSV, JSON, Markdown or Parquet while their rows are worked out, and the sparse matrix."""

import csv
import io
import itertools
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any, BinaryIO, TextIO

import pyarrow as pa

from tfidf_tui.calculations.lazy_table import LazyTable
from tfidf_tui.calculations.matrix import Matrix
from tfidf_tui.display import visible

Escape = Callable[[str], str]

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>|&~$]")


def rows_of(table: LazyTable, escape: Escape | None) -> Iterator[Iterator[tuple[Any, ...]]]:
    """Yield the table's rows in batches, as tuples of Python values, with `escape` applied to text."""

    def values(column: pa.Array) -> list[Any]:
        if escape and pa.types.is_large_string(column.type):
            return [cell and escape(cell) for cell in column.to_pylist()]
        is_plain_numbers = not column.null_count and not pa.types.is_large_string(column.type)
        cells: list[Any] = column.to_numpy().tolist() if is_plain_numbers else column.to_pylist()
        return cells

    return (zip(*map(values, batch.columns), strict=True) for batch in table.batches())


def _separated(delimiter: str, table: LazyTable, stream: TextIO, escape: Escape | None) -> None:
    def as_text(cell: str) -> str:
        """Return the cell escaped, with an apostrophe in front if a spreadsheet would take it for a formula."""
        cell = escape(cell) if escape else cell
        return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell

    lines: list[str] = []
    # The writer quotes cells that hold \r or \n only if its line ending has both. The ending is changed to \n below.
    writer = csv.writer(SimpleNamespace(write=lines.append), delimiter=delimiter, lineterminator="\r\n")
    writer.writerow(map(as_text, table.names))
    for rows in rows_of(table, as_text):
        writer.writerows(rows)
        stream.write("".join([line[:-2] + "\n" for line in lines]))
        lines.clear()


def _json(table: LazyTable, stream: TextIO, escape: Escape | None) -> None:
    encode, names = json.JSONEncoder(ensure_ascii=False).encode, [*map(escape or str, table.names)]
    separator = "[\n"
    for rows in rows_of(table, escape):
        if text := ",\n".join(encode(dict(zip(names, row, strict=True))) for row in rows):
            stream.write(separator + text)
            separator = ",\n"
    stream.write("\n]\n" if len(table) else "[]\n")


def _markdown(table: LazyTable, stream: TextIO, _: Escape | None) -> None:
    def as_text(cell: str) -> str:
        return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", visible(cell))

    def line(cells: Any) -> str:
        return "| " + " | ".join("" if cell is None else str(cell) for cell in cells) + " |\n"

    stream.write(line(map(as_text, table.names)) + line("---" for _ in table.names))
    for rows in rows_of(table, as_text):
        stream.writelines(map(line, rows))


TextWriter = Callable[[LazyTable, TextIO, Escape | None], None]

TEXT_WRITERS: dict[str, TextWriter] = {
    "csv": partial(_separated, ","),
    "tsv": partial(_separated, "\t"),
    "json": _json,
    "markdown": _markdown,
}


def write_text(table: LazyTable, stream: BinaryIO, writer: TextWriter) -> None:
    text = io.TextIOWrapper(stream, "utf-8", newline="")
    try:
        writer(table, text, None)
    finally:
        text.detach()


def write_parquet(table: LazyTable, stream: BinaryIO) -> None:
    import pyarrow.parquet

    batches = table.batches()
    first = next(batches)
    with pyarrow.parquet.ParquetWriter(stream, first.schema) as writer:
        for batch in itertools.chain([first], batches):
            writer.write_batch(batch)


def write_matrix(matrix: Matrix, stream: BinaryIO, labels: BinaryIO, format: str) -> None:
    """Write the values to `stream`, and the names of the rows and columns to `labels`."""
    import scipy.io
    import scipy.sparse

    labels.write(json.dumps({"documents": matrix.documents, "terms": matrix.terms}, ensure_ascii=False).encode())
    labels.flush()
    if format == "npz":
        scipy.sparse.save_npz(stream, matrix.values, compressed=False)
    else:
        scipy.io.mmwrite(stream, matrix.values, symmetry="general")
