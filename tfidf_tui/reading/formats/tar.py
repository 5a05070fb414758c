"""Tar archives."""

import io
import tarfile
from functools import partial

from tfidf_tui.reading.archives import read_members
from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.limits import Allowance
from tfidf_tui.reading.source import Part


def read(content: Content) -> list[Part]:
    with tarfile.open(fileobj=io.BytesIO(content.data), mode="r:") as archive:
        members = []
        for entry in archive:
            content.allowance.take_members(1)
            if not entry.isdir():
                members.append((entry.name, partial(_load, archive, entry, content.allowance)))
        return read_members(content, members)


def _load(archive: tarfile.TarFile, entry: tarfile.TarInfo, allowance: Allowance) -> bytes:
    stream = archive.extractfile(entry) if entry.isfile() else None
    if stream is None:
        raise Unreadable(Fault.NOT_A_FILE, "a link or a device")
    if entry.issparse():  # its holes take no room in the archive
        allowance.take_bytes(entry.size)
    return stream.read()
