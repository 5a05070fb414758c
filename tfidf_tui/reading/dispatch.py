"""Reading one file or member with the reader for its format. Whatever goes wrong becomes a skipped part."""

import os
import stat
from collections.abc import Mapping, Sequence

from tfidf_tui.reading import causes, formats, limits
from tfidf_tui.reading.causes import Cause, Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.source import INDEX_SIGNATURE, WORKSPACE_SIGNATURE, File, Part
from tfidf_tui.reading.splitting import split
from tfidf_tui.runtime import progress
from tfidf_tui.settings.options import Settings

_SIGNATURES = (WORKSPACE_SIGNATURE, INDEX_SIGNATURE)
# Opening must not wait if a pipe has taken the file's place since the walk.
_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_SMALL_FILE_BYTES = 1 << 16

# A file, and its bytes if it is a stream, which only the calling process can read.
Item = tuple[File, bytes | None]


def read_batch(items: Sequence[Item], settings: Settings, failures: Mapping[str, Cause]) -> list[list[Part]]:
    """A worker's job. Each progress label names the place that is being parsed."""
    limits.cap_memory()
    results = [read_file(item, settings, failures) for item in items]
    progress.report("")
    return results


def read_file(item: Item, settings: Settings, failures: Mapping[str, Cause]) -> list[Part]:
    file, data = item
    try:
        data = _load(file.path) if data is None else data
    except OSError as error:
        return [Part(skipped=causes.of_os_error(error))]
    except (Unreadable, MemoryError) as error:
        return [Part(skipped=causes.of_error(error))]
    parts = read_content(Content(file.name, data, settings, limits.Allowance(len(data)), file.path, failures))
    if settings.split:
        progress.report(file.path)
        parts = [part if part.skipped else split(part, settings.split) for part in parts]
        progress.report("")
    return parts


def read_content(content: Content) -> list[Part]:
    if content.data.startswith(_SIGNATURES):
        return []
    if content.place in content.failures:
        return [Part(skipped=content.failures[content.place])]
    format = formats.format_of(content.name)
    if format not in formats.PLAIN:
        progress.report(content.place)
    try:
        if content.depth > limits.NESTING:
            raise Unreadable(Fault.PAST_A_LIMIT, f"inside more than the limit of {limits.NESTING} archives")
        return formats.reader(format)(content)
    except Exception as error:  # parsers raise anything at all on damaged input
        return [Part(skipped=causes.of_error(error) if content.data else Cause(Fault.NO_TEXT, "empty file"))]


def _load(path: str) -> bytes:
    """A file's bytes; of a workspace or an index, only the head."""
    descriptor = os.open(path, _OPEN_FLAGS)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable(Fault.NOT_A_FILE, "a pipe or a device")
        with open(descriptor, "rb", buffering=0, closefd=False) as stream:
            if status.st_size > _SMALL_FILE_BYTES:
                head = stream.read(max(map(len, _SIGNATURES)))
                if head.startswith(_SIGNATURES):
                    return head
                limits.check_file_size(status.st_size)
                stream.seek(0)
            return stream.readall()
    finally:
        os.close(descriptor)
