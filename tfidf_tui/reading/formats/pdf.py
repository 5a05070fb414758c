"""PDF: the text of its pages."""

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from tfidf_tui.display import counted
from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.parts import single_document
from tfidf_tui.reading.source import Part
from tfidf_tui.runtime import progress

_LINE_END_HYPHEN = "\ufffe"


def read(content: Content) -> list[Part]:
    try:
        document = pypdfium2.PdfDocument(content.data)
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY)
        raise (Unreadable(Fault.LOCKED) if locked else Unreadable(Fault.DAMAGED, "not a whole PDF")) from None
    pages = []
    with document:
        for number in range(len(document)):
            pages.append(_page_text(document, number))
            if number % 16 == 15:
                progress.report(content.place)  # a long book is not a hung parser
    texts = [text for text in pages if text]
    damaged, blank = pages.count(None), pages.count("")
    if not texts and damaged:
        raise Unreadable(Fault.DAMAGED, "no page opens")
    if not texts:
        raise Unreadable(Fault.NO_TEXT, "no text: a scan needs OCR first")
    how = f"PDF, {counted(len(pages), 'page')}"
    how += f", {blank:,} without text" * bool(blank) + f", {damaged:,} damaged" * bool(damaged)
    # A word that is hyphenated over a page's end is joined like any other.
    text = "\n\n".join(texts).replace(f"{_LINE_END_HYPHEN}\n\n", "").replace(_LINE_END_HYPHEN, "")
    return [single_document(text, how)]


def _page_text(document: pypdfium2.PdfDocument, number: int) -> str | None:
    try:
        page = document[number]
    except pypdfium2.PdfiumError:
        return None
    try:
        text: str = page.get_textpage().get_text_range()
        return text.strip()
    finally:
        page.close()
