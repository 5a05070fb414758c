"""Plain text."""

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import encoding_of, text_stream
from tfidf_tui.reading.parts import to_utf8
from tfidf_tui.reading.source import Part

_CHARACTERS_A_STEP = 1 << 20


def read(content: Content) -> list[Part]:
    encoding = encoding_of(content.data, content.settings.encoding)
    data: bytes | bytearray = content.data
    if not (encoding == "ascii" and content.data.isascii() and b"\r" not in data):
        data = bytearray()
        stream = text_stream(content.data, encoding)
        while text := stream.read(_CHARACTERS_A_STEP):
            data += to_utf8(text)
    return [Part(how=f"text, {encoding}", suffixes=[""], text=data, sizes=[len(data)])]
