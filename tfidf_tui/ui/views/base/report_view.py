"""The base of a view that shows a report. Its request holds its sort, its filter and its other options."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

from tfidf_tui.calculations.lazy_table import LazyTable
from tfidf_tui.display import counted
from tfidf_tui.errors import UsageError
from tfidf_tui.reports.request import Request
from tfidf_tui.ui.drawing import Listing, Sort, TableRows, columns
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base.host import Click, Host
from tfidf_tui.ui.views.base.view import MAIN, Listings, View

AnyRequest = TypeVar("AnyRequest", bound=Request)


class ReportView(View, Generic[AnyRequest]):
    """A subclass needs only a title. It then shows its request's columns, and has the keys to sort and filter."""

    # For a column or a sorting key that the request has no sort of that name for, the sort to use.
    sort_aliases: ClassVar[Mapping[str, str]] = {}

    hints = "sort_next open"

    request: AnyRequest

    def asking(self, **options: Any) -> Self:
        return self.changed(request=self.request.changed(**options))

    def request_in(self, snapshot: Snapshot) -> AnyRequest:
        if self.follows_document:
            return self.request.changed(doc=snapshot.corpus.name(snapshot.require_document()[1]))
        snapshot.require_set()
        return self.request

    def table(self, snapshot: Snapshot) -> LazyTable:
        return snapshot.memo(type(self.request).run, self.request_in(snapshot), snapshot.working)

    def draw(self, snapshot: Snapshot) -> Listings:
        table = self.table(snapshot)
        first = table.page(0, 1)
        rows = TableRows(
            table, [columns.default_column(snapshot.corpus, name, first[name]) for name in table.names], self.sort
        )
        return {MAIN: Listing(self.title, rows, subtitle=self.subtitle(counted(len(table), "row")))}

    @property
    def follows_document(self) -> bool:
        return "doc" in self.request.parameters()

    @property
    def filter_text(self) -> str | None:
        return getattr(self.request, "filter", None)

    def set_filter(self, host: Host, text: str) -> None:
        host.show_from_top(self.asking(filter=text))

    @property
    def sorts(self) -> Sequence[str]:
        return self.request.parameters()["sort"].choices if hasattr(self.request, "sort") else ()

    @property
    def sort(self) -> Sort:
        return Sort(getattr(self.request, "sort", ""), getattr(self.request, "reverse", False))

    def sorted_by(self, column: str) -> Self:
        return self.asking(sort=column, reverse=column == self.sort.column and not self.sort.reverse)

    async def clicked(self, host: Host, click: Click) -> None:
        await super().clicked(host, click)
        if click.on_header and self.sort_aliases.get(click.column, click.column) in self.sorts:
            self.sort_by(host, click.column)

    @key("sort_tf", "t", "Sort by TF; again reverses", "tf", hint="TF")
    @key("sort_idf", "i", "Sort by IDF; again reverses", "idf", hint="IDF")
    @key("sort_tfidf", "w", "Sort by TF-IDF; again reverses", "tfidf", hint="TF-IDF")
    @key("sort_count", "c", "Sort by count; again reverses", "count", hint="count")
    @key("sort_df", "d", "Sort by DF; again reverses", "df")
    @key("sort_term", "n", "Sort by term; again reverses", "term")
    def sort_by(self, host: Host, column: str) -> None:
        if (column := self.sort_aliases.get(column, column)) not in self.sorts:
            raise UsageError(f"this view does not sort by {column.replace('tfidf', 'TF-IDF')}")
        host.show_from_top(self.sorted_by(column))

    @key("sort_next", ">", "Sort by the next column", 1, hint="sort")
    @key("sort_previous", "<", "Sort by the previous column", -1)
    @key("reverse", "r", "Reverse the sort", 0)
    def sort_by_next(self, host: Host, step: int) -> None:
        if self.sorts:
            self.sort_by(host, self.sorts[(self.sorts.index(self.sort.column) + step) % len(self.sorts)])
