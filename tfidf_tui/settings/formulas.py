"""Each formula, beside its printable form.

The functions use only operators and the `log` that they are given, so they take arrays and numbers alike.
A printable form names its inputs in braces, to be filled with their names or with real numbers.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

Numbers = Any


class TfInputs(NamedTuple):
    """The inputs of a TF formula. Those that are functions are worked out only if the formula needs them."""

    occurrences: Numbers
    length: Callable[[], Numbers]
    highest: Callable[[], Numbers]
    mean_length: Callable[[], float]
    mean_count: Callable[[], Numbers]
    log: Callable[[Numbers], Numbers]
    # BM25's constants.
    k1: float
    b: float


class Tf(NamedTuple):
    """A TF formula, as printable text and as a function."""

    form: str
    value: Callable[[TfInputs], Numbers]


class Idf(NamedTuple):
    """An IDF formula, whose value is log(max(ratio(N, df), least_ratio)) + plus."""

    form: str
    ratio: Callable[[Numbers, Numbers], Numbers]
    plus: float = 0
    smoothed: bool = False
    least_ratio: float = 0


def _bm25_tf(x: TfInputs) -> Numbers:
    return x.occurrences / (x.occurrences + x.k1 * (1 - x.b + x.b * x.length() / x.mean_length()))


TF = {
    "relative": Tf("{count}/{length}", lambda x: x.occurrences / x.length()),
    "count": Tf("{count}", lambda x: x.occurrences),
    "log": Tf("(1 + {log}({count}))", lambda x: 1 + x.log(x.occurrences)),
    "binary": Tf("1", lambda x: x.occurrences**0),
    "augmented": Tf("(0.5 + 0.5×{count}/{highest})", lambda x: 0.5 + 0.5 * x.occurrences / x.highest()),
    "bm25": Tf("{count}/({count} + {k1}×({rest} + {b}×{length}/{mean}))", _bm25_tf),
    "log-mean": Tf(
        "(1 + {log}({count}))/(1 + {log}({mean_count}))",
        lambda x: (1 + x.log(x.occurrences)) / (1 + x.log(x.mean_count())),
    ),
}

IDF = {
    "plain": Idf("{log}({N}/{df})", lambda n, df: n / df),
    "smooth": Idf("{log}(({N}+1)/({df}+1))", lambda n, df: (n + 1) / (df + 1), smoothed=True),
    "plain+1": Idf("({log}({N}/{df}) + 1)", lambda n, df: n / df, plus=1),
    "smooth+1": Idf("({log}(({N}+1)/({df}+1)) + 1)", lambda n, df: (n + 1) / (df + 1), 1, smoothed=True),
    "bm25": Idf("{log}(1 + ({N}−{df}+0.5)/({df}+0.5))", lambda n, df: 1 + (n - df + 0.5) / (df + 0.5)),
    "prob": Idf("max(0, {log}(({N}−{df})/{df}))", lambda n, df: (n - df) / df, least_ratio=1),
    "none": Idf("1", lambda n, df: df**0, plus=1),
}


class Logarithm(NamedTuple):
    form: str
    base: float


LOG = {"10": Logarithm("log10", 10), "e": Logarithm("ln", math.e), "2": Logarithm("log2", 2)}

# The p of each p-norm.
NORM = {"none": 0, "l1": 1, "l2": 2}
