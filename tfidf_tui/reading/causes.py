"""Why a file, or a part of one, is skipped. A cause is a value, and becomes words only where it is shown."""

from dataclasses import dataclass
from enum import StrEnum, auto

_LONGEST_DETAIL = 160


class Fault(StrEnum):
    """The kinds of cause."""

    MISSING = auto()
    REFUSED_BY_SYSTEM = auto()
    NOT_A_FILE = auto()
    BINARY = auto()
    WRONG_ENCODING = auto()
    DAMAGED = auto()
    LOCKED = auto()
    NO_TEXT = auto()
    NO_SUCH_COLUMN = auto()
    UNSUPPORTED = auto()
    PAST_A_LIMIT = auto()
    OUT_OF_MEMORY = auto()
    READER_NOT_INSTALLED = auto()
    WORKER_LOST = auto()


# The detail takes the place of the braces. For the other faults, the detail is all that is said.
_WORDING = {
    Fault.MISSING: "missing",
    Fault.NOT_A_FILE: "{}, not a file",
    Fault.WRONG_ENCODING: "not valid {}; name the right encoding with --encoding",
    Fault.DAMAGED: "damaged: {}",
    Fault.LOCKED: "locked by a password",
    Fault.OUT_OF_MEMORY: "too large for the memory available",
    Fault.READER_NOT_INSTALLED: "its reader is not installed ({})",
    Fault.WORKER_LOST: "could not be read: {}",
}


@dataclass(frozen=True)
class Cause:
    fault: Fault
    detail: str = ""

    def __str__(self) -> str:
        return _WORDING.get(self.fault, "{}").format(self.detail)

    @property
    def may_pass(self) -> bool:
        """Whether the cause lies outside the file, so that the unchanged file may be readable next time."""
        outside = Fault.REFUSED_BY_SYSTEM, Fault.OUT_OF_MEMORY, Fault.READER_NOT_INSTALLED, Fault.WORKER_LOST
        return self.fault in outside


class Unreadable(Exception):
    """A reader raises this to have its file skipped."""

    def __init__(self, fault: Fault, detail: str = "") -> None:
        super().__init__(fault, detail)
        self.cause = Cause(fault, detail)

    def __str__(self) -> str:
        return str(self.cause)


def of_os_error(error: OSError) -> Cause:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return Cause(Fault.MISSING)
    return Cause(Fault.REFUSED_BY_SYSTEM, (error.strerror or str(error)).lower())


def of_error(error: BaseException) -> Cause:
    """Return the cause for whatever a parser raised."""
    if isinstance(error, Unreadable):
        return error.cause
    if isinstance(error, MemoryError):
        return Cause(Fault.OUT_OF_MEMORY)
    if isinstance(error, RecursionError):
        return Cause(Fault.PAST_A_LIMIT, "nested too deeply")
    if isinstance(error, ImportError):
        return Cause(Fault.READER_NOT_INSTALLED, str(error))
    if isinstance(error, UnicodeDecodeError):
        return Cause(Fault.WRONG_ENCODING, error.encoding)
    detail = " ".join(str(error).split())[:_LONGEST_DETAIL].rstrip(".")
    return Cause(Fault.DAMAGED, detail or type(error).__name__)
