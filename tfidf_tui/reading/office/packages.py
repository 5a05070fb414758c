"""Checks on office files, which are zip or OLE containers, before a parser unpacks them."""

import io
import zipfile

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.limits import MB

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")
# Deflate packs to a thousandth at best, so a smaller file cannot pass the limit on its own.
_HARMLESS_BYTES = MB // 4


def check_package(content: Content) -> None:
    data = content.data
    if data.startswith(_OLE_SIGNATURE) and _ENCRYPTED_STREAM in data:
        raise Unreadable(Fault.LOCKED)
    if data.startswith(b"PK") and len(data) > _HARMLESS_BYTES:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            content.allowance.take_bytes(sum(member.file_size for member in package.infolist()))
