"""What scanning gives: the tokens of some texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array, Ragged, joined, offsets_of, stacked, take_in_blocks
from tfidf_tui.arrays.strings import Strings, concatenated, encode


class FoundTokens(NamedTuple):
    """The tokens of each text, as numbers into `forms`, which may hold repeats."""

    forms: Strings
    ids: Ragged
    # Where each token stands in the bytes of its own text. Only if that was asked for.
    starts: Array = np.empty(0, np.int64)
    ends: Array = np.empty(0, np.int64)

    @classmethod
    def at(
        cls, forms: Strings, ids: Array, starts: Array, ends: Array, text_offsets: Array, locate: bool
    ) -> "FoundTokens":
        """From tokens that were found in the texts end to end."""
        rows = Ragged(ids, np.searchsorted(starts, text_offsets))
        if not locate:
            return cls(forms, rows)
        text_starts = np.repeat(text_offsets[:-1], rows.sizes)
        return cls(forms, rows, starts - text_starts, ends - text_starts)

    @classmethod
    def of_all(cls, parts: Sequence["FoundTokens"]) -> "FoundTokens":
        """The texts of one part after those of another."""
        firsts = offsets_of([len(part.forms) for part in parts]).tolist()
        ids = [part.ids.with_values(part.ids.values + first) for part, first in zip(parts, firsts, strict=False)]
        return cls(
            concatenated([part.forms for part in parts]),
            stacked(ids, np.int32),
            joined((part.starts for part in parts), np.int64),
            joined((part.ends for part in parts), np.int64),
        )

    def without_repeats(self) -> "FoundTokens":
        forms = encode(self.forms)
        return self._replace(forms=forms.strings, ids=self.ids.with_values(take_in_blocks(forms.ids, self.ids.values)))
