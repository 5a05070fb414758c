"""Repairing UTF-8 that was read as Latin-1 or Windows-1252 and saved again, so that "é" became "Ã©"."""

import re
from itertools import accumulate, pairwise

from tfidf_tui.reading.source import Part

# What became of a byte that continues a character, and of a whole character of two, or of more, bytes.
_CONTINUATION = rb"(?:\xc2[\x80-\xbf]|[\xc5\xc6\xcb][\x86\x92\x93\x9c\xa0\xa1\xb8\xbd\xbe]|\xe2[\x80\x82\x84].)"
_SUSPECT = re.compile(rb"\xc3(?:[\x82-\x9f]%b|[\xa0-\xb0]%b{2})" % (_CONTINUATION, _CONTINUATION))


def repair_double_encoding(part: Part) -> None:
    """Repair the texts and fields of a part, and move its offsets with the text. A clean part costs one scan."""
    for name, values in part.fields.items():
        if not (joined := "".join(values)).isascii() and _is_suspect(joined.encode(errors="replace")):
            part.fields[name] = [_repaired(value.encode(errors="replace")).decode() for value in values]
    if not _is_suspect(part.text):
        return
    document_edges = list(accumulate(part.sizes, initial=0))
    aside_edges = [edge for aside in part.asides for edge in (aside.start, aside.end)]
    edges = sorted({*document_edges, *aside_edges, *(page.offset for page in part.pages)})
    text = bytearray()
    moved = {0: 0}
    for start, end in pairwise(edges):
        text += _repaired(bytes(part.text[start:end]))
        moved[end] = len(text)
    if text != part.text:
        part.text = text
        part.sizes = [moved[end] - moved[start] for start, end in pairwise(document_edges)]
        part.asides = [aside._replace(start=moved[aside.start], end=moved[aside.end]) for aside in part.asides]
        part.pages = [page._replace(offset=moved[page.offset]) for page in part.pages]
        part.how += ", double encoding repaired"


def _is_suspect(text: bytes | bytearray | memoryview) -> bool:
    # Looking for one byte is many times quicker than the pattern, but a view cannot do it quickly.
    return (isinstance(text, memoryview) or 0xC3 in text) and bool(_SUSPECT.search(text))


def _repaired(text: bytes) -> bytes:
    """Repair line by line, since a file is often put together from good and bad sources."""
    if not _is_suspect(text):
        return text
    from ftfy import fix_encoding

    lines = text.split(b"\n")
    return b"\n".join(fix_encoding(line.decode()).encode() if _is_suspect(line) else line for line in lines)
