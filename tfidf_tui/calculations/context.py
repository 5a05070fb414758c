"""Hits in their context, and their spread through each document."""

import numpy as np

from tfidf_tui.arrays.ragged import Array, offsets_of
from tfidf_tui.arrays.strings import alphabetical_keys
from tfidf_tui.calculations.excerpts import excerpts, line_numbers
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns, text_column
from tfidf_tui.query.hits import Hits
from tfidf_tui.working.working_set import WorkingSet

_STRIP = " ▁▂▃▄▅▆▇█"


def context(working: WorkingSet, hits: Hits, reach: int = 40) -> LazyTable:
    """Return a table with a row for each hit, showing up to `reach` characters on either side."""
    tokens = working.index.tokens

    def computed(rows: Array) -> TableColumns:
        columns = excerpts(working, hits.first[rows], hits.last[rows], hits.documents[rows], reach)
        offsets = columns["offset"]
        assert isinstance(offsets, np.ndarray)
        return {**columns, "line": line_numbers(tokens, hits.documents[rows], offsets)}

    def by_word_at(positions: Array) -> Array:
        offsets = tokens.stream.offsets
        inside = (offsets[hits.documents] <= positions) & (positions < offsets[hits.documents + 1])
        words = tokens.folded(working.index.analysis.folding)[tokens.stream.values.take(positions, mode="clip")]
        return np.where(inside, alphabetical_keys(words), -1)

    sort_keys = {
        "line": lambda: hits.first,
        "document": lambda: hits.first,
        "before": lambda: by_word_at(hits.first - 1),
        "after": lambda: by_word_at(hits.last + 1),
    }
    stored: TableColumns = {"document": working.names(hits.documents), "position": hits.first}
    return LazyTable((), len(hits), stored, computed, sort_keys)


def dispersion(working: WorkingSet, hits: Hits, width: int) -> LazyTable:
    """Return a table with a strip of `width` characters for each document in `hits`.

    The strip runs from the document's start to its end, and is taller where the hits are denser.
    """
    (documents, counts), stream = hits.by_document, working.index.tokens.stream
    starts = offsets_of(counts)

    def strip(row: int) -> str:
        span = stream.offsets[documents[row] : documents[row] + 2]
        counts = np.histogram(hits.first[starts[row] : starts[row + 1]], width, tuple(span))[0]
        return "".join(_STRIP[level] for level in np.ceil(counts / max(counts.max(), 3) * 8).astype(int))

    stored: TableColumns = {
        "document": working.names(documents),
        "count": counts,
        "position": hits.first[starts[:-1]],
    }
    return LazyTable(
        ("document", "count", "strip"),
        len(documents),
        stored,
        lambda rows: {"strip": text_column([*map(strip, rows)])},
    ).sorted_by("count")
