"""What sets side A apart from side B."""

from typing import TYPE_CHECKING, Annotated, Self

from tfidf_tui.arguments import as_texts
from tfidf_tui.errors import UsageError
from tfidf_tui.reports.request import Parameter, Request, Reverse, RowLimit, Selectors, TermFilter, sort_among
from tfidf_tui.settings.keyness import KEYNESS

if TYPE_CHECKING:
    from tfidf_tui.arrays.ragged import Array
    from tfidf_tui.calculations.compare import Comparison
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.session.session import Session
    from tfidf_tui.working.working_set import WorkingSet


_SHOW = "All terms, those only in A or only in B, or the shared ones."


class CompareRequest(Request):
    """The terms most typical of side A and of side B.

    Without side A, the sides are those of the workspace. -n rows are given from each end.
    """

    command = "compare"
    columns = " ".join(["term count_a count_b docs_a docs_b", *KEYNESS])

    a: Annotated[Selectors, Parameter("Side A.", "names", "SELECTOR")] = ()
    b: Annotated[Selectors, Parameter("Side B; by default the rest of the set.", "names", "SELECTOR")] = ()
    n: RowLimit = 10
    sort: Annotated[str, sort_among(*KEYNESS, "count_a", "count_b", "docs_a", "docs_b", "term")] = "g2"
    show: Annotated[str, Parameter(_SHOW, choices=("all", "a", "b", "shared"))] = "all"
    filter: TermFilter = ""
    reverse: Reverse = False

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        comparison = self.comparison(working)
        table = comparison.subset(self.show).containing("term", self.filter).sorted_by(self.sort, self.reverse)
        return table.ends(self.n).noting(comparison.summary())

    def comparison(self, working: "WorkingSet") -> "Comparison":
        from tfidf_tui.calculations.compare import Comparison

        a, b = self._sides(working)
        return Comparison.of(working, a, b if b.any() else None)

    def spelled_out(self, working: "WorkingSet") -> Self:
        from tfidf_tui.corpus.selectors import selectors_for

        self.comparison(working)  # Sides that cannot be compared are refused.
        a, b = (selectors_for(working.corpus, side & working.ticked) for side in self._sides(working))
        return self.changed(a=a, b=b)

    def keep_in(self, session: "Session") -> None:
        if self.a or self.b:
            a, b = (side & session.working.ticked for side in self._sides(session.working))
            session.set_members({"A": a, "B": b}, "chose the sides")

    def _sides(self, working: "WorkingSet") -> "tuple[Array, Array]":
        if not self.a and not working.members("A").any():
            raise UsageError("say what side A is: -a SELECTOR")
        a = _selected(working, "A", self.a) if self.a else working.members("A")
        return a, _selected(working, "B", self.b) if self.b else working.members("B") & (not self.a)


def _selected(working: "WorkingSet", side: str, given: Selectors) -> "Array":
    from tfidf_tui.corpus.selectors import select_any

    selectors = as_texts(side, given)
    try:
        chosen = select_any(working.fields, selectors)
    except UsageError as error:
        raise UsageError(f"side {side}: {error}") from None
    if not (chosen & working.ticked).any():
        raise UsageError(f"side {side}: no document of the set matches {', '.join(selectors)}")
    return chosen
