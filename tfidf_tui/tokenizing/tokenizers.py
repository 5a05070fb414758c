"""What a token is, for each tokenizer."""

import string
from collections.abc import Callable
from typing import NamedTuple

from tfidf_tui.tokenizing.segmenting import alnum_ends, clitic_ends, icu_ends, whitespace_ends

ASCII_SPACE = " \t\n\r\v\f"
# In RE2 syntax, as are `token`, `plain` and `delete` below. The white space is that of `str.isspace`.
SPACE = r"\s\v\x1c-\x1f\x85\pZ"
PUNCTUATION = r"\pP!-/:-@\[-`{-~"
_LETTER_OR_DIGIT = r"[\pL\p{Nd}\p{Nl}]"
_COMMON_LETTERS = "A-Za-z0-9À-ÖØ-öø-ɏЀ-ҁҊ-ԯ"
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x25A0)))
# This matches letters or digits joined by punctuation, as in don't, e.g and 1,000.5.
_JOINED = "[A-Za-z](?:[.'’][A-Za-z])+|[0-9](?:[.,][0-9])+"


class Cuts(NamedTuple):
    """Where text may be cut into chunks before it is segmented. That saves work, and never changes the result."""

    # ASCII characters that no token holds or depends on.
    separators: str = ASCII_SPACE
    # Characters that act as separators only at either end of a chunk.
    edges: str = ""
    # Characters that act as `edges` do, unless they follow a character beyond ASCII.
    ascii_edges: str = ""
    # Separators beyond ASCII, and characters that are separators only after a Chinese character.
    wide_separators: str = ""
    after_han: str = ""


class Splitter(NamedTuple):
    """A rule that cuts text into segments. The segments that match the pattern `token` are tokens."""

    # It returns where each segment ends, in characters. The next segment starts there.
    ends: Callable[[str], list[int]]
    token: str
    cuts: Cuts = Cuts()
    # This pattern matches chunks that are one token just as they stand.
    plain: str = f"^[{_COMMON_LETTERS}]+$"


class Tokenizer(NamedTuple):
    """A splitter, and how its tokens are trimmed.

    Matches of `delete` are removed from each token. With `language_rule`, the language's affix is removed instead.
    """

    splitter: Splitter
    delete: str = ""
    strip_underscores: bool = False
    language_rule: bool = False


def ascii_other_than(kept: str) -> str:
    """Return the ASCII characters that are not letters, digits or in `kept`."""
    return "".join(c for c in map(chr, range(128)) if c not in string.ascii_letters + string.digits + kept)


_ICU = Splitter(
    icu_ends,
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
_CLITICS = Splitter(clitic_ends, f"[^{SPACE}]")
_ALNUM = Splitter(alnum_ends, r"^[\pL\pN\pM]", Cuts(ascii_other_than("")))
_WHITESPACE = Splitter(whitespace_ends, f"^[^{SPACE}]", plain=f"^[^{SPACE}]+$")

TOKENIZERS = {
    "words": Tokenizer(_ICU, strip_underscores=True, language_rule=True),
    "unicode": Tokenizer(_ICU),
    "alnum": Tokenizer(_ALNUM),
    "whitespace": Tokenizer(_WHITESPACE),
    "nopunct": Tokenizer(_WHITESPACE, delete=f"[{PUNCTUATION}]+"),
    "clitics": Tokenizer(_CLITICS, strip_underscores=True),
}
