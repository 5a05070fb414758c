"""Stable sorting by several keys."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array, inverse_permutation
from tfidf_tui.arrays.strings import to_numpy

_FEW_ROWS = 1000
_INT64_LIMIT = 2**63


def rounded_for_ties(weights: Array) -> Array:
    """Return float64 weights rounded to about 12 digits, so that equal ones such as 2×log(2) and log(4) tie."""
    bits = (weights + 0.0).view(np.int64)  # adding 0.0 turns -0.0 into 0.0
    return ((bits + (1 << 11)) & -(1 << 12)).view(np.float64)


def order_by(*keys: Array) -> Array:
    """Return the row numbers that sort by the first key, then the second, and so on.

    Every key has shape (n_rows,), and equal rows keep their order. The keys are packed into one integer with the row
    number, because NumPy sorts plain integers with SIMD, ten times as fast as `lexsort`.
    """
    rows = len(keys[0])
    if rows < _FEW_ROWS:
        return np.lexsort(keys[::-1])
    packed, span = _codes(keys[0])
    for key in keys[1:]:
        codes, size = _codes(key)
        if span * size >= _INT64_LIMIT:
            packed, span = _ranks(packed)
        packed, span = packed * size + codes, span * size
    bits = rows.bit_length()
    if span << bits >= _INT64_LIMIT:
        packed, span = _ranks(packed)
    packed <<= bits
    packed |= np.arange(rows)
    packed.sort()
    packed &= (1 << bits) - 1
    return packed


def _codes(key: Array) -> tuple[Array, int]:
    """Return small non-negative integers that sort as `key` does, and a number that is above all of them."""
    if key.dtype.kind == "f":
        return _ranks(key + 0.0)
    codes = key.astype(np.int64)
    codes -= codes.min()
    span = int(codes.max()) + 1
    return (codes, span) if span < 2**31 else _ranks(codes)


def _ranks(key: Array) -> tuple[Array, int]:
    """Return each value's rank among the distinct values, and the number of distinct values."""
    ids, distinct = numbered(key)
    return inverse_permutation(np.argsort(distinct)).take(ids), len(distinct)


def numbered(values: Array) -> tuple[Array, Array]:
    """Return `(ids, distinct)` such that `distinct[ids]` equals `values`. The distinct values are not sorted."""
    encoded = pc.dictionary_encode(pa.array(values))
    return to_numpy(encoded.indices), to_numpy(encoded.dictionary)


def run_starts(sorted_keys: Array) -> Array:
    """Return the index at which each run of equal keys starts."""
    starts = np.ones(len(sorted_keys), bool)
    np.not_equal(sorted_keys[1:], sorted_keys[:-1], out=starts[1:])
    return np.flatnonzero(starts)
