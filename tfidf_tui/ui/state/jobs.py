"""Runs work outside the interface's thread. A quick job's result is still painted in the same frame as its key.

Textual's workers start and report a turn of the event loop later, so with them a tick would be painted in several
frames.
"""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from tfidf_tui.errors import TfidfError
from tfidf_tui.runtime import progress

Result = TypeVar("Result")
Failed = Callable[[TfidfError], None]

# The jobs of one key press are waited for this long in all, before the screen is painted without them.
_PATIENCE_SECONDS = 0.016
_LONG_PATIENCE_SECONDS = 0.045
_NOTICED_AFTER_SECONDS = 0.2


class Stopped(TfidfError):
    """The user cancelled the job."""


def as_user_error(error: OSError) -> TfidfError:
    """Return an `OSError` as an error to show the user, so that a change on disk does not cost them their work."""
    return TfidfError(f"{error.filename}: {error.strerror}" if error.filename else error.strerror or str(error))


@dataclass(eq=False)
class _Task:
    work: Callable[[], Any]
    done: Callable[[Any], None]
    failed: Failed
    started: float = 0
    progress: tuple[str, int, int] = ("Working", 0, 0)
    is_wanted: bool = True
    result: Any = None
    error: BaseException | None = None
    finished: threading.Event = field(default_factory=threading.Event)

    def observe(self, label: str, done: int, total: int) -> None:
        if not self.is_wanted:
            raise progress.Cancelled
        self.progress = (label, done, total)


class Jobs:
    """A runner of background jobs.

    Jobs with the same owner run one after another, and their callbacks run on the interface's thread.
    """

    def __init__(self, post: Callable[[Callable[[], None]], object], on_busy: Callable[[], None]) -> None:
        self.post = post
        self._on_busy = on_busy
        self._queues: dict[Hashable, deque[_Task]] = {}
        self._deadline: float | None = None

    def queue(
        self, owner: Hashable, work: Callable[[], Result], done: Callable[[Result], None], failed: Failed
    ) -> None:
        """Run `work` after the owner's other jobs, and then call `done` with its result or `failed` with its error."""
        self._queues.setdefault(owner, deque()).append(_Task(work, done, failed))
        self._start_next(owner)

    def replace(
        self, owner: Hashable, work: Callable[[], Result], done: Callable[[Result], None], failed: Failed
    ) -> None:
        """Drop the owner's other jobs and their results, and queue this job."""
        self.drop(owner)
        self.queue(owner, work, done, failed)

    def drop(self, owner: Hashable) -> None:
        """Cancel the owner's jobs without calling their callbacks."""
        for job in self._queues.get(owner, ()):
            job.is_wanted = False

    def cancel_slow(self) -> bool:
        """Cancel the jobs whose progress is on show, and return whether there were any."""
        stopped = [job for owner in self.slow() for job in self._queues[owner] if job.is_wanted]
        for job in stopped:
            job.is_wanted = False
        for job in stopped:
            job.failed(Stopped("cancelled"))
        return bool(stopped)

    def drop_all(self) -> None:
        for owner in self._queues:
            self.drop(owner)

    def is_busy(self, owner: Hashable | None = None) -> bool:
        if owner is None:
            return bool(self._queues)
        return any(job.is_wanted for job in self._queues.get(owner, ()))

    def slow(self) -> dict[Hashable, str]:
        """Return the progress, as text, of each owner whose job has run for long enough to be noticed."""
        noticed = time.monotonic() - _NOTICED_AFTER_SECONDS
        return {
            owner: progress.in_words(*queue[0].progress)
            for owner, queue in self._queues.items()
            if 0 < queue[0].started < noticed and self.is_busy(owner)
        }

    def _start_next(self, owner: Hashable) -> None:
        queue = self._queues.get(owner, deque())
        while queue and not queue[0].started and not queue[0].is_wanted:
            queue.popleft()
        if not queue:
            self._queues.pop(owner, None)
        elif not (job := queue[0]).started:
            job.started = time.monotonic()
            threading.Thread(target=self._work, args=(owner, job), daemon=True).start()
            if job.finished.wait(self._patience()):
                self._finish(owner, job)
            else:
                self._on_busy()

    def wait_longer(self) -> None:
        """Give this key's jobs more time. A frame without their results would put off the one that has them."""
        self._patience(_LONG_PATIENCE_SECONDS)

    def _patience(self, seconds: float = _PATIENCE_SECONDS) -> float:
        if self._deadline is None:
            self._deadline = time.monotonic() + seconds
            asyncio.get_running_loop().call_soon(setattr, self, "_deadline", None)
        return max(self._deadline - time.monotonic(), 0)

    def _work(self, owner: Hashable, job: _Task) -> None:
        try:
            with progress.observed_by(job.observe):
                job.result = job.work()
        except MemoryError:
            job.error = TfidfError("out of memory: narrow the set, or count shorter phrases")
        except OSError as error:
            job.error = as_user_error(error)
        except BaseException as error:
            job.error = error
        job.finished.set()
        self.post(partial(self._finish, owner, job))

    def _finish(self, owner: Hashable, job: _Task) -> None:
        queue = self._queues.get(owner)
        if not queue or queue[0] is not job:  # the job was waited for, and has been dealt with already
            return
        queue.popleft()
        if not queue:
            del self._queues[owner]
        if job.is_wanted:
            if isinstance(job.error, TfidfError):
                job.failed(job.error)
            elif job.error:
                raise job.error
            else:
                job.done(job.result)
        self._start_next(owner)
