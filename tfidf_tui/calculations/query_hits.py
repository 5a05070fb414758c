"""A query's hits in the working set, with notes on what its words did and did not match."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, NoReturn

import numpy as np

from tfidf_tui.arrays.ordering import order_by
from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels
from tfidf_tui.calculations.aside_hits import note_on_hits
from tfidf_tui.calculations.lookup import why_missing
from tfidf_tui.display import counted
from tfidf_tui.errors import NothingToReport
from tfidf_tui.query.hits import Hits, forms_of, hits_of
from tfidf_tui.query.patterns import Sought
from tfidf_tui.query.query import Query
from tfidf_tui.working.working_set import WorkingSet

_MOST_NOTES = 3
_WORDS_NAMED = 8


class Found(NamedTuple):
    query: Query
    hits: Hits
    notes: tuple[str, ...]


def find(working: WorkingSet, text: str, document: int | None = None) -> Found:
    """Return a query's hits in one document, or in the whole set. Raise `NothingToReport` if there are none."""
    query = Query.of(working.index, text, as_phrase=True)
    chosen = working.ticked if document is None else working.corpus.mask_of(document)
    hits, in_asides = query.hits(chosen), note_on_hits(query, chosen)
    if not len(hits):
        if query.tree and not query.wanted():
            raise NothingToReport("the query only says what must not occur, so it has no hits")
        refuse_without_hits(working, query, in_asides, document)
    notes = (*why_missed(working, query, document), *wildcard_notes(query, chosen), in_asides)
    return Found(query, hits, tuple(filter(None, notes)))


def refuse_without_hits(working: WorkingSet, query: Query, in_asides: str, document: int | None = None) -> NoReturn:
    where = "no document matches" if document is None else f"{working.corpus.name(document)} does not match"
    causes = why_missed(working, query, document) or [f"{where} “{query.text.strip()}”"]
    raise NothingToReport("; ".join(filter(None, [*causes, in_asides])))


def why_missed(working: WorkingSet, query: Query, document: int | None = None) -> list[str]:
    """Return why some words of a query find nothing or have no weight, for the first few such words."""
    chosen = working.ticked if document is None else working.corpus.mask_of(document)

    def causes() -> Iterator[str]:
        yield from (why_missing(working, word) for word in query.left_out)
        for leaf in dict.fromkeys(query.wanted()):
            documents = hits_of(query.index, leaf.pattern).by_document[0]
            if not chosen[documents].any():
                yield _why_absent(working, leaf, documents, document)
            elif leaf.pattern.word and not working.within_limits(working.ticked[documents].sum()):
                yield why_missing(working, leaf.text)

    return list(islice(causes(), _MOST_NOTES))


def _why_absent(working: WorkingSet, leaf: Sought, elsewhere: Array, document: int | None) -> str:
    if leaf.pattern.word and 1 in working.index.analysis.phrase_lengths:
        return why_missing(working, leaf.text, document)
    what = f"{'a word like' if leaf.pattern.slot else 'the phrase'} “{leaf.text.strip()}”"
    what += ", in which ? is one more character" * leaf.text.endswith("?")
    if leaf.pattern.within is not None:
        what = f"“{leaf.text.strip()}” with at most {counted(leaf.pattern.within, 'other word')} between"
    if document is not None and (others := int(working.ticked[elsewhere].sum())):
        return f"{working.corpus.name(document)} does not have {what}, which is in {counted(others, 'other document')}"
    return f"only unticked documents have {what}" if len(elsewhere) else f"no document has {what}"


def wildcard_notes(query: Query, chosen: Array) -> list[str]:
    """Return which words the query's first few wildcards matched in the documents of a mask, commonest first."""
    notes = (note for leaf, mask in query.wanted_in(chosen) for note in _matched(query, leaf, mask))
    return list(islice(notes, _MOST_NOTES))


def _matched(query: Query, leaf: Sought, chosen: Array) -> Iterator[str]:
    index, runs = query.index, leaf.pattern.runs
    for place, slot in dict.fromkeys((at, slot) for run in runs for at, slot in enumerate(run.slots) if slot.wildcards):
        hits, folded = hits_of(index, leaf.pattern).in_documents(chosen), index.tokens.folded(index.analysis.folding)
        has_a_fixed_place = len(runs) == 1 and leaf.pattern.within is None
        positions, step = (hits.first, place) if has_a_fixed_place else (np.union1d(hits.first, hits.last), 0)
        uses = index.tokens.uses(positions, step)
        uses = np.bincount(folded.ids, uses * forms_of(index, slot)).astype(np.int64)
        if len(words := np.flatnonzero(uses)):
            named = words[order_by(-uses[words])[:_WORDS_NAMED]]
            each = map("{} {:,}".format, Labels(named, folded.strings).tolist(), uses[named].tolist())
            yield f"{slot} matches {counted(len(words), 'word')}: {', '.join(each)}{', …' * (len(words) > len(named))}"
