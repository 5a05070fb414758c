"""Counts how often each document has each term, as a sparse matrix with a row for each document."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ordering import run_starts
from tfidf_tui.arrays.ragged import Array, Ragged, blocks, joined, take_in_blocks
from tfidf_tui.runtime import threads

_BLOCK = 1 << 18


class Layer(NamedTuple):
    """The words, or the phrases of one length, of each document.

    `items` has a row for each document. `term_of[item]` is the number of an item's term, or -1 if it is not counted.
    """

    items: Ragged
    term_of: Array


def count(layers: Sequence[Layer], n_terms: int) -> tuple[Ragged, Array]:
    """Return each document's distinct terms as ragged rows, and the count of each entry, shape (n_entries,).

    Each occurrence becomes one integer, with the document in its high bits and the term in its low bits, so that
    sorting puts equal occurrences side by side.
    """
    bits = n_terms.bit_length()
    dropped = (1 << bits) - 1
    terms_of = [(layer.term_of & dropped).astype(np.uint32) for layer in layers]

    def count_block(rows: slice) -> tuple[Array, Array, Array]:
        documents = rows.stop - rows.start
        dtype = np.uint32 if (documents + 1) << bits <= 2**32 else np.uint64
        firsts = np.arange(documents + 1, dtype=dtype) << bits
        parts = []
        for layer, term_of in zip(layers, terms_of, strict=True):
            items = layer.items.block(rows)
            part = np.repeat(firsts[:-1], items.sizes)
            part |= take_in_blocks(term_of, items.values)
            parts.append(part)
        keys = np.concatenate(parts) if len(parts) > 1 else parts[0]
        keys.sort()
        starts = run_starts(keys)
        counts = np.diff(starts, append=len(keys)).astype(np.int32)
        keys = keys.take(starts)
        terms = (keys & dropped).astype(np.int32)
        if not (kept := terms != dropped).all():
            keys, terms, counts = keys[kept], terms[kept], counts[kept]
        return terms, counts, np.diff(np.searchsorted(keys, firsts))

    # Allocate room for the most entries that there can be. Room that is never written takes no memory, whereas joining
    # the blocks afterwards would hold them twice.
    terms, counts = (np.empty(sum(len(layer.items.values) for layer in layers), np.int32) for _ in range(2))
    sizes, filled, size = [], 0, threads.part_size(len(layers[0].items.values), _BLOCK)
    for block in threads.map_in_threads(count_block, blocks(layers[0].items.offsets, size), "Counting"):
        into = slice(filled, filled := filled + len(block[0]))
        terms[into], counts[into] = block[:2]
        sizes.append(block[2])
    return Ragged.of_sizes(terms[:filled], joined(sizes, np.int64)), counts[:filled]
