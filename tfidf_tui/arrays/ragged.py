"""Rows of different lengths in one array, such as the bytes, tokens or counts of each document."""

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
    """Return where rows of these sizes start when laid end to end, then their total, shape (n_rows + 1,)."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, dtype=np.int64, out=offsets[1:])
    return offsets


def joined(arrays: Iterable[Array], dtype: DTypeLike) -> Array:
    """Return the arrays concatenated. Unlike `np.concatenate`, this also accepts no arrays."""
    parts = list(arrays)
    return np.concatenate(parts, dtype=dtype) if parts else np.empty(0, dtype)


def blanks(size: int, dtype: DTypeLike = np.float64) -> Array:
    """Return a masked array of shape (size,) whose cells are empty until values are assigned to them."""
    column: Array = np.ma.masked_array(np.zeros(size, dtype), mask=True)
    return column


def ranges(starts: Array, sizes: Array) -> Array:
    """Return the numbers of every `range(start, start + size)` end to end, shape (sizes.sum(),)."""
    ends = np.cumsum(sizes, dtype=np.int64)
    numbers = np.repeat(starts - (ends - sizes), sizes)
    numbers += np.arange(len(numbers))
    return numbers


def take_in_blocks(table: Array, ids: Array, out: Array | None = None) -> Array:
    """Return `table[ids]` without checking that the ids are in range.

    It works in blocks, because NumPy would first widen all the ids to 64 bits.
    """
    values = np.empty(len(ids), table.dtype) if out is None else out
    for start in range(0, len(ids), _TAKEN_AT_ONCE):
        some = slice(start, start + _TAKEN_AT_ONCE)
        table.take(ids[some], out=values[some], mode="clip")
    return values


def places_of_true(mask: Array) -> Array:
    """Return `np.flatnonzero(mask)`, in half the memory if 32 bits leave room to add two of the numbers."""
    places, filled = np.empty(np.count_nonzero(mask), np.int32 if len(mask) < 1 << 30 else np.int64), 0
    for start in range(0, len(mask), _TAKEN_AT_ONCE):
        found = np.flatnonzero(mask[start : start + _TAKEN_AT_ONCE])
        places[filled : (filled := filled + len(found))] = found + start
    return places


def inverse_permutation(order: Array) -> Array:
    """Return the place of each row in `order`, which lists every row once. This is the inverse permutation."""
    places = np.empty_like(order)
    places[order] = np.arange(len(order), dtype=order.dtype)
    return places


def blocks(offsets: Array, size: int) -> list[slice]:
    """Return slices that divide the rows into blocks of about `size` values each. A row is never cut."""
    rows = len(offsets) - 1
    cuts = np.searchsorted(offsets, np.arange(offsets[0] + size, offsets[-1], size)).tolist()
    return [slice(*pair) for pair in pairwise(sorted({0, *cuts, rows}))]


def row_at(offsets: Array, indices: Array) -> Array:
    """Return the row that holds each of the given indices into a ragged array's values."""
    return np.searchsorted(offsets, indices, side="right") - 1


def reduce_rows(function: np.ufunc, values: Array, offsets: Array, dtype: DTypeLike | None = None) -> Array:
    """Return each row reduced by `function`, such as its sum, shape (n_rows,). An empty row gives 0."""
    filled = np.flatnonzero(offsets[1:] > offsets[:-1])
    result = np.zeros(len(offsets) - 1, dtype or values.dtype)
    result[filled] = function.reduceat(values, offsets[filled], dtype=dtype)
    return result


@dataclass(frozen=True, eq=False)
class Ragged:
    """Rows of different lengths. Row `i` is `values[offsets[i] : offsets[i + 1]]`."""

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
        """Return consecutive rows without copying their values."""
        offsets = self.offsets[rows.start : rows.stop + 1]
        return Ragged(self.values[offsets[0] : offsets[-1]], offsets - offsets[0])

    def take(self, rows: Array) -> "Ragged":
        """Return the rows with the given numbers, in the order given."""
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
        """Return rows of the same sizes that hold other values."""
        return Ragged(values, self.offsets)


def stacked(blocks: Sequence[Ragged], dtype: DTypeLike) -> Ragged:
    """Return the rows of all the blocks as one ragged array."""
    sizes = joined((block.sizes for block in blocks), np.int64)
    return Ragged.of_sizes(joined((block.values for block in blocks), dtype), sizes)
