"""A report on screen. Each view names its table and the command that prints it, so the three cannot disagree."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from tfidf_tui.errors import UsageError
from tfidf_tui.reports.table import Table
from tfidf_tui.ui.drawing.table_rows import Sort
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Pane
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.widgets.grid import Click, RowGrid


class Command(NamedTuple):
    """A command, without its paths and settings."""

    name: str
    options: Mapping[str, str | bool | Sequence[str]] = {}
    # The term or query that comes before the paths.
    subject: str | None = None


class View(Pane):
    # The columns that it sorts by, the default first; and other names for them.
    SORTS: ClassVar[Sequence[str]] = ()
    SORT_ALIASES: ClassVar[Mapping[str, str]] = {}
    # Whether it changes with the open document. If not, opening one goes to its terms.
    FOLLOWS_DOCUMENT: ClassVar[bool] = False
    # Keys that act on the file pane's cursor even from here.
    FILE_KEYS: ClassVar[str] = ""
    WHY_NO_FILTER: ClassVar[str] = ""
    # Whether it takes the file pane's room too.
    IS_WIDE: ClassVar[bool] = False

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer)
        self.sort = Sort(self.SORTS[0] if self.SORTS else "")
        self._document_key = explorer.scene.document_key

    def follow(self) -> None:
        if self.FOLLOWS_DOCUMENT and self._document_key != (opened := self.explorer.scene.document_key):
            self._document_key = opened
            self.another_document_opened()
        super().follow()

    def another_document_opened(self) -> None:
        self.grids[0].start_over()

    def ask_filter(self) -> None:
        if self.WHY_NO_FILTER:
            raise UsageError(self.WHY_NO_FILTER)
        super().ask_filter()

    def narrowed(self, ranked: Table) -> Table:
        """A table of terms in rank order, as filtered and sorted."""
        table = ranked.containing("term", self.filter)
        return table if self.sort == Sort("tfidf") else table.sorted_by(*self.sort)

    def table(self, scene: Scene) -> Table:
        """The whole view, as sorted and filtered. Runs in the background."""
        raise UsageError("this view has no table; a name ending in .svg saves the screen")

    def command(self, scene: Scene) -> Command:
        """Prints the same as `table`. Runs in the background."""
        raise UsageError("no command prints this view")

    def wants_focus(self) -> bool | None:
        """Whether going to its tab moves the focus into it, or to the file pane. None leaves it where it is."""
        return True

    def sort_options(self) -> dict[str, str | bool]:
        return {"--sort": self.sort.column, "--reverse": self.sort.reverse, "--filter": self.filter}

    def subtitle(self, *parts: str) -> str:
        return " · ".join(filter(None, [f"/{self.filter}" if self.filter else "", *parts]))

    def can_sort_by(self, column: str) -> bool:
        return self.SORT_ALIASES.get(column, column) in self.SORTS

    def sort_by(self, column: str) -> None:
        """The same column again reverses."""
        column = self.SORT_ALIASES.get(column, column)
        if column not in self.SORTS:
            raise UsageError(f"this view does not sort by {column.replace('tfidf', 'TF-IDF')}")
        self.sort = Sort(column, column == self.sort.column and not self.sort.reverse)
        self.start_over()

    async def clicked(self, grid: RowGrid, click: Click) -> None:
        await super().clicked(grid, click)
        if click.on_header and self.can_sort_by(click.column):
            self.sort_by(click.column)

    @key("t", "Sort by TF; again reverses", "tf", hint="TF")
    @key("i", "Sort by IDF; again reverses", "idf", hint="IDF")
    @key("w", "Sort by TF-IDF; again reverses", "tfidf", hint="TF-IDF")
    @key("c", "Sort by count; again reverses", "count", hint="count")
    @key("d", "Sort by DF; again reverses", "df")
    @key("n", "Sort by term; again reverses", "term")
    def sort_by_key(self, column: str) -> None:
        self.sort_by(column)

    @key(">", "Sort by the next column", 1, hint="sort")
    @key("<", "Sort by the previous column", -1)
    def sort_by_next(self, step: int) -> None:
        if len(self.SORTS) > 1:
            self.sort_by(self.SORTS[(self.SORTS.index(self.sort.column) + step) % len(self.SORTS)])

    @key("r", "Reverse the sort")
    def reverse(self) -> None:
        if self.SORTS:
            self.sort_by(self.sort.column)


class TermView(View):
    """A view about one term, which it holds as text so that it outlasts a change of files or settings."""

    def __init__(self, explorer: Explorer, term: str) -> None:
        super().__init__(explorer)
        self.subject = term

    def term(self) -> str | None:
        return super().term() or self.subject
