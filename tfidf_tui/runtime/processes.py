"""Worker processes, for work that holds the GIL, may crash or may hang.

`multiprocessing` will not do: it imports the caller's `__main__` again, and fails inside a Textual app.
"""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar, cast

from tfidf_tui.errors import TfidfError
from tfidf_tui.runtime import progress, tuning

if TYPE_CHECKING:
    from subprocess import Popen

Result = TypeVar("Result")
Report = tuple[str, int, int]

POLL_SECONDS = 0.02
_LONGEST_TURN_SECONDS = 0.25
_PIPE_BYTES = 1 << 20
_KEPT_SECONDS = 30
_NO_REPORT: Report = ("", 0, 0)
_BOOTSTRAP = "import sys; sys.path[:] = sys.argv[1:]; from tfidf_tui.runtime.processes import serve; serve()"


class WorkerLost(TfidfError):
    """A worker crashed, or was ended because it hung."""


class WorkerHung(WorkerLost):
    """A worker was ended because it reported no progress for too long."""


class Job(NamedTuple):
    """A call of a module-level function. It has hung when it reports no progress for `patience` seconds."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    patience: float | None = None


class Outcome(NamedTuple):
    """A finished job, with its result or error and the last progress that it reported."""

    job: Job
    result: Any
    error: Exception | None
    last_report: Report


def call_in_process(function: Callable[..., Result], *args: object) -> Result:
    """Call a module-level function in a fresh process, and return its result.

    Its progress is reported in this process, where the call can be cancelled.
    """
    (result,) = results_in_process(function, [args])
    return result


def results_in_process(
    function: Callable[..., Result], calls: Iterable[tuple[Any, ...]], workers: int = 1
) -> Generator[Result]:
    """Call `function` in worker processes with each tuple of arguments, and yield the results in order.

    Progress works as in `call_in_process`. Closing the generator ends the processes.
    """
    with Pool(workers) as pool:
        awaited = deque(Job(function, args) for args in calls)
        for job in awaited:
            pool.submit(job)
        results: dict[int, Result] = {}
        for outcome in pool.outcomes(lambda: progress.report(*pool.last_report), progress.report):
            if outcome.error:
                raise outcome.error
            results[id(outcome.job)] = outcome.result
            while awaited and id(awaited[0]) in results:
                yield results.pop(id(awaited.popleft()))


def call_in_kept_process(job: Job, label: str) -> Any:
    """Run a job in a worker, and return its result.

    The worker then waits a while for another job, so that small jobs take well under a millisecond.
    """
    pool = _IdlePool.take() or Pool(1)
    try:
        pool.submit(job)
        (outcome,) = pool.outcomes(lambda: progress.report(label))
        if outcome.error:
            raise outcome.error
    except BaseException:
        pool.close()
        raise
    _IdlePool(pool)
    return outcome.result


class _IdlePool:
    """A pool that waits to be used again, and closes when it has waited for too long."""

    _waiting: ClassVar[list["_IdlePool"]] = []

    def __init__(self, pool: "Pool") -> None:
        self._pool = pool
        self._owner = os.getpid()
        self._timer = threading.Timer(_KEPT_SECONDS, self._expire)
        self._timer.daemon = True
        self._waiting.append(self)
        self._timer.start()

    @classmethod
    def take(cls) -> "Pool | None":
        """Return a waiting pool that still works, or None if there is none."""
        with suppress(IndexError):
            while idle := cls._waiting.pop():
                if idle._owner != os.getpid():  # a fork of the owner has none of the pool's threads
                    continue
                idle._timer.cancel()
                if idle._pool.is_intact():
                    return idle._pool
                idle._pool.close()
        return None

    def _expire(self) -> None:
        with suppress(ValueError):  # it has just been taken
            self._waiting.remove(self)
            self._pool.close()


class Pool:
    """A pool that runs jobs on up to `size` workers, which start on demand and end with the `with` block."""

    def __init__(self, size: int) -> None:
        self.last_report: Report = ("Working", 0, 0)
        self._size = size
        self._waiting: deque[Job] = deque()
        self._workers: list[_Worker] = []
        self._messages: SimpleQueue[tuple[_Worker, str, Any]] = SimpleQueue()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def is_intact(self) -> bool:
        """Tell whether every worker is still running."""
        return all(worker.process.poll() is None for worker in self._workers)

    def close(self) -> None:
        for worker in self._workers:
            worker.process.kill()
        for worker in self._workers:
            worker.close()

    def submit(self, job: Job) -> None:
        self._waiting.append(job)

    def outcomes(self, poll: Callable[[], None], on_report: progress.Observer | None = None) -> Iterator[Outcome]:
        """Yield each job's outcome as it comes, also of jobs submitted meanwhile. Call `poll` while waiting."""
        while self._waiting or any(worker.job for worker in self._workers):
            start = time.monotonic()
            poll()
            self._hand_out()
            try:
                worker, kind, value = self._messages.get(timeout=POLL_SECONDS)
            except Empty:
                kind = "silence"
            if kind == "report":
                worker.hear(value)
                self.last_report = value
                if on_report:
                    on_report(*value)
            elif kind != "silence":
                yield from self._finish(worker, kind, value)
            # A longer turn means that this process was suspended, which is no fault of the workers.
            waited = min(time.monotonic() - start, _LONGEST_TURN_SECONDS)
            for each in self._workers:
                each.end_if_hung(waited)

    def _hand_out(self) -> None:
        for worker in self._workers:
            if self._waiting and not worker.job and not worker.hung:
                worker.start(self._waiting.popleft())
        # Workers start one at a time, so that the caller is polled between the starts.
        if self._waiting and len(self._workers) < self._size:
            self._workers.append(_Worker(self._messages))
            self._workers[-1].start(self._waiting.popleft())

    def _finish(self, worker: "_Worker", kind: str, value: Any) -> Iterator[Outcome]:
        job, worker.job = worker.job, None
        if kind == "lost" or worker.hung:
            worker.close()
            if worker in self._workers:
                self._workers.remove(worker)
        if job and kind == "result":
            yield Outcome(job, value, None, worker.last_report)
        elif job:
            yield Outcome(job, None, value or worker.loss(job), worker.last_report)


