"""The documents that match a query, best first."""

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.aside_hits import note_on_documents
from tfidf_tui.calculations.excerpts import excerpts
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns, text_column
from tfidf_tui.calculations.query_hits import refuse_without_hits, why_missed, wildcard_notes
from tfidf_tui.calculations.scoring import scoring_of
from tfidf_tui.display import number
from tfidf_tui.errors import NothingToReport
from tfidf_tui.query.hits import hits_of
from tfidf_tui.query.query import Query
from tfidf_tui.settings.smart import ranking_name
from tfidf_tui.working.working_set import WorkingSet

_UNRANKED = "every score is 0, since no word of the query has a weight under these settings"


def search(working: WorkingSet, text: str, rank: str | None = None, reach: int = 50) -> LazyTable:
    """Return a table of the ticked documents that match, with up to `reach` characters on either side of a hit."""
    query, matches, in_asides = _evaluated(working, text)
    documents, (scores, has_weight) = np.flatnonzero(matches), scoring_of(working, query, rank).scores(matches)
    # In a plain list of words, one outside the df limits is passed over, like a stop word.
    if query.is_list_of_words and has_weight.any():
        documents, scores = documents[has_weight], scores[has_weight]
    if not len(documents):
        refuse_without_hits(working, query, in_asides)

    def computed(rows: Array) -> TableColumns:
        first, last = _best_hits(query, documents[rows])
        columns = excerpts(working, first, last, documents[rows], reach)
        parts = (columns[name].tolist() for name in ("before", "match", "after"))
        snippets = text_column(["".join(each) for each in zip(*parts, strict=True)])
        return {**columns, "snippet": snippets, "position": first}

    table = LazyTable((), len(documents), {"document": working.names(documents), "score": scores}, computed)
    is_unranked = bool(query.wanted()) and not scores.any()
    table = table.noting(_UNRANKED if is_unranked else "")
    return table.noting(*why_missed(working, query), *wildcard_notes(query, matches), in_asides).sorted_by("score")


def matching_documents(working: WorkingSet, text: str) -> tuple[Array, list[str]]:
    """Return a mask of the ticked documents that match, and notes on the query. There must be at least one."""
    query, matches, in_asides = _evaluated(working, text)
    if not matches.any():
        refuse_without_hits(working, query, in_asides)
    return matches, list(filter(None, [*why_missed(working, query), in_asides]))


def _evaluated(working: WorkingSet, text: str) -> tuple[Query, Array, str]:
    """Return the query, a mask of the ticked documents that match it, and a note on further hits in asides."""
    query = Query.of(working.index, text)
    matches = query.documents() & working.ticked
    return query, matches, note_on_documents(query, working.ticked & ~matches)


def _best_hits(query: Query, documents: Array) -> tuple[Array, Array]:
    """Return the first and the last token of each document's first phrase, or else of its rarest word.

    A document that matches only by what it lacks gets no token: its start, and the position before that.
    """
    offsets = query.index.tokens.stream.offsets
    first, last, rarity = offsets[documents], offsets[documents] - 1, np.full(len(documents), np.inf)
    for leaf in query.wanted():
        hits = hits_of(query.index, leaf.pattern)
        at = np.searchsorted(hits.first, hits.offsets[documents])
        own_rarity = len(hits) if leaf.pattern.slot else 0
        is_better = (at < np.searchsorted(hits.first, hits.offsets[documents + 1])) & (own_rarity < rarity)
        first[is_better], last[is_better] = hits.first[at[is_better]], hits.last[at[is_better]]
        rarity[is_better] = own_rarity
    return first, last


def score_steps(working: WorkingSet, text: str, rank: str | None, document: int) -> LazyTable:
    """Return a table of what each term adds to a document's score. Its notes give the formula and the sum."""
    query = Query.of(working.index, text)
    if not query.documents()[document]:
        raise NothingToReport(f"{working.corpus.name(document)} does not match “{text.strip()}”")
    scoring = scoring_of(working, query, rank)
    steps = scoring.steps(document)
    inputs = f"N {working.n:,}, length {working.index.lengths[document]:,}, mean length {number(working.mean_length())}"
    return steps.noting(
        f"{ranking_name(working.settings.smart, rank)} = {scoring.formula()} = {number(steps.values('score').sum())}",
        inputs,
    )
