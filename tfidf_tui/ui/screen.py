"""The one screen: which panes are on show, which of them gets a key, and the lines around them."""

import os
from collections import deque
from collections.abc import Callable, Collection, Iterator
from functools import partial
from inspect import isawaitable
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.screen import Screen

from tfidf_tui.errors import NothingToReport, TfidfError
from tfidf_tui.settings.options import BUILTIN
from tfidf_tui.storage.opening import Opening, user_path
from tfidf_tui.ui import footer
from tfidf_tui.ui.drawing.spans import Line, span
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.exporting import Exporting
from tfidf_tui.ui.jobs import Jobs, Stopped, of_the_system
from tfidf_tui.ui.key_list import sections
from tfidf_tui.ui.keys import Action, Key, active_keys, key
from tfidf_tui.ui.panes.files import FilePane
from tfidf_tui.ui.panes.pane import Pane
from tfidf_tui.ui.panes.settings import SettingsPane
from tfidf_tui.ui.saving import Saving
from tfidf_tui.ui.selection import Selection
from tfidf_tui.ui.stage import Stage
from tfidf_tui.ui.views.documents import DocumentsView
from tfidf_tui.ui.views.help import HelpView
from tfidf_tui.ui.views.search import SearchView
from tfidf_tui.ui.views.view import View
from tfidf_tui.ui.watching import Watcher
from tfidf_tui.ui.widgets.caption import Caption
from tfidf_tui.ui.widgets.grid import RowGrid
from tfidf_tui.ui.widgets.prompt import Prompt, Question

_PROGRESS_SECONDS = 0.1
_ENDLESS = 1 << 30
# The file pane's keys that also work from a view.
_FROM_ANYWHERE = ("[", "]", "o", "+", "-", "*")


class MainScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = None
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]

    def __init__(self, opening: Opening, watch: bool, save_to: Path | None, fail: Callable[[TfidfError], None]) -> None:
        super().__init__()
        self.jobs = Jobs(self.app.call_later, self._show_progress_soon)
        self.explorer = Explorer(opening, self.jobs, self._follow, self._say)
        self.files, self.settings = FilePane(self.explorer), SettingsPane(self.explorer)
        self.stage = Stage(self.explorer)
        self.pane: Pane = self.files
        self.prompt = Prompt(self.jobs, self._show_prompt)
        self._selection = Selection(self.explorer, self, lambda: self.stage.view)
        self._exporting = Exporting(self.explorer, self, lambda: self.stage.view, lambda: self.pane)
        self._saving = Saving(self.explorer, self, self.app.exit)
        self._watcher = Watcher(self._files_changed, self._cannot_watch) if watch else None
        self._save_to, self._fail = save_to, fail
        self._side = Container(self.files, id="side")
        self._tabs, self._news, self._status, self._hints = map(Caption, ("tabs", "news", "status", "hints"))
        self._message: Line = []
        self._typed_ahead: deque[events.Key] = deque()
        # How documents were split when the file pane last showed where the open one is.
        self._revealed_for: str | None = None
        self._document = -1
        self._is_zoomed = self._is_timing = self._is_news = False

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield Horizontal(self._side, self.stage, id="body")
        yield from (self._news, self._status, self._hints, self.prompt)

    def on_mount(self) -> None:
        self.activate(self.files.grid)
        self._follow()
        self.explorer.start(lambda: self._saving.opened(self._save_to), self._could_not_open)

    def on_unmount(self) -> None:
        self.jobs.drop_all()
        if self._watcher:
            self._watcher.stop()

    def _could_not_open(self, error: TfidfError) -> None:
        if isinstance(error, Stopped):
            self.explorer.say("cancelled; space reads and ticks what the cursor is on")
        else:
            self._fail(error)

    # Keys

    def keys(self) -> dict[str, tuple[Key, Action]]:
        """What each key does now. The view's keys work from the file pane too."""
        view = self.stage.view
        own = [self.pane, self.pane.grid, view, self.stage, self._selection, self, self.explorer]
        keys, of_files = active_keys([*own, self._exporting, self._saving]), active_keys([self.files])
        lent = {name: of_files[name] for name in _FROM_ANYWHERE if name not in keys}
        return keys | lent | {name: of_files[name] for name in view.FILE_KEYS.split()}

    async def press(self, event: events.Key) -> None:
        if event.key in ("escape", "q", "ctrl+c") and self.jobs.slow():
            self._typed_ahead.clear()
        self._typed_ahead.append(event)
        await self._press_waiting()

    async def _press_waiting(self) -> None:
        """A key that acts on rows waits for them: `a` straight after a filter means what the filter will show."""
        while self._typed_ahead:
            event = self._typed_ahead[0]
            name = event.character if event.is_printable and event.key != "space" else event.key
            if self.pane.is_behind() and not self.prompt.question and name in self._keys_on_rows():
                return
            self._typed_ahead.popleft()
            self._message, self._is_news = [], False
            if self.prompt.question:
                await self.perform(partial(self._press_in_prompt, event))
            elif found := self.keys().get(name or ""):
                await self.perform(found[1])

    def _keys_on_rows(self) -> Collection[str]:
        return active_keys([self.pane, self.pane.grid, self._selection])

    async def _press_in_prompt(self, event: events.Key) -> None:
        if await self.prompt.press(event):
            return
        if event.key == "ctrl+c":
            self.prompt.close()
            self._saving.quit()
        elif moves := active_keys([self.pane.grid]).get(event.key):  # through the rows that a filter leaves
            moves[1]()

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
        if filtered := next(
            (each for each in (self.pane, view) if each.filter and not isinstance(each, SearchView)), None
        ):
            filtered.set_filter("")
        elif self.pane is self.settings:
            await self.toggle_settings()
        elif self.stage.trail:
            await self.stage.back()
        elif self._is_zoomed:
            self._is_zoomed = False
        else:
            self.activate(self.side_pane.grid)

    @key("?", "Show the keys", hint="help")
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
        await self.perform(self.keys()["enter"][1])

    async def open_document(self, document: int, show_terms: bool = False) -> None:
        self.explorer.open(document)
        self.files.reveal(document)
        if show_terms or not self.stage.view.FOLLOWS_DOCUMENT:
            await self.stage.show_terms()
        self._is_zoomed = self._is_zoomed and self.pane is not self.files

    def show_status(self) -> None:
        scene, width, view = self.explorer.scene, self.size.width or self.app.size.width, self.stage.view
        if self._typed_ahead and not self.pane.is_behind():
            self.app.call_later(self._press_waiting)
        if slow := self.jobs.slow():
            line = [span(slow.get(self.explorer) or next(iter(slow.values())), "match"), span("  esc cancels", "dim")]
        else:
            room = _ENDLESS if self._is_news else width - 1
            line = footer.news(scene, self.explorer.session.cause, view.remark, room)
        advice = self.prompt.advice() if self.prompt.question else []
        self._news.show(self._message or advice or line, most_lines=3 if self._message else 1)
        self._status.show(footer.status(scene, self._watcher is not None, self.explorer.is_out_of_date), most_lines=2)
        self._tabs.show(footer.tabs(self.stage.tabs, self.stage.tab, self.stage.trail, self._saving.label, width))
        keys = self.keys()
        self._hints.show(footer.hints(self._hinted(keys), [keys["?"][0], keys["q"][0]], width - 1))

    def _hinted(self, keys: dict[str, tuple[Key, Action]]) -> Iterator[Key]:
        view = self.stage.view
        if self.stage.trail or self.pane is self.settings:
            yield keys["escape"][0]._replace(hint="back")
        wanted = [*self.pane.HINTS.split(), *view.HINTS.split(), "/", "u", "s", "tab", "e", "o"]
        for name in dict.fromkeys(wanted):
            found = keys[name][0]
            hint = self.stage.next_view_hint() if found.method == "next_view" else found.hint
            yield found._replace(names=(name,), hint=hint)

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
        scene, self._is_news = self.explorer.scene, True
        self.stage.view.follow()
        split = scene.working.settings.split
        is_first = self._revealed_for is None and not self.files.grid.is_placed
        was_opened_elsewhere = isinstance(self.pane, View) and scene.document != self._document
        self._document = scene.document
        if scene.document >= 0 and (is_first or was_opened_elsewhere or self._revealed_for not in (None, split)):
            self.files.reveal(scene.document)
        for pane in {self.files, self.side_pane}:
            pane.follow()
        self._revealed_for = split if scene.document >= 0 else None
        if self._watcher:
            stop_lists = (
                os.path.abspath(user_path(each)) for each in scene.working.settings.stop_words if each != BUILTIN
            )
            self._watcher.follow([*(root.path for root in self.explorer.session.loaded.roots), *stop_lists])
        self.show_status()

    def _say(self, message: str, tone: str) -> None:
        self._message = [span(message, tone or "rose")]
        self.show_status()

    def _show_prompt(self) -> None:
        is_asking = self.prompt.question is not None
        self.prompt.display, self._hints.display = is_asking, not is_asking
        self.set_focus(self.prompt.input if is_asking else self.pane.grid, scroll_visible=False)
        self.show_status()

    def _show_progress_soon(self) -> None:
        """The timer runs only while there is work."""
        if not self._is_timing:
            self._is_timing = True
            self.set_timer(_PROGRESS_SECONDS, self._show_progress)

    def _show_progress(self) -> None:
        self._is_timing, slow = False, self.jobs.slow()
        for pane in (self.side_pane, self.stage.view):
            for grid in pane.grids if pane in slow else ():
                grid.dim()
        self.show_status()
        if self.jobs.is_busy():
            self._show_progress_soon()

    def _files_changed(self, paths: Collection[str]) -> None:
        self.jobs.post(lambda: self.explorer.refresh(paths))

    def _cannot_watch(self, cause: str) -> None:
        def give_up() -> None:
            self._watcher = None
            self.explorer.complain(NothingToReport(f"cannot watch the files ({cause}); F5 reads those that changed"))

        self.jobs.post(give_up)

    def on_resize(self) -> None:
        self.show_status()

    def on_click(self, event: events.Click) -> None:
        if event.screen_y == 0 and (tab := footer.tab_at(self.stage.tabs, event.screen_x)) is not None:
            self.app.call_later(self.perform, partial(self.stage.show_tab, tab))
