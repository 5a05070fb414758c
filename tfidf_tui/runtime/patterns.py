"""Running a regular expression that a user wrote.

`re` holds the GIL and can backtrack for years, so the pattern runs in a worker process, which can be ended. The
worker reports each time it has got through another stretch of text. If it falls silent, the pattern has run away.
"""

import re
from collections.abc import Callable
from typing import TypeVar

from tfidf_tui.errors import UsageError
from tfidf_tui.runtime import progress
from tfidf_tui.runtime.processes import Job, WorkerHung, call_in_kept_process

Result = TypeVar("Result")

# An ordinary pattern gets through this many characters in a few milliseconds.
STRETCH = 1 << 16
_PATIENCE_SECONDS = 5.0
# A search that finds nothing cannot report, so it is given time to cross the longest text at this speed.
_SLOWEST_BYTES_A_SECOND = 2_000_000


def run_pattern(option: str, longest_text: int, function: Callable[..., Result], *args: object) -> Result:
    """Call a module-level function in a worker, and return its result.

    The function applies the pattern of `option`, and reports its progress with a `Pace`. `longest_text` is the size of
    the longest text that it searches. A pattern that runs away raises `UsageError`.
    """
    try:
        job = Job(function, args, _PATIENCE_SECONDS + longest_text / _SLOWEST_BYTES_A_SECOND)
        result: Result = call_in_kept_process(job, f"Matching {option}")
    except WorkerHung:
        raise UsageError(
            f"{option} takes too long on this text and was stopped; "
            r"look for a repeat inside a repeat, as in (\w+-?)+"
        ) from None
    return result


class Pace:
    """A counter of searched characters, which reports progress from the worker after every `STRETCH` of them."""

    def __init__(self) -> None:
        self._characters = 0

    def advance(self, characters: int) -> None:
        self._characters += characters
        if self._characters >= STRETCH:
            self._characters = 0
            progress.report("")


def named_groups(pattern: re.Pattern[str], group: str, texts: list[str]) -> list[str | None]:
    """Return what a group holds in the first match of each text. This is a job for `run_pattern`."""
    pace = Pace()
    found = []
    for text in texts:
        match = pattern.search(text)
        found.append(match[group] if match else None)
        pace.advance(len(text))
    return found