class _Worker:
    """A process, and the thread that talks to it so that the caller never blocks on a pipe."""

    def __init__(self, messages: "SimpleQueue[tuple[_Worker, str, Any]]") -> None:
        self.job: Job | None = None
        self.last_report = _NO_REPORT
        self.hung = False
        self._silence = 0.0
        self._messages = messages
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        started: SimpleQueue[Popen[bytes] | Exception] = SimpleQueue()
        self._thread = threading.Thread(target=self._talk, args=(started,), daemon=True)
        self._thread.start()
        process = started.get()
        if isinstance(process, Exception):
            raise process
        self.process = process

    def start(self, job: Job) -> None:
        self.job = job
        self.hear(_NO_REPORT)
        self._jobs.put(job)

    def hear(self, report: Report) -> None:
        self.last_report, self._silence = report, 0.0

    def end_if_hung(self, waited: float) -> None:
        self._silence += waited
        if self.job and self.job.patience and self._silence > self.job.patience:
            self.hung = True
            self.process.kill()

    def loss(self, job: Job) -> WorkerLost:
        """Return the error that says why this worker did not finish the job."""
        if self.hung:
            return WorkerHung(f"the worker process hung for {job.patience:.0f} seconds")
        status = self.process.returncode
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return WorkerLost(f"the worker process crashed ({cause})")

    def close(self) -> None:
        self.process.kill()
        self._jobs.put(None)
        self._thread.join()
        self.process.wait()

    def _talk(self, started: "SimpleQueue[Popen[bytes] | Exception]") -> None:
        # Linux ends a worker with the thread that started it, so that must be this thread and not the caller's.
        try:
            process = _start_process()
        except Exception as error:
            started.put(error)
            return
        started.put(process)
        requests, replies = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        try:
            while job := self._jobs.get():
                _send(requests, job)
                kind = "report"
                while kind == "report":
                    # Unpickling straight from the pipe frees the GIL at every read, however large the result is.
                    kind, value = pickle.load(replies)
                    self._messages.put((self, kind, value))
                del value
        except (OSError, EOFError, pickle.UnpicklingError):
            self._messages.put((self, "lost", None))
        except Exception as error:
            self._messages.put((self, "lost", error))  # a job or a result that does not pickle
        finally:
            for pipe in (requests, replies):
                with suppress(OSError):
                    pipe.close()


def _start_process() -> "Popen[bytes]":
    import subprocess  # the workers import this module too, and need none of it

    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOTSTRAP, *_import_path()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
            start_new_session=True,  # away from the terminal and its ctrl+c
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise TfidfError(f"cannot start a worker process: {error.strerror}") from None


def _import_path() -> list[str]:
    """Return where this process imports from, without the current folder: that holds documents, not trusted code."""
    folders = [folder for folder in sys.path if os.path.isabs(folder)]
    with suppress(OSError):
        here = os.path.realpath(os.curdir)
        folders = [folder for folder in folders if os.path.realpath(folder) != here]
    return [*folders, os.path.abspath(os.path.join(__file__, os.pardir, os.pardir, os.pardir))]


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, protocol=5)
    pipe.flush()


def serve() -> None:
    """Run jobs until the parent ends. This is all that a worker does."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # what a library prints must not end up among the replies
    if sys.platform == "linux":
        import ctypes
        import fcntl

        set_parent_death_signal = 1
        ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGKILL)
        with suppress(OSError):
            fcntl.fcntl(replies, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    tuning.tune_own_process()
    jobs: SimpleQueue[Job | Exception] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    while isinstance(job := jobs.get(), Job):
        _send(replies, _run(job, replies))
    _send(replies, ("lost", job))


def _listen(requests: IO[bytes], jobs: "SimpleQueue[Job | Exception]") -> None:
    """Put incoming jobs on the queue, and exit when the pipe closes, as it does however the parent ends."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    except (OSError, EOFError, pickle.UnpicklingError):
        os._exit(0)
    except Exception as error:
        jobs.put(error)


def _run(job: Job, replies: IO[bytes]) -> tuple[str, object]:
    def wind_watchdog() -> None:
        # On systems without a parent-death signal, this ends an orphaned worker that is stuck holding the GIL.
        if job.patience and sys.platform != "linux":
            faulthandler.dump_traceback_later(2 * job.patience, exit=True)

    def forward(label: str, done: int, total: int) -> None:
        wind_watchdog()
        _send(replies, ("report", (label, done, total)))

    wind_watchdog()
    try:
        with progress.observed_by(forward):
            return "result", job.function(*job.args)
    except Exception as error:
        return "error", error.with_traceback(None)
    finally:
        faulthandler.cancel_dump_traceback_later()
