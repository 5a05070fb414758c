"""The measures of how typical a term is of one side rather than the other.

Each takes the terms' counts in A and in B, and the sizes of A and of B. NumPy is imported only when one is used,
since the command line lists their names.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tfidf_tui.settings.formulas import Numbers


class Keyness(NamedTuple):
    """A measure of keyness, and a line that tells users what it means."""

    meaning: str
    value: Callable[[Numbers, Numbers, float, float], Numbers]
    # With "tokens" it compares a term's occurrences, and with "documents" the numbers of documents that have the term.
    unit: Literal["tokens", "documents"] = "tokens"


def signed_g2(a: Numbers, b: Numbers, c: float, d: float) -> Numbers:
    """Return 2 Σ O ln(O / E) over the cells a, b, c − a and d − b. It is positive where a/c > b/d."""
    import numpy as np

    a, b = a.astype(np.float64), b.astype(np.float64)
    # Each cell differs from its expected value by the same amount, and log1p stays precise when that amount is small.
    excess = (a * d - b * c) / (c + d or 1)
    total = np.zeros(len(a))
    for observed, off in ((a, excess), (b, -excess), (c - a, -excess), (d - b, excess)):
        total += observed * np.log1p(np.divide(off, observed - off, out=np.zeros(len(a)), where=observed > 0))
    return 2 * np.maximum(total, 0) * np.sign(excess) + 0.0


def log_ratio(a: Numbers, b: Numbers, c: float, d: float) -> Numbers:
    """Return log2 of the ratio of the rates, with 0.5 for a zero count. It is masked where that would flip the sign."""
    import numpy as np

    ratio = np.log2((np.maximum(a, 0.5) / (c or 1)) / (np.maximum(b, 0.5) / (d or 1)))
    return np.ma.masked_where((a == 0) & (ratio > 0) | (b == 0) & (ratio < 0) | (not c or not d), ratio)


KEYNESS = {
    "g2": Keyness("how sure it is that the rates differ; above 10.83 is p < 0.001", signed_g2),
    "g2_docs": Keyness("g2 on numbers of documents, which one wordy text cannot sway", signed_g2, "documents"),
    "log_ratio": Keyness("how much the rates differ; 1 is twice as often, 2 four times", log_ratio),
}
