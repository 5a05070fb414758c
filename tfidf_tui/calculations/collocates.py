"""The words that stand near some hits. A window is counted in tokens as written, so stop words take up room in it."""

import numpy as np

from tfidf_tui.analysis.words import KEPT
from tfidf_tui.arrays.ragged import Array, blocks, offsets_of, ranges
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns
from tfidf_tui.query.hits import Hits
from tfidf_tui.runtime import progress
from tfidf_tui.settings.association import ASSOCIATION, Company
from tfidf_tui.working.working_set import WorkingSet

_BLOCK = 1 << 22


def collocates(working: WorkingSet, hits: Hits, window: int, min_count: int) -> LazyTable:
    """Return a table, in code point order, of the words that stand within `window` tokens of a hit `min_count` times.

    An occurrence that is near two hits is counted once, on its side of the nearer one.
    """
    index, stream = working.index, working.index.tokens.stream
    starts, stops = _windows(working, hits, window)
    last = np.sort(hits.last)
    # Each window starts where those before it have stopped, so that no position comes twice.
    order = np.argsort(starts, kind="stable")
    starts, stops = starts[order], np.maximum.accumulate(stops[order])
    starts = np.maximum(starts, np.append(0, stops[:-1]))
    documents, sizes = np.tile(hits.documents, 2)[order], np.maximum(stops - starts, 0)
    uses = np.zeros((2, len(index.tokens.forms)), np.int64)
    for rows in blocks(offsets_of(sizes), _BLOCK):
        progress.report("Counting neighbours", rows.start, len(sizes))
        positions, holders = ranges(starts[rows], sizes[rows]), np.repeat(documents[rows], sizes[rows])
        ahead = hits.first.take(np.searchsorted(hits.first, positions, "right"), mode="clip")
        behind = last.take(np.searchsorted(last, positions) - 1, mode="clip")
        has_ahead = (positions < ahead) & (ahead < stream.offsets[holders + 1])
        has_behind = (stream.offsets[holders] <= behind) & (behind < positions)
        is_left = has_ahead & (~has_behind | (ahead - positions < positions - behind))
        for side, is_there in enumerate((is_left, ~is_left)):
            uses[side] += index.tokens.uses(positions[is_there])
    left, right = (_by_word(working, each) for each in uses)
    words = np.flatnonzero(left + right >= max(min_count, 1))
    if 1 in index.analysis.phrase_lengths:
        words, counts = words[working.within_limits(working.df[words])], working.total_counts
    else:
        counts = _by_word(working, np.bincount(stream.take(working.documents).values, minlength=uses.shape[1]))
    words = words[np.argsort(index.alphabetical(words))]
    left, right = left[words], right[words]
    company = Company(left + right, counts[words], len(hits), int(sizes.sum()), int(stream.sizes @ working.ticked))
    columns: TableColumns = {"term": working.terms(words), "near": company.near, "left": left, "right": right}
    measures = {name: measure.value(company) for name, measure in ASSOCIATION.items()}
    totals = {name: np.broadcast_to(value, len(words)) for name, value in company._asdict().items()}
    return LazyTable.of({**columns, "count": company.everywhere, **measures}).with_columns(totals)


def beside(working: WorkingSet, hits: Hits, others: Hits, window: int) -> Hits:
    """Return those of `hits` that have one of `others` within `window` tokens."""
    starts, stops = _windows(working, hits, window)
    nearest = np.sort(others.last), others.first
    left, right = (
        np.searchsorted(places, stop) > np.searchsorted(places, start)
        for places, start, stop in zip(nearest, np.split(starts, 2), np.split(stops, 2), strict=True)
    )
    return hits.where(left | right)


def _windows(working: WorkingSet, hits: Hits, window: int) -> tuple[Array, Array]:
    """Return the starts and the stops of the hits' left windows and then their right ones, shape (2 × n_hits,)."""
    offsets = working.index.tokens.stream.offsets
    window = min(window, int(offsets[-1]))
    starts = np.maximum(hits.first - window, offsets[hits.documents])
    stops = np.minimum(hits.last + 1 + window, offsets[hits.documents + 1])
    return np.append(starts, hits.last + 1), np.append(hits.first, stops)


def _by_word(working: WorkingSet, uses: Array) -> Array:
    """Return the uses of each counted word, shape (n_terms,), from those of each form."""
    index = working.index
    return np.bincount(index.word_of_form, uses * (index.fate_of_form == KEPT), len(index.terms)).astype(np.int64)
