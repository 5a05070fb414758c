"""Run array work on every core. NumPy and Arrow release the GIL, so threads are enough."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from tfidf_tui import progress

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = min(os.cpu_count() or 1, 8)


def each(function: Callable[[Item], Result], items: Sequence[Item], label: str) -> Iterator[Result]:
    """`function` of each item, in order, with progress. Few run ahead, so cancelling and memory stay cheap."""
    if len(items) == 1:
        progress.report(label)
        yield function(items[0])
        return
    with ThreadPoolExecutor(CORES) as pool:
        running: deque[Future[Result]] = deque(pool.submit(function, item) for item in items[: CORES + 1])
        for done in range(len(items)):
            progress.report(label, done, len(items))
            if done + CORES + 1 < len(items):
                running.append(pool.submit(function, items[done + CORES + 1]))
            yield running.popleft().result()
