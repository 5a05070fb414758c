"""What the file pane, the settings and every view have in common."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar, cast

from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.errors import TfidfError
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.spans import Line, sentence, span
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.jobs import Stopped
from tfidf_tui.ui.keys import Action, key
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.widgets.caption import Caption
from tfidf_tui.ui.widgets.grid import Click, RowGrid, room_for
from tfidf_tui.ui.widgets.prompt import Prompt, Question

Result = TypeVar("Result")


class Detail(NamedTuple):
    """What is said about the row under the cursor."""

    title: str = ""
    lines: Sequence[Line] = ()
    # Joins the line that says what changed.
    remark: str = ""


class Host(Protocol):
    """What a pane may ask of the screen."""

    pane: "Pane"
    prompt: Prompt

    @property
    def side_pane(self) -> "Pane": ...

    def ask(self, question: Question) -> None: ...

    def activate(self, grid: RowGrid) -> None: ...

    def show_status(self) -> None: ...

    async def descend(self, view: Any) -> None: ...

    async def open_document(self, document: int, show_terms: bool = False) -> None: ...

    async def enter(self) -> None: ...

    async def perform(self, action: Action) -> None: ...


class Pane(Widget):
    """Grids and a detail box, worked out in the background from each new scene."""

    # Its heading in the help.
    NAME: ClassVar[str]
    # The keys that matter most here, for the footer.
    HINTS: ClassVar[str] = ""
    # The ids of its grids.
    GRIDS: ClassVar[Sequence[str]] = ("main",)
    WITHOUT_CURSOR: ClassVar[Sequence[str]] = ()
    # Whether its sheets depend on `room`.
    DRAWS_TO_SIZE: ClassVar[bool] = False

    def __init__(self, explorer: Explorer) -> None:
        super().__init__()
        self.explorer = explorer
        self.grids = [RowGrid(self, explorer.jobs, name, name not in self.WITHOUT_CURSOR) for name in self.GRIDS]
        # The one that has the focus, or had it last.
        self.grid = self.grids[0]
        self.detail_box = Caption(classes="detail")
        self.filter = self.remark = ""
        self.room = Size(0, 0)
        self._is_starting_over = True
        self._remembered: dict[str, tuple[object, Any]] = {}

    @cached_property
    def host(self) -> Host:
        return cast(Host, self.screen)

    def on_resize(self) -> None:
        if self.DRAWS_TO_SIZE and self.size and self.size != self.room:
            self.follow()

    def compose(self) -> ComposeResult:
        yield from self.grids
        yield self.detail_box

    # These three run in the background, and may raise a `TfidfError` to have its message shown.

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        """One for each grid."""
        raise NotImplementedError

    def describe(self, scene: Scene, row: Row) -> Detail:
        return Detail()

    def documents(self, scene: Scene, row: Row | None) -> Array | None:
        """The documents that ticking or choosing a side applies to, with the cursor on this row."""
        document = self.document(scene, row)
        return scene.only(document) if document >= 0 else None

    def document(self, scene: Scene, row: Row | None) -> int:
        return row.number_in("document", scene.corpus.names) if row and row.has("document") else -1

    def term(self) -> str | None:
        row = self.grid.row
        return row("term") if row and row.has("term") else None

    def remembered(self, function: Callable[..., Result], *arguments: object) -> Result:
        """The function's latest result, if its arguments are the same. Sorting need not work a table out again."""
        name = function.__qualname__
        known, result = self._remembered.get(name, (None, None))
        if known != arguments:
            self._remembered.pop(name, None)
            result = function(*arguments)
            self._remembered[name] = arguments, result
        return cast(Result, result)

    def follow(self) -> None:
        self.room = room_for(self)
        self.explorer.jobs.replace(self, partial(self.sheets, self.explorer.scene), self.show, self.show_failure)

    def start_over(self) -> None:
        """Shows other rows, from the top."""
        self._is_starting_over = True
        for grid in self.grids:
            grid.start_over()
        self.follow()

    def is_behind(self) -> bool:
        """Whether the rows on show are not yet those that the user has asked for."""
        jobs = self.explorer.jobs
        self._is_starting_over &= jobs.is_busy(self) or jobs.is_busy(self.grid)
        return self._is_starting_over

    def rest(self) -> None:
        """Out of sight, it works nothing out."""
        self.explorer.jobs.drop(self)

    def show(self, sheets: Sequence[Sheet]) -> None:
        for grid, sheet in zip(self.grids, sheets, strict=True):
            grid.show(sheet)

    def show_failure(self, error: TfidfError) -> None:
        message = "Cancelled. F5 tries again." if isinstance(error, Stopped) else sentence(str(error))
        self.show([Sheet(self.NAME, note=message), *(Sheet() for _ in self.grids[1:])])

    def cursor_moved(self, grid: RowGrid) -> None:
        if grid is self.grid:
            row, scene = grid.row, self.explorer.scene
            self.explorer.jobs.replace(
                self.detail_box,
                lambda: self.describe(scene, row) if row else Detail(),
                self._show_detail,
                lambda error: self._show_detail(Detail(lines=[[span(sentence(str(error)), "dim")]])),
            )

    def _show_detail(self, detail: Detail) -> None:
        self.detail_box.show(*detail.lines, title=detail.title)
        self.remark = detail.remark
        self.host.show_status()

    def take_click(self, grid: RowGrid, click: Click) -> None:
        """In line with the keys. What follows may remove the very grid, which cannot wait for that itself."""

        async def if_still_on_show() -> None:
            if grid.is_attached and grid.display and self.display:
                await self.clicked(grid, click)

        self.app.call_later(self.host.perform, if_still_on_show)

    async def clicked(self, grid: RowGrid, click: Click) -> None:
        self.host.activate(grid)
        if click.is_double and not click.on_header:
            await self.host.enter()

    async def enter(self) -> bool:
        """What `enter` does here. Returns false to leave it to lead to the row's term or document."""
        return False

    def set_filter(self, text: str) -> None:
        self.filter = text
        self.start_over()

    def filter_advice(self) -> str:
        return "Shows the rows that contain this. enter keeps it, esc clears it."

    @key("/", "Filter this pane as you type", hint="filter")
    def ask_filter(self) -> None:
        clear = partial(self.set_filter, "")
        self.host.ask(Question("/", self.filter, changed=self.set_filter, cancelled=clear, advice=self.filter_advice()))
