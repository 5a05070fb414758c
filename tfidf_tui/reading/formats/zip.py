"""Zip archives."""

import io
import struct
import zlib
from functools import partial
from zipfile import ZipFile, ZipInfo

from tfidf_tui.reading.archives import read_members
from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.limits import Allowance
from tfidf_tui.reading.source import Part

_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_UNICODE_PATH = 0x7075
_LINK = 0o12


def read(content: Content) -> list[Part]:
    with ZipFile(io.BytesIO(content.data)) as archive:
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
        content.allowance.take_members(len(entries))
        return read_members(
            content, [(_name(entry), partial(_load, archive, entry, content.allowance)) for entry in entries]
        )


def _name(entry: ZipInfo) -> str:
    """Return a member's name. Archivers put it into a Unicode path field, or write UTF-8 without saying so."""
    if entry.flag_bits & _UTF8_NAME:
        return entry.filename
    stored = entry.orig_filename.encode("cp437")
    try:
        return (_unicode_path(entry.extra, stored) or stored).decode()
    except UnicodeError:
        return entry.filename


def _unicode_path(extra: bytes, stored_name: bytes) -> bytes:
    """Return the Unicode path among the extra fields, unless its checksum shows that the member was renamed since."""
    head = struct.pack("<BL", 1, zlib.crc32(stored_name))
    start = 0
    while start + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, start)
        body = extra[start + 4 : start + 4 + size]
        if kind == _UNICODE_PATH and body.startswith(head):
            return body.removeprefix(head)
        start += 4 + size
    return b""


def _load(archive: ZipFile, entry: ZipInfo, allowance: Allowance) -> bytes:
    if entry.flag_bits & _ENCRYPTED:
        raise Unreadable(Fault.LOCKED)
    if entry.external_attr >> 28 == _LINK:
        raise Unreadable(Fault.NOT_A_FILE, "a link")
    allowance.take_bytes(entry.file_size)
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)  # never more than it declared
    except NotImplementedError:
        raise Unreadable(Fault.UNSUPPORTED, "packed by a method that cannot be read; unpack it first") from None
