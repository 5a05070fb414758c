"""LaTeX: the title and the prose of a document."""

import re
from collections.abc import Iterator

from tfidf_tui.reading.asides import AsideKind, Stretch
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.parts import document_with_asides
from tfidf_tui.reading.prose.marks import CHAPTER_START
from tfidf_tui.reading.prose.tex import document_text
from tfidf_tui.reading.source import Part

_SPACES = re.compile(r"[^\S\n]+")
_BLANK_LINES = re.compile(r"\n{3,}")


def read(content: Content) -> list[Part]:
    source, encoding = decode(content.data, content.settings.encoding)
    lines = _SPACES.sub(" ", document_text(source)).split("\n")
    text = _BLANK_LINES.sub("\n\n", "\n".join(map(str.strip, lines))).strip()
    return [document_with_asides(_with_chapter_numbers(text), f"LaTeX, {encoding}")]


def _with_chapter_numbers(text: str) -> Iterator[Stretch]:
    """Yield the text with the line that LaTeX prints above a chapter's title, so that it can be split there."""
    front, *chapters = text.split(CHAPTER_START)
    yield front, None
    for number, chapter in enumerate(chapters, 1):
        yield f"Chapter {number}", AsideKind.MARKUP
        yield chapter, None
