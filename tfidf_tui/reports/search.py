"""Which documents are about something, and how a score adds up."""

from typing import TYPE_CHECKING, Annotated

from tfidf_tui.paths import PathLike
from tfidf_tui.query.syntax import parse
from tfidf_tui.reports.request import Parameter, Request, RowLimit, TypedQuery
from tfidf_tui.settings.options import FORMULA_OPTIONS, Settings
from tfidf_tui.settings.smart import ranking_name

if TYPE_CHECKING:
    from tfidf_tui.calculations.lazy_table import LazyTable
    from tfidf_tui.working.working_set import WorkingSet

_RANK = "BM25, which is the default unless --smart is given; or the cosine under the weights in force."
Rank = Annotated[str | None, Parameter(_RANK, choices=("bm25", "cosine"))]


class SearchRequest(Request):
    """Documents ranked for a query.

    Any of the words will do. A query may have "a phrase", "near words"~5, wild*cards, alter|natives, AND, OR, NOT,
    -word and (brackets).
    """

    command = "search"
    columns = "document score snippet page"

    query: TypedQuery
    n: RowLimit = 10
    rank: Rank = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.query.strip():
            parse(self.query)  # A malformed query is refused before any file is read.

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.search import search

        return search(working, self.query, self.rank).head(self.n)

    def unused_settings(self, settings: Settings) -> tuple[str, ...]:
        if ranking_name(settings.smart, self.rank) == "BM25":
            return FORMULA_OPTIONS
        return (*super().unused_settings(settings), *(["norm"] if self.rank else []))


class ScoreRequest(Request):
    """What each term of a query adds to one document's score."""

    command = "search"
    chosen_by = "doc"
    columns = "term count df tf idf weight query score"

    query: TypedQuery
    doc: Annotated[PathLike, Parameter("How this document's score adds up.", "name", "NAME", flag="--explain")]
    rank: Rank = None

    def calculate(self, working: "WorkingSet") -> "LazyTable":
        from tfidf_tui.calculations.lookup import find_documents
        from tfidf_tui.calculations.search import score_steps

        working, documents = find_documents(working, self.doc)
        return score_steps(working, self.query, self.rank, int(documents[0]))

    def unused_settings(self, settings: Settings) -> tuple[str, ...]:
        return SearchRequest(self.query, rank=self.rank).unused_settings(settings)
