"""Looking for words in what was set aside, so that nothing is out of reach in silence."""

from dataclasses import replace

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.index.index import Index
from tfidf_tui.query.hits import hits_of, merged
from tfidf_tui.query.query import Query


def has_asides(index: Index, chosen: Array) -> bool:
    """Return whether a document of the mask `chosen` has an aside."""
    return len(index.tokens.asides.values) > 0 and bool(index.tokens.asides.sizes[chosen].any())


def is_in_asides(index: Index, term: str, chosen: Array) -> bool:
    """Return whether an aside of a document of the mask `chosen` has a term."""
    if not has_asides(index, chosen) or (found := int(index.of_asides.find([term])[0])) < 0:
        return False
    return bool(_asides_of(index, chosen)[index.of_asides.holders(found)[0]].any())


def note_on_hits(query: Query, chosen: Array) -> str:
    """Return a note on the query's hits in the asides of the documents of the mask `chosen`, if it has any there."""
    index = query.index
    if not has_asides(index, chosen):
        return ""
    wanted = replace(query, sees_asides=True).wanted_in(chosen)
    hits = [hits_of(index.of_asides, leaf.pattern).in_documents(_asides_of(index, mask)) for leaf, mask in wanted]
    return _note(len(merged(index.of_asides, hits)))


def note_on_documents(query: Query, missed: Array) -> str:
    """Return a note on the documents of the mask `missed`, which do not match, but would with their asides."""
    if not has_asides(query.index, missed):
        return ""
    return _note(int(np.count_nonzero(missed & replace(query, sees_asides=True).documents())))


def _asides_of(index: Index, chosen: Array) -> Array:
    """Return a mask of the documents of `index.of_asides`, from a mask of those of `index`."""
    return np.repeat(chosen, index.tokens.asides.sizes)


def _note(hits: int) -> str:
    if not hits:
        return ""
    return f"{hits:,} more {'hit lies' if hits == 1 else 'hits lie'} in asides, which --whole-text counts"
