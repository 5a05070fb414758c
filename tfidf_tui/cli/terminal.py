"""Notes and progress, on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tfidf_tui.display import visible
from tfidf_tui.runtime import progress

_QUIET_SECONDS = 0.4
_REDRAW_SECONDS = 0.1


def say(message: str) -> None:
    with suppress(OSError):  # a note that nobody can read is no reason to stop
        print(f"tfidf-tui: {visible(message)}", file=sys.stderr)


@contextmanager
def progress_line() -> Iterator[None]:
    """Shows work that takes a while, on a terminal only, and leaves no trace."""
    next_draw, drawn = time.monotonic() + _QUIET_SECONDS, 0

    def draw(label: str, done: int, total: int) -> None:
        nonlocal next_draw, drawn
        if time.monotonic() >= next_draw and sys.stderr.isatty():
            line = progress.in_words(label, done, total).ljust(drawn)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            next_draw, drawn = time.monotonic() + _REDRAW_SECONDS, len(line)

    try:
        with progress.observed_by(draw):
            yield
    finally:
        if drawn:
            print(f"\r{' ' * drawn}\r", end="", file=sys.stderr, flush=True)
