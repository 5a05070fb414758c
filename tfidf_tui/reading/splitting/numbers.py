"""The numbers of headings: in digits, in Roman numerals, or in words."""

import re
import unicodedata
from functools import cache

from icu4py.messageformat import MessageFormat

# ICU's rules for spelling out a number, for each language and for each gender that a heading's word has.
_GENDERS = ("numbering", "ordinal-masculine", "ordinal-feminine")
_SPELLINGS = {
    **dict.fromkeys(("en", "nl"), ("numbering", "ordinal")),
    **dict.fromkeys(("fr", "es", "it", "pt", "ru"), _GENDERS),
    "de": ("numbering", "ordinal", "ordinal-r", "ordinal-s"),
    "zh": ("numbering",),
}
_OTHER_SPELLINGS = {"primer": 1, "seconde": 2, "tercer": 3, "undecimo": 11, "duodecimo": 12}
_LARGEST_IN_WORDS = 150
_ROMAN = re.compile(r"(C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_DIGITS = re.compile(r"(\d{1,4})(?:st|nd|rd|th|er|re|e|[ºª°])?", re.IGNORECASE)
_NOT_A_LETTER = re.compile(r"^the |[\W_]")


def number_in(written: str) -> int | None:
    """Return the number that `12`, `12th`, `XII`, `Twelve` or `zwölftes` stands for, or None."""
    if digits := _DIGITS.fullmatch(written):
        return int(digits[1])
    if written and (roman := _ROMAN.fullmatch(written.upper())):
        return 100 * len(roman[1]) + 10 * _ROMAN_TENS.index(roman[2]) + _ROMAN_UNITS.index(roman[3])
    return _number_words().get(_letters(written))


@cache
def _number_words() -> dict[str, int]:
    words = dict(_OTHER_SPELLINGS)
    for language, rules in _SPELLINGS.items():
        for rule in rules:
            spelling = MessageFormat(f"{{n,spellout,%spellout-{rule}}}", language)
            for number in range(1, _LARGEST_IN_WORDS + 1):
                words.setdefault(_letters(spelling.format({"n": number})), number)
    return words


def _letters(words: str) -> str:
    """Return the words without capitals, accents, spaces or hyphens."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", words.casefold().replace("〇", "零")))
