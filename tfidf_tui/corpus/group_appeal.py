"""How likely a person is to group by a field. The score is the field's appeal times the usefulness of its groups.

A plain field that cuts the documents into a few even groups scores 1.
"""

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.field import Field
from tfidf_tui.corpus.field_names import Hint, is_about_a_person
from tfidf_tui.corpus.field_types import FieldType

# About so many groups fit on a screen. Far more than that give no overview at all.
_SCREENFUL = 30
_TOO_MANY = 500
_LONGEST_LABEL = 40
_POOR = 0.25
_APPEAL_OF_HINT = {Hint.CATEGORY: 1.5, Hint.AMOUNT: _POOR, Hint.TIME: _POOR, Hint.IDENTIFIER: 0.1}
_YES_OR_NO = {"true", "false", "yes", "no", "y", "n", "0", "1"}


def appeal_of(field: Field, is_asked_for: bool) -> float:
    """Return how much a field's name and kind speak for it. One from the user's name pattern is asked for."""
    if is_asked_for and field.hint is not Hint.IDENTIFIER:
        return 4
    if field.type is FieldType.DATE:
        return _appeal_of_dates(field)
    appeal = _APPEAL_OF_HINT.get(field.hint, 1)
    values = field.values.strings.filter(~field.is_missing)
    if not len(values):
        return 0
    if len(values) <= 2 and {value.lower() for value in values.to_pylist()} <= _YES_OR_NO:
        return appeal / 2
    if field.type is FieldType.NUMBER:
        is_scale = len(values) <= 11 and not (field.numbers % 0.5 > 0).any()  # such as one to five stars
        return appeal * (0.9 if is_scale else _POOR)
    return appeal * (_POOR if pc.mean(pc.utf8_length(values)).as_py() > _LONGEST_LABEL else 1)


def _appeal_of_dates(field: Field) -> float:
    if field.hint is Hint.IDENTIFIER or is_about_a_person(field.name):
        return _POOR
    is_named = field.hint in (Hint.DATE, Hint.YEAR, Hint.TIME)
    if is_named or np.isnan(field.numbers).mean() > 0.5:
        return 1
    # Bare numbers without a telling name only look like dates, and long ones may well be identifiers.
    return 0.7 if field.holds_bare_years else 0


def appeal_of_unit(unit: str, suits_best: bool, sizes: Array) -> float:
    """Return the appeal of a calendar unit. Years beat any category, and months beat all but the familiar ones."""
    shows_a_trend = len(sizes) >= 3
    return (1.2 if unit == "month" else 2) * (1 if suits_best else _POOR) * (1 if shows_a_trend else 0.4)


def usefulness(sizes: Array, documents: int) -> float:
    """Return from 0 to 1 how well groups of these sizes sum up the documents, of which some may be in no group."""
    if not 2 <= len(sizes) <= _TOO_MANY:
        return 0
    grouped = sizes.sum()
    covered = (grouped / documents) ** 2
    few = min(_SCREENFUL / len(sizes), 1)
    in_company = max(sizes[sizes > 1].sum() / grouped, 0.2 * few)
    even = min((1 - sizes.max() / grouped) / 0.25, 1)
    return float(covered * few * in_company * even)


def least_score(field: Field) -> float:
    """Return the score that `file` and `folder` keep, so that they come before fields that make useless groups."""
    return {"file": 0.04, "folder": 0.03}.get(field.name, 0) if len(field.documents) <= _TOO_MANY else 0
