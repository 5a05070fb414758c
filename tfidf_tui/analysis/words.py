"""Turns folded forms into words, applying the stop list, the stemmer and the minimum length."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.analysis.folding import in_slices
from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels, Strings, encode, strings, to_numpy

# The fate of a form says whether it is counted, or why it is dropped.
KEPT, STOPPED, TOO_SHORT, EMPTY = range(4)


class Words(NamedTuple):
    """The word and the fate of each folded form, each of shape (n_folded_forms,)."""

    # A dropped form is not stemmed. It is its own word, as it is inside a phrase.
    word: Labels
    fate: Array


def words_of(folded: Strings, analysis: Analysis) -> Words:
    """Return the word and the fate of each distinct folded form."""
    stems = _stems(folded, analysis.stemmer) if analysis.stemmer else folded
    fate = np.full(len(folded), KEPT, np.uint8)
    length = pc.utf8_length if analysis.min_length > 1 else pc.binary_length  # the second need not read the bytes
    fate[to_numpy(length(stems)) < analysis.min_length] = TOO_SHORT
    if analysis.stop_list:
        stop_list = strings(list(analysis.stop_list))
        fate[to_numpy(pc.is_in(analysis.folding.caseless_forms(folded), value_set=stop_list))] = STOPPED
    fate[to_numpy(pc.binary_length(folded)) == 0] = EMPTY
    if not analysis.stemmer:
        return Words(Labels(np.arange(len(folded), dtype=np.int32), folded), fate)
    return Words(encode(pc.if_else(fate == KEPT, stems, folded)), fate)


def _stems(folded: Strings, algorithm: str) -> Strings:
    import Stemmer

    uncached = Stemmer.Stemmer(algorithm, 0)  # each form comes only once, so a cache would not help
    return in_slices(uncached.stemWords, folded, "Stemming")
