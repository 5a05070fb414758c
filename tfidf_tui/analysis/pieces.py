"""Runs a tokenizer's splitting. Worker processes import this module, so it leaves NumPy and Arrow alone."""

from array import array
from collections.abc import Callable, Generator, Iterable

from tfidf_tui.processes import results_in_process

Split = Callable[[str], list[str]]

# Splitting holds the GIL. From here on, as with Chinese, that costs the other threads more than starting a worker.
_WORKER_BYTES = 1_500_000


def piece_lengths(split: Split, groups: Iterable[list[bytes]], size: int) -> "Generator[array[int]]":
    """For each group of UTF-8 texts, the characters in each of its pieces. `size` is the bytes of all."""
    calls = ((split, texts) for texts in groups)
    if size < _WORKER_BYTES:
        return (_lengths(*arguments) for arguments in calls)
    return results_in_process(_lengths, calls)


def _lengths(split: Split, texts: list[bytes]) -> "array[int]":
    lengths = array("i")
    for text in texts:
        lengths.fromlist(list(map(len, split(text.decode()))))
    return lengths
