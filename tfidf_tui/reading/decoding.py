"""From bytes to text."""

import codecs
import io
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TextIO

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.runtime import tuning

# Leaving out the rare encodings makes the detector right more often. ISO 8859-1 and -9 are read as the
# Windows code pages that extend them, which saves the second pass that `prefer_superset` would cost.
COMMON_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32", "utf-32-be", "utf-32-le"),
    *("cp874", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("iso8859-2", "iso8859-5", "iso8859-6", "iso8859-7", "iso8859-8", "iso8859-15"),
    *("koi8-r", "koi8-u", "cp866", "cp850", "mac-roman", "mac-cyrillic"),
    *("big5hkscs", "cp932", "cp949", "euc_jis_2004", "gb18030", "iso2022_jp_2"),
)


@cache
def _chardet() -> ModuleType:
    """Slow to import, and the calling process needs it only for small jobs."""
    if tuning.is_own_process():
        # Having found the encoding, chardet spends seven times as long on naming the language, and has no option to
        # stop that. Should this private limit move, reading is only slower.
        with suppress(ImportError):
            vars(import_module("chardet.pipeline.language"))["_LANG_SCORE_MAX_BYTES"] = 0
    return import_module("chardet")


def encoding_of(data: bytes, given: str = "", candidates: Iterable[str] = COMMON_ENCODINGS) -> str:
    """The encoding that the user gave, or else the detected one."""
    if given:
        return codecs.lookup(given).name
    found = _chardet().detect(data, max_bytes=len(data) or 1, compat_names=False, include_encodings=candidates)
    if not found["encoding"]:
        kind = found["mime_type"]
        if kind and kind != "application/octet-stream":
            raise Unreadable(Fault.BINARY, f"binary ({kind})")
        raise Unreadable(Fault.BINARY, "binary; if it is text, name its encoding with --encoding")
    return str(found["encoding"])


def text_stream(data: bytes, encoding: str) -> TextIO:
    """The text without a byte order mark and with `\\n` for every line break, decoded as it is read."""
    return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig" if encoding == "utf-8" else encoding)


def decode(data: bytes, given: str = "") -> tuple[str, str]:
    """The whole text, and its encoding."""
    encoding = encoding_of(data, given)
    return text_stream(data, encoding).read(), encoding
