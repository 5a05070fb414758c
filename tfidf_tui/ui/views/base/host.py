"""What a view's keys may ask for. Only keys and clicks get these, and they run on the interface's thread."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from tfidf_tui.ui.drawing import CursorRow
from tfidf_tui.ui.keys import Action
from tfidf_tui.ui.state.controller import Controller
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base.question import Question


class Click(NamedTuple):
    x: int
    column: str
    on_header: bool
    is_double: bool


class Host(Protocol):
    """The pane that shows a view."""

    view: Any
    shell: "Shell"
    controller: Controller

    @property
    def snapshot(self) -> Snapshot: ...

    @property
    def row(self) -> CursorRow | None: ...

    @property
    def is_drawing(self) -> bool: ...

    @property
    def shows_plot(self) -> bool: ...

    @property
    def is_cursor_placed(self) -> bool: ...

    def show(self, view: Any, seek: object = None) -> None:
        """Draw this view in the present one's place. The cursor keeps its row, or goes to the anchor `seek`."""

    def show_from_top(self, view: Any) -> None: ...

    def focus_panel(self, name: str = "") -> None:
        """Move the focus to a panel, by default to the one that had it last."""


class Shell(Protocol):
    """The screen around the panes."""

    controller: Controller

    @property
    def focused_pane(self) -> Host: ...

    @property
    def side_pane(self) -> Host: ...

    def ask(self, question: Question, unless_asking: bool = False) -> None: ...

    def activate(self, pane: Any) -> None: ...

    def show_status(self) -> None: ...

    def key_help(self) -> Mapping[str, Mapping[str, str]]:
        """Return, under each heading, what each key does."""

    async def perform(self, action: Action) -> None: ...

    async def run_key(self, id: str, in_file_pane: bool = False) -> None: ...

    async def descend(self, view: Any) -> None:
        """Show a view on top of the present one, until `go_back`."""

    async def go_back(self) -> None: ...

    async def open_document(self, document: int, show_terms: bool = False) -> None: ...
