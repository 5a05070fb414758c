"""Run array work on every core. NumPy and Arrow release the GIL, so threads are enough."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from queue import SimpleQueue
from threading import Thread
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


def ahead(function: Callable[[], Result]) -> Callable[[], Result]:
    """Starts `function` now, with this thread's progress. Calling what it returns waits for the result, once."""
    outcome: SimpleQueue[Future[Result]] = SimpleQueue()

    def work() -> None:
        future: Future[Result] = Future()
        try:
            future.set_result(function())
        except BaseException as error:
            future.set_exception(error)
        outcome.put(future)

    Thread(target=copy_context().run, args=(work,), daemon=True).start()
    return lambda: outcome.get().result()
