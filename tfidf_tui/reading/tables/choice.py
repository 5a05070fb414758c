"""Choosing the columns of a table that hold its text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tfidf_tui.reading.tables.bibliography import title_and_abstract
from tfidf_tui.reading.tables.cells import TEXT_NAMES, TITLE_NAMES, is_named, last_word, quoted
from tfidf_tui.reading.tables.profiles import Profile, profile_of
from tfidf_tui.reading.tables.surveys import is_question

# However long their cells are, such columns only describe a document. `CR`, `FU` and `FX` are
# the references and the funding in Web of Science.
_DETAIL_NAMES = frozenset(
    """references citation citations bibliography address addresses affiliation affiliations author authors
    name names email keywords tags agent cr fu fx adresse dirección indirizzo endereço adres""".split()  # noqa: SIM905
)
# A familiar name such as `body` decides, unless another column has this many times as much text.
_TIMES_TO_OUTDO_A_NAME = 3
_ADVICE = "choose with --text-column"


class Choice(NamedTuple):
    """The columns that hold the text, and what the user should be told about them."""

    columns: Sequence[str] = ()
    doubts: Sequence[str] = ()


def guess_text(sample: Mapping[str, Sequence[str]], name_column: str | None, is_survey: bool = False) -> Choice:
    """Choose the text from a table's first rows. The column that names the rows is the last resort."""
    profiles = [profile_of(name, cells) for name, cells in sample.items()]
    others = [each for each in profiles if each.name != name_column]
    if choice := _of_a_bibliography(profiles):
        return choice
    chosen = _free_answers(others, is_survey) or _best_column(others) or _best_column(profiles)
    return Choice([each.name for each in chosen], _doubts(chosen, others) if chosen else ())


def _of_a_bibliography(profiles: Sequence[Profile]) -> Choice | None:
    """Choose a bibliography's title and abstract, unless it has longer prose, such as the full texts."""
    columns = title_and_abstract([each.name for each in profiles])
    size = sum(each.size for each in profiles if each.name in columns)
    prose = [each for each in profiles if each.name not in columns and each.is_prose and not _is_detail(each)]
    if not size or any(each.size > size or _is_called_text(each) for each in prose):
        return None
    # Exports have many short remarks, on conferences and the like.
    rivals = [each.name for each in prose if 2 * each.size >= size]
    return Choice(columns, [_doubt(columns, rivals)] if rivals else [])


def _free_answers(profiles: Sequence[Profile], is_survey: bool) -> list[Profile]:
    """Return the columns of free answers if the table is a survey, as columns named by questions show."""
    answers = [each for each in profiles if _may_be_an_answer(each)]
    questions = [each for each in profiles if is_question(each.name)]
    is_survey = is_survey or len(questions) > 1 or any(each in answers for each in questions)
    return answers if is_survey and not any(map(_is_called_text, profiles)) else []


def _may_be_an_answer(column: Profile) -> bool:
    """Return whether the column is freely written. Answers of two words need a name that asks for them."""
    is_asked_for = is_question(column.name) or _has_text_name(column)
    return (
        column.is_freely_written
        and (is_asked_for or column.words_a_cell > 2)
        and not _is_detail(column)
        and not _is_title(column)
    )


def _best_column(profiles: Sequence[Profile]) -> list[Profile]:
    """Return the largest column of the first of these kinds that the table has, or nothing."""
    with_words = [each for each in profiles if each.size]
    kinds = (
        [each for each in with_words if _is_called_text(each)],
        [each for each in with_words if _has_text_name(each) or (each.is_wordy and not _is_detail(each))],
        [each for each in with_words if each.is_freely_written and not _is_detail(each)],
        # A column that was meant for the text is not replaced by a label, and may fill further down.
        [each for each in profiles if each.is_empty and _has_text_name(each)],
        with_words,
        [each for each in profiles if each.has_codes],
    )
    candidates = next(filter(None, kinds), [])
    if not candidates:
        return []
    most = max(each.size for each in candidates)
    named = [each for each in candidates if _has_text_name(each) and _TIMES_TO_OUTDO_A_NAME * each.size >= most]
    return [max(named or candidates, key=lambda each: each.size)]


def _doubts(chosen: Sequence[Profile], profiles: Sequence[Profile]) -> list[str]:
    others = [each for each in profiles if each not in chosen]
    rivals = [each.name for each in others if _is_rival(each, chosen)]
    empty = [each.name for each in others if each.is_empty and _has_text_name(each)]
    taken = [each.name for each in chosen]
    if rivals:
        return [_doubt(taken, rivals)]
    if empty and len(chosen) == 1 and not _has_text_name(chosen[0]):
        return [f"the text is read from {quoted(taken)}, as {quoted(empty[:1])} starts empty; {_ADVICE}"]
    return []


def _doubt(taken: Sequence[str], rivals: Sequence[str]) -> str:
    return f"the text is read from {quoted(taken)}, and not from {quoted(rivals, ' or ')}; {_ADVICE}"


def _is_rival(column: Profile, chosen: Sequence[Profile]) -> bool:
    """Return whether a column that was left out holds prose, or came close to being chosen."""
    if not column.size or _is_detail(column):
        return False
    if column.is_prose and not _is_title(column):
        return True
    is_close = 2 * column.size >= min(each.size for each in chosen)
    if any(each.is_wordy or each.is_freely_written or _has_text_name(each) for each in chosen):
        return is_close and (_has_text_name(column) or (column.is_wordy and not column.is_choices))
    return is_close


def _is_called_text(column: Profile) -> bool:
    return column.name.casefold() == "text"


def _has_text_name(column: Profile) -> bool:
    return is_named(column.name, TEXT_NAMES)


def _is_title(column: Profile) -> bool:
    return last_word(column.name) in TITLE_NAMES and not is_question(column.name)


def _is_detail(column: Profile) -> bool:
    is_about_a_detail = last_word(column.name) in _DETAIL_NAMES or column.name.casefold().startswith("funding ")
    # "What should we address?" asks for prose.
    return is_about_a_detail and not (is_question(column.name) and column.is_prose)
