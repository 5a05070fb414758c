"""The text as analysed: each token as written, and the term that it is counted as."""

import numpy as np

from tfidf_tui.analysis.words import EMPTY, KEPT
from tfidf_tui.arrays.ragged import Array, Ragged, offsets_of, ranges, row_at
from tfidf_tui.arrays.strings import Labels, as_strings, concatenated, strings
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns
from tfidf_tui.working.working_set import WorkingSet

# The reasons for dropping a token, indexed by its fate. The last is for a word that the df limits leave out.
_CAUSES = ("", "stop word", "too short", "", "outside the df limits")


def words_at(working: WorkingSet, positions: Array) -> tuple[Array, Array]:
    """Return the word at each position (-1 if its token is dropped), and the reason as an index into `_CAUSES`."""
    index = working.index
    forms = index.tokens.stream.values[positions]
    word, cause = index.word_of_form[forms], index.fate_of_form[forms]
    if 1 in index.analysis.phrase_lengths:
        cause[(cause == KEPT) & ~working.within_limits(working.df[word])] = len(_CAUSES) - 1
    return np.where(cause == KEPT, word, -1), cause


def tokens(working: WorkingSet, documents: Array) -> LazyTable:
    """Return a table with a row for each token of these documents."""
    index, stream = working.index, working.index.tokens.stream
    offsets = offsets_of(stream.sizes_of(documents))
    is_empty = index.fate_of_form == EMPTY
    # Some places in the stream fold to nothing, such as a dash that `nopunct` deletes. They get no row.
    gaps = np.flatnonzero(is_empty[stream.take(documents).values]) if is_empty.any() else np.empty(0, np.int64)
    token_offsets = offsets - np.searchsorted(gaps, offsets)
    terms = concatenated([strings([""]), index.terms])

    def computed(rows: Array) -> TableColumns:
        owner = row_at(token_offsets, rows)
        skipped = np.searchsorted(gaps - np.arange(len(gaps)), rows, side="right")
        positions = rows + skipped - offsets[owner] + stream.offsets[documents[owner]]
        starts, ends = index.tokens.locate(positions)
        written = Ragged.of_sizes(index.tokens.texts.values[ranges(starts, ends - starts)], ends - starts)
        word, cause = words_at(working, positions)
        return {
            "document": working.names(documents[owner]),
            "position": rows - token_offsets[owner] + 1,
            "written": Labels(np.arange(len(rows)), as_strings(written)),
            "term": Labels(word + 1, terms),
            "dropped": Labels(cause, strings(_CAUSES)),
        }

    return LazyTable((), int(token_offsets[-1]), computed=computed)
