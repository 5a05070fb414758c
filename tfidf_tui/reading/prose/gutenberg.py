"""Project Gutenberg's header and licence, which are the aside `imprint` in a book of any format."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise

from tfidf_tui.reading.asides import Aside, AsideKind, without_overlap
from tfidf_tui.reading.source import Part

# No header or licence has more bytes than this.
_LONGEST_IMPRINT = 30_000
# A text is searched in full only if one of the signs stands within this many bytes of its start or end.
_SIGN_WITHIN = 3000
_SIGNS = (b"Gutenberg", b"GUTENBERG", b"Proofread")
# The rows of a table are looked at only if they are this long on average.
_SHORTEST_BOOK = 5000

# In these patterns, a lone `\s` stands for any run of white space.
_NAME = r"project \s gutenberg"
_OF_THE_BOOK = rf"of \s th(?:e|is) \s (?: copyrighted \s )? {_NAME}"
_EBOOK = r"e-?(?:book|text)"
_REST_OF_PARAGRAPH = r".{0,700}+ (?: \n [ \t]*+ \S .{0,200}+ ){0,8}+ $"
# A long title wraps, so the closing stars may stand on a later line.
_REST_OF_MARKER = r"(?: [^*\n]{0,300}+ (?: \n [^*\n]{1,100}+ ){0,2}+ \*++ | .{0,300}+ )"
_CREDIT_START = rf"""(?: produced | transcribed | scanned | (?: this \s )? (?: {_EBOOK} | file ) \s (?: was \s )?
    (?: prepared | produced | created | scanned | transcribed ) ) \s (?: by | from ) \s"""
_CREDITS = rf"(?: \s*+ {_CREDIT_START} {_REST_OF_PARAGRAPH} ){{0,2}}"
_USE_NOTICE = rf"this \s {_EBOOK} \s is \s for \s the \s use \s of \s anyone \s anywhere"
_CATALOGUE_LINE = r"""(?: title | author | editor | translator | illustrator | language | credits | last \s updated
    | (?: release | posting ) \s date | character \s set \s encoding ) :"""

# These lines end the header, and start the licence.
_MARKER = rf"""^ [ \t]*+ (?:
        (?P<start> \*{{3}} \ *+ start \s {_OF_THE_BOOK} {_REST_OF_MARKER} {_CREDITS} )
      | (?P<small_print> \* \ ? end [*\ ]++ the \s small \s print .{{0,200}}+ {_CREDITS} )
      | (?P<end> \*{{3}} \ *+ end \s {_OF_THE_BOOK} {_REST_OF_MARKER}
        | (?-i: End | END ) \s of \s (?: th(?:e|is) \s )? {_NAME} (?: (?:'|’) s | \s {_EBOOK} ) .{{0,300}}+ )
    )"""
# A header starts with one of these lines.
_OPENING = rf"""^ [ \t*]*+ (?:
        (?: (?: the | this \s is \s a \s copyrighted ) \s )? {_NAME} (?: (?:'|’) s )? \s {_EBOOK} \b
      | {_NAME} (?:'|’) s \s .{{1,200}} , \s by \s | .{{1,200}} \| \s {_NAME} $
      | {_USE_NOTICE} | copyright \s laws \s are \s changing )"""
# Some editions keep the header's paragraphs without its marker, or only the credit to the proofreaders.
_UNMARKED_HEADER = rf"""^ (?: the \s {_NAME} \s {_EBOOK} \s {_REST_OF_PARAGRAPH} \s*+ )?
    {_USE_NOTICE} {_REST_OF_PARAGRAPH}
    (?: \s*+ {_CATALOGUE_LINE} {_REST_OF_PARAGRAPH} )*+ {_CREDITS}
    | \A \s*+ (?= {_CREDIT_START} (?s: .{{0,200}}? ) distributed \s+ proofread ) {_CREDITS}"""
_LICENCE = rf"{_NAME} \s (?: literary \s archive | licen[sc]e )"


def set_imprint_aside(part: Part) -> None:
    """Add the imprint of each book in the part to its asides. Of any other text, only the ends are looked at."""
    if len(part.sizes) > 1 and len(part.text) < _SHORTEST_BOOK * len(part.sizes):
        return
    imprints = [
        Aside(start + first, start + last, AsideKind.IMPRINT)
        for start, end in pairwise(accumulate(part.sizes, initial=0))
        if _shows_a_sign(part.text, start, end)
        for first, last in _merged(sorted(_imprint_spans(bytes(part.text[start:end]))))
    ]
    if imprints:
        # A web page's reader may have taken the licence for navigation.
        part.asides = without_overlap([*imprints, *part.asides])


def _shows_a_sign(text: bytes | bytearray | memoryview, start: int, end: int) -> bool:
    if end - start <= 2 * _SIGN_WITHIN:
        ends = bytes(text[start:end])
    else:
        ends = b"".join((text[start : start + _SIGN_WITHIN], text[end - _SIGN_WITHIN : end]))
    return any(map(ends.__contains__, _SIGNS))


def _imprint_spans(text: bytes) -> Iterator[tuple[int, int]]:
    """Yield the spans of headers and licences, which may overlap. A file may hold several books.

    A text that only quotes a marker loses that line and no more.
    """
    text = text.replace("\xa0".encode(), b"  ")  # This keeps every offset.
    yield from (header.span() for header in _compiled(_UNMARKED_HEADER).finditer(text))
    is_book, searched_to, licence_start = False, 0, None
    for marker in _compiled(_MARKER).finditer(text):
        yield marker.span()
        if marker["end"]:
            licence_start = marker.start() if licence_start is None else licence_start
        else:
            opening = _compiled(_OPENING).search(
                text, max(searched_to, marker.start() - _LONGEST_IMPRINT), marker.start()
            )
            if opening:
                yield opening.start(), marker.end()
            if licence_start is not None and marker["start"]:
                yield from _licence(text, licence_start, (opening or marker).start(), is_book)
                licence_start = None
            is_book = is_book or bool(opening) or not text[: min(marker.start(), _LONGEST_IMPRINT)].strip()
        searched_to = marker.end()
    if licence_start is not None:
        yield from _licence(text, licence_start, len(text), is_book)


def _licence(text: bytes, start: int, end: int, follows_a_book: bool) -> Iterator[tuple[int, int]]:
    """Yield the span if it can be the licence."""
    if end - start <= _LONGEST_IMPRINT and (follows_a_book or _compiled(_LICENCE).search(text, start, end)):
        yield start, end


@cache
def _compiled(source: str) -> re.Pattern[bytes]:
    """Compile a pattern when it is first needed, since that takes longer than reading a small file."""
    source = re.sub(r"\\s(?=\s)", r"\\s++", source)
    return re.compile(source.encode(), re.IGNORECASE | re.MULTILINE | re.VERBOSE)


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            start, before_end = merged.pop()
            end = max(end, before_end)
        merged.append((start, end))
    return merged
