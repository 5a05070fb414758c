"""Arrow arrays of strings, and conversions between them and NumPy arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array, Ragged, inverse_permutation
from tfidf_tui.display import encodable

# A `pyarrow.LargeStringArray`. Arrow has no type annotations.
Strings = Any
STRING = pa.large_string()
# Up to this many strings are quicker to search for one by one than to hash.
_FEW = 4
_PAST_THE_END = 1 << 62
# This pool serves short-lived threads. Arrow's own pool would give each of them fresh pages, which are slow at first.
_POOL = pa.system_memory_pool()


def strings(values: Sequence[str | None]) -> Strings:
    """Return the values as an Arrow array. Characters that UTF-8 cannot hold are written as escapes."""
    try:
        return pa.array(values, STRING)
    except UnicodeEncodeError:
        return pa.array([value and encodable(value) for value in values], STRING)


def concatenated(arrays: Sequence[Strings]) -> Strings:
    return pa.concat_arrays(arrays) if arrays else strings([])


def as_strings(utf8: Ragged) -> Strings:
    """Return rows of UTF-8 bytes as Arrow strings that share their memory."""
    return pa.LargeStringArray.from_buffers(len(utf8), pa.py_buffer(utf8.offsets), pa.py_buffer(utf8.values))


def as_utf8(values: Strings) -> Ragged:
    """Return Arrow strings as rows of UTF-8 bytes that share their memory."""
    _, offsets, data = values.buffers()
    whole = Ragged(np.frombuffer(data or b"", np.uint8), np.frombuffer(offsets or bytes(8), np.int64))
    return whole.block(slice(values.offset, values.offset + len(values)))


def each_followed_by(values: Strings, ending: str) -> Ragged:
    """Return the UTF-8 bytes of each string with `ending` appended."""
    return as_utf8(pc.binary_replace_slice(values, _PAST_THE_END, _PAST_THE_END, ending, memory_pool=_POOL))


def decoded(utf8: Array) -> str:
    return str(utf8.data, "utf-8", "ignore")  # a window into a text may cut a character at either end


def to_numpy(values: Any) -> Array:
    result: Array = values.to_numpy(zero_copy_only=False)
    return result


def matching(values: Strings, pattern: str) -> Array:
    """Return whether each string holds a match of an RE2 pattern, shape (n_values,)."""
    if not len(values):  # compiling the pattern may take a millisecond
        return np.empty(0, bool)
    return to_numpy(pc.match_substring_regex(values, pattern))


def containing(values: Strings, text: str) -> Array:
    """Return whether each string contains `text` in any letter case, shape (n_values,)."""
    return to_numpy(pc.match_substring(values, encodable(text), ignore_case=True))


def indices_in(values: Strings, wanted: Strings) -> Array:
    """Return the first index in `values` of each wanted string, or -1 if it is absent, shape (n_wanted,)."""
    if len(wanted) >= len(values):
        return to_numpy(pc.index_in(wanted, value_set=values).fill_null(-1))
    if len(wanted) <= _FEW:
        return np.array([pc.index(values, each).as_py() for each in wanted], np.int32)
    # Hashing the shorter side keeps a look-up in a vocabulary of millions quick.
    distinct = encode(wanted)
    hits = pc.index_in(values, value_set=distinct.strings)
    indices = np.full(len(distinct.strings), -1, np.int32)
    indices[to_numpy(hits.drop_null())[::-1]] = np.flatnonzero(to_numpy(hits.is_valid()))[::-1]
    found: Array = indices[distinct.ids]
    return found


@dataclass(frozen=True, eq=False)
class Labels:
    """A column of strings, held as `ids` into `strings` so that only the rows on show are ever copied."""

    ids: Array
    strings: Strings

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, rows: Array | slice) -> "Labels":
        return Labels(self.ids[rows], self.strings)

    def to_arrow(self) -> Strings:
        """Return the string of each row, or null where the id is -1."""
        return self.strings.take(pa.array(self.ids, mask=self.ids < 0))

    def tolist(self) -> list[str]:
        texts: list[str] = self.to_arrow().to_pylist()
        return texts


def encode(values: Strings) -> Labels:
    """Return the values as labels, with the distinct ones numbered in order of first appearance."""
    encoded = pc.dictionary_encode(values, memory_pool=_POOL)
    return Labels(to_numpy(encoded.indices), encoded.dictionary)


def extend(known: Strings, more: Strings) -> Labels:
    """Return `more` as labels whose strings are `known` followed by the new ones. Neither input may hold repeats."""
    ids = indices_in(known, more).copy()
    new = ids < 0
    ids[new] = len(known) + np.arange(new.sum())
    return Labels(ids, concatenated([known, more.filter(new)]))


def alphabetical_order(values: Strings) -> Array:
    """Return the indices that sort the strings in code point order."""
    return to_numpy(pc.sort_indices(values)).astype(np.int32)


def alphabetical_keys(labels: Labels) -> Array:
    """Return an integer for each label, such that the integers sort as the labels do."""
    distinct, ids = np.unique(labels.ids, return_inverse=True)
    keys: Array = inverse_permutation(alphabetical_order(Labels(distinct, labels.strings).to_arrow()))[ids]
    return keys
