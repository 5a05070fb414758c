"""Finding the lines that have the form of a heading."""

import re
from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

from tfidf_tui.reading.splitting.numbers import number_in


class Kind(Enum):
    CHAPTER = auto()
    # A part, book, act or letter.
    DIVISION = auto()
    # A prologue or an epilogue.
    UNNUMBERED = auto()
    # A number with no word before it, with or without a title.
    BARE_NUMBER = auto()


class Heading(NamedTuple):
    start: int
    kind: Kind
    # Headings that count along together have the same series, such as "book" or "titled roman".
    series: str
    # The number, or else the words that stand in its place.
    number: int | str
    # Whether it stands apart from the text above it. A line of a table of contents often does not.
    is_set_apart: bool


_CHAPTER = "chapter|chapitre|[kc]apitel|cap[ií]tulo|capitolo|hoofdstuk|глава|stave|chap\\.|cap\\."
_DIVISION = (
    "parte?|partie|teil|deel|часть|book|buch|livre|libro|livro|boek|книга"
    "|acte?|akt|aufzug|acto|atto|ato|bedrijf|letter|lettre|lettera|carta|brief|canto"
)
_UNNUMBERED = "prologue|epilogue|épilogue|prolog|epilog|pr[oó]logo|ep[ií]logo|proloog|epiloog|пролог|эпилог"
_LAST = re.compile(r"(?:the )?last|letzte[sr]|derni(?:er|ère)|[uú]ltim[oa]|laatste|последняя", re.IGNORECASE)
_KEYWORD = re.compile(rf"(?<!\w)(?:(?P<chapter>{_CHAPTER})|{_DIVISION})(?!\w)", re.IGNORECASE)
_SEPARATOR = r"[.:—–]|\ -"
_WITHOUT_NUMBER = re.compile(rf"({_UNNUMBERED})(?: ?(?:{_SEPARATOR}).*)?", re.IGNORECASE)
_CHINESE = re.compile(r"第(.{1,7}?)[章回].{0,40}")
_BARE = re.compile(r"(?:(?P<digits>[0-9]{1,3})|(?P<roman>[IVXLC]{1,8}))(?:\.?|(?:\.| ?[—–-])? (?P<title>\w.{1,80}))")
_SHORT_LINE = re.compile(r"^[^\S\n]*+(\S.{0,199})$", re.MULTILINE)
_ORNAMENTS = "#*_=~—–-[] \t\u00a0\u3000"
_LONGEST_HEADING = 120
_MOST_WORDS_OF_A_NUMBER = 4
_NUMBER_WORD = re.compile(r" ?[\w°’'-]+?(?![\w°]|-\w)")
_TITLE_START = re.compile(rf" ?(?:{_SEPARATOR}|--)")


def headings_in(text: str, page_starts: Collection[int]) -> Iterator[Heading]:
    """Yield the lines that could be headings, with those of the contents."""
    previous_line, previous_end = "", 0
    for found in _SHORT_LINE.finditer(text):
        line = found[1].rstrip()
        follows_a_line = previous_end + 1 == found.start()
        # Most lines of wrapped prose start with a small letter, and need no closer look.
        if not (follows_a_line and line[0].islower()) and (form := _form(line.strip(_ORNAMENTS))):
            kind, series, number, has_title = form
            start = found.start(1)
            is_after_gap = found.start() in page_starts or _follows_a_blank_line(text, found.start())
            # "Chapter 4" alone on its line needs no gap, unless the line above stops in mid-sentence.
            is_in_a_sentence = follows_a_line and re.match(r"[^\W\d]|,", previous_line[-1:])
            is_plain = kind is Kind.CHAPTER and line[0].isupper() and (not has_title or line.isupper())
            is_set_apart = is_after_gap or (is_plain and not is_in_a_sentence)
            if is_set_apart or has_title or kind is not Kind.BARE_NUMBER:
                yield Heading(start, kind, series, number, is_set_apart)
        previous_line, previous_end = "" if line.isupper() else line, found.end()


def _follows_a_blank_line(text: str, line_start: int) -> bool:
    above = text[text.rfind("\n", 0, max(line_start - 1, 0)) + 1 : line_start]
    return not above.strip() or text.startswith("\f", line_start)


def _form(line: str) -> tuple[Kind, str, int | str, bool] | None:
    """Return the kind, series and number of a heading and whether it has a title, or None for any other line."""
    if len(line) > _LONGEST_HEADING:
        return None
    line = " ".join(line.split())
    for keyword in _KEYWORD.finditer(line, 0, 48):
        if numbered := _number_and_title(line[: keyword.start()].strip(), line[keyword.end() :]):
            series = "chapter" if keyword["chapter"] else keyword[0].casefold()
            return Kind.CHAPTER if keyword["chapter"] else Kind.DIVISION, series, *numbered
    if found := _WITHOUT_NUMBER.fullmatch(line):
        return Kind.UNNUMBERED, "", found[1].casefold(), False
    if found := _CHINESE.fullmatch(line):
        return Kind.CHAPTER, "chapter", number_in(found[1].strip()) or found[1], True
    if (found := _BARE.fullmatch(line)) and (number := number_in(found["digits"] or found["roman"])):
        title = found["title"] or ""
        if not title or title.isupper() or (title[0].isupper() and title[-1] not in ".,;:"):
            series = f"{'titled' if title else 'plain'} {'roman' if found['roman'] else 'digits'}"
            return Kind.BARE_NUMBER, series, number, bool(title)
    return None


def _number_and_title(before: str, after: str) -> tuple[int | str, bool] | None:
    """Return the number that stands before or after a word such as "Chapter", and whether a title follows."""
    readings = [(before.removesuffix("."), after)] if before else []
    end = 0
    while not before and len(readings) < _MOST_WORDS_OF_A_NUMBER and (word := _NUMBER_WORD.match(after, end)):
        end = word.end()
        readings.insert(0, (after[:end].strip(), after[end:]))
    for written, rest in readings:
        number = written.casefold() if _LAST.fullmatch(written) else number_in(re.sub(r"(?i) and ", " ", written))
        # "Chapter 4 shows…" and "Chapter 4.2" are sentences or cross-references.
        is_title = (_TITLE_START.match(rest) and not re.match(r"\.\d", rest)) or re.match(r" [^\W\d]| [“\"'«(]", rest)
        if number is not None and (not rest or (is_title and not (rest[0] == " " and rest[1].islower()))):
            return number, any(map(str.isalpha, rest))
    return None
