"""Parquet."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.columns import BATCH_ROWS, Batch, table_part
from tfidf_tui.reading.tables.records import flattened


def read(content: Content) -> list[Part]:
    file = pq.ParquetFile(pa.BufferReader(content.data))
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    content.allowance.take_bytes(sum(group.total_byte_size for group in groups))
    return [table_part(_batches(file), "Parquet", content.settings)]


def _batches(file: Any) -> Iterator[Batch]:
    for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
        yield flattened(dict(zip(batch.schema.names, map(_cells, batch.columns), strict=True)))


def _cells(column: Any) -> list[object]:
    if pa.types.is_timestamp(column.type):
        # Python's datetime has no nanoseconds.
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    elif pa.types.is_integer(column.type):
        column = column.cast(pa.string())
    elif pa.types.is_float32(column.type):
        column = column.cast(pa.string()).cast(pa.float64())  # 0.1 rather than 0.100000001490116
    cells: list[object] = column.to_pylist()
    return cells
