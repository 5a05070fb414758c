"""Gives numbers to short runs of bytes, a block at a time, without making strings of them."""

import numpy as np

from tfidf_tui.arrays.ragged import Array

# A run is compared as one key of this many bytes, so this many bytes must be readable from its start.
WIDTH = 16
_KEY = np.dtype((np.void, WIDTH))
# For each run size, the bits that set the rest of a key to 0xFF, a byte that UTF-8 never holds.
_PADDING = np.frombuffer(b"".join(bytes(size).ljust(WIDTH, b"\xff") for size in range(WIDTH + 1)), _KEY)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
# A larger table falls out of the processor's cache.
_MOST_SLOT_BITS = 15


class RecentRuns:
    """A hash table that remembers one run in each slot.

    Runs with the same number are equal. The reverse is only nearly so: a run that was pushed out of its slot, or is
    too long for a key, gets a new number. So a collision costs a repeat, and never a wrong answer.
    """

    def __init__(self, expected_bytes: int) -> None:
        self._bits = min(max(expected_bytes // 8, 1).bit_length(), _MOST_SLOT_BITS)
        self._keys = np.zeros(1 << self._bits, _KEY)
        self._numbers = np.zeros(1 << self._bits, np.int32)
        self._given = 0

    def numbered(self, utf8: Array, starts: Array, sizes: Array) -> tuple[Array, Array]:
        """Return the number of each run, shape (n_runs,), and the indices of the runs that got new numbers.

        Run `i` is the `sizes[i]` bytes of `utf8` from `starts[i]`. The indices are in the order of the new numbers.
        """
        keys = np.ndarray(len(utf8) - WIDTH + 1, _KEY, utf8, strides=1)[starts]
        halves = keys.view(np.uint64)
        halves |= _PADDING.take(sizes, mode="clip").view(np.uint64)
        hashes = halves[0::2] + halves[1::2]
        hashes *= _MIXER
        hashes >>= np.uint64(64 - self._bits)
        slots, is_long = hashes.view(np.int64), sizes >= WIDTH

        numbers = self._numbers.take(slots, mode="clip")
        unknown = np.flatnonzero(_differ(keys, self._keys.take(slots, mode="clip")) | is_long)
        numbers[unknown], new = self._admit(keys.take(unknown), slots.take(unknown), is_long.take(unknown))
        return numbers, unknown.take(new)

    def _admit(self, keys: Array, slots: Array, is_long: Array) -> tuple[Array, Array]:
        """Store runs that the table lacks, and return their numbers and the indices of those with new numbers.

        Where several runs want the same slot, one gets it, and the runs equal to it share its number.
        """
        rows = np.arange(len(keys), dtype=np.int32)
        self._numbers[slots] = rows
        winners = self._numbers.take(slots)
        winning_keys = keys.take(winners)
        new = np.flatnonzero(_differ(keys, winning_keys) | is_long | (winners == rows))
        new_numbers = np.arange(self._given, self._given + len(new), dtype=np.int32)
        self._given += len(new)

        rows[new] = new_numbers
        numbers = rows.take(winners)
        self._keys.put(slots, winning_keys)
        self._numbers[slots] = numbers
        numbers[new] = new_numbers
        return numbers, new


def _differ(keys: Array, others: Array) -> Array:
    """Return `keys != others`, twenty times as fast as NumPy's own comparison."""
    by_half = keys.view(np.uint64) != others.view(np.uint64)
    differ: Array = by_half.view(np.uint16) != 0
    return differ
