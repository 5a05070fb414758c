"""Words that are broken at the end of a line or of a page."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

# PDFium gives this in place of a hyphen that follows a letter at a line's end, and of the line break after it.
BREAK = "\ufffe"

_LONGEST_WORD = 60
_WORD = re.compile(r"[^\W_]+")
_BREAK_AND_REST = re.compile(rf"{BREAK}([^\W_]*)")
_HYPHENATED = re.compile(r"[^\W_]+(?:[-‐‑][^\W_]+)*")
_HYPHEN = re.compile("[-‐‑]")
_FINAL_HYPHENS = (BREAK, "-", "‐", "\xad")
_BREAK_ABOVE_NOTES = re.compile(rf"{BREAK}(?=[0-9]+\s)")
_FIRST_WORD = re.compile(r"\s*([^\W\d_]\S*)[ \n]?")
_LINE_START = re.compile(r"^(([^\W\d_]+)\S*)[ \n]?", re.MULTILINE)
_INSIDE_A_LINE = re.compile(r" ([^\W\d_]+)")


def with_whole_words(bodies: Sequence[str]) -> list[str]:
    """Return the pages, given without their running heads, with broken words joined on the page where they start."""
    spellings = _Spellings(bodies)
    pages = list(bodies)
    for page, following in pairwise(page for page, body in enumerate(bodies) if body):
        rest = _rest_in_footnote(pages[page], pages[following], spellings) or _FIRST_WORD.match(pages[following])
        if rest and (joined := _with_rest_of_word(pages[page], rest[1], spellings)):
            pages[page], pages[following] = joined, rest.string[: rest.start()] + rest.string[rest.end() :]
    return [_BREAK_AND_REST.sub(spellings.mended, page) for page in pages]


class _Spellings:
    """How the document writes its words where they are not broken."""

    def __init__(self, bodies: Sequence[str]) -> None:
        self._bodies = bodies

    def has(self, word: str) -> bool:
        return word.lower() in self._known

    def is_fragment(self, letters: str) -> bool:
        """Return whether these letters are never a word inside a line."""
        return letters not in self._inside_lines

    def mended(self, found: re.Match[str]) -> str:
        """Return the rest of a broken word, with a hyphen before it if that belongs to the word."""
        start, rest = _word_before(found.string, found.start()), found[1]
        # A word is not broken before a digit, or before its only capital as in Addison-Wesley.
        is_compound = not rest[:1].isalpha() or (rest[0].isupper() and not (start.isupper() and rest.isupper()))
        stays = self.has(f"{start}-{rest}") or (is_compound and not (rest and self.has(start + rest)))
        return "-" * stays + rest

    @cached_property
    def _inside_lines(self) -> set[str]:
        return {word for body in self._bodies for word in _INSIDE_A_LINE.findall(body)}

    @cached_property
    def _known(self) -> set[str]:
        """Return the words, and each two words that a hyphen joins."""
        chunks: set[str] = set()
        for body in self._bodies:
            chunks.update(body.split())
        known = set(_HYPHENATED.findall(" ".join(chunks).lower()))
        for compound in [word for word in known if not word.isalnum()]:
            known.update(map("-".join, pairwise(_HYPHEN.split(compound))))
        return known


def _rest_in_footnote(body: str, following: str, spellings: _Spellings) -> re.Match[str] | None:
    """Find the rest of a page's broken last word further down the next page, where a long footnote goes on."""
    if start := _broken_last_word(body):
        for rest in _LINE_START.finditer(following):
            if spellings.has(start + rest[2]) and (not rest.start() or spellings.is_fragment(rest[2])):
                return rest
    return None


def _broken_last_word(body: str) -> str:
    return _word_before(body, len(body) - 1) if body.endswith(_FINAL_HYPHENS) else ""


def _with_rest_of_word(body: str, rest: str, spellings: _Spellings) -> str | None:
    """Return a page with the rest of its broken last word, or None if `rest` continues no word of it."""
    ending = _WORD.findall(rest)[0]
    start = _broken_last_word(body)
    if start[-1:].isalpha() and (rest[0].islower() or spellings.has(start + ending)):
        return body[:-1] + BREAK + rest
    # Footnotes may stand between the two halves. Only a word that the document has elsewhere is joined across them.
    for found in _BREAK_ABOVE_NOTES.finditer(body):
        if spellings.has(_word_before(body, found.start()) + ending):
            return f"{body[: found.end()]}{rest}\n{body[found.end() :]}"
    return None


def _word_before(text: str, end: int) -> str:
    backwards = _WORD.match(text[max(end - _LONGEST_WORD, 0) : end][::-1])
    return backwards[0][::-1] if backwards else ""
