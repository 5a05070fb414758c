"""Writing a file so that it is either whole or as it was."""

import errno
import glob
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from tfidf_tui.errors import OutputError

_ABANDONED_AFTER_SECONDS = 3600

# The files that any thread is writing now.
_drafts: set[Path] = set()


@contextmanager
def replacing(
    path: Path, private: bool = False, finished: Callable[[BinaryIO, Path], None] | None = None
) -> Iterator[BinaryIO]:
    """Yield a new file that replaces `path` if the `with` block ends without an error.

    `finished` is called with the file just before that. A `private` file can be read only by its owner.
    """
    try:
        if _is_stream(path):
            with path.open("ab") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        # a rename would ignore that it is read-only
        if not private and target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        prefix = f".{target.name[:50]}.tfidf-tui-"
        _remove_abandoned_drafts(target.parent, prefix)
        draft = target.with_name(prefix + os.urandom(6).hex())
        kept_mode = stat.S_IMODE(target.stat().st_mode) if target.exists() and not private else None
        mode = 0o600 if private or kept_mode is not None else 0o666
        _drafts.add(draft)
        try:
            with open(draft, "x+b", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
                if finished:
                    finished(stream, path)
            if kept_mode is not None:
                draft.chmod(kept_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
            _drafts.discard(draft)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}") from None


def remove_drafts() -> None:
    """Remove what other threads have half written. The program calls this as it ends."""
    for draft in _drafts.copy():
        with suppress(OSError):
            draft.unlink()


def _is_stream(path: Path) -> bool:
    """Return whether `path` is a pipe, a device or an open descriptor (even of a file). None may be replaced."""
    is_descriptor = path.as_posix() in ("/dev/stdout", "/dev/stderr") or path.parent.as_posix() == "/dev/fd"
    return is_descriptor or (path.exists() and not path.is_file())


def _remove_abandoned_drafts(folder: Path, prefix: str) -> None:
    """Remove the drafts left by saves that were killed. Recent drafts stay, as another process may be writing them."""
    for draft in folder.glob(glob.escape(prefix) + "*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()
