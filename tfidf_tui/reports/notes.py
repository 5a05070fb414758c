"""What is said beside the numbers: the formula in force, and why a set has little to show."""

import numpy as np

from tfidf_tui.settings.formulas import IDF, LOG, TF
from tfidf_tui.settings.options import Settings
from tfidf_tui.working.working_set import WorkingSet

_SYMBOLS = {
    "count": "count",
    "length": "length",
    "highest": "highest",
    "mean": "mean length",
    "N": "N",
    "df": "df",
}


def tf_form(settings: Settings, **numbers: str) -> str:
    return TF[settings.tf].form.format(log=LOG[settings.log].form, **_SYMBOLS | numbers)


def idf_form(settings: Settings, **numbers: str) -> str:
    return IDF[settings.idf].form.format(log=LOG[settings.log].form, **_SYMBOLS | numbers)


def formula(settings: Settings, **numbers: str) -> str:
    """TF-IDF in symbols, or with the real numbers that are given."""
    norm = "" if settings.norm == "none" else f" ÷ {numbers.get('norm', settings.norm + ' norm')}"
    return f"{tf_form(settings, **numbers)} × {idf_form(settings, **numbers)}{norm}"


def one_document_note(working: WorkingSet) -> str:
    if working.n != 1:
        return ""
    effect = "IDF is the same for every term" if working.idf_of(np.array([1]))[0] else "every IDF is 0"
    return f"one document: {effect}, so rank follows TF. Add documents, use stop words, or --split it into parts"
