"""From a word as the user types it to its term, or to the reason why it has no row."""

from functools import partial

import numpy as np

from tfidf_tui.analysis.words import EMPTY, KEPT, STOPPED
from tfidf_tui.display import counted, listed
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.index.index import Index
from tfidf_tui.working.working_set import WorkingSet


def find_term(working: WorkingSet, typed: str) -> int:
    """A term as the tables print it, or else a word or phrase that is analysed like the text."""
    if not typed.strip():
        raise UsageError("the term is empty")
    for reading in (str, partial(as_term, working)):
        (term,) = working.index.find([reading(typed)])
        if term >= 0 and working.within_limits(working.df[term]):
            return int(term)
    raise NothingToReport(why_missing(working, typed))


def as_term(working: WorkingSet, typed: str) -> str:
    return " ".join(word for word, _ in analysed(working, typed))


def analysed(working: WorkingSet, typed: str) -> list[tuple[str, int]]:
    """The word and the fate of each token of a short text."""
    index = Index.of_text(typed, working.index.analysis)
    forms = index.tokens.stream.values
    pairs = zip(index.word_of_form[forms].tolist(), index.fate_of_form[forms].tolist(), strict=True)
    return [(index.term(word), fate) for word, fate in pairs if fate != EMPTY]


def why_missing(working: WorkingSet, typed: str, document: int | None = None) -> str:
    """Why a word has no row of its own, in the set or in one document."""
    typed, analysis = typed.strip(), working.index.analysis
    words, said = analysed(working, typed), f"“{typed}”"
    # A stem as the tables print it need not be its own stem, so analysing it again would speak of another term.
    printed = int(working.index.find([typed])[0])
    if printed >= 0 and len(working.index.holders(printed)[0]) and (absence := _absence(working, printed, document)):
        return f"{said} {absence}"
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
    term = " ".join(word for word, _ in words)
    absence = _absence(working, int(working.index.find([term])[0]), document)
    if term in (typed, typed.lower()):
        return f"{said} {absence or 'has a row'}"
    said += f" is {'stemmed to' if analysis.stemmer else 'counted as'} “{term}”"
    return f"{said}, which {absence}" if absence else said


def _absence(working: WorkingSet, term: int, document: int | None) -> str:
    holders = working.index.holders(term)[0] if term >= 0 else np.empty(0, int)
    if not len(holders):
        return "is in none of the documents"
    df, (least, most) = int(working.df[term]), working.df_limits
    if not df:
        return f"is only in unticked documents: {working.corpus.name(holders[0])}" + (
            f" and {len(holders) - 1:,} more" if len(holders) > 1 else ""
        )
    if not least <= df <= most:
        settings = working.settings
        option = f"--min-df {settings.min_df}" if df < least else f"--max-df {settings.max_df}"
        option = "--drop-shared" if settings.drop_shared and df == working.n > 1 else option
        return f"is outside the df limits: it is in {df:,} of {counted(working.n, 'document')} ({option})"
    if document is not None and document not in holders:
        return f"is not in {working.corpus.name(document)}, but in {counted(df, 'other document')}"
    return ""
