"""The text as analysed: each token as written, and the term that it is counted as."""

import numpy as np

from tfidf_tui.analysis.words import EMPTY, KEPT
from tfidf_tui.arrays.ragged import Array, Ragged, inverse_permutation, offsets_of, ranges, row_at
from tfidf_tui.arrays.strings import Labels, Strings, as_strings, concatenated, strings
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns
from tfidf_tui.index.index import Index
from tfidf_tui.reading.asides import AsideKind
from tfidf_tui.working.working_set import WorkingSet

# The reasons for dropping a token, indexed by its fate. The last is for a word that the df limits leave out.
_CAUSES = ("", "stop word", "too short", "", "outside the df limits")
_KINDS = ("", *(kind.label for kind in AsideKind))


def words_at(working: WorkingSet, positions: Array) -> tuple[Array, Array]:
    """Return the word at each position (-1 if its token is dropped), and the reason as an index into `_CAUSES`."""
    index = working.index
    forms = index.tokens.stream.values[positions]
    word, cause = index.word_of_form[forms], index.fate_of_form[forms]
    if 1 in index.analysis.phrase_lengths:
        cause[(cause == KEPT) & ~working.within_limits(working.df[word])] = len(_CAUSES) - 1
    return np.where(cause == KEPT, word, -1), cause


class _Numbering:
    """Numbers the tokens of some documents from 0, one document after another.

    Some places in the stream fold to nothing, such as a dash that `nopunct` deletes. They get no number.
    """

    def __init__(self, index: Index, documents: Array) -> None:
        stream, is_empty = index.tokens.stream, index.fate_of_form == EMPTY
        self._tokens, self._firsts = index.tokens, stream.offsets[documents]
        self._places = offsets_of(stream.sizes_of(documents))
        self._gaps = np.flatnonzero(is_empty[stream.take(documents).values] if is_empty.any() else [])
        # The number of each document's first token, and then the total.
        self.offsets = self._places - np.searchsorted(self._gaps, self._places)

    def positions(self, numbers: Array) -> Array:
        owner = row_at(self.offsets, numbers)
        skipped = np.searchsorted(self._gaps - np.arange(len(self._gaps)), numbers, side="right")
        positions: Array = numbers + skipped - self._places[owner] + self._firsts[owner]
        return positions

    def numbers(self, owner: Array, positions: Array) -> Array:
        """Return the number of the first token from each position on. `owner` says which of the documents it is in."""
        places = positions - self._firsts[owner] + self._places[owner]
        numbers: Array = places - np.searchsorted(self._gaps, places)
        return numbers

    def written(self, positions: Array) -> Strings:
        starts, ends = self._tokens.locate(positions)
        return as_strings(Ragged.of_sizes(self._tokens.texts.values[ranges(starts, ends - starts)], ends - starts))


def _asides(index: Index, documents: Array) -> tuple[Array, _Numbering]:
    """Return the numbers of these documents' asides, and the numbering of the tokens in them."""
    numbers = ranges(index.tokens.asides.offsets[documents], index.tokens.asides.sizes_of(documents))
    return numbers, _Numbering(index.of_asides if len(numbers) else index, numbers)


def tokens_set_aside(index: Index, documents: Array) -> Array:
    """Return how many tokens each of some documents has in its asides."""
    return np.diff(_asides(index, documents)[1].offsets[offsets_of(index.tokens.asides.sizes_of(documents))])


class TokenRows:
    """A row for each token of some documents in the order of the text, whether it is counted or set aside."""

    def __init__(self, working: WorkingSet, documents: Array) -> None:
        self._working, self._documents, tokens = working, documents, working.index.tokens
        self._own, (numbers, self._aside) = _Numbering(working.index, documents), _asides(working.index, documents)
        sizes, self._spans = tokens.asides.sizes_of(documents), tokens.asides.values[numbers]
        owner = np.repeat(np.arange(len(documents)), sizes)
        passages = row_at(tokens.passages.offsets, tokens.texts.offsets[documents][owner] + self._spans["start"])
        # For each aside, how many of the authors' tokens come before it. Then, the first row of each document.
        self._own_before = self._own.numbers(owner, tokens.passage_starts[passages])
        self._offsets = self._own.offsets + self._aside.offsets[offsets_of(sizes)]

    def row_at(self, position: int) -> int:
        """Return the row of a position in the first document."""
        (number,) = self._own.numbers(np.zeros(1, int), np.array([position]))
        return int(number + self._aside.offsets[np.searchsorted(self._own_before, number, "right")])

    def table(self) -> LazyTable:
        terms = concatenated([strings([""]), self._working.index.terms])
        first_rows = self._own_before + self._aside.offsets[:-1]

        def computed(rows: Array) -> TableColumns:
            owner, asides_begun = row_at(self._offsets, rows), np.searchsorted(first_rows, rows, "right")
            own_before = np.append(0, self._own_before)[asides_begun]
            is_own = rows - own_before >= self._aside.offsets[asides_begun]
            own = self._own.positions((rows - self._aside.offsets[asides_begun])[is_own])
            others = self._aside.positions((rows - own_before)[~is_own])
            written = concatenated([self._own.written(own), self._aside.written(others)])
            word, cause, kind = np.zeros((3, len(rows)), np.int64)
            word[is_own], cause[is_own] = words_at(self._working, own)
            kind[~is_own] = self._spans["label"][asides_begun[~is_own] - 1]
            return {
                "document": self._working.names(self._documents[owner]),
                "position": rows - self._offsets[owner] + 1,
                "written": Labels(inverse_permutation(np.argsort(~is_own, kind="stable")), written),
                "term": Labels(word + is_own, terms),
                "aside": Labels(kind, strings(_KINDS)),
                "dropped": Labels(np.where(is_own, cause, len(_CAUSES) + kind), strings([*_CAUSES, *_KINDS])),
            }

        return LazyTable((), int(self._offsets[-1]), computed=computed)
