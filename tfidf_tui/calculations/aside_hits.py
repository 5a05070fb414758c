"""Looking for words in what was set aside, so that nothing is out of reach in silence."""

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.index.index import Index
from tfidf_tui.index.occurrences import occurrences


def asides_of(index: Index, documents: Array) -> Array:
    """Return a mask of the documents of `index.of_asides`, from a mask of those of `index`."""
    return np.repeat(documents, index.tokens.asides.sizes)


def occurrences_in_asides(index: Index, term: str, documents: Array) -> int:
    """Return how often a term occurs in the asides of the documents in a mask."""
    if not (chosen := asides_of(index, documents)).any() or (found := int(index.of_asides.find([term])[0])) < 0:
        return 0
    return len(occurrences(index.of_asides, found, chosen).first)


def note_on(hits: int) -> str:
    if not hits:
        return ""
    return f"{hits:,} more {'hit lies' if hits == 1 else 'hits lie'} in asides, which --whole-text counts"
