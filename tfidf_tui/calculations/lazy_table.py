"""The table that calculations return. Its costly columns are worked out only for the rows that are looked at."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from tfidf_tui.arrays.ordering import order_by, rounded_for_ties
from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels, alphabetical_keys, containing, strings
from tfidf_tui.calculations.notes import Note
from tfidf_tui.runtime import progress

TableColumn = Array | Labels
TableColumns = Mapping[str, TableColumn]

_BATCH_CELLS = 1 << 18
_LEAST_BATCH_ROWS = 16


@dataclass(frozen=True, eq=False)
class LazyTable:
    """Rows with named columns. Sorting and filtering only change which rows are on show, and in what order."""

    # The columns that are printed. Others may be there for the explorer.
    names: Sequence[str]
    size: int
    # The columns that are already worked out, with their rows in the order that breaks ties.
    stored: TableColumns = field(default_factory=dict, repr=False)
    # A function that works out the other columns. It takes row numbers in the stored order.
    computed: Callable[[Array], TableColumns] | None = field(default=None, repr=False)
    # Sort keys for columns that should not be sorted by their values. Rising keys give the column's default direction.
    sort_keys: Mapping[str, Callable[[], Array]] = field(default_factory=dict, repr=False)
    # The numbers of the rows on show, or None if all are on show in the stored order.
    order: Array | None = field(default=None, repr=False)
    notes: tuple[Note, ...] = ()
    # Files that were read for this table alone. Like the session's sources, no export may replace them.
    sources: tuple[str, ...] = ()
    # A function from a width to the lines that the `table` format prints in place of the columns.
    drawing: Callable[[int], Sequence[str]] | None = field(default=None, repr=False)

    @classmethod
    def of(cls, columns: TableColumns, **more: Any) -> "LazyTable":
        """Build a table that stores and prints all these columns. `more` sets the other attributes."""
        return cls(list(columns), len(next(iter(columns.values()))), columns, **more)

    def with_columns(self, more: TableColumns) -> "LazyTable":
        """Return the table with more columns, which are not printed."""
        return replace(self, stored={**self.stored, **more})

    def __len__(self) -> int:
        return self.size if self.order is None else len(self.order)

    @cached_property
    def places(self) -> Array:
        """The number in the stored order of each row on show."""
        return np.arange(self.size) if self.order is None else self.order

    def take(self, rows: Array | slice) -> "LazyTable":
        """Return the table with only some of the rows on show, given as indices, booleans or a slice."""
        return replace(self, order=self.places[rows])

    def head(self, n: int) -> "LazyTable":
        """Return the first `n` rows, or all of them if `n` is 0."""
        if n and self.order is None:
            return replace(self, order=np.arange(min(n, self.size)))
        return self.take(slice(n)) if n else self

    def ends(self, n: int) -> "LazyTable":
        """Return the first `n` rows and the last `n`, or all of them for 0."""
        return self.take(np.r_[:n, -n:0]) if 0 < 2 * n < len(self) else self

    def noting(self, *notes: Note | None) -> "LazyTable":
        """Return the table with these notes added. Empty notes and None are left out."""
        return replace(self, notes=(*self.notes, *filter(None, notes)))

    def values(self, name: str) -> Array:
        """Return a stored column for the rows on show.

        A text column gives the number of each document, term or group.
        """
        column = self.stored[name]
        values = column.ids if isinstance(column, Labels) else column
        return values if self.order is None else values[self.order]

    def sorted_by(self, name: str, reverse: bool = False) -> "LazyTable":
        """Return the table sorted by a column, with numbers falling and text rising.

        Equal rows keep the stored order.
        """
        key = self.sort_keys[name]() if name in self.sort_keys else _sort_key(self.stored[name])
        if self.order is None or len(self.order) == self.size:
            return replace(self, order=order_by(-key if reverse else key))
        places = np.sort(self.order)
        return replace(self, order=places[order_by(-key[places] if reverse else key[places])])

    def containing(self, name: str, text: str) -> "LazyTable":
        """Return the rows whose text in a stored column contains `text`, in any letter case."""
        column = self.stored[name]
        assert isinstance(column, Labels)
        return self.take(containing(column[self.places].to_arrow(), text)) if text else self

    def head_of_each(self, name: str, n: int, sort: str | None, reverse: bool) -> "LazyTable":
        """Return the first `n` rows of each run of equal values in column `name`; all rows if `n` is 0.

        If `sort` names a column, each run is first sorted by it.
        """
        table = self.sorted_by(sort, reverse) if sort else self
        table = table.take(order_by(table.values(name))) if sort else table
        runs = table.values(name)
        return table.take(np.arange(len(runs)) - np.searchsorted(runs, runs) < n) if n else table

    def page(self, start: int, stop: int) -> TableColumns:
        """Return every column, stored or computed, for the rows on show from `start` up to `stop`."""
        rows = np.arange(start, min(stop, self.size)) if self.order is None else self.order[start:stop]
        computed = self.computed(rows) if self.computed else {}
        return {**{name: column[rows] for name, column in self.stored.items()}, **computed}

    def whole(self) -> TableColumns:
        return self.page(0, len(self))

    def batches(self) -> Iterator[pa.RecordBatch]:
        """Yield the printed columns, a batch of rows at a time. An empty table gives one empty batch."""
        step = max(_BATCH_CELLS // len(self.names), _LEAST_BATCH_ROWS)
        for start in range(0, max(len(self), 1), step):
            progress.report("Writing", start, len(self))
            page = self.page(start, start + step)
            yield pa.RecordBatch.from_arrays([to_arrow(page[name]) for name in self.names], list(self.names))

    def rows(self) -> list[dict[str, Any]]:
        return [row for batch in self.batches() for row in batch.to_pylist()]


def to_arrow(column: TableColumn) -> pa.Array:
    return column.to_arrow() if isinstance(column, Labels) else pa.array(column)


def text_column(texts: Sequence[str]) -> Labels:
    return Labels(np.arange(len(texts)), strings(texts))


def stacked_columns(blocks: Sequence[TableColumns]) -> TableColumns:
    """Return the rows of several blocks of columns, end to end. A text column must have the same `strings` in each."""

    def stack(columns: list[Any]) -> TableColumn:
        if isinstance(columns[0], Labels):
            return Labels(np.concatenate([column.ids for column in columns]), columns[0].strings)
        join: Callable[..., Array] = np.ma.concatenate if np.ma.isMaskedArray(columns[0]) else np.concatenate
        return join(columns)

    return blocks[0] if len(blocks) == 1 else {name: stack([block[name] for block in blocks]) for name in blocks[0]}


def headings(fixed: str, wanted: Sequence[str]) -> list[str]:
    """Return the `wanted` column names, with underscores added to any that equals `fixed` until it is unique."""
    taken, free = set(wanted), fixed
    while free == fixed or free in taken:
        free += "_"
    return [free if name == fixed else name for name in wanted]


def _sort_key(column: TableColumn) -> Array:
    if isinstance(column, Labels):
        return alphabetical_keys(column)
    if column.dtype.kind != "f":
        return -column
    return -rounded_for_ties(column if type(column) is np.ndarray else np.ma.filled(column, 0.0))
