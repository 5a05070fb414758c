"""The result of scanning: the tokens of some texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array, Ragged, joined, offsets_of, stacked, take_in_blocks
from tfidf_tui.arrays.strings import Strings, concatenated, encode


class FoundTokens(NamedTuple):
    """The tokens of some texts. `ids` has a row for each text, of indices into `forms`, which may hold repeats."""

    forms: Strings
    ids: Ragged
    # The byte offsets of each token in its own text, shape (n_tokens,). They are empty unless `locate` was true.
    starts: Array = np.empty(0, np.int64)
    ends: Array = np.empty(0, np.int64)

    @classmethod
    def at(
        cls, forms: Strings, ids: Array, starts: Array, ends: Array, text_offsets: Array, locate: bool
    ) -> "FoundTokens":
        """Build the result from tokens that were found in texts laid end to end.

        `ids`, `starts` and `ends` have shape (n_tokens,). The starts, ends and `text_offsets` count bytes from the
        start of the first text.
        """
        rows = Ragged(ids, np.searchsorted(starts, text_offsets))
        if not locate:
            return cls(forms, rows)
        text_starts = np.repeat(text_offsets[:-1], rows.sizes)
        return cls(forms, rows, starts - text_starts, ends - text_starts)

    @classmethod
    def of_all(cls, parts: Sequence["FoundTokens"]) -> "FoundTokens":
        """Join several results into one, with their texts in the order given."""
        firsts = offsets_of([len(part.forms) for part in parts]).tolist()
        ids = [part.ids.with_values(part.ids.values + first) for part, first in zip(parts, firsts, strict=False)]
        return cls(
            concatenated([part.forms for part in parts]),
            stacked(ids, np.int32),
            joined((part.starts for part in parts), np.int64),
            joined((part.ends for part in parts), np.int64),
        )

    def without_repeats(self) -> "FoundTokens":
        """Return the same tokens, with each form listed only once."""
        forms = encode(self.forms)
        return self._replace(forms=forms.strings, ids=self.ids.with_values(take_in_blocks(forms.ids, self.ids.values)))
