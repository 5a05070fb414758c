"""From bytes to text: a declared charset, else UTF-8, else chardet's guess."""

import codecs
import io
import math
from contextlib import suppress
from typing import TextIO

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.damage import add_damage, damage_in, is_intact, text_length

BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
# Leaving out the rare encodings makes the guess right more often.
_COMMON_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le ascii cp874 cp1250 cp1251
    cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 iso8859-2 iso8859-5 iso8859-6 iso8859-7 iso8859-8 iso8859-15
    koi8-r koi8-u cp866 cp850 mac-roman mac-cyrillic
    big5hkscs cp932 cp949 euc_jis_2004 gb18030 iso2022_jp_2""".split()  # noqa: SIM905


def encoding_of(data: bytes, given: str = "", declared: str = "") -> str:
    """Return the encoding, and count the damaged bytes. `given` is `--encoding`, and `declared` a MIME charset."""
    if data.startswith(BYTE_ORDER_MARKS):
        encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else _guess(data[:4])
    elif given:
        if not _fits(data, encoding := codecs.lookup(given).name):
            raise Unreadable(Fault.WRONG_ENCODING, encoding)
    elif (encoding := _codec(data, declared)) and text_length(data, encoding) <= text_length(data, "utf-8", "replace"):
        pass  # the label holds, since UTF-8 under a wrong one would have made fewer characters
    elif _is_unlike_utf8(data):
        encoding = encoding or _guess(data)
    elif is_intact(data, "utf-8"):  # a page that is saved again as UTF-8 keeps its old declaration
        return "ascii" if data.isascii() else "utf-8"
    elif not (encoding := encoding or _codec(data, _markup_charset(data))):
        sample = _without_long_ascii(data)  # chardet weighs only the start, and rules out UTF-8 for one damaged byte
        encoding = "utf-8" if _is_utf8(sample[:16_000]) else _guess(sample)
    add_damage(damage_in(data, encoding))
    return encoding


def text_stream(data: bytes, encoding: str) -> TextIO:
    """Return the text as a stream: no byte order mark, `\\n` for every line break and U+FFFD for damaged bytes."""
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")


def decode(data: bytes, given: str = "", declared: str = "") -> tuple[str, str]:
    """Return the whole text and its encoding."""
    encoding = encoding_of(data, given, declared)
    return text_stream(data, encoding).read(), encoding


def _is_unlike_utf8(data: bytes) -> bool:
    """Return whether the data has the nulls of UTF-16 or of binary, or the escapes of ISO 2022."""
    return (b"\0" in data and data.count(0) * 100 > len(data)) or (b"\x1b" in data and b"\x1b$" in data)


def _is_utf8(data: bytes) -> bool:
    """Return whether the intact characters beyond ASCII are at least as many as the damaged bytes."""
    return damage_in(data, "utf-8") <= text_length(data, "utf-8") - text_length(data, "ascii")


def _fits(data: bytes, encoding: str) -> bool:
    """Return whether the damage is slight: 1 byte in 25 passes, and 20 in 10,000."""
    return damage_in(data, encoding) <= math.sqrt(len(data)) / 5 or (encoding == "utf-8" and _is_utf8(data))


def _codec(data: bytes, label: str) -> str:
    """Return the codec that a browser takes for a declared charset, or nothing if it is of no use for the data."""
    if label and "ascii" not in label:  # many programs declare ASCII or Unicode whatever they write
        import webencodings  # type: ignore[import-untyped]

        with suppress(LookupError, ValueError):
            name = (known.codec_info if (known := webencodings.lookup(label)) else codecs.lookup(label)).name
            return name if not name.startswith(("utf-8", "utf-16")) and _fits(data, name) else ""
    return ""


def _markup_charset(data: bytes) -> str:
    """Return what a `<meta>` or an XML declaration names. Given only ASCII, chardet answers with that or "ascii"."""
    import chardet

    head = data[:4096].lstrip()
    return str(chardet.detect(head.decode("ascii", "ignore").encode())["encoding"]) if head.startswith(b"<") else ""


def _without_long_ascii(data: bytes) -> bytes:
    """Return the other bytes with some words around each, and without escapes, which would make a log binary."""
    starts = (at for at in range(0, len(data), 400) if not data[max(at - 100, 0) : at + 500].isascii())
    return b"".join(data[at : at + 400] for at in starts).replace(b"\x1b", b"")


def _guess(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data), compat_names=False, include_encodings=_COMMON_ENCODINGS)
    if found["encoding"]:
        return str(found["encoding"])
    if (kind := found["mime_type"]) and kind != "application/octet-stream":
        raise Unreadable(Fault.BINARY, f"binary ({kind})")
    raise Unreadable(Fault.BINARY, "binary; if it is text, name its encoding with --encoding")
