"""The measures of how closely a word keeps company with a query. NumPy is imported only when one is used."""

from collections.abc import Callable
from typing import NamedTuple

from tfidf_tui.settings.formulas import Numbers
from tfidf_tui.settings.keyness import signed_g2


class Company(NamedTuple):
    """Some words' counts near the hits and in the whole set, and the sizes that they are measured against."""

    near: Numbers
    everywhere: Numbers
    hits: int
    tokens_near: int
    tokens: int


class Association(NamedTuple):
    heading: str
    meaning: str
    # Its names in braces are those of `Company`.
    form: str
    value: Callable[[Company], Numbers]


def _log2(values: Numbers) -> Numbers:
    import numpy as np

    return np.log2(values)


ASSOCIATION = {
    "log_dice": Association(
        "logDice",
        "how much the two belong together; each point is twice as much",
        "14 + log2(2×{near}/({hits} + {everywhere}))",
        lambda x: 14 + _log2(2 * x.near / (x.hits + x.everywhere)),
    ),
    "mi": Association(
        "MI",
        "how much commoner it is here than anywhere; rare words score high",
        "log2(({near}/{tokens_near})/({everywhere}/{tokens}))",
        lambda x: _log2(x.near / x.tokens_near * x.tokens / x.everywhere),
    ),
    "g2": Association(
        "g2",
        "how sure it is that it is commoner here; above 10.83 is p < 0.001",
        "{near} in {tokens_near} against the rest of {everywhere} in {tokens}",
        lambda x: signed_g2(x.near, x.everywhere - x.near, x.tokens_near, x.tokens - x.tokens_near),
    ),
}
