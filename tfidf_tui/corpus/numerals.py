"""Numbers as people write them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Strings, to_numpy

_UNITS = r"[\p{Sc}\s\pZ]*"


def numerals(texts: Strings) -> Array:
    """Each text as a number, or NaN. The decimal mark is a point, unless a comma makes sense of more of them."""
    # Accounts put a negative amount in brackets, and a sign may stand on either side of the currency.
    signed = pc.replace_substring_regex(pc.replace_substring(texts, "−", "-"), rf"^{_UNITS}\((.*)\){_UNITS}$", r"-\1")
    bare = pc.replace_substring_regex(signed, rf"^{_UNITS}([-+]?){_UNITS}", r"\1")
    bare = pc.replace_substring_regex(bare, r"[\p{Sc}%\s\pZ]+$", "")
    by_point, by_comma = _read(bare, ".", ","), _read(bare, ",", ".")
    usual, other = (by_comma, by_point) if np.isnan(by_comma).sum() < np.isnan(by_point).sum() else (by_point, by_comma)
    return np.where(np.isnan(usual), other, usual)


def _read(texts: Strings, decimal: str, thousands: str) -> Array:
    group = rf"[{thousands}\pZ'’]"
    whole = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2,3}})*{group}[0-9]{{3}})"
    pattern = rf"^[-+]?(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]{{1,2}})?$"
    valid = pc.if_else(pc.match_substring_regex(texts, pattern), texts, None)
    plain = pc.replace_substring(pc.replace_substring_regex(valid, group, ""), decimal, ".")
    return to_numpy(pc.cast(plain, pa.float64()))
