"""A page's text, corrected by where its characters stand: accents join their letters, and note numbers leave them."""

import ctypes
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator

import pypdfium2
from pypdfium2 import raw

from tfidf_tui.reading.prose.marks import RAISED
from tfidf_tui.reading.prose.note_numbers import separate_note_numbers

# TeX prints an accent as a character of its own, over or under the letter.
_COMBINING = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_COMBINING)}]")
_DOTTED = {"ı": "i", "ȷ": "j"}
# This matches digits that follow a letter, or that come before a word of several letters.
_NUMBER_AT_A_WORD = re.compile(r"[0-9](?:(?<=[^\W\d_].)[0-9]*|(?<![0-9].)[0-9]*(?=[^\W\d_]{2}))")
_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")
# These distances are in ems.
_LEAST_RISE = 0.15
_MOST_ACCENT_SHIFT = 0.2
_MOST_ACCENT_RISE = 0.9
# The accent of a capital may be listed after the rest of its line, up to this many characters on.
_ACCENT_REACH = 100


def page_text(text_page: pypdfium2.PdfTextPage) -> str:
    glyphs = _Glyphs(text_page)
    changes = dict((*_joined_accents(glyphs), *_marked_numbers(glyphs)))
    if not changes:
        return glyphs.text
    characters = list(glyphs.text)
    for place, replacement in changes.items():
        characters[place] = replacement
    return separate_note_numbers("".join(characters))


class _Glyphs:
    """A page's text and the geometry of its characters, which are named by their place in that text."""

    def __init__(self, text_page: pypdfium2.PdfTextPage) -> None:
        self.text: str = text_page.get_text_range()
        self._page = text_page
        # PDFium counts each of these characters twice.
        self._wide = [found.start() for found in _BEYOND_16_BITS.finditer(self.text)]

    def rise(self, place: int, base: int) -> float:
        """Return how far a character's baseline lies above that of `base`, in ems."""
        return self._in_ems(self._origin(place) - self._origin(base), base).imag

    def is_on(self, accent: int, letter: int) -> bool:
        """Return whether an accent stands over or under a letter, and not beside it."""
        shift = self._in_ems(self._centre(accent) - self._centre(letter), letter)
        return abs(shift.real) < _MOST_ACCENT_SHIFT and abs(shift.imag) < _MOST_ACCENT_RISE

    def _in_ems(self, distance: complex, place: int) -> complex:
        """Turn a distance on the page into one along (real) and above (imaginary) a character's line."""
        index, matrix = self._index(place), raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._page.raw, index, matrix)
        em = complex(matrix.a, matrix.b) * float(raw.FPDFText_GetFontSize(self._page.raw, index))
        return distance / em if em else complex("nan+nanj")

    def _origin(self, place: int) -> complex:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page.raw, self._index(place), x, y)
        return complex(x.value, y.value)

    def _centre(self, place: int) -> complex:
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(self._page.raw, self._index(place), left, right, bottom, top)
        return complex(left.value + right.value, bottom.value + top.value) / 2

    def _index(self, place: int) -> int:
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self._page.raw, place + bisect_left(self._wide, place)))


def _marked_numbers(glyphs: _Glyphs) -> Iterator[tuple[int, str]]:
    """Yield the place of each raised number's first digit, and that digit with its mark."""
    text = glyphs.text
    for number in _NUMBER_AT_A_WORD.finditer(text):
        start, end = number.span()
        if text[start - 1 : start].isalpha():
            # Only the last digits may be raised, as in a note on "B12".
            if glyphs.rise(end - 1, start - 1) > _LEAST_RISE:
                first = next(place for place in range(start, end) if glyphs.rise(place, start - 1) > _LEAST_RISE)
                yield first, RAISED + text[first]
        elif glyphs.rise(start, end) > _LEAST_RISE:
            yield start, RAISED + text[start]


def _joined_accents(glyphs: _Glyphs) -> Iterator[tuple[int, str]]:
    """Yield the places of accents and of their letters, each with what is to stand there."""
    text = glyphs.text
    for accent in _ACCENT.finditer(text):
        place = accent.start()
        for letter in _possible_letters(text, place):
            accented = unicodedata.normalize("NFC", _DOTTED.get(text[letter], text[letter]) + _COMBINING[accent[0]])
            if len(accented) == 1 and text[letter].isalpha() and glyphs.is_on(place, letter):
                yield place, ""
                yield letter, accented
                break


def _possible_letters(text: str, accent: int) -> list[int]:
    places = [place for place in (accent + 1, accent - 1) if 0 <= place < len(text)]
    if not text[accent].isascii():
        places += [place for place in range(accent - 2, max(accent - _ACCENT_REACH, -1), -1) if text[place].isupper()]
    return places
