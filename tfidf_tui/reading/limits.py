"""What one file may cost. docs/input.md states the same figures."""

import sys

from tfidf_tui.reading.causes import Fault, Unreadable

MB = 1 << 20

FILE_BYTES = 2048 * MB
# Text packs to a third or a twentieth; only a file made to exhaust memory gets near this ratio.
UNPACKED_RATIO = 100
UNPACKED_BYTES_AT_ANY_RATIO = 256 * MB
NESTING = 5
MIME_NESTING = 50
MEMBERS = 200_000
PARSER_SECONDS = 60.0
PARSER_SECONDS_PER_MB = 2.0
WORKER_BYTES = 12 * 1024 * MB


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise Unreadable(Fault.PAST_A_LIMIT, f"larger than the limit of {FILE_BYTES // MB:,} MB")


def patience(size: int) -> float:
    return PARSER_SECONDS + PARSER_SECONDS_PER_MB * size / MB


def cap_memory() -> None:
    """Make a runaway parser fail in its own process, before the system runs out of memory."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > WORKER_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (WORKER_BYTES, hard))


class Allowance:
    """How much may still be unpacked from one file, over all the archives and messages inside it."""

    def __init__(self, packed: int) -> None:
        self._limit = min(FILE_BYTES, max(UNPACKED_BYTES_AT_ANY_RATIO, UNPACKED_RATIO * packed))
        self._bytes = 0
        self._members = 0

    def take_bytes(self, size: int) -> None:
        if self._bytes + size > self._limit:
            raise Unreadable(Fault.PAST_A_LIMIT, f"unpacks to more than the limit of {self._limit // MB:,} MB")
        self._bytes += size

    def take_members(self, count: int) -> None:
        if self._members + count > MEMBERS:
            raise Unreadable(Fault.PAST_A_LIMIT, f"holds more than the limit of {MEMBERS:,} members")
        self._members += count
