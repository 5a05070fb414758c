"""Documents ranked for a query by BM25."""

import re
from collections.abc import Sequence

import numpy as np

from tfidf_tui.analysis.words import EMPTY, KEPT
from tfidf_tui.arrays.ordering import run_starts
from tfidf_tui.arrays.ragged import Array, joined, row_at
from tfidf_tui.arrays.strings import Labels
from tfidf_tui.calculations.aside_hits import asides_of, note_on
from tfidf_tui.calculations.excerpts import excerpts
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns, text_column
from tfidf_tui.calculations.lookup import why_missing
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.index.index import Index
from tfidf_tui.index.occurrences import Occurrences, runs
from tfidf_tui.settings.options import Settings
from tfidf_tui.working.working_set import WorkingSet

_QUOTE = re.compile('["“”„«»]')
_BM25 = Settings().changed(preset="bm25")


def search(working: WorkingSet, query: str, reach: int = 50) -> LazyTable:
    """Return a table of the ticked documents that have a term of the query and all its quoted phrases, best first."""
    if not _QUOTE.sub("", query).strip():
        raise UsageError("the query is empty")
    stretches = _QUOTE.split(query)
    asked = Index.of_text("\n\n".join(stretches), working.index.analysis)
    is_hit_in_asides = _hits_in_asides(working, asked, stretches[1::2])
    try:
        table = _ranked(working.weighed_as(_BM25), query, asked, reach)
    except NothingToReport as error:
        raise NothingToReport("; ".join(filter(None, [str(error), note_on(is_hit_in_asides.sum())]))) from None
    is_hit_in_asides[table.values("document")] = False
    return table.noting(note_on(is_hit_in_asides.sum()))


def _hits_in_asides(working: WorkingSet, asked: Index, phrases: Sequence[str]) -> Array:
    """Return a mask of the ticked documents that have an aside with a term of the query and all its phrases."""
    is_hit = np.zeros(len(working.ticked), bool)
    if (chosen := asides_of(working.index, working.ticked)).any():
        index = working.index.of_asides
        terms = index.find(Labels(asked.entries.values, asked.terms).tolist())
        holders = joined((index.holders(term)[0] for term in terms[terms >= 0].tolist()), np.int64)
        for phrase in filter(str.strip, phrases):
            starts, _ = _phrase_starts(index, phrase, chosen)
            holders = np.intersect1d(holders, index.tokens.documents_at(starts))
        is_hit[row_at(working.index.tokens.asides.offsets, holders[chosen[holders]])] = True
    return is_hit


def _ranked(working: WorkingSet, query: str, asked: Index, reach: int) -> LazyTable:
    index, stretches = working.index, _QUOTE.split(query)
    known = index.find(asked.terms.to_pylist())
    terms = known[asked.entries.values]
    terms = terms[terms >= 0]
    terms = terms[working.within_limits(working.df[terms])]
    notes = _why_left_out(working, asked, known, terms)
    if not len(terms):
        raise NothingToReport("; ".join(notes) or why_missing(working, query))

    scores = np.zeros(len(index))
    for term in terms.tolist():
        documents, weights = working.weights_of(term)
        scores[documents] += weights
    matches = scores > 0
    # For each document, this is the position at which the query's first phrase first occurs.
    phrase_at, phrase_length = np.empty(0, np.int64), 0
    for phrase in filter(str.strip, reversed(stretches[1::2])):
        starts, length = _phrase_starts(index, phrase, matches)
        if length:
            holders = index.tokens.documents_at(starts)
            matches = np.bincount(holders, minlength=len(index)) > 0
            phrase_at, phrase_length = np.zeros(len(index), np.int64), length
            phrase_at[holders[run_starts(holders)]] = starts[run_starts(holders)]
            if not len(starts):
                raise NothingToReport(f"no document has the phrase “{phrase.strip()}”")
    hits = np.flatnonzero(matches)
    appeal = _snippet_appeal(working, known[asked.word_of_form[asked.fate_of_form == KEPT]])

    def computed(rows: Array) -> TableColumns:
        stream = index.tokens.stream
        if phrase_length:
            first = phrase_at[hits[rows]]
        else:
            first = np.array([stream.offsets[d] + appeal.take(stream.row(d)).argmax() for d in hits[rows]], np.int64)
        columns = excerpts(working, first, first + max(phrase_length - 1, 0), reach)
        parts = (columns[name].tolist() for name in ("before", "match", "after"))
        snippets = text_column(["".join(each) for each in zip(*parts, strict=True)])
        return {**columns, "snippet": snippets, "position": first}

    stored: TableColumns = {"document": working.names(hits), "score": scores[hits]}
    return LazyTable((), len(hits), stored, computed, notes=tuple(notes)).sorted_by("score")


