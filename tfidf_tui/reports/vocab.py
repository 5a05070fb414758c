"""The terms of the whole set."""

import numpy as np

from tfidf_tui.reports.notes import one_document_note
from tfidf_tui.reports.table import Column, Table
from tfidf_tui.settings.formulas import IDF
from tfidf_tui.working.working_set import WorkingSet


def vocab(working: WorkingSet) -> Table:
    """In code point order."""
    terms = working.vocabulary
    df = working.df[terms]
    columns: dict[str, Column] = {
        "term": working.terms(terms),
        "count": working.total_counts[terms],
        "df": df,
        "df_share": df / max(working.n, 1),
        "ratio": working.ratio_of(df),
        "idf": working.idf_of(df),
    }
    if IDF[working.settings.idf].smoothed:
        columns["df_smoothed"] = (df + 1) / (working.n + 1)
    return Table.of(columns, sort_keys={"term": lambda: np.arange(len(terms))}).noting(one_document_note(working))
