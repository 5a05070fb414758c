"""From bytes to text."""

import codecs
import io
import math
import re
from collections.abc import Iterator
from contextvars import ContextVar
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TextIO

from tfidf_tui.reading.causes import Fault, Unreadable

# Leaving out the rare encodings makes the detector right more often. ISO 8859-1 and -9 are read as the
# Windows code pages that extend them.
_COMMON_ENCODINGS = (
    *("utf-16-be", "utf-16-le", "utf-32-be", "utf-32-le"),
    *("cp874", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("iso8859-2", "iso8859-5", "iso8859-6", "iso8859-7", "iso8859-8", "iso8859-15"),
    *("koi8-r", "koi8-u", "cp866", "cp850", "mac-roman", "mac-cyrillic"),
    *("big5hkscs", "cp932", "cp949", "euc_jis_2004", "gb18030"),
)
# UTF-32's mark comes before UTF-16's, which it starts with.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
BYTE_ORDER_MARKS = tuple(_BYTE_ORDER_MARKS)
# Programs that declare one of these write its larger successor, and browsers read it so.
_SUPERSETS = {
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "big5hkscs",
    "iso2022_jp": "iso2022_jp_ext",
    # Without a byte order mark, Python's readers need to be told the order.
    "utf-16": "utf-16-le",
    "utf-32": "utf-32-le",
}
# Python knows these names, but they say nothing of the bytes beyond ASCII, or are no charsets at all.
_NOT_CHARSETS = ("ascii", "idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape")
_WIDE = ("utf-16", "utf-32")
_MARKUP_START = re.compile(rb"\s*<")
_MARKUP_CHARSET = re.compile(rb"<(?:\?xml|meta)\s[^<>]{0,200}?(?:charset|encoding)\s*=[\s\"']*([\w:.-]+)", re.I)
# ISO-2022-JP is written in ASCII bytes, and declares itself by this escape sequence.
_JAPANESE_ESCAPE = b"\x1b$B"
# Escape is not among these, since it starts the colour codes of a log.
_CONTROL_BYTES = bytes([*range(0x09), *range(0x0E, 0x1B), *range(0x1C, 0x20)])
_LONG_ASCII_RUN = re.compile(rb"(?<![\x01-\x7f])([\x01-\x7f]{60})[\x01-\x7f]+([\x01-\x7f]{60})")
_HIGH_BYTES = bytes(range(0x80, 0x100))
_BYTES_WEIGHED = 1 << 14
_TELLING_LINES = 500
_FEW_ACCENTS = 20
_BYTES_A_STEP = 1 << 20

_damaged_bytes = ContextVar("damaged_bytes", default=0)


class _Fit(NamedTuple):
    """How well some bytes decode in one encoding."""

    encoding: str
    characters: int
    # The bytes that could not be decoded and, if there are any, the characters beyond ASCII that could.
    damaged: int = 0
    intact: int = 0

    @property
    def is_convincing(self) -> bool:
        """Whether the intact characters outweigh the damage. Only UTF-8 is too strict to decode by chance."""
        return self.damaged * (1 if self.encoding.startswith("utf-8") else 100) <= self.intact

    @property
    def is_tolerable(self) -> bool:
        """Whether to believe someone who names this encoding: 1 bad byte in 25 passes, and 20 in 10,000."""
        return self.is_convincing or self.damaged <= math.sqrt(self.characters) / 5


def encoding_of(data: bytes, given: str = "", declared: str = "") -> str:
    """Return the encoding of `data`, and add its damaged bytes to the count of `CountingDamage`.

    `given` is the user's `--encoding`. `declared` is a charset named outside the data, such as in a MIME header.
    """
    if data.startswith(BYTE_ORDER_MARKS):
        fit = _fit(data, next(name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)))
    elif given:
        fit = _fit(data, codecs.lookup(given).name)
        if not fit.is_tolerable:
            raise Unreadable(Fault.WRONG_ENCODING, fit.encoding)
    else:
        fit = _declared_or_utf8(data, declared) or _fit(data, _guess(data))
    if fit.damaged:
        _damaged_bytes.set(damaged_bytes() + fit.damaged)
    return fit.encoding


def text_stream(data: bytes, encoding: str) -> TextIO:
    """Return the text as a stream: no byte order mark, `\\n` for every line break and U+FFFD for damaged bytes."""
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")


def decode(data: bytes, given: str = "", declared: str = "") -> tuple[str, str]:
    """Return the whole text and its encoding."""
    encoding = encoding_of(data, given, declared)
    return text_stream(data, encoding).read(), encoding


class CountingDamage:
    """Inside this `with` block, the damaged bytes of the texts that are decoded are counted from zero."""

    def __enter__(self) -> None:
        self._token = _damaged_bytes.set(0)

    def __exit__(self, *_: object) -> None:
        _damaged_bytes.reset(self._token)