def matches(working: WorkingSet, query: str, document: int) -> Occurrences:
    """Return the occurrences of the query's words and quoted phrases in one document."""
    index, stretches = working.index, _QUOTE.split(query)
    chosen = np.arange(len(index)) == document
    asked = Index.of_text("\n\n".join(stretches[::2]), index.analysis)
    words = index.find(Labels(np.unique(asked.word_of_form[asked.fate_of_form == KEPT]), asked.terms).tolist())
    found = [(runs(index, [word], chosen, []), 1) for word in words.tolist() if word >= 0]
    found += [_phrase_starts(index, phrase, chosen) for phrase in filter(str.strip, stretches[1::2])]
    first = joined((starts for starts, _ in found), np.int64)
    last = joined((starts + length - 1 for starts, length in found), np.int64)
    order = np.argsort(first, kind="stable")
    return Occurrences(first[order], last[order], np.full(len(first), document))


def _why_left_out(working: WorkingSet, asked: Index, known: Array, terms: Array) -> list[str]:
    """Return the reason why a word of the query adds nothing to the scores, for up to three such words."""
    if 1 not in asked.analysis.phrase_lengths:
        return []
    forms = asked.tokens.stream.values
    useless = (asked.fate_of_form[forms] != KEPT) | ~np.isin(known[asked.word_of_form[forms]], terms)
    written = Labels(forms[useless & (asked.fate_of_form[forms] != EMPTY)], asked.tokens.forms).tolist()
    return [why_missing(working, word) for word in list(dict.fromkeys(written))[:3]]


def _phrase_starts(index: Index, phrase: str, chosen: Array) -> tuple[Array, int]:
    """Return the positions at which a phrase starts in the documents of the mask `chosen`, and its length in tokens."""
    asked = Index.of_text(phrase, index.analysis)
    # Punctuation that the tokenizer deletes must match only between the words, and not at the phrase's ends.
    tokens = np.flatnonzero(asked.fate_of_form[asked.tokens.stream.values] != EMPTY)
    positions = np.arange(tokens[0], tokens[-1] + 1) if len(tokens) else tokens
    forms = asked.tokens.stream.values[positions]
    words = index.find(Labels(asked.word_of_form[forms], asked.terms).tolist()).tolist()
    if not words or min(words) < 0:
        return np.empty(0, np.int64), len(words)
    # Where the query itself has punctuation, as in "Mr. Holmes", the text may have some too.
    return runs(index, words, chosen, asked.continues(positions[:-1]).tolist()), len(words)


def _snippet_appeal(working: WorkingSet, words: Array) -> Array:
    """Return a score for centring a snippet on each form, shape (n_forms,). The query's rarest word scores highest."""
    index, words = working.index, words[words >= 0]
    of_word = np.zeros(len(index.terms), np.uint8)
    of_word[words[np.argsort(-working.df[words], kind="stable")]] = np.minimum(np.arange(1, len(words) + 1), 255)
    appeal: Array = of_word[index.word_of_form] * (index.fate_of_form == KEPT)
    return appeal
