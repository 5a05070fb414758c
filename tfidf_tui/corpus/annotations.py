"""What readers say about documents besides their text and fields."""

from collections.abc import Callable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array, Ragged, blanks
from tfidf_tui.arrays.spans import spans_in
from tfidf_tui.reading.source import Part


class Annotations(NamedTuple):
    """Each of these has a row or a value for each document."""

    # Spans whose labels are kinds of aside.
    asides: Ragged
    # Empty spans where pages start, whose labels are the pages' numbers.
    pages: Ragged
    is_front_matter: Array
    # As in `Identities`.
    is_later_piece: Array

    @classmethod
    def of(cls, parts: Sequence[Part], texts: Ragged) -> "Annotations":
        """`texts` holds the documents of all the parts, in their order."""
        firsts = list(accumulate((len(part.sizes) for part in parts), initial=0))
        first_bytes = texts.offsets[firsts[:-1]]

        def gathered(rows_of: Callable[[Part], Sequence[tuple[int, ...]]], width: int) -> tuple[Array, Array]:
            """Return the parts' tuples as columns, and where each tuple's part starts in `texts.values`."""
            rows = list(map(rows_of, parts))
            values = np.fromiter(chain.from_iterable(chain.from_iterable(rows)), np.int64)
            return values.reshape(-1, width).T, np.repeat(first_bytes, list(map(len, rows)))

        (starts, ends, kinds), shift = gathered(lambda part: part.asides, 3)
        asides = spans_in(texts, starts + shift, ends + shift, kinds)
        (starts, numbers), shift = gathered(lambda part: part.pages, 2)
        # An empty last page starts where the next document does, and must not be taken for a page of that.
        is_inside = starts < gathered(lambda part: [(len(part.text),)] * len(part.pages), 1)[0][0]
        starts = (starts + shift)[is_inside]
        pages = spans_in(texts, starts, starts, numbers[is_inside])
        is_front_matter, is_later_piece = np.zeros((2, len(texts)), bool)
        for part, first in zip(parts, firsts, strict=False):
            if part.front_matter:
                is_front_matter[first + np.array(part.front_matter)] = True
            if part.cut_from:
                is_later_piece[first + 1 : first + len(part.sizes)] = np.diff(part.cut_from) == 0
        return cls(asides, pages, is_front_matter, is_later_piece)

    def merged(self, more: "Annotations", rows: Array) -> "Annotations":
        """Append the documents of `more` to these, and return the annotations of those numbered in `rows`."""
        return Annotations(
            self.asides.followed_by(more.asides).take(rows),
            self.pages.followed_by(more.pages).take(rows),
            np.concatenate([self.is_front_matter, more.is_front_matter])[rows],
            np.concatenate([self.is_later_piece, more.is_later_piece])[rows],
        )

    def pages_at(self, documents: Array, offsets: Array) -> Array:
        """Return the page at each byte offset within a document. It is masked where the document has no pages."""
        numbers = blanks(len(documents), np.int64)
        for row in np.flatnonzero(self.pages.sizes_of(documents)).tolist():
            pages = self.pages.row(documents[row])
            numbers[row] = pages["label"][max(np.searchsorted(pages["start"], offsets[row], "right") - 1, 0)]
        return numbers