def damaged_bytes() -> int:
    """Return the count of the innermost `CountingDamage` block."""
    return _damaged_bytes.get()


def _declared_or_utf8(data: bytes, label: str) -> _Fit | None:
    """Return the declared charset, or UTF-8 as the default, unless the bytes contradict it."""
    declared = _codec(label)
    # Of the encodings, only UTF-16 and UTF-32 have many null bytes.
    if b"\0" in data and data.count(0) * 100 > len(data):
        return _fit(data, declared) if declared else None
    if declared.startswith(_WIDE):
        declared = ""
    if data.isascii():
        if b"\x1b" in data and _JAPANESE_ESCAPE in data:
            declared = "iso2022_jp_ext"
        is_written_in_ascii = declared.startswith(("iso2022", "utf-7", "hz"))
        return _fit(data, declared) if is_written_in_ascii else _Fit("ascii", len(data))
    utf8 = _fit(data, "utf-8")
    if declared := declared or _declared_in_markup(data):
        fit = utf8 if declared == "utf-8" else _fit(data, declared)
        # A file that is saved again as UTF-8 keeps its old declaration, which would make two letters of each.
        is_outdated = utf8.is_convincing and utf8.characters < fit.characters
        # Many programs declare UTF-8 whatever they write, so that claim needs the same evidence as no claim.
        if fit is not utf8 and fit.is_tolerable and not is_outdated:
            return fit
    return utf8 if utf8.is_convincing else None


def _declared_in_markup(data: bytes) -> str:
    found = _MARKUP_START.match(data) and _MARKUP_CHARSET.search(data)
    codec = _codec(found[1].decode()) if found else ""
    # A declaration that can be read as ASCII is not itself in UTF-16.
    return "" if codec.startswith(_WIDE) else codec


@lru_cache(maxsize=256)
def _codec(label: str) -> str:
    """Return Python's name for a declared charset, or nothing if the label is of no use."""
    try:
        name = codecs.lookup(label.lower().removeprefix("x-").removesuffix("-i").replace("windows-", "cp")).name
        "a".encode(name)  # refuses codecs that are not for text, such as base64
    except (LookupError, ValueError):
        return ""
    return "" if name in _NOT_CHARSETS else _SUPERSETS.get(name, name)


def _guess(data: bytes) -> str:
    import chardet

    sample = _telling_part(data)
    found = chardet.detect(sample, max_bytes=len(sample) or 1, compat_names=False, include_encodings=_COMMON_ENCODINGS)
    if not found["encoding"]:
        kind = found["mime_type"]
        if kind and kind != "application/octet-stream":
            raise Unreadable(Fault.BINARY, f"binary ({kind})")
        raise Unreadable(Fault.BINARY, "binary; if it is text, name its encoding with --encoding")
    return str(found["encoding"])


def _telling_part(data: bytes) -> bytes:
    """Return a long text without most of its plain ASCII, since the detector weighs only the start."""
    head = data[:_BYTES_A_STEP]
    if len(head.translate(None, _CONTROL_BYTES)) < 0.99 * len(head):
        return head  # UTF-16, or no text at all
    if len(data) > _BYTES_WEIGHED:
        lines = b"".join(islice((line for line in io.BytesIO(data) if not line.isascii()), _TELLING_LINES))
        data = _LONG_ASCII_RUN.sub(rb"\1\2", lines)
        # The language of the plain words helps to place a few accents, but would drown out another script.
        if len(data) - len(data.translate(None, _HIGH_BYTES)) <= _FEW_ACCENTS:
            data += b"\n" + head[: _BYTES_WEIGHED // 4].translate(None, _HIGH_BYTES)
    return data.translate(None, _CONTROL_BYTES + b"\x1b")


def _fit(data: bytes, encoding: str) -> _Fit:
    try:
        return _Fit(encoding, sum(map(len, _decoded_in_steps(data, encoding, "strict"))))
    except UnicodeDecodeError:
        pass
    characters = ascii_characters = utf8_bytes = 0
    for text in _decoded_in_steps(data, encoding, "ignore"):
        characters += len(text)
        ascii_characters += len(text.encode("ascii", "ignore"))
        utf8_bytes += len(text.encode(errors="replace"))
    if encoding == "utf-8":  # every legacy text comes this way, so it is spared the slow error handler
        damaged = len(data) - utf8_bytes
    else:  # this handler writes four characters for each damaged byte
        damaged = (sum(map(len, _decoded_in_steps(data, encoding, "backslashreplace"))) - characters) // 4
    return _Fit(encoding, characters + damaged, damaged, characters - ascii_characters)


def _decoded_in_steps(data: bytes, encoding: str, errors: str) -> Iterator[str]:
    """Yield the text in pieces, so that a large file is never held as one string."""
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    for start in range(0, len(data), _BYTES_A_STEP):
        end = start + _BYTES_A_STEP
        yield decoder.decode(data[start:end], final=end >= len(data))
