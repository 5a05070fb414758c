"""Plain text."""

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.damage import damaged_bytes
from tfidf_tui.reading.decoding import encoding_of, text_stream
from tfidf_tui.reading.formats import extension_of
from tfidf_tui.reading.parts import to_utf8
from tfidf_tui.reading.source import Part

_CHARACTERS_A_STEP = 1 << 20
# Binary formats that hold text but have no reader here.
_ADVICE = {
    **dict.fromkeys(("pages", "wpd", "djvu"), "save it as DOCX or PDF"),
    **dict.fromkeys(("pst", "ost", "olm"), "export it as mbox"),
    **dict.fromkeys(("mobi", "azw3"), "convert it to EPUB"),
    **dict.fromkeys(("7z", "rar", "zst"), "unpack it first"),
    "numbers": "save it as XLSX or CSV",
}


def read(content: Content) -> list[Part]:
    advice = _ADVICE.get(extension := extension_of(content.name))
    if advice and b"\0" in content.data:
        raise Unreadable(Fault.UNSUPPORTED, f".{extension} files cannot be read; {advice}")
    encoding = encoding_of(content.data, content.settings.encoding)
    data: bytes | bytearray = content.data
    if encoding not in ("ascii", "utf-8") or damaged_bytes() or b"\r" in data:
        data = bytearray()
        stream = text_stream(content.data, encoding)
        while text := stream.read(_CHARACTERS_A_STEP):
            data += to_utf8(text)
    return [Part(how=f"text, {encoding}", suffixes=[""], text=data, sizes=[len(data)])]
