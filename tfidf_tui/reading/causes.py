"""Why something is skipped, in the user's words."""

PASSWORD = "locked by a password"
_LONGEST_DETAIL = 160


class Unreadable(Exception):
    """Raised by a reader. The message is the cause."""


def of_os_error(error: OSError) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "missing"
    return (error.strerror or str(error)).lower()


def of_error(error: BaseException) -> str:
    """The cause for whatever a parser raised."""
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, MemoryError):
        return "too large for the memory available"
    if isinstance(error, RecursionError):
        return "nested too deeply"
    if isinstance(error, ImportError):
        return f"its reader is not installed ({error})"
    if isinstance(error, UnicodeDecodeError):
        return f"not valid {error.encoding}; name the right encoding with --encoding"
    detail = " ".join(str(error).split())[:_LONGEST_DETAIL].rstrip(".")
    return f"damaged: {detail or type(error).__name__}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
