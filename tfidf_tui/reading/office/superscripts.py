"""Marking the raised numbers in an office file before it is parsed, since the parser does not report that style."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator

from tfidf_tui.reading.prose.marks import RAISED
from tfidf_tui.reading.prose.note_numbers import NOTE_NUMBER

_MARKUP_FILES = (".xml", ".xhtml", ".html", ".htm")
_MARK = b"&#%d;" % ord(RAISED)
_RTF_MARK = rb"{\uc1\u%d?}" % (ord(RAISED) - 0x10000)
# This is the place between a tag and a number that fills its element.
_AT_NUMBER = f"(?={NOTE_NUMBER}<)"

_WORD_RAISED = r"""<w:vertAlign w:val=["']superscript"""
_WORD_STYLE = re.compile(rb"""w:styleId=["']([^"']+)""")
_WORD_TEXT = r"[^<>]*>(?:<(?!w:t[ >]|/w:r>|/w:pPr>)[^<>]*>|\s++){0,40}<w:t(?: [^<>]*)?>"
_SLIDE_RAISED = r"""baseline=["'][1-9][^<>]*>(?:<(?!a:t>|/a:r>|/a:p>)[^<>]*>|\s++){0,40}<a:t>"""
_OPEN_DOCUMENT_RAISED = r"""style:text-position=["'](?:super|[1-9])"""
_OPEN_DOCUMENT_STYLE = re.compile(rb"""style:name=["']([^"']+)""")
_BOOK_RAISED = r"""<(?:sup\b|a\b(?=[^<>]*noteref))[^<>]*>(?:<(?:a|span|small)\b[^<>]*>){0,3}"""
_RTF_RAISED = re.compile(rb"(\\super(?![a-z])(?:\s{0,2}\\[a-z]+-?\d*+){0,30}+\s{0,3})(?=[0-9][0-9,;\- ]{0,40}[\\}])")


def with_numbers_marked(data: bytes, format: str | None) -> bytes:
    """Return the file with `RAISED` before each raised number. The old binary formats stay as they are."""
    if format == "rtf":
        return _RTF_RAISED.sub(lambda start: start[0] + _RTF_MARK, data)
    if format not in _PATTERNS:
        return data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            members = {name: package.read(name) for name in package.namelist() if name.endswith(_MARKUP_FILES)}
            pattern = re.compile(f"(?:{'|'.join(_PATTERNS[format](members))}){_AT_NUMBER}".encode())
            marked = {
                name: pattern.sub(rb"\g<0>" + _MARK, markup)
                for name, markup in members.items()
                if pattern.search(markup)
            }
            return _with_members(package, marked) if marked else data
    except (zipfile.BadZipFile, zlib.error, RuntimeError):
        # The parser may still read a damaged package, and otherwise it names the fault.
        return data


def _word_patterns(members: dict[str, bytes]) -> Iterator[str]:
    """Yield the patterns for all that stands before a raised text, from the tag that raises it on."""
    yield _WORD_RAISED + _WORD_TEXT
    for style in _raising_styles(members, b"<w:style ", _WORD_STYLE, _WORD_RAISED):
        yield f"""<w:rStyle w:val=["']{style}["']{_WORD_TEXT}"""


def _open_document_patterns(members: dict[str, bytes]) -> Iterator[str]:
    styles = _raising_styles(members, b"<style:style ", _OPEN_DOCUMENT_STYLE, _OPEN_DOCUMENT_RAISED)
    yield f"""<text:span text:style-name=["'](?:{"|".join(styles)})["']>"""


def _raising_styles(members: dict[str, bytes], start: bytes, name: re.Pattern[bytes], raised: str) -> set[str]:
    """Return the names, escaped for a pattern, of the styles that raise their text."""
    end = start.replace(b"<", b"</").strip() + b">"
    styles = (piece.partition(end)[0] for markup in members.values() for piece in markup.split(start)[1:])
    names = (name.search(style) for style in styles if re.search(raised.encode(), style))
    return {re.escape(found[1].decode(errors="replace")) for found in names if found}


def _with_members(package: zipfile.ZipFile, changed: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as copy:
        for name in dict.fromkeys(package.namelist()):
            copy.writestr(name, changed.get(name) or package.read(name))
    return stream.getvalue()


_PATTERNS: dict[str | None, Callable[[dict[str, bytes]], Iterable[str]]] = {
    "docx": _word_patterns,
    "odt": _open_document_patterns,
    "odp": _open_document_patterns,
    "pptx": lambda members: [_SLIDE_RAISED],
    "epub": lambda members: [_BOOK_RAISED],
}
