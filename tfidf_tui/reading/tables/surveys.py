"""The questions of a survey sheet, and the further header rows that survey tools write."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from tfidf_tui.reading.tables.cells import Row, filled, is_blank, is_value

_QUESTION_NUMBER = re.compile(r"(?:Q|QID|Question ?)\d+(?:[._: ].*)?", re.IGNORECASE)
_FEWEST_WORDS_OF_A_PROMPT = 5
_QUALTRICS_IDS = re.compile(r"""\{["']ImportId["']""")
# SurveyMonkey writes one of these under a question that takes a single column.
_FREE_ANSWER = "Open-Ended Response"
_KINDS_OF_ANSWER = ("Response", _FREE_ANSWER)
_NOT_A_LETTER = re.compile(r"[\W_]+")


def is_question(name: str) -> bool:
    """Return whether a column is named by a question, by a prompt such as "Tell us…", or by a number such as Q4."""
    is_asked = "?" in name or "？" in name
    return is_asked or len(name.split()) >= _FEWEST_WORDS_OF_A_PROMPT or bool(_QUESTION_NUMBER.fullmatch(name))


def count_subheaders(header: Row, below: Sequence[Row]) -> int:
    """Return how many of the rows under a header belong to it."""
    for count, row in enumerate(below[:2], 1):
        if any(map(_QUALTRICS_IDS.match, row)):
            return count
    if below and _FREE_ANSWER in below[0] and _FREE_ANSWER not in header:
        return 1
    if len(below) < 2 or any(map(is_value, filled([*header, *below[0]]))):
        return 0
    return int(_words_the_questions(header, below[0], below[1]) or _lists_options(header, below[0], below[1]))


def joined_header(header: Row, subheader: Row) -> Row:
    """Return the header with a name for each option of a question that spans several columns."""
    if not is_blank(subheader[0]) and _FREE_ANSWER not in subheader:  # Qualtrics has every name in its first row
        return header
    names, question = [], ""
    for above, below in zip_longest(map(str.strip, header), map(str.strip, subheader), fillvalue=""):
        question = above or question
        names.append(above if not below or below in _KINDS_OF_ANSWER else f"{question} - {below}")
    return names


def _words_the_questions(header: Row, row: Row, first_answers: Row) -> bool:
    """Return whether the row has questions, and words where the answers have numbers or dates.

    Those words spell out the names above them, as "Start Date" does "StartDate", or the names are such as Q1.
    """
    columns = list(zip(header, row, first_answers, strict=False))
    if not any(is_question(below) and below != above for above, below, _ in columns):
        return False
    over_values = [(above, below) for above, below, answer in columns if is_value(answer) and _letters(below)]
    is_spelled_out = any(_letters(above) == _letters(below) for above, below in over_values)
    return is_spelled_out or (len(over_values) > 1 and any(map(_QUESTION_NUMBER.fullmatch, header)))


def _lists_options(header: Row, row: Row, first_answers: Row) -> bool:
    """Return whether the row has nothing over the respondent's number, and says what kind each answer is."""
    if not is_blank(row[0]) or is_blank(header[0]) or not is_value(first_answers[0]):
        return False
    fills_gaps = any(is_blank(above) and not is_blank(below) for above, below in zip(header, row, strict=False))
    return any(cell.strip() in _KINDS_OF_ANSWER for cell in row) or (fills_gaps and any(map(is_question, header)))


def _letters(cell: str) -> str:
    return _NOT_A_LETTER.sub("", cell).casefold()
