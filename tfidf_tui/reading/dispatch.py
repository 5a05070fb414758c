"""Reading one file or member with the reader for its format. Whatever goes wrong becomes a skipped part."""

import os
import stat
from collections.abc import Mapping, Sequence

from tfidf_tui.display import counted
from tfidf_tui.reading import causes, formats, limits
from tfidf_tui.reading.causes import Cause, Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.damage import CountingDamage, damaged_bytes
from tfidf_tui.reading.double_encoding import repair_double_encoding
from tfidf_tui.reading.prose.gutenberg import set_imprint_aside
from tfidf_tui.reading.recognition import HEAD_BYTES, WRITTEN_BY_HAND, with_format
from tfidf_tui.reading.source import INDEX_SIGNATURE, WORKSPACE_SIGNATURE, File, Part
from tfidf_tui.reading.splitting import split
from tfidf_tui.runtime import progress
from tfidf_tui.settings.options import Settings

_SIGNATURES = (WORKSPACE_SIGNATURE, INDEX_SIGNATURE)
# Opening must not wait if a pipe has taken the file's place since the walk.
_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
_SMALL_FILE_BYTES = 1 << 16

# These formats are read as quickly as progress is reported. A crash in one is traced by reading each file alone.
_UNREPORTED = (*formats.PLAIN, "message")

# A file, and its bytes if it is a stream, which only the calling process can read.
Item = tuple[File, bytes | None]


class NeedsWorker(Exception):
    """A file turned out to have a format that must not be read in the calling process."""


def read_batch(items: Sequence[Item], settings: Settings, failures: Mapping[str, Cause]) -> list[list[Part]]:
    """Read files in a worker process. Each progress label names the place that is being parsed, or is empty."""
    limits.cap_memory()
    return [read_file(item, settings, failures) for item in items]


def read_file(item: Item, settings: Settings, failures: Mapping[str, Cause], plain_only: bool = False) -> list[Part]:
    """Return a file's parts. With `plain_only`, raise `NeedsWorker` unless its content is in a plain format."""
    file, data = item
    try:
        data = _load(file.path) if data is None else data
    except OSError as error:
        return [Part(skipped=causes.of_os_error(error))]
    except (Unreadable, MemoryError) as error:
        return [Part(skipped=causes.of_error(error))]
    content = Content(file.name, data, settings, limits.Allowance(len(data)), file.path, failures)
    if plain_only and formats.format_of(with_format(content).name) not in formats.PLAIN:
        raise NeedsWorker
    parts = read_content(content)
    for part in parts:
        repair_double_encoding(part)
        set_imprint_aside(part)
    if settings.split:
        progress.report(file.path)
        parts = [part if part.skipped else split(part, settings.split, settings.whole_text) for part in parts]
        progress.report("")
    return parts


def read_content(content: Content) -> list[Part]:
    if content.data.startswith(_SIGNATURES):
        return []
    if content.place in content.failures:
        return [Part(skipped=content.failures[content.place])]
    chosen = with_format(content)
    parts = _read_by_extension(chosen)
    is_guess = chosen is not content and content.settings.read_as == "auto"
    if is_guess and formats.extension_of(chosen.name) in WRITTEN_BY_HAND and all(part.skipped for part in parts):
        return _read_by_extension(content._replace(name=content.name + ".txt"))
    return parts


def head_of(item: Item) -> bytes:
    """Return enough of a file's start to tell text from other formats, or nothing if it cannot be read."""
    file, data = item
    try:
        return _load(file.path, HEAD_BYTES) if data is None else data[:HEAD_BYTES]
    except (OSError, Unreadable):
        return b""


def _read_by_extension(content: Content) -> list[Part]:
    format = formats.format_of(content.name)
    is_reported = format not in _UNREPORTED
    if is_reported:
        progress.report(content.place)
    try:
        if content.depth > limits.NESTING:
            raise Unreadable(Fault.PAST_A_LIMIT, f"inside more than the limit of {limits.NESTING} archives or messages")
        with CountingDamage():
            parts = formats.reader(format)(content)
            if damaged_bytes() and parts and not parts[0].skipped:
                parts[0].how += f", {counted(damaged_bytes(), 'damaged byte')}"
    except Exception as error:  # parsers raise anything at all on damaged input
        parts = [Part(skipped=causes.of_error(error) if content.data else Cause(Fault.NO_TEXT, "empty file"))]
    if is_reported and not content.depth:
        progress.report("")  # or a crash in the next file would be blamed on this one
    return parts


def _load(path: str, most_bytes: int | None = None) -> bytes:
    """Return a file's bytes. Of a large workspace or index, only the signature is read."""
    descriptor = os.open(path, _OPEN_FLAGS)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable(Fault.NOT_A_FILE, "a pipe or a device")
        with open(descriptor, "rb", buffering=0, closefd=False) as stream:
            if most_bytes:
                return stream.read(most_bytes)
            if status.st_size > _SMALL_FILE_BYTES:
                head = stream.read(max(map(len, _SIGNATURES)))
                if head.startswith(_SIGNATURES):
                    return head
                limits.check_file_size(status.st_size)
                stream.seek(0)
            return stream.readall()
    finally:
        os.close(descriptor)
