"""Stable sorting by several keys."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array, places_in
from tfidf_tui.arrays.strings import to_numpy

_FEW = 1000
_ROOM = 2**63


def rounded_for_ties(weights: Array) -> Array:
    """Rounded to about 12 digits, so that weights which are equal on paper tie, as 2×log(2) and log(4) should."""
    bits = (weights + 0.0).view(np.int64)  # adding 0.0 turns -0.0 into 0.0
    return ((bits + (1 << 11)) & -(1 << 12)).view(np.float64)


def order_by(*keys: Array) -> Array:
    """The rows in rising order of the first key, then the second, and so on. Equal rows keep their order.

    The keys are packed into one integer with the row number: NumPy sorts plain integers with SIMD,
    ten times as fast as `lexsort`.
    """
    rows = len(keys[0])
    if rows < _FEW:
        return np.lexsort(keys[::-1])
    packed, span = _codes(keys[0])
    for key in keys[1:]:
        codes, size = _codes(key)
        if span * size >= _ROOM:
            packed, span = _ranks(packed)
        packed, span = packed * size + codes, span * size
    bits = rows.bit_length()
    if span << bits >= _ROOM:
        packed, span = _ranks(packed)
    packed <<= bits
    packed |= np.arange(rows)
    packed.sort()
    packed &= (1 << bits) - 1
    return packed


def _codes(key: Array) -> tuple[Array, int]:
    """Small whole numbers that sort as the key does, and how many there may be."""
    if key.dtype.kind == "f":
        return _ranks(key + 0.0)
    codes = key.astype(np.int64)
    codes -= codes.min()
    span = int(codes.max()) + 1
    return (codes, span) if span < 2**31 else _ranks(codes)


def _ranks(key: Array) -> tuple[Array, int]:
    ids, distinct = numbered(key)
    return places_in(np.argsort(distinct)).take(ids), len(distinct)


def numbered(values: Array) -> tuple[Array, Array]:
    """Each value as a number into the distinct ones, and those. By hashing, so they are in no order."""
    encoded = pc.dictionary_encode(pa.array(values))
    return to_numpy(encoded.indices), to_numpy(encoded.dictionary)


def first_of_each(sorted_keys: Array) -> Array:
    """Where each run of equal keys starts."""
    starts = np.ones(len(sorted_keys), bool)
    np.not_equal(sorted_keys[1:], sorted_keys[:-1], out=starts[1:])
    return np.flatnonzero(starts)
