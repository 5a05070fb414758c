"""The one screen: which panes are on show, and which of them has the focus."""

from collections.abc import Callable
from functools import partial
from inspect import isawaitable
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.screen import Screen

from tfidf_tui.errors import TfidfError
from tfidf_tui.storage.opening import Opening
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.exporting import Exporting
from tfidf_tui.ui.jobs import Jobs, Stopped, of_the_system
from tfidf_tui.ui.key_list import sections
from tfidf_tui.ui.keyboard import Keyboard
from tfidf_tui.ui.keys import Action, key
from tfidf_tui.ui.panes.files import FilePane
from tfidf_tui.ui.panes.pane import Pane
from tfidf_tui.ui.panes.settings import SettingsPane
from tfidf_tui.ui.saving import Saving
from tfidf_tui.ui.selection import Selection
from tfidf_tui.ui.stage import Stage
from tfidf_tui.ui.status import Status, tab_at
from tfidf_tui.ui.views.documents import DocumentsView
from tfidf_tui.ui.views.help import HelpView
from tfidf_tui.ui.views.search import SearchView
from tfidf_tui.ui.views.view import View
from tfidf_tui.ui.watching import Watcher
from tfidf_tui.ui.widgets.grid import RowGrid
from tfidf_tui.ui.widgets.prompt import Prompt, Question


class MainScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = None
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]

    def __init__(self, opening: Opening, watch: bool, save_to: Path | None, fail: Callable[[TfidfError], None]) -> None:
        super().__init__()
        self.status = Status(self)
        self.jobs = Jobs(self.app.call_later, self.status.follow_progress)
        self.explorer = Explorer(opening, self.jobs, self._follow, self.status.say)
        self.files, self.settings = FilePane(self.explorer), SettingsPane(self.explorer)
        self.stage = Stage(self.explorer)
        self.pane: Pane = self.files
        self.prompt = Prompt(self.jobs, self._show_prompt)
        self.selection = Selection(self.explorer, self, lambda: self.stage.view)
        self.saving = Saving(self.explorer, self, self.app.exit)
        exporting = Exporting(self.explorer, self, lambda: self.stage.view, lambda: self.pane)
        self.keyboard = Keyboard(self, [self, self.explorer, exporting, self.saving])
        self.watcher = Watcher(self.explorer, watch)
        self._save_to, self._fail = save_to, fail
        self._side = Container(self.files, id="side")
        self._is_zoomed = False

    def compose(self) -> ComposeResult:
        yield self.status.tabs
        yield Horizontal(self._side, self.stage, id="body")
        yield from (self.status.news, self.status.in_force, self.status.hints, self.prompt)

    def on_mount(self) -> None:
        self.activate(self.files.grid)
        self._follow()
        self.explorer.start(lambda: self.saving.opened(self._save_to), self._could_not_open)

    def on_unmount(self) -> None:
        self.jobs.drop_all()
        self.watcher.stop()

    def _could_not_open(self, error: TfidfError) -> None:
        if isinstance(error, Stopped):
            self.explorer.say("cancelled; space reads and ticks what the cursor is on")
        else:
            self._fail(error)

    # Keys

    async def perform(self, action: Action) -> None:
        try:
            if isawaitable(result := action()):
                await result
        except TfidfError as error:
            self.explorer.complain(error)
        except OSError as error:
            self.explorer.complain(of_the_system(error))
        self._arrange()
        self.show_status()

    @key("tab", "Go to the next pane", 1, hint="pane")
    @key("shift+tab", "Go to the previous pane", -1)
    def next_pane(self, step: int) -> None:
        self._is_zoomed = False
        side = [] if self.stage.view.IS_WIDE else [self.side_pane.grid]
        grids = [*side, *(grid for grid in self.stage.view.grids if grid.display)]
        self.activate(grids[(grids.index(self.pane.grid) + step) % len(grids) if self.pane.grid in grids else 0])

    @key("z", "Zoom the pane, or put it back")
    def zoom(self) -> None:
        self._is_zoomed = not self._is_zoomed

    @key("s", "Show or hide the settings", hint="settings")
    async def toggle_settings(self) -> None:
        if not self.settings.is_mounted:
            await self._side.mount(self.settings)
        self.files.display, self.settings.display = not self.files.display, self.files.display
        while self.stage.view.IS_WIDE:
            await self.stage.back()
        self.side_pane.follow()
        self.activate(self.side_pane.grid)

    @key("S", "Split the documents into chapters, paragraphs or lines")
    def ask_split(self) -> None:
        self.settings.ask_for("split", self)

    @key("!", "List the skipped files, and how each document was read")
    async def list_documents(self) -> None:
        await self._toggle(DocumentsView(self.explorer))

    @key("f5", "Read the files that have changed")
    def read_again(self) -> None:
        self.explorer.refresh()
        self.files.list_again()
        self._follow()

    @key("escape", "Cancel long work, clear the filter, or go back")
    async def back(self) -> None:
        view = self.stage.view
        if not isinstance(view, HelpView) and self.jobs.cancel_slow():
            return
        if filtered := [each for each in (self.pane, view) if each.filter and not isinstance(each, SearchView)]:
            filtered[0].set_filter("")
        elif self.pane is self.settings:
            await self.toggle_settings()
        elif self.stage.trail:
            await self.stage.back()
        elif self._is_zoomed:
            self._is_zoomed = False
        else:
            self.activate(self.side_pane.grid)

    @key("?", "Show the keys")
    async def help(self) -> None:
        await self._toggle(HelpView(self.explorer, sections(MainScreen, self.pane.NAME)))

    async def _toggle(self, view: View) -> None:
        await (self.stage.back() if type(view) is type(self.stage.view) else self.descend(view))

    @key("ctrl+p", "Open the command palette")
    def palette(self) -> None:
        self.app.action_command_palette()

    # What panes ask for

    def ask(self, question: Question) -> None:
        self.prompt.ask(question)

    def activate(self, grid: RowGrid) -> None:
        if self.prompt.question:
            self.prompt.close()
        self.pane = next(each for each in grid.ancestors if isinstance(each, Pane))
        self.pane.grid = grid
        self._arrange()
        self.set_focus(grid, scroll_visible=False)
        self.pane.cursor_moved(grid)

    async def descend(self, view: View) -> None:
        await self.stage.descend(view)

    async def enter(self) -> None:
        await self.perform(self.keyboard.keys()["enter"][1])

    async def open_document(self, document: int, show_terms: bool = False) -> None:
        self.explorer.open(document)
        self.files.reveal(document)
        if show_terms or not self.stage.view.FOLLOWS_DOCUMENT:
            await self.stage.show_terms()
        self._is_zoomed = self._is_zoomed and self.pane is not self.files

    def show_status(self) -> None:
        self.keyboard.resume()
        self.status.show()

    # Keeping up

    @property
    def side_pane(self) -> Pane:
        return self.files if self.files.display else self.settings

    def _arrange(self) -> None:
        in_view = isinstance(self.pane, View)
        self._side.display = not (self.stage.view.IS_WIDE or (self._is_zoomed and in_view))
        self.stage.display = in_view or not self._is_zoomed
        self._side.set_class(not self.stage.display, "-zoomed")

    def _follow(self) -> None:
        self.status.is_fresh = True
        for pane in dict.fromkeys([self.stage.view, self.files, self.side_pane]):
            pane.follow()
        self.watcher.follow()
        self.show_status()

    def _show_prompt(self) -> None:
        is_asking = self.prompt.question is not None
        self.prompt.display, self.status.hints.display = is_asking, not is_asking
        self.set_focus(self.prompt.input if is_asking else self.pane.grid, scroll_visible=False)
        self.show_status()

    def on_resize(self) -> None:
        self.show_status()

    def on_click(self, event: events.Click) -> None:
        if event.screen_y == 0 and (tab := tab_at(event.screen_x)) is not None:
            self.app.call_later(self.perform, partial(self.stage.show_tab, tab))
