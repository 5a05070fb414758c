"""What a field's name says about its values."""

import re
import unicodedata
from enum import Enum, auto


class Hint(Enum):
    NONE = auto()
    IDENTIFIER = auto()
    AMOUNT = auto()
    DATE = auto()
    YEAR = auto()
    # A moment, a time of day or a duration.
    TIME = auto()
    CATEGORY = auto()


# In lower case, without accents.
_WORDS = {
    Hint.IDENTIFIER: """id ids uid uuid guid key pk no nr num number numero nummer serial code ref reference index
        idx row unnamed isbn issn ean sku asin pmid doi zip zipcode postcode plz phone tel mobile ticket invoice order
        account version hash номер 编号""",
    Hint.AMOUNT: """count total sum amount price cost salary income size length words tokens pages views likes votes
        retweets followers points score confidence weight height duration seconds ms latitude longitude lat lon
        preis betrag anzahl prix montant precio prezzo preco prijs цена""",
    Hint.DATE: """date dates datetime timestamp dt created published updated modified posted issued released
        deadline born dob month datum fecha дата 日期 日付 날짜""",
    Hint.YEAR: "year years yr y jahr annee ano anno jaar год 年 年份",
    Hint.TIME: "time ts utc epoch unix at when day sent received submitted opened closed due zeit data 时间",
    Hint.CATEGORY: """category categorie categoria kategorie label class type kind genre topic theme section group
        sentiment polarity rating stars party speaker author autor auteur from sender source department brand
        product country region language folder""",
}
_HINT_OF_WORD = {word: hint for hint, words in _WORDS.items() for word in words.split()}
# These also end names that are written as one word, such as `pubdate` and `userid`.
_ENDING = re.compile(r"(?:(?<!candi)(?<!man)date|datum|timestamp|time|year|jahr|nummer|id)$")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_OF_A_PERSON = frozenset({"user", "account", "profile", "birth", "born", "dob", "joined"})


def hint_of(name: str) -> Hint:
    """Return what the last telling word says: `order_date` is a date, and `date_id` is an identifier."""
    words = _words(name)
    if "of" in words[1:]:  # date_of_order is a date
        words = words[: words.index("of", 1)]
    if words[-1:] == ["by"]:  # created_by names a person
        return Hint.IDENTIFIER
    hints = [_HINT_OF_WORD[word] for word in words if word in _HINT_OF_WORD]
    if hints[-2:] == [Hint.DATE, Hint.TIME]:  # as in created_at
        return Hint.DATE
    if hints:
        return hints[-1]
    ending = _ENDING.search("".join(words))
    return _HINT_OF_WORD[ending[0]] if ending else Hint.NONE


def is_about_a_person(name: str) -> bool:
    """Tell whether a date is that of an author, as `user_created` is, and not that of the document."""
    return not _OF_A_PERSON.isdisjoint(_words(name))


def _words(name: str) -> list[str]:
    without_accents = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))
    return [word.lower() for word in _WORD.findall(unicodedata.normalize("NFC", without_accents))]
