"""Finds the term for a word as the user types it, or the reason why the word has no row."""

from enum import Enum, auto
from functools import partial
from typing import NamedTuple

import numpy as np

from tfidf_tui.analysis.words import EMPTY, KEPT, STOPPED
from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.aside_hits import is_in_asides
from tfidf_tui.corpus.selectors import select_one
from tfidf_tui.display import counted, listed
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.index.index import Index
from tfidf_tui.paths import PathLike
from tfidf_tui.working.working_set import WorkingSet


def find_term(working: WorkingSet, typed: str) -> int:
    """Return the number of the term that `typed` names, or raise `NothingToReport` with the reason.

    The text is first tried as a term as the tables print it, and then analysed like a document's text.
    """
    if not typed.strip():
        raise UsageError("the term is empty")
    for reading in (str, partial(as_term, working)):
        (term,) = working.index.find([reading(typed)])
        if term >= 0 and working.within_limits(working.df[term]):
            return int(term)
    raise NothingToReport(why_missing(working, typed))


def find_documents(working: WorkingSet, name: PathLike | None) -> tuple[WorkingSet, Array]:
    """Return the working set and the numbers of its documents.

    Given a name, return the set with that document added, and only that document's number.
    """
    if name is None:
        return working, working.documents
    document = select_one(working.fields, str(name))
    return working.including(document), np.array([document])


def as_term(working: WorkingSet, typed: str) -> str:
    """Return typed text spelled as a term, after it is analysed like a document's text."""
    return " ".join(word for word, _ in analysed(working, typed))


def analysed(working: WorkingSet, typed: str) -> list[tuple[str, int]]:
    """Return the word and the fate of each token of a short text."""
    index = Index.of_text(typed, working.index.analysis)
    forms = index.tokens.stream.values
    pairs = zip(index.word_of_form[forms].tolist(), index.fate_of_form[forms].tolist(), strict=True)
    return [(index.term(word), fate) for word, fate in pairs if fate != EMPTY]


class Reason(Enum):
    """Why a word that was typed has no row of its own."""

    # The word does have a row, perhaps under its stem.
    NONE = auto()
    NOT_A_TERM = auto()
    NOT_IN_THE_SET = auto()
    OUTSIDE_DF_LIMITS = auto()
    NOT_IN_THE_DOCUMENT = auto()


class Verdict(NamedTuple):
    """The reason why a word has no row, and in `words` a sentence that says so."""

    reason: Reason
    message: str
    # Whether the word is counted as another term, such as its stem.
    is_respelled: bool = False


def why_missing(working: WorkingSet, typed: str, document: int | None = None) -> str:
    """Return a sentence that says why a word has no row, in the set or in one document."""
    return verdict_on(working, typed, document).message


def verdict_on(working: WorkingSet, typed: str, document: int | None = None) -> Verdict:
    """Return why a word has no row of its own, in the set or in one document."""
    typed, analysis = typed.strip(), working.index.analysis
    words, said = analysed(working, typed), f"“{typed}”"
    # Stemming a printed stem again may give another term, so the text is first tried as it stands.
    printed = int(working.index.find([typed])[0])
    if printed >= 0 and len(working.index.holders(printed)[0]):
        reason, absence = _absence(working, typed, document)
        if reason is not Reason.NONE:
            return Verdict(reason, f"{said} {absence}")
    if cause := _why_not_a_term(working, words, said):
        return Verdict(Reason.NOT_A_TERM, cause)
    term = " ".join(word for word, _ in words)
    reason, absence = _absence(working, term, document)
    if term in (typed, typed.lower()):
        return Verdict(reason, f"{said} {absence}")
    said += f" is {'stemmed to' if analysis.stemmer else 'counted as'} “{term}”"
    return Verdict(reason, said if reason is Reason.NONE else f"{said}, which {absence}", is_respelled=True)


def _why_not_a_term(working: WorkingSet, words: list[tuple[str, int]], said: str) -> str:
    """Return a sentence that says why these words cannot form a term, or "" if they can."""
    analysis = working.index.analysis
    if not words:
        return f"{said} has nothing that the tokenizer counts as a token"
    if len(words) not in analysis.phrase_lengths:
        if len(words) == 1:
            return f"{said} is one word, and only phrases are counted (--ngrams {working.settings.ngrams})"
        return f"{said} is split into {listed([word for word, _ in words], 4)}; to count phrases, set --ngrams"
    for word, fate in (words[0], words[-1]):
        if fate != KEPT:
            cause = "a stop word" if fate == STOPPED else f"too short (--min-length {analysis.min_length})"
            return f"{said} is {cause}" if len(words) == 1 else f"no phrase starts or ends with “{word}”, {cause}"
    return ""


def _absence(working: WorkingSet, text: str, document: int | None) -> tuple[Reason, str]:
    """Return why a term has no row, and the end of a sentence that says so."""
    term = int(working.index.find([text])[0])
    holders = working.index.holders(term)[0] if term >= 0 else np.empty(0, int)
    if not len(holders):
        is_set_aside = is_in_asides(working.index, text, working.ticked)
        return Reason.NOT_IN_THE_SET, "is only in asides" if is_set_aside else "is in none of the documents"
    df, (least, most) = int(working.df[term]), working.df_limits
    if not df:
        more = f" and {len(holders) - 1:,} more" if len(holders) > 1 else ""
        return Reason.NOT_IN_THE_SET, f"is only in unticked documents: {working.corpus.name(holders[0])}{more}"
    if not least <= df <= most:
        settings, share = working.settings, f"{df:,} of {counted(working.n, 'document')}"
        option = f"--min-df {settings.min_df}" if df < least else f"--max-df {settings.max_df}"
        option = "--drop-shared" if settings.drop_shared and df == working.n > 1 else option
        return Reason.OUTSIDE_DF_LIMITS, f"is outside the df limits: it is in {share} ({option})"
    if document is not None and document not in holders:
        elsewhere = counted(df, "other document")
        return Reason.NOT_IN_THE_DOCUMENT, f"is not in {working.corpus.name(document)}, but in {elsewhere}"
    return Reason.NONE, "has a row"
