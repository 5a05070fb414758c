"""The text shown beside the numbers: the formula in force, and why a set has little to show."""

from dataclasses import dataclass

import numpy as np

from tfidf_tui.settings.formulas import IDF, LOG, TF
from tfidf_tui.settings.options import Settings, constant
from tfidf_tui.working.working_set import WorkingSet


@dataclass(frozen=True)
class OneDocument:
    """A note that the set has a single document, so IDF cannot tell its terms apart."""

    is_idf_zero: bool

    def in_words(self, how_to_split: str = "--split it into parts") -> str:
        effect = "every IDF is 0" if self.is_idf_zero else "IDF is the same for every term"
        return f"one document: {effect}, so rank follows TF. Add documents, use stop words, or {how_to_split}"

    __str__ = in_words


# A note that is only ever shown may be plain text. A note that code must recognise has a type of its own.
Note = str | OneDocument

_SYMBOLS = {
    "count": "count",
    "length": "length",
    "highest": "highest",
    "mean": "mean length",
    "mean_count": "mean count",
    "N": "N",
    "df": "df",
}


def tf_text(settings: Settings, **numbers: str) -> str:
    """Return the TF formula as text, with any given numbers in place of their symbols."""
    k1, b = constant(settings.k1), constant(settings.b)
    constants = {"k1": f"{k1:g}", "b": f"{b:g}", "rest": f"{1 - b:g}"}
    return TF[settings.tf].form.format(log=LOG[settings.log].form, **_SYMBOLS | constants | numbers)


def idf_text(settings: Settings, **numbers: str) -> str:
    """Return the IDF formula as text, with any given numbers in place of their symbols."""
    return IDF[settings.idf].form.format(log=LOG[settings.log].form, **_SYMBOLS | numbers)


def formula(settings: Settings, **numbers: str) -> str:
    """Return the TF-IDF formula as text, with any given numbers in place of their symbols."""
    norm = "" if settings.norm == "none" else f" ÷ {numbers.get('norm', settings.norm + ' norm')}"
    return f"{tf_text(settings, **numbers)} × {idf_text(settings, **numbers)}{norm}"


def one_document_note(working: WorkingSet) -> OneDocument | None:
    return OneDocument(is_idf_zero=not working.idf_of(np.array([1]))[0]) if working.n == 1 else None
