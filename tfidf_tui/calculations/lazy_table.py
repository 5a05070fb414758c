"""The one kind of result: columns, of which the costly ones are worked out only for the rows that are looked at."""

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
    # Works out the other columns for some rows, which are given by their place in that order.
    computed: Callable[[Array], TableColumns] | None = field(default=None, repr=False)
    # Keys that sort in a column's first direction, where its values do not.
    sort_keys: Mapping[str, Callable[[], Array]] = field(default_factory=dict, repr=False)
    # The rows on show, if not all in their first order.
    order: Array | None = field(default=None, repr=False)
    notes: tuple[Note, ...] = ()
    # Files that were read for this table alone. Like the session's sources, no export may replace them.
    sources: tuple[str, ...] = ()
    # What the `table` format prints in place of the columns.
    drawing: Callable[[int], Sequence[str]] | None = field(default=None, repr=False)

    @classmethod
    def of(cls, columns: TableColumns, **more: Any) -> "LazyTable":
        return cls(list(columns), len(next(iter(columns.values()))), columns, **more)

    def with_columns(self, more: TableColumns) -> "LazyTable":
        """Return the table with more columns, which are not printed."""
        return replace(self, stored={**self.stored, **more})

    def __len__(self) -> int:
        return self.size if self.order is None else len(self.order)

    @cached_property
    def places(self) -> Array:
        return np.arange(self.size) if self.order is None else self.order

    def take(self, rows: Array | slice) -> "LazyTable":
        return replace(self, order=self.places[rows])

    def head(self, n: int) -> "LazyTable":
        """The first `n` rows; all for 0."""
        return self.take(slice(n)) if n else self

    def ends(self, n: int) -> "LazyTable":
        """Return the first `n` rows and the last `n`, or all of them for 0."""
        return self.take(np.r_[:n, -n:0]) if 0 < 2 * n < len(self) else self

    def noting(self, *notes: Note | None) -> "LazyTable":
        return replace(self, notes=(*self.notes, *filter(None, notes)))

    def values(self, name: str) -> Array:
        """A stored column as numbers; of text, the number of each document, term or group."""
        column = self.stored[name]
        values = column.ids if isinstance(column, Labels) else column
        return values if self.order is None else values[self.order]

    def sorted_by(self, name: str, reverse: bool = False) -> "LazyTable":
        """Numbers fall and text rises. Equal rows stay in the table's first order."""
        key = self.sort_keys[name]() if name in self.sort_keys else _sort_key(self.stored[name])
        if self.order is None or len(self.order) == self.size:
            return replace(self, order=order_by(-key if reverse else key))
        places = np.sort(self.order)
        return replace(self, order=places[order_by(-key[places] if reverse else key[places])])

    def containing(self, name: str, text: str) -> "LazyTable":
        """The rows whose text in a stored column contains `text`, in any letter case."""
        column = self.stored[name]
        assert isinstance(column, Labels)
        return self.take(containing(column[self.places].to_arrow(), text)) if text else self

    def first_of_each(self, name: str, n: int, sort: str | None, reverse: bool) -> "LazyTable":
        """The first `n` rows, or all for 0, of each run of equal values in a column, each run sorted by itself."""
        table = self.sorted_by(sort, reverse) if sort else self
        table = table.take(order_by(table.values(name))) if sort else table
        runs = table.values(name)
        return table.take(np.arange(len(runs)) - np.searchsorted(runs, runs) < n) if n else table

    def page(self, start: int, stop: int) -> TableColumns:
        """Every column of these rows."""
        rows = np.arange(start, min(stop, self.size)) if self.order is None else self.order[start:stop]
        computed = self.computed(rows) if self.computed else {}
        return {**{name: column[rows] for name, column in self.stored.items()}, **computed}

    def whole(self) -> TableColumns:
        return self.page(0, len(self))

    def batches(self) -> Iterator[pa.RecordBatch]:
        """The printed columns, some rows at a time. An empty table gives one empty batch."""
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


def stacked(pieces: Sequence[TableColumns]) -> TableColumns:
    """The rows of several sets of columns, whose labels number the same strings."""

    def stack(columns: list[Any]) -> TableColumn:
        if isinstance(columns[0], Labels):
            return Labels(np.concatenate([column.ids for column in columns]), columns[0].strings)
        join: Callable[..., Array] = np.ma.concatenate if np.ma.isMaskedArray(columns[0]) else np.concatenate
        return join(columns)

    return pieces[0] if len(pieces) == 1 else {name: stack([piece[name] for piece in pieces]) for name in pieces[0]}


def headings(fixed: str, wanted: Sequence[str]) -> list[str]:
    """Names for columns that follow a fixed one, which none of them may overwrite."""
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
