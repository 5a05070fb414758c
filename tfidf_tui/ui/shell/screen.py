"""The one screen: which panes are on show, and which of them has the focus. It is the `Shell` of every view."""

from collections.abc import Callable, Mapping
from functools import partial
from inspect import isawaitable
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.containers import Container, Horizontal
from textual.screen import Screen
from textual.widgets import Footer

from tfidf_tui.errors import TfidfError
from tfidf_tui.session.opening import Opening
from tfidf_tui.ui.drawing import Line, span
from tfidf_tui.ui.keys import Action, Keymap, key
from tfidf_tui.ui.shell import status
from tfidf_tui.ui.shell.exporting import Exporting
from tfidf_tui.ui.shell.key_list import check_keymap, footer_bindings, key_sections
from tfidf_tui.ui.shell.keyboard import Keyboard, LiveKey, keys_in_force, live_keys
from tfidf_tui.ui.shell.saving import Saving
from tfidf_tui.ui.shell.view_stack import ViewStack
from tfidf_tui.ui.state.controller import Controller
from tfidf_tui.ui.state.jobs import Jobs, Stopped, as_user_error
from tfidf_tui.ui.state.watcher import Watcher
from tfidf_tui.ui.views.base import MAIN, Question, View
from tfidf_tui.ui.views.registry import side_views
from tfidf_tui.ui.widgets.caption import Caption
from tfidf_tui.ui.widgets.pane import Pane
from tfidf_tui.ui.widgets.prompt import Prompt

_PROGRESS_SECONDS = 0.1


class MainScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = None
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]

    def __init__(
        self, opening: Opening, watch: bool, save_to: Path | None, keymap: Keymap, fail: Callable[[TfidfError], None]
    ) -> None:
        super().__init__()
        check_keymap(keymap, MainScreen)
        self.jobs = Jobs(self.app.call_later, self._follow_progress)
        self.controller = Controller(opening, self.jobs, self._follow, self._say)
        self.files, self.settings = (Pane(view, self) for view in side_views(opening))
        self.views, self.focused_pane = ViewStack(self), self.files
        self.prompt = Prompt(self.jobs, self._show_prompt)
        self.saving = Saving(self, self.app, opening, save_to)
        self.keymap, self.keyboard = keymap, Keyboard(self, self.prompt, self.keys_in_force, keymap)
        self.watcher = Watcher(self.controller, watch)
        self._opening, self._fail = opening, fail
        self._side, self._footer = Container(self.files, id="side"), Footer(show_command_palette=False, compact=True)
        self._tabs, self._news, self._in_force = map(Caption, ("tabs", "news", "status"))
        self._message: Line = []
        self._hinted: object = None
        self._announced: object = None
        # The news is fresh until the next key.
        self._is_zoomed = self._is_message_good = self._is_timing = self._is_news_fresh = False

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield Horizontal(self._side, self.views, id="body")
        yield from (self._news, self._in_force, self._footer, self.prompt)

    def on_mount(self) -> None:
        self.files.focus_panel()
        self._follow()
        self.controller.start(self._opening, self._opened, self._could_not_open)

    def on_unmount(self) -> None:
        self.jobs.drop_all()
        self.watcher.stop()

    def on_resize(self) -> None:
        self.show_status()

    def on_click(self, event: events.Click) -> None:
        if event.screen_y == 0 and (tab := status.tab_at(event.screen_x)) is not None:
            self.app.call_later(self.perform, partial(self.views.go_to_tab, tab))

    def _opened(self) -> None:
        if notes := self.controller.session.notes:
            self._say("; ".join(notes), "warning")
        self.saving.opened()

    def _could_not_open(self, error: TfidfError) -> None:
        if isinstance(error, Stopped):
            self.controller.say("cancelled; space reads and ticks what the cursor is on")
        else:
            self._fail(error)

    # Keys

    def keys_in_force(self) -> dict[str, LiveKey]:
        exporting = Exporting(self.app, self.views.top, self.focused_pane, self.saving)
        others = self.views, self, self.controller, exporting, self.saving
        return keys_in_force(self.focused_pane, self.views.top, self.files, others)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """What Textual's footer shows."""
        can_go_back = self.views.trail or self.focused_pane is self.settings
        hints = f"{'back' * bool(can_go_back)} {self.focused_pane.view.hints} {self.views.top.view.hints}"
        hints += " filter" * (self.focused_pane.view.filter_text is not None) + " undo settings next_pane export add"
        bindings = footer_bindings(hints, self.keys_in_force(), self.keymap, self.views.next_title, self.app.size.width)
        return {binding.key: ActiveBinding(self, binding, enabled=True) for binding in bindings}

    def key_help(self) -> Mapping[str, Mapping[str, str]]:
        sections = key_sections(MainScreen, first=self.focused_pane.view.title).items()
        return {
            heading: {" ".join(each.labels(self.keymap)): each.binding.tooltip for each in keys}
            for heading, keys in sections
        }

    async def perform(self, action: Action) -> None:
        self._message, self._is_news_fresh = [], False
        try:
            if isawaitable(result := action()):
                await result
        except TfidfError as error:
            self.controller.complain(error)
        except OSError as error:
            self.controller.complain(as_user_error(error))
        self._arrange()
        self.show_status()

    async def run_key(self, id: str, in_file_pane: bool = False) -> None:
        keys = live_keys(self.files.view, self.files) if in_file_pane else self.keys_in_force().values()
        await self.perform(next(each.action for each in keys if each.id == id))

    @key("next_pane", "tab", "Go to the next pane", 1, hint="pane")
    @key("previous_pane", "shift+tab", "Go to the previous pane", -1)
    def next_pane(self, step: int) -> None:
        self._is_zoomed, top = False, self.views.top
        panels = [] if top.view.is_wide else [(self.side_pane, MAIN)]
        usable = (
            name for name, grid in top.grids.items() if name == MAIN or (grid.display and grid.listing.rows.has_cursor)
        )
        panels += [(top, name) for name in usable]
        here = self.focused_pane, self.focused_pane.grid.id or MAIN
        pane, name = panels[(panels.index(here) + step) % len(panels) if here in panels else 0]
        pane.focus_panel(name)

    @key("zoom", "z", "Zoom the pane, or put it back")
    def zoom(self) -> None:
        self._is_zoomed = not self._is_zoomed

    @key("settings", "s", "Show or hide the settings", hint="settings")
    async def toggle_settings(self) -> None:
        if not self.settings.is_mounted:
            await self._side.mount(self.settings)
        self.files.display, self.settings.display = not self.files.display, self.files.display
        while self.views.top.view.is_wide:
            await self.views.back()
        self.side_pane.follow()
        self.side_pane.focus_panel()

    @key("back", "escape", "Cancel long work, clear the filter, or go back", hint="back")
    async def cancel_or_go_back(self) -> None:
        if not self.jobs.cancel_slow():
            await self.go_back()

    @key("palette", "ctrl+p", "Open the command palette")
    def palette(self) -> None:
        self.app.action_command_palette()

    @key("suspend", "ctrl+z", "Go to the shell, until fg")
    def suspend(self) -> None:
        self.app.action_suspend_process()

    # What views ask for

    @property
    def side_pane(self) -> Pane:
        return self.files if self.files.display else self.settings

    def ask(self, question: Question, unless_asking: bool = False) -> None:
        if not (unless_asking and self.prompt.question):
            self.prompt.ask(question)

    def activate(self, pane: Pane) -> None:
        if self.prompt.question:
            self.prompt.close()
        self.focused_pane = pane
        self._arrange()
        self.set_focus(pane.grid, scroll_visible=False)

    async def descend(self, view: View) -> None:
        await self.views.descend(view)

    async def go_back(self) -> None:
        if filtered := [pane for pane in (self.focused_pane, self.views.top) if pane.view.filter_text]:
            filtered[0].view.set_filter(filtered[0], "")
        elif self.focused_pane is self.settings:
            await self.toggle_settings()
        elif self.views.trail:
            await self.views.back()
        elif self._is_zoomed:
            self._is_zoomed = False
        else:
            self.side_pane.focus_panel()

    async def open_document(self, document: int, show_terms: bool = False) -> None:
        self.controller.open(document)
        if show_terms or not self.views.top.view.follows_document:
            await self.views.show_tab(0, 0)
        self._is_zoomed = self._is_zoomed and self.focused_pane is not self.files

    def show_status(self) -> None:
        if self.keyboard.is_waiting and not self.focused_pane.is_behind():
            self.app.call_later(self.keyboard.press_waiting)
        width, views = self.app.size.width - 1, self.views
        news = self.prompt.advice() if self.prompt.question else []
        news = self._message or news or status.news_line(self.controller, views.top.remark, self._is_news_fresh, width)
        self._tabs.show(status.tabs_line(views.tab, views.trail, self.saving.label, width))
        self._news.show(news, most_lines=3 if self._message else 1)
        self._in_force.show(status.in_force_line(self.controller, self.watcher.is_on), most_lines=2)
        if self._hinted != (hinted := (self.focused_pane, views.top, width)):
            self._hinted = hinted
            self.refresh_bindings()

    # Keeping up

    def _say(self, message: str, tone: str) -> None:
        self._message, self._is_message_good = [span(message, tone)], tone == "good"
        self.show_status()

    def _arrange(self) -> None:
        in_view = self.focused_pane not in (self.files, self.settings)
        self._side.display = not (self.views.top.view.is_wide or (self._is_zoomed and in_view))
        self.views.display = in_view or not self._is_zoomed
        self._side.set_class(not self.views.display, "-zoomed")

    def _follow(self) -> None:
        self._is_news_fresh = True
        if (working := self.controller.session.working) is not self._announced:
            self._announced, self._message = working, [] if self._is_message_good else self._message
        for pane in dict.fromkeys([self.views.top, self.files, self.side_pane]):
            pane.follow()
        self.watcher.follow()
        self.saving.follow()
        self.show_status()

    def _follow_progress(self) -> None:
        """The timer runs only while there is work."""
        if not self._is_timing:
            self._is_timing = True
            self.set_timer(_PROGRESS_SECONDS, self._show_progress)

    def _show_progress(self) -> None:
        self._is_timing = False
        for pane in {self.side_pane, self.views.top} & self.jobs.slow().keys():
            pane.dim()
        self.show_status()
        if self.jobs.is_busy():
            self._follow_progress()

    def _show_prompt(self) -> None:
        is_asking = self.prompt.question is not None
        self.prompt.display, self._footer.display = is_asking, not is_asking
        self.set_focus(self.prompt.input if is_asking else self.focused_pane.grid, scroll_visible=False)
        self.show_status()
