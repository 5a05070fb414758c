"""Raised note numbers, which are not part of the word that they touch.

A reader puts `RAISED` before each number that its format shows raised, and then calls `separate_note_numbers`.
"""

import re

from tfidf_tui.reading.prose.marks import RAISED

# This matches a number, or a list or range of them such as `3,7-9`.
NOTE_NUMBER = r"[0-9][0-9,;\-– ]{0,40}"

_NOTE_NUMBER = re.compile(NOTE_NUMBER)
_MARKED_NUMBER = re.compile(f"{RAISED}[0-9{RAISED}]*")
_BASE_OF_A_POWER = re.compile(r"(?<![^\W\d])(?:[b-zB-HJ-Z]|[kdcmµμn]m|ft)\Z")


def is_note_number(raised_text: str) -> bool:
    return bool(_NOTE_NUMBER.fullmatch(raised_text.rstrip()))


def separate_note_numbers(text: str) -> str:
    """Remove the marks, and put a space between each marked number and any word that it touches."""
    return _MARKED_NUMBER.sub(_separated, text) if RAISED in text else text


def _separated(marked: re.Match[str]) -> str:
    text, (start, end) = marked.string, marked.span()
    number = marked[0].replace(RAISED, "")
    # The square or cube of a unit or a variable, such as km², is one word.
    if not number or (number in ("2", "3") and _BASE_OF_A_POWER.search(text, max(start - 2, 0), start)):
        return number
    touches_before = text[max(start - 2, 0) : start].removesuffix(".").removesuffix(",")[-1:].isalnum()
    return " " * touches_before + number + " " * text[end : end + 1].isalpha()
