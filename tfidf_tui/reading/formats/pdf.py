"""PDF: the text of its pages, in which running heads are asides."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from tfidf_tui.display import counted
from tfidf_tui.reading.asides import AsideKind, Stretch
from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.parts import Texts
from tfidf_tui.reading.pdf.glyphs import page_text
from tfidf_tui.reading.pdf.hyphens import BREAK, with_whole_words
from tfidf_tui.reading.pdf.running_heads import running_heads
from tfidf_tui.reading.source import PageStart, Part
from tfidf_tui.runtime import progress


class _Page(NamedTuple):
    top: str
    body: str
    foot: str


def read(content: Content) -> list[Part]:
    texts = _page_texts(content)
    damaged, blank = texts.count(None), texts.count("")
    if not any(texts) and damaged:
        raise Unreadable(Fault.DAMAGED, "no page opens")
    if not any(texts):
        raise Unreadable(Fault.NO_TEXT, "no text: if it is a scan, add a text layer with ocrmypdf")
    how = f"PDF, {counted(len(texts), 'page')}"
    how += f", {blank:,} without text" * bool(blank) + f", {damaged:,} damaged" * bool(damaged)
    lines = [_lines(text or "") for text in texts]
    pages = list(map(_divided, lines, running_heads(lines)))
    bodies = with_whole_words([page.body for page in pages])
    return [_document((page._replace(body=body) for page, body in zip(pages, bodies, strict=True)), how)]


def _page_texts(content: Content) -> list[str | None]:
    """Return the text of each page, or None for one that is damaged."""
    try:
        document = pypdfium2.PdfDocument(content.data)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY)
        raise (Unreadable(Fault.LOCKED) if locked else Unreadable(Fault.DAMAGED, "not a whole PDF")) from None
    texts: list[str | None] = []
    with document:
        for number in range(len(document)):
            try:
                with closing(document[number]) as page:
                    texts.append(page_text(page.get_textpage()).strip())
            except pypdfium2.PdfiumError:
                texts.append(None)
            if number % 16 == 15:
                progress.report(content.place)  # A long book must not be taken for a hung parser.
    return texts


def _lines(text: str) -> list[str]:
    return list(filter(str.strip, text.replace(BREAK, BREAK + "\r\n").split("\r\n")))


def _divided(lines: list[str], heads: set[int]) -> _Page:
    """Put the running heads above and below the body."""
    body = [line for place, line in enumerate(lines) if place not in heads]
    body_start = next((place for place in range(len(lines)) if place not in heads), len(lines))
    foot = [lines[place] for place in sorted(heads) if place > body_start]
    return _Page(
        top="\n".join(lines[:body_start]).replace(BREAK, "-"),
        body="\n".join(body).replace(BREAK + "\n", BREAK).strip(),
        foot="\n".join(foot).replace(BREAK, "-"),
    )


def _document(pages: Iterable[_Page], how: str) -> Part:
    texts, starts = Texts(), []
    for number, page in enumerate(pages, 1):
        if texts.data and any(page):
            texts.add([("\n\n", None)])
        starts.append(PageStart(len(texts.data), number))
        texts.add(_stretches(page))
    return Part(how=how, suffixes=[""], text=texts.data, sizes=[len(texts.data)], asides=texts.asides, pages=starts)


def _stretches(page: _Page) -> Iterator[Stretch]:
    kinds = (AsideKind.RUNNING_HEAD, None, AsideKind.RUNNING_HEAD)
    for number, stretch in enumerate((text, kind) for text, kind in zip(page, kinds, strict=True) if text):
        if number:
            yield "\n", None
        yield stretch
