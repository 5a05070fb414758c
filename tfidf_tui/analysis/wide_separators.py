"""Finds separators beyond ASCII, such as the full stop of Chinese, in UTF-8 that stays undecoded."""

import numpy as np

from tfidf_tui.arrays.ragged import Array

# In UTF-8, as is each ideograph from U+4000 to U+9FFF. Those start with these bytes.
_BYTES = 3
_FIRST_HAN, _LAST_HAN = 0xE4, 0xE9


class WideSeparators:
    def __init__(self, anywhere: str, after_han: str) -> None:
        """Characters from U+2000 to U+3FFF, or from U+F000 to U+FFFF."""
        self._separates = np.zeros((2, 1 << 16), bool)
        self._separates[:, list(map(ord, anywhere))] = True
        self._separates[1, list(map(ord, after_han))] = True

    def bytes_in(self, utf8: Array) -> Array:
        """The places of all their bytes. The text ends in ASCII."""
        starts = np.flatnonzero(utf8 >= 0xE2)
        if not len(starts):
            return starts
        leads = utf8.take(starts)
        starts = starts.compress((leads <= 0xE3) | (leads == 0xEF))
        places = starts + np.arange(_BYTES)[:, None]
        first, second, third = utf8.take(places).astype(np.uint16) & 0x3F
        before = utf8.take(starts - _BYTES)
        follows_han = (before >= _FIRST_HAN) & (before <= _LAST_HAN)
        return places.compress(self._separates[follows_han.view(np.uint8), first << 12 | second << 6 | third], axis=1)
