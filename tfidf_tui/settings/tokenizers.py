"""What a token is, for each tokenizer. `analysis.scan` runs these rules over whole batches of text."""

import re
import string
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from tfidf_tui.settings.languages import APOSTROPHE

SKLEARN_PATTERN = r"\b\w\w+\b"

ASCII_SPACE = " \t\n\r\v\f"
# In RE2 syntax, as are `token`, `plain` and `delete` below. The white space is that of `str.isspace`.
SPACE = r"\s\v\x1c-\x1f\x85\pZ"
PUNCTUATION = r"\pP!-/:-@\[-`{-~"
_LETTER_OR_DIGIT = r"[\pL\p{Nd}\p{Nl}]"
_COMMON_LETTERS = "A-Za-z0-9À-ÖØ-öø-ɏЀ-ҁҊ-ԯ"
# As in don't, e.g and 1,000.5.
_JOINED = "[A-Za-z](?:[.'’][A-Za-z])+|[0-9](?:[.,][0-9])+"


class Splitter(NamedTuple):
    """Cuts text into pieces, and says which of them are tokens."""

    # Joined together, the pieces give the text back.
    pieces: Callable[[str], list[str]]
    token: str
    # The rest lets the scanner do less work, and never changes the result:
    # ASCII characters that no token holds or depends on, so text may be cut there;
    separators: str = ASCII_SPACE
    # those for which that is so at either end of a chunk;
    edges: str = ""
    # those for which it is so unless they follow a character beyond ASCII;
    ascii_edges: str = ""
    # and chunks that are one token just as they stand.
    plain: str = f"^[{_COMMON_LETTERS}]+$"


class Tokenizer(NamedTuple):
    splitter: Splitter
    delete: str = ""
    strip_underscores: bool = False
    language_rule: bool = False


def ascii_other_than(kept: str) -> str:
    """The ASCII characters that are not letters, digits or in `kept`."""
    return "".join(c for c in map(chr, range(128)) if c not in string.ascii_letters + string.digits + kept)


def _icu_segments(text: str) -> list[str]:
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(text, "en"))


_CLITIC = re.compile(rf"(?is)(.+?)(n{APOSTROPHE}t|{APOSTROPHE}(?:m|s|re|ve|ll|d))(_*)")


def _segments_with_clitics(text: str) -> list[str]:
    pieces: list[str] = []
    for segment in _icu_segments(text):
        found = None if segment.isalnum() else _CLITIC.fullmatch(segment)
        pieces += (found[1], found[2] + found[3]) if found and found[1].strip("_") else (segment,)
    return pieces


@cache
def _alnum_splitter() -> Callable[[str], list[str]]:
    import regex

    split: Callable[[str], list[str]] = regex.compile(r"([\p{L}\p{N}\p{M}]+)").split
    return split


def _alnum_runs(text: str) -> list[str]:
    return _alnum_splitter()(text)


_ICU = Splitter(
    _icu_segments,
    _LETTER_OR_DIGIT,
    separators=ascii_other_than(".,;:'\"_"),
    edges='.,;:"',
    ascii_edges="'",  # which may end a Hebrew word
    plain=f"^_*(?:[{_COMMON_LETTERS}]|{_JOINED})(?:[{_COMMON_LETTERS}_]|{_JOINED})*$",
)
_CLITICS = Splitter(_segments_with_clitics, f"[^{SPACE}]")
_ALNUM = Splitter(_alnum_runs, r"^[\pL\pN\pM]", separators=ascii_other_than(""))
_WHITESPACE = Splitter(re.compile(r"(\s+)").split, f"^[^{SPACE}]", plain=f"^[^{SPACE}]+$")

TOKENIZERS = {
    "words": Tokenizer(_ICU, strip_underscores=True, language_rule=True),
    "unicode": Tokenizer(_ICU),
    "alnum": Tokenizer(_ALNUM),
    "whitespace": Tokenizer(_WHITESPACE),
    "nopunct": Tokenizer(_WHITESPACE, delete=f"[{PUNCTUATION}]+"),
    "clitics": Tokenizer(_CLITICS, strip_underscores=True),
}
