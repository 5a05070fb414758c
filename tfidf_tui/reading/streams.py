"""Standard input and named pipes. They can be read only once, so their bytes are kept for later readings."""

import io
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from typing import BinaryIO

from tfidf_tui.reading import causes, limits
from tfidf_tui.reading.causes import Cause, Fault, Unreadable
from tfidf_tui.reading.source import STANDARD_INPUT, File
from tfidf_tui.runtime.processes import POLL_SECONDS


def read_stream(file: File, poll: Callable[[], None]) -> bytes:
    """Return all of the stream, and call `poll` while the writer keeps it waiting."""
    if file.path != STANDARD_INPUT:
        drain = _drain(file.path, file.stamp)
    elif sys.stdin is None:
        raise Unreadable(Fault.REFUSED_BY_SYSTEM, "standard input is closed")
    else:
        # It is read unbuffered, since Python cannot shut down while a thread waits with the buffer's lock.
        drain = _drain(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer), file.stamp)
    while not drain.finished.wait(POLL_SECONDS):
        poll()
    if drain.cause:
        raise Unreadable(drain.cause.fault, drain.cause.detail)
    return drain.data


class _Drain:
    def __init__(self, origin: str | BinaryIO) -> None:
        self.data = b""
        self.cause: Cause | None = None
        self.finished = threading.Event()
        threading.Thread(target=self._run, args=(origin,), daemon=True).start()

    def _run(self, origin: str | BinaryIO) -> None:
        gathered = io.BytesIO()
        try:
            with open(origin, "rb", buffering=0) if isinstance(origin, str) else nullcontext(origin) as stream:
                while chunk := stream.read(limits.MB):
                    gathered.write(chunk)
                    limits.check_file_size(gathered.tell())
            self.data = gathered.getvalue()
        except OSError as error:
            self.cause = causes.of_os_error(error)
        except Exception as error:
            self.cause = causes.of_error(error)
        finally:
            self.finished.set()


@cache
def _drain(origin: str | BinaryIO, stamp: tuple[int, int, int]) -> _Drain:
    """Start reading a stream, unless that was done before. The stamp tells apart pipes that had the same path."""
    return _Drain(origin)
