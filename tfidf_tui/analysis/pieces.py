"""Runs a tokenizer's splitting. Worker processes import this module, so it leaves NumPy and Arrow alone."""

from array import array
from collections.abc import Callable, Sequence

from tfidf_tui.processes import call_in_process

Split = Callable[[str], list[str]]

# Splitting holds the GIL. From here on, as with Chinese, that costs the other threads more than starting a worker.
_WORKER_BYTES = 1_500_000


def piece_lengths(split: Split, texts: Sequence[bytes]) -> "array[int]":
    """The characters in each piece of each UTF-8 text."""
    if sum(map(len, texts)) < _WORKER_BYTES:
        return _lengths(split, texts)
    return call_in_process(_lengths, split, texts)


def _lengths(split: Split, texts: Sequence[bytes]) -> "array[int]":
    lengths = array("i")
    for text in texts:
        lengths.fromlist(list(map(len, split(text.decode(errors="ignore")))))
    return lengths
