"""Runs a tokenizer's splitting. Worker processes import this module, so it leaves NumPy and Arrow alone."""

from array import array
from collections.abc import Callable, Generator, Iterable

from tfidf_tui.ownership import release_freed_memory
from tfidf_tui.processes import results_in_process

Ends = Callable[[str], list[int]]

# Splitting holds the GIL. From here on, as with Chinese, that costs the other threads more than starting a worker.
_WORKER_BYTES = 1_500_000
# Such text tends to sit together in one batch, whose thread would otherwise be the last by far.
_WORKERS = 2


def piece_bounds(ends: Ends, groups: Iterable[list[bytes]], size: int) -> "Generator[array[int]]":
    """For each group of UTF-8 texts: text by text, a 0 and then the `ends` of its pieces. `size` is all their bytes."""
    calls = ((ends, texts) for texts in groups)
    if size < _WORKER_BYTES:
        return (_bounds(*arguments) for arguments in calls)
    release_freed_memory()  # makes room for the workers
    return results_in_process(_bounds, calls, _WORKERS)


def _bounds(ends: Ends, texts: list[bytes]) -> "array[int]":
    bounds = array("I")
    for text in texts:
        bounds.append(0)
        bounds.fromlist(ends(text.decode()))
    return bounds
