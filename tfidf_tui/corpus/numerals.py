"""Numbers as people write them."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Strings, matching, to_numpy

_UNITS = r"[\p{Sc}\s\pZ]*"
_COULD_BE_NUMBER = r"^[-+−().,'’%eE0-9\p{Sc}\s\pZ]+$"
# Most numbers are written as a program prints them. Three decimals are left out, since they may be thousands.
_PRINTED = r"^-?[0-9]+(?:\.(?:[0-9]{1,2}|[0-9]{4,}))?$"


class DecimalMark(StrEnum):
    POINT = "."
    COMMA = ","


class Numerals(NamedTuple):
    """Some texts as numbers under each decimal mark. A text that is no number under a mark is NaN there."""

    by_point: Array
    by_comma: Array

    @classmethod
    def of(cls, texts: Strings) -> "Numerals":
        # Chinese and Japanese keyboards type wide digits.
        is_wide = pc.match_substring_regex(texts, "[０-９]")
        if is_wide.true_count:
            texts = pc.replace_with_mask(texts, is_wide, pc.utf8_normalize(texts.filter(is_wide), "NFKD"))
        by_point, by_comma = np.full((2, len(texts)), np.nan)
        is_printed = matching(texts, _PRINTED)
        by_point[is_printed] = to_numpy(texts.filter(is_printed).cast(pa.float64()))
        is_whole = is_printed & ~to_numpy(pc.match_substring(texts, "."))
        by_comma[is_whole] = by_point[is_whole]
        others = np.flatnonzero(~is_printed)
        others = others[matching(texts.take(others), _COULD_BE_NUMBER)]
        if len(others):
            bare = texts.take(others)
            has_units = pc.match_substring_regex(bare, "[^-0-9.,]")
            bare = pc.replace_with_mask(bare, has_units, _without_units(bare.filter(has_units)))
            by_point[others], by_comma[others] = _read(bare, ".", ","), _read(bare, ",", ".")
        return cls(by_point, by_comma)

    def values(self, mark: DecimalMark) -> Array:
        """Return the numbers under `mark`. A text that only the other mark can read is read by that one."""
        usual, other = self if mark is DecimalMark.POINT else self[::-1]
        return np.where(np.isnan(usual), other, usual)

    def decimal_mark(self) -> DecimalMark | None:
        """Return the mark that makes sense of more of the texts, or None if no text has a mark in it."""
        if np.array_equal(self.by_point, self.by_comma, equal_nan=True):
            return None
        lead = np.isnan(self.by_point).sum() - np.isnan(self.by_comma).sum()
        return DecimalMark.COMMA if lead > 0 or (lead == 0 and self._points_group_thousands()) else DecimalMark.POINT

    def _points_group_thousands(self) -> bool:
        """Tell whether `1.500` stands beside `900`. As decimals these would be `1.5`, or else `900.000`."""
        is_padded = (np.abs(self.by_comma) > np.abs(self.by_point)) & (self.by_comma % 10 == 0)
        unmarked = np.abs(self.by_point[self.by_point == self.by_comma])
        return bool(is_padded.any() and 100 <= unmarked.max(initial=0) < 1000)


def _without_units(texts: Strings) -> Strings:
    # Accounts put a negative amount in brackets, and a sign may stand on either side of the currency.
    signed = pc.replace_substring_regex(pc.replace_substring(texts, "−", "-"), rf"^{_UNITS}\((.*)\){_UNITS}$", r"-\1")
    bare = pc.replace_substring_regex(signed, rf"^{_UNITS}([-+]?){_UNITS}", r"\1")
    return pc.replace_substring_regex(bare, r"[\p{Sc}%\s\pZ]+$", "")


def _read(texts: Strings, decimal: str, thousands: str) -> Array:
    group = rf"[{thousands}\pZ'’]"
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2,3}})*{group}[0-9]{{3}})"
    pattern = rf"^[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]{{1,2}})?$"
    valid = pc.if_else(pc.match_substring_regex(texts, pattern), texts, None)
    plain = pc.replace_substring(pc.replace_substring_regex(valid, group, ""), decimal, ".")
    return to_numpy(pc.cast(plain, pa.float64()))
