"""From folded tokens to terms: stop words, stems and the minimum length."""

from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.analysis.folding import in_slices
from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels, Strings, encode, strings, to_numpy

# What becomes of a token.
KEPT, STOPPED, TOO_SHORT, EMPTY = range(4)


class Words(NamedTuple):
    # A kept token's term. A dropped token stands for itself, as it does inside a phrase.
    word: Labels
    fate: Array


def words_of(tokens: Strings, analysis: Analysis) -> Words:
    """The word and fate of each distinct folded token."""
    stems = _stems(tokens, analysis.stemmer) if analysis.stemmer else tokens
    fate = np.full(len(tokens), KEPT, np.uint8)
    length = pc.utf8_length if analysis.min_length > 1 else pc.binary_length  # which need not read the bytes
    fate[to_numpy(length(stems)) < analysis.min_length] = TOO_SHORT
    if analysis.stop_list:
        stop_list = strings(list(analysis.stop_list))
        fate[to_numpy(pc.is_in(analysis.folding.caseless_tokens(tokens), value_set=stop_list))] = STOPPED
    fate[to_numpy(pc.binary_length(tokens)) == 0] = EMPTY
    if not analysis.stemmer:
        return Words(Labels(np.arange(len(tokens), dtype=np.int32), tokens), fate)
    return Words(encode(pc.if_else(fate == KEPT, stems, tokens)), fate)


def _stems(tokens: Strings, algorithm: str) -> Strings:
    import Stemmer

    uncached = Stemmer.Stemmer(algorithm, 0)  # each token comes once
    return in_slices(uncached.stemWords, tokens, "Stemming")
