"""Run array work on every core. NumPy and Arrow release the GIL, so threads are enough."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from queue import SimpleQueue
from threading import Event, Thread
from typing import TypeVar

from tfidf_tui.runtime import progress
from tfidf_tui.runtime.tuning import CORES

Item = TypeVar("Item")
Result = TypeVar("Result")

_POLL_SECONDS = 0.1


def part_size(total: int, most: int) -> int:
    """Return a block size that divides `total` evenly among the cores.

    The size is at most `most`, and never far too small to be worth a thread.
    """
    rounds = total // (most * CORES) + 1
    return max(total // (rounds * CORES) + 1, most // 32)


def map_in_threads(function: Callable[[Item], Result], items: Sequence[Item], label: str) -> Iterator[Result]:
    """Yield `function(item)` for each item in order, running the calls in threads and reporting progress.

    Only a few calls run ahead of the caller, so cancelling is quick and little memory is used.
    """
    if len(items) == 1:
        progress.report(label)
        yield function(items[0])
        return
    abandoned = Event()

    def stop_if_abandoned(*_: object) -> None:
        if abandoned.is_set():
            raise progress.Cancelled

    def run(item: Item) -> Result:
        with progress.observed_by(stop_if_abandoned):
            stop_if_abandoned()
            return function(item)

    with ThreadPoolExecutor(CORES) as pool:
        running: deque[Future[Result]] = deque(pool.submit(run, item) for item in items[: CORES + 1])
        try:
            for done in range(len(items)):
                if done + CORES + 1 < len(items):
                    running.append(pool.submit(run, items[done + CORES + 1]))
                progress.report(label, done, len(items))
                while wait([running[0]], _POLL_SECONDS).not_done:
                    progress.report(label, done, len(items))
                yield running.popleft().result()
        finally:
            abandoned.set()


def start_in_background(function: Callable[[], Result]) -> Callable[[], Result]:
    """Start `function` in a thread that reports to this thread's progress observer.

    Return a function that waits for the result and returns it. It may be called only once.
    """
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
