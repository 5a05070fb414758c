"""The terms of the whole set."""

from typing import TYPE_CHECKING, Annotated

from tfidf_tui.reports.request import Request, Reverse, RowLimit, TermFilter, sort_among
from tfidf_tui.settings.formulas import IDF

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet


class VocabRequest(Request):
    """The terms of the whole set, with df and IDF."""

    command = "vocab"
    columns = "term count df df_share ratio idf …"
    unaffected_by = ("tf", "norm")

    n: RowLimit = 10
    sort: Annotated[str, sort_among("count", "df", "idf", "term")] = "count"
    reverse: Reverse = False
    filter: TermFilter = ""

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        return self.arranged(self.unsorted(working))

    def arranged(self, table: "LazyTable") -> "LazyTable":
        return table.containing("term", self.filter).sorted_by(self.sort, self.reverse).head(self.n)

    @staticmethod
    def unsorted(working: "WorkingSet") -> "LazyTable":
        """Return every term in code point order. The explorer keeps this table while it sorts and filters."""
        import numpy as np

        from tfidf_tui.calculations.lazy_table import LazyTable
        from tfidf_tui.calculations.notes import one_document_note

        terms = working.vocabulary
        df = working.df[terms]
        columns = {"count": working.total_counts[terms], "df": df, "df_share": df / max(working.n, 1)}
        columns |= {"ratio": working.ratio_of(df), "idf": working.idf_of(df)}
        if IDF[working.settings.idf].smoothed:
            columns["df_smoothed"] = (df + 1) / (working.n + 1)
        table = LazyTable.of({"term": working.terms(terms), **columns}, sort_keys={"term": lambda: np.arange(len(df))})
        return table.noting(one_document_note(working))
