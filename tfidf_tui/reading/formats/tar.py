"""Tar archives."""

import io
import tarfile
from contextlib import suppress
from functools import partial

from tfidf_tui.display import encodable
from tfidf_tui.reading.archives import read_members
from tfidf_tui.reading.causes import Cause, Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.limits import Allowance
from tfidf_tui.reading.source import Part


def read(content: Content) -> list[Part]:
    """Return the members. An archive that is cut off keeps those that are whole, and a skipped part says so."""
    with tarfile.open(fileobj=io.BytesIO(content.data), mode="r:") as archive:
        entries = []
        with suppress(tarfile.ReadError):  # the check below finds that the end is missing
            for entry in archive:
                content.allowance.take_members(1)
                entries.append(entry)
        # A whole archive has a block of zeros where the next header would be.
        next_header = content.data[archive.offset : archive.offset + tarfile.BLOCKSIZE]
        is_whole = bool(next_header) and not any(next_header)
        last = entries[-1] if entries else None
        cut_member = entries.pop() if last and not is_whole and _end_of(last) > len(content.data) else None
        members = [
            (each.name, partial(_load, archive, each, content.allowance)) for each in entries if not each.isdir()
        ]
        if is_whole:
            return read_members(content, members)
        where = f" in {cut_member.name}" if cut_member else f" after {last.name}" if last else ""
        cause = Cause(Fault.DAMAGED, f"the archive is cut off{encodable(where)}")
        return [*(read_members(content, members) if members else []), Part(member="/(the rest)", skipped=cause)]


def _end_of(entry: tarfile.TarInfo) -> int:
    return entry.offset_data + entry.size


def _load(archive: tarfile.TarFile, entry: tarfile.TarInfo, allowance: Allowance) -> bytes:
    stream = archive.extractfile(entry) if entry.isfile() else None
    if stream is None:
        raise Unreadable(Fault.NOT_A_FILE, "a link or a device")
    if entry.issparse():  # its holes take no room in the archive
        allowance.take_bytes(entry.size)
    return stream.read()
