"""What a token is, for each tokenizer. `analysis.scan` runs these rules over whole batches of text."""

import re
import string
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from tfidf_tui.settings.languages import APOSTROPHE

if TYPE_CHECKING:
    from icu4py.breakers import WordBreaker

SKLEARN_PATTERN = r"\b\w\w+\b"

ASCII_SPACE = " \t\n\r\v\f"
# In RE2 syntax, as are `token`, `plain` and `delete` below. The white space is that of `str.isspace`.
SPACE = r"\s\v\x1c-\x1f\x85\pZ"
PUNCTUATION = r"\pP!-/:-@\[-`{-~"
_LETTER_OR_DIGIT = r"[\pL\p{Nd}\p{Nl}]"
_COMMON_LETTERS = "A-Za-z0-9À-ÖØ-öø-ɏЀ-ҁҊ-ԯ"
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x25A0)))
# As in don't, e.g and 1,000.5.
_JOINED = "[A-Za-z](?:[.'’][A-Za-z])+|[0-9](?:[.,][0-9])+"


class Cuts(NamedTuple):
    """Where text may be cut into chunks before it is split. That saves work, and never changes the result."""

    # ASCII characters that no token holds or depends on;
    separators: str = ASCII_SPACE
    # those for which that is so at either end of a chunk;
    edges: str = ""
    # and those for which it is so there unless they follow a character beyond ASCII.
    ascii_edges: str = ""
    # Separators beyond ASCII, and characters that are such after a Chinese one.
    wide_separators: str = ""
    after_han: str = ""


class Splitter(NamedTuple):
    """Cuts text into pieces, and says which of them are tokens."""

    # Where each piece ends, in characters. The next one starts there.
    ends: Callable[[str], list[int]]
    token: str
    cuts: Cuts = Cuts()
    # Chunks that are one token just as they stand.
    plain: str = f"^[{_COMMON_LETTERS}]+$"


class Tokenizer(NamedTuple):
    splitter: Splitter
    delete: str = ""
    strip_underscores: bool = False
    language_rule: bool = False


def ascii_other_than(kept: str) -> str:
    """The ASCII characters that are not letters, digits or in `kept`."""
    return "".join(c for c in map(chr, range(128)) if c not in string.ascii_letters + string.digits + kept)


def _ends_of(pieces: Iterable[str]) -> list[int]:
    return list(accumulate(map(len, pieces)))


def _icu_segments(text: str) -> "WordBreaker":
    from icu4py.breakers import WordBreaker

    return WordBreaker(text, "en")


def _icu_ends(text: str) -> list[int]:
    # Asking for places is quicker than making each segment a string, but ICU counts them in UTF-16.
    if len(text.encode("utf-16-le")) == 2 * len(text):
        return [end for _, end in _icu_segments(text).segments()]
    return _ends_of(_icu_segments(text))


_CLITIC = re.compile(rf"(?is)(.+?)(n{APOSTROPHE}t|{APOSTROPHE}(?:m|s|re|ve|ll|d))(_*)")


def _clitic_ends(text: str) -> list[int]:
    pieces: list[str] = []
    for segment in _icu_segments(text):
        found = None if segment.isalnum() else _CLITIC.fullmatch(segment)
        pieces += (found[1], found[2] + found[3]) if found and found[1].strip("_") else (segment,)
    return _ends_of(pieces)


@cache
def _alnum_splitter() -> Callable[[str], list[str]]:
    import regex

    split: Callable[[str], list[str]] = regex.compile(r"([\p{L}\p{N}\p{M}]+)").split
    return split


def _alnum_ends(text: str) -> list[int]:
    return _ends_of(_alnum_splitter()(text))


def _whitespace_ends(text: str) -> list[int]:
    return _ends_of(re.split(r"(\s+)", text))


_ICU = Splitter(
    _icu_ends,
    _LETTER_OR_DIGIT,
    Cuts(
        separators=ascii_other_than(".,;:'\"_"),
        edges='.,;:"',
        ascii_edges="'",  # which may end a Hebrew word
        wide_separators="“”–—…•。、！？（）「」『』《》〈〉【】" + _BOX_DRAWING,
        after_han="，；：",  # elsewhere they may join digits or letters
    ),
    plain=f"^_*(?:[{_COMMON_LETTERS}]|{_JOINED})(?:[{_COMMON_LETTERS}_]|{_JOINED})*$",
)
_CLITICS = Splitter(_clitic_ends, f"[^{SPACE}]")
_ALNUM = Splitter(_alnum_ends, r"^[\pL\pN\pM]", Cuts(ascii_other_than("")))
_WHITESPACE = Splitter(_whitespace_ends, f"^[^{SPACE}]", plain=f"^[^{SPACE}]+$")

TOKENIZERS = {
    "words": Tokenizer(_ICU, strip_underscores=True, language_rule=True),
    "unicode": Tokenizer(_ICU),
    "alnum": Tokenizer(_ALNUM),
    "whitespace": Tokenizer(_WHITESPACE),
    "nopunct": Tokenizer(_WHITESPACE, delete=f"[{PUNCTUATION}]+"),
    "clitics": Tokenizer(_CLITICS, strip_underscores=True),
}
