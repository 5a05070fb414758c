"""Rows of different lengths in one array: the bytes of each text, the tokens or counts of each document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]

# Runs at least this long on average are copied as slices, which needs no index for each value.
_LONG_RUN = 200
_TAKEN_AT_ONCE = 1 << 17


def offsets_of(sizes: Array | Sequence[int]) -> Array:
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, dtype=np.int64, out=offsets[1:])
    return offsets


def joined(arrays: Iterable[Array], dtype: DTypeLike) -> Array:
    """Like `np.concatenate`, also of no arrays."""
    parts = list(arrays)
    return np.concatenate(parts, dtype=dtype) if parts else np.empty(0, dtype)


def blanks(size: int, dtype: DTypeLike = np.float64) -> Array:
    """A column of empty cells, until values are put into it."""
    column: Array = np.ma.masked_array(np.zeros(size, dtype), mask=True)
    return column


def ranges(starts: Array, sizes: Array) -> Array:
    """The numbers of every range(start, start + size), end to end."""
    ends = np.cumsum(sizes, dtype=np.int64)
    numbers = np.repeat(starts - (ends - sizes), sizes)
    numbers += np.arange(len(numbers))
    return numbers


def take_in_blocks(table: Array, ids: Array, out: Array | None = None) -> Array:
    """`table[ids]`, for ids that are known to fit. In blocks, since NumPy would first widen all of them to 64 bits."""
    values = np.empty(len(ids), table.dtype) if out is None else out
    for start in range(0, len(ids), _TAKEN_AT_ONCE):
        some = slice(start, start + _TAKEN_AT_ONCE)
        table.take(ids[some], out=values[some], mode="clip")
    return values


def places_in(order: Array) -> Array:
    """For each row, its place in an ordering of all the rows."""
    places = np.empty_like(order)
    places[order] = np.arange(len(order), dtype=order.dtype)
    return places


def blocks(offsets: Array, size: int) -> list[slice]:
    """Consecutive rows in groups of about `size` values. A row is never cut."""
    rows = len(offsets) - 1
    cuts = np.searchsorted(offsets, np.arange(offsets[0] + size, offsets[-1], size)).tolist()
    return [slice(*pair) for pair in pairwise(sorted({0, *cuts, rows}))]


def row_at(offsets: Array, positions: Array) -> Array:
    """The row that holds each position."""
    return np.searchsorted(offsets, positions, side="right") - 1


def reduce_rows(function: np.ufunc, values: Array, offsets: Array, dtype: DTypeLike | None = None) -> Array:
    """For example the sum of each row; 0 for an empty one."""
    filled = np.flatnonzero(offsets[1:] > offsets[:-1])
    result = np.zeros(len(offsets) - 1, dtype or values.dtype)
    result[filled] = function.reduceat(values, offsets[filled], dtype=dtype)
    return result


@dataclass(frozen=True, eq=False)
class Ragged:
    values: Array
    offsets: Array

    @classmethod
    def of_sizes(cls, values: Array, sizes: Array | Sequence[int]) -> "Ragged":
        return cls(values, offsets_of(sizes))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def sizes(self) -> Array:
        return np.diff(self.offsets)

    def sizes_of(self, rows: Array) -> Array:
        sizes: Array = self.offsets[rows + 1] - self.offsets[rows]
        return sizes

    def row(self, row: int) -> Array:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    def block(self, rows: slice) -> "Ragged":
        """Consecutive rows, without a copy."""
        offsets = self.offsets[rows.start : rows.stop + 1]
        return Ragged(self.values[offsets[0] : offsets[-1]], offsets - offsets[0])

    def take(self, rows: Array) -> "Ragged":
        if not len(rows):
            return self.block(slice(0, 0))
        cuts = np.flatnonzero(np.diff(rows) != 1) + 1
        if not len(cuts):
            return self.block(slice(rows[0], rows[-1] + 1))
        offsets = offsets_of(self.sizes_of(rows))
        starts = self.offsets[rows[np.append(0, cuts)]]
        ends = self.offsets[rows[np.append(cuts, len(rows)) - 1] + 1]
        if offsets[-1] < _LONG_RUN * len(starts):
            return Ragged(self.values[ranges(starts, ends - starts)], offsets)
        runs = [self.values[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
        return Ragged(np.concatenate(runs), offsets)

    def followed_by(self, other: "Ragged") -> "Ragged":
        if not len(self) or not len(other):
            return self if len(self) else other
        offsets = np.concatenate([self.offsets, other.offsets[1:] + self.offsets[-1]])
        return Ragged(np.concatenate([self.values, other.values]), offsets)

    def with_values(self, values: Array) -> "Ragged":
        return Ragged(values, self.offsets)


def stacked(blocks: Sequence[Ragged], dtype: DTypeLike) -> Ragged:
    """The rows of all the blocks."""
    sizes = joined((block.sizes for block in blocks), np.int64)
    return Ragged.of_sizes(joined((block.values for block in blocks), dtype), sizes)
