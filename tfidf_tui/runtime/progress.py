"""Progress and cancellation for long work, without a parameter on every function."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Observer = Callable[[str, int, int], None]

_observer: ContextVar[Observer | None] = ContextVar("observer", default=None)


class Cancelled(BaseException):
    """Raised by an observer to stop the work. Not an `Exception`, so that no handler mistakes it for a fault."""


@contextmanager
def observed_by(observer: Observer) -> Iterator[None]:
    """Send this thread's progress to `observer(label, done, total)`."""
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)


def report(label: str, done: int = 0, total: int = 0) -> None:
    """Report how far the work is; a total of 0 means unknown. Any call may raise `Cancelled`."""
    if observer := _observer.get():
        observer(label, done, total)


def in_words(label: str, done: int, total: int) -> str:
    """Return a progress report as text, such as "Counting… 40%"."""
    return f"{label}… {done / total:.0%}" if total > 1 else f"{label}… {done:,}" if done else f"{label}…"
