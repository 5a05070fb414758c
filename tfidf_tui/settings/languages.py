"""What differs between languages: the word rule, casing, the stop list and the stemmer."""

from typing import NamedTuple

APOSTROPHE = "['’＇]"


class Language(NamedTuple):
    """The rules of one language.

    `stop_list` and `stemmer` are its names in those libraries, or None if they lack it.
    """

    stop_list: str | None
    stemmer: str | None
    # What the `words` tokenizer cuts off a token, in RE2 syntax.
    affix: str | None = None
    dotless_i: bool = False


def _elided(words: str) -> str:
    """Return a pattern that matches any of these space-separated words and an apostrophe at the start of a form."""
    return f"(?i)^(?:{words.replace(' ', '|')}){APOSTROPHE}"


_COMPLETE = """arabic armenian basque czech danish dutch finnish german greek hindi hungarian indonesian irish
lithuanian norwegian persian polish portuguese romanian russian spanish swedish"""
_WITHOUT_STEMMER = "bulgarian chinese galician japanese korean kurdish latin latvian marathi slovak slovenian thai urdu"
_WITHOUT_STOP_LIST = "esperanto estonian nepali serbian tamil yiddish"
_ITALIAN_ELISIONS = """c l all dall dell nell sull coll pell gl agl dagl degl negl sugl un m t s v d"""

LANGUAGES = dict(
    sorted(
        {
            **{name: Language(name, name) for name in _COMPLETE.split()},
            **{name: Language(name, None) for name in _WITHOUT_STEMMER.split()},
            **{name: Language(None, name) for name in _WITHOUT_STOP_LIST.split()},
            "english": Language("english", "english", f"{APOSTROPHE}[sS]$"),
            "french": Language("french", "french", _elided("l m t qu n s j d c jusqu quoiqu lorsqu puisqu")),
            "italian": Language("italian", "italian", _elided(_ITALIAN_ELISIONS)),
            "catalan": Language("catalan", "catalan", _elided("d l m n s t")),
            "turkish": Language("turkish", "turkish", f"{APOSTROPHE}.*$", dotless_i=True),
            "ukrainian": Language("ukranian", None),  # as the stop lists spell it
            "hebrew": Language(None, None),
            "other": Language(None, None),
        }.items()
    )
)
