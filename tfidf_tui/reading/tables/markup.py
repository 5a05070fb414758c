"""HTML in a table's cells: tags are asides, and entities stand for their characters."""

import html
import re
from collections.abc import Iterator
from html.entities import html5

from tfidf_tui.reading.asides import AsideKind, Stretch, with_matches_aside

# Only these count, so that `<Ann>` and `List<String>` stay text. A name with a prefix, such as `o:p`, counts too.
_ELEMENTS = """a abbr address article aside b big blockquote body br button caption center cite code col colgroup dd del
details div dl dt em embed figcaption figure font footer form h[1-6] head header hr html i iframe img inf input ins kbd
label li link main mark meta nav nobr object ol option p param picture pre q s section select small source span strike
strong sub summary sup table tbody td tfoot th thead time title tr tt u ul video wbr [a-z]{1,8}:[a-z-]{1,20}"""
# The first attribute must have a value, so that `a<b and c>d` stays text.
_TAG = re.compile(
    rf"""<(?: /? (?:{"|".join(_ELEMENTS.split())}) (?: \s++ [\w:-]++ \s*+ = [^<>]*+ | \s*+ /? ) >
    | !-- (?: (?!<!--) . )*? -->
    | !doctype \s [^<>]*+ >
    | (script|style) \b [^<>]*+ > (?: (?!<script|<style) . )*? </ \1 >
    )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
# Exports often escape an entity twice, as in `&amp;nbsp;`. The semicolon is needed, so that `?a=1&copy=2` stays.
_ENTITY_PATTERN = r"&(?:amp;){0,3}(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)"
_ENTITY = re.compile(_ENTITY_PATTERN)
_OPENINGS = ((b"<", re.compile(rb"<[A-Za-z/!]")), (b"&", re.compile(_ENTITY_PATTERN.encode())))


def may_have_markup(utf8: bytearray, start: int) -> bool:
    """Return whether a tag or an entity may stand after `start`. Finding a byte is far quicker than a pattern."""
    for first_byte, opening in _OPENINGS:
        place = start - 1
        while (place := utf8.find(first_byte, place + 1)) >= 0:
            if opening.match(utf8, place):
                return True
    return False


def with_entities_decoded(text: str) -> str:
    return _ENTITY.sub(_character, text) if "&" in text else text


def with_tags_aside(text: str) -> Iterator[Stretch]:
    return with_matches_aside(_TAG, text, AsideKind.MARKUP)


def _character(entity: re.Match[str]) -> str:
    if entity[1].startswith("#") or entity[1] in html5:
        return html.unescape(f"&{entity[1]}")
    return f"&{entity[1]}"
