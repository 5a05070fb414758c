"""Parquet."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.columns import BATCH_ROWS, Batch, table_part
from tfidf_tui.reading.tables.records import flattened

_TICKS_A_SECOND = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
# These lie inside Python's range in every time zone.
_FIRST_SECOND = int(datetime(1, 1, 2, tzinfo=UTC).timestamp())
_LAST_SECOND = int(datetime(9999, 12, 31, 10, tzinfo=UTC).timestamp())


def read(content: Content) -> list[Part]:
    file = pq.ParquetFile(pa.BufferReader(content.data))
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    content.allowance.take_bytes(sum(group.total_byte_size for group in groups))
    return [table_part(_batches(file), "Parquet", content.settings)]


def _batches(file: Any) -> Iterator[Batch]:
    for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
        yield flattened(dict(zip(batch.schema.names, map(_cells, batch.columns), strict=True)))


def _cells(column: Any) -> list[object]:
    cells: list[object] = _plain(column).to_pylist()
    return cells


def _plain(column: Any) -> Any:
    """Return the column in types that Python can hold and that read well as text, also inside lists and records."""
    kind, types = column.type, pa.types
    if isinstance(kind, pa.BaseExtensionType):
        return column if kind == pa.uuid() else _plain(column.storage)
    if types.is_dictionary(kind):
        return _plain(column.dictionary_decode())
    if types.is_struct(kind):
        return pa.StructArray.from_arrays(list(map(_plain, column.flatten())), [field.name for field in kind])
    if types.is_map(kind):
        return pa.MapArray.from_arrays(column.offsets, _plain(column.keys), _plain(column.items))
    if types.is_nested(kind):
        ends = pc.cumulative_sum(column.value_lengths().fill_null(0).cast(pa.int64()))
        return pa.LargeListArray.from_arrays(pa.concat_arrays([pa.array([0]), ends]), _plain(column.flatten()))
    if types.is_duration(kind):
        # A duration is given in seconds, so that it can be compared and put into bins.
        return pc.divide(column.cast(pa.int64()).cast(pa.float64(), safe=False), _TICKS_A_SECOND[kind.unit])
    if types.is_timestamp(kind) or types.is_date(kind):
        return _moments(column)
    if types.is_time64(kind):
        return column.cast(pa.time64("us"), safe=False)
    if types.is_integer(kind):
        return column.cast(pa.string())
    if types.is_float32(kind) or types.is_float16(kind):
        return column.cast(pa.string()).cast(pa.float64())  # 0.1 rather than 0.100000001490116
    if types.is_decimal(kind):
        return pa.array([None if number is None else f"{number:f}" for number in column.to_pylist()], pa.string())
    return column


def _moments(column: Any) -> Any:
    """Return dates or timestamps within what Python holds: microseconds, and the years 1 to 9999."""
    if pa.types.is_date(column.type):
        column = column.cast(pa.timestamp("ms"))
    seconds = pc.divide(column.cast(pa.int64()), _TICKS_A_SECOND[column.type.unit])
    is_held = pc.and_(pc.greater(seconds, _FIRST_SECOND), pc.less(seconds, _LAST_SECOND))
    return pc.if_else(is_held, column, None).cast(pa.timestamp("us", column.type.tz), safe=False)
