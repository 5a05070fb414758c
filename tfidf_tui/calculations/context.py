"""A term's occurrences in their context, their spread through each document, and the words near them."""

import numpy as np

from tfidf_tui.analysis.words import KEPT
from tfidf_tui.arrays.ordering import run_starts
from tfidf_tui.arrays.ragged import Array, blocks, offsets_of
from tfidf_tui.arrays.strings import alphabetical_keys
from tfidf_tui.calculations.aside_hits import note_on, occurrences_in_asides
from tfidf_tui.calculations.excerpts import excerpts, line_numbers
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns, text_column
from tfidf_tui.calculations.lookup import as_term, find_term, why_missing
from tfidf_tui.errors import NothingToReport
from tfidf_tui.index.occurrences import Occurrences, occurrences
from tfidf_tui.settings.keyness import signed_g2
from tfidf_tui.working.working_set import WorkingSet

# A word is near a term if it is within this many tokens on either side.
WINDOW = 5

_STRIP = " ▁▂▃▄▅▆▇█"


def find(working: WorkingSet, term: int, document: int | None = None) -> Occurrences:
    """Return a term's occurrences in one document, or in the whole set. Raise `NothingToReport` if there are none."""
    chosen = working.ticked if document is None else np.arange(len(working.ticked)) == document
    found = occurrences(working.index, term, chosen)
    if not len(found.first):
        raise NothingToReport(why_missing(working, working.index.term(term), document))
    return found


def find_typed(working: WorkingSet, typed: str, document: int | None) -> tuple[Occurrences, str]:
    """Return the occurrences of a word or phrase as it was typed, and a note on those that lie in asides."""
    chosen = working.ticked if document is None else working.corpus.mask_of(document)
    try:
        term = find_term(working, typed)
        found = find(working, term, document)
    except NothingToReport as error:
        note = note_on(occurrences_in_asides(working.index, as_term(working, typed), chosen))
        raise NothingToReport("; ".join(filter(None, [str(error), note]))) from None
    return found, note_on(occurrences_in_asides(working.index, working.index.term(term), chosen))


def context(working: WorkingSet, found: Occurrences, reach: int = 40) -> LazyTable:
    """Return a table with a row for each occurrence, showing up to `reach` characters on either side."""
    tokens = working.index.tokens

    def computed(rows: Array) -> TableColumns:
        columns = excerpts(working, found.first[rows], found.last[rows], reach)
        offsets = columns["offset"]
        assert isinstance(offsets, np.ndarray)
        return {**columns, "line": line_numbers(tokens, found.documents[rows], offsets)}

    def by_word_at(positions: Array) -> Array:
        offsets = tokens.stream.offsets
        inside = (offsets[found.documents] <= positions) & (positions < offsets[found.documents + 1])
        words = tokens.folded(working.index.analysis.folding)[tokens.stream.values.take(positions, mode="clip")]
        return np.where(inside, alphabetical_keys(words), -1)

    sort_keys = {
        "line": lambda: found.first,
        "document": lambda: found.first,
        "before": lambda: by_word_at(found.first - 1),
        "after": lambda: by_word_at(found.last + 1),
    }
    stored: TableColumns = {"document": working.names(found.documents), "position": found.first}
    return LazyTable((), len(found.first), stored, computed, sort_keys)


def dispersion(working: WorkingSet, found: Occurrences, width: int) -> LazyTable:
    """Return a table with a strip of `width` characters for each document in `found`.

    The strip runs from the document's start to its end, and is taller where the term is denser.
    """
    starts = np.append(run_starts(found.documents), len(found.documents))
    documents, stream = found.documents[starts[:-1]], working.index.tokens.stream

    def strip(row: int) -> str:
        span = stream.offsets[documents[row] : documents[row] + 2]
        counts = np.histogram(found.first[starts[row] : starts[row + 1]], width, tuple(span))[0]
        return "".join(_STRIP[level] for level in np.ceil(counts / max(counts.max(), 3) * 8).astype(int))

    stored: TableColumns = {
        "document": working.names(documents),
        "count": np.diff(starts),
        "position": found.first[starts[:-1]],
    }
    return LazyTable(
        ("document", "count", "strip"),
        len(documents),
        stored,
        lambda rows: {"strip": text_column([*map(strip, rows)])},
    ).sorted_by("count")


def companions(working: WorkingSet, found: Occurrences) -> LazyTable:
    """Return a table of the words that are commoner near the occurrences than in the rest of the set, sorted by g2."""
    index, stream = working.index, working.index.tokens.stream
    is_near = np.zeros(len(stream.values), bool)
    low, high = stream.offsets[found.documents], stream.offsets[found.documents + 1]
    for step in range(1, WINDOW + 1):
        is_near[np.maximum(found.first - step, low)] = is_near[np.minimum(found.last + step, high - 1)] = True
    for step in range(index.analysis.phrase_lengths[-1]):
        is_near[np.minimum(found.first + step, found.last)] = False

    def by_word(uses: Array) -> Array:
        return np.bincount(index.word_of_form, uses * (index.fate_of_form == KEPT)).astype(np.int64)

    uses = np.zeros(len(index.tokens.forms), np.int64)
    for rows in blocks(offsets_of(stream.sizes_of(working.documents)), 1 << 22):
        np.add.at(uses, stream.take(working.documents[rows]).values, 1)
    near, everywhere = by_word(np.bincount(stream.values[is_near], minlength=len(uses))), by_word(uses)
    words = np.flatnonzero(near)
    words = words[np.argsort(index.alphabetical(words))]
    g2 = signed_g2(near[words], (everywhere - near)[words], near.sum(), everywhere.sum() - near.sum())
    table = LazyTable.of({"term": working.terms(words), "near": near[words], "count": everywhere[words], "g2": g2})
    return table.take(g2 > 0).sorted_by("g2")
