"""Word processor files, e-books and slides, with their notes."""

from collections.abc import Iterable, Iterator

import anydoc

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.formats import extension_of
from tfidf_tui.reading.office.packages import check_package
from tfidf_tui.reading.office.superscripts import with_numbers_marked
from tfidf_tui.reading.parts import single_document
from tfidf_tui.reading.prose.note_numbers import separate_note_numbers
from tfidf_tui.reading.source import Part


def read(content: Content) -> list[Part]:
    check_package(content)
    # The content comes first, since a .doc is often RTF or DOCX inside.
    named = anydoc.format_from_extension(extension_of(content.name))
    format = anydoc.format_from_bytes(content.data) or named
    if format == "pdf":
        raise Unreadable(Fault.UNSUPPORTED, "a PDF under another name; rename it to .pdf")
    try:
        # The library's Markdown would cut words wherever the style changes.
        document = anydoc.to_document(with_numbers_marked(content.data, format), format)
    except anydoc.EncryptedError:
        raise Unreadable(Fault.LOCKED) from None
    except anydoc.ResourceLimitError as error:
        raise Unreadable(Fault.PAST_A_LIMIT, f"past a limit of the parser ({error.limit})") from None
    blocks = [*document.blocks, *(block for note in document.notes for block in note.blocks)]
    text = separate_note_numbers("\n\n".join(filter(None, _paragraphs(blocks))))
    if not text.strip() and document.assets:
        raise Unreadable(Fault.NO_TEXT, "no text, only pictures")
    return [single_document(text, str(format).upper())]


def _paragraphs(blocks: Iterable[anydoc.Block]) -> Iterator[str]:
    for block in blocks:
        if inlines := block.content:
            yield _line(inlines)
        elif listing := block.list:
            for item in listing.items:
                yield from _paragraphs(item.blocks)
        elif table := block.table:
            for cell in (slot.cell for row in table.grid for slot in row):
                yield from _paragraphs(cell.blocks if cell else ())
        elif inner := block.blocks:
            yield from _paragraphs(inner)
        elif block.kind == "code_block":
            yield block.text or ""


def _line(inlines: Iterable[anydoc.Inline]) -> str:
    pieces = []
    for inline in inlines:
        kind = inline.kind
        if kind == "text":
            pieces.append(inline.text or "")
        elif kind == "link":
            pieces.append(_line(inline.content or ()))
        elif kind != "anchor":
            pieces.append("\n" if kind == "line_break" else " ")
    return "".join(pieces)
