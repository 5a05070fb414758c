"""The explorer's application. It draws a first frame, and only then imports the engine and opens the main screen."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App, ComposeResult, SystemCommand
from textual.screen import Screen
from textual.widgets import Static

from tfidf_tui.errors import UsageError
from tfidf_tui.runtime import tuning
from tfidf_tui.session.opening import Opening
from tfidf_tui.settings.presets import PRESETS
from tfidf_tui.ui.keys import Keymap

if TYPE_CHECKING:
    from tfidf_tui.ui.shell.screen import MainScreen


class ExplorerApp(App[None], inherit_bindings=False):
    TITLE = "tfidf-tui"
    CSS_PATH = "explorer.tcss"
    ALLOW_SELECT = False

    def __init__(
        self,
        opening: Opening,
        watch: bool = True,
        theme: str = "",
        save_to: Path | None = None,
        keymap: Keymap | None = None,
    ) -> None:
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        if theme and theme not in self.available_themes:
            raise UsageError(f"no theme {theme}: the themes are {', '.join(sorted(self.available_themes))}")
        # Only the ANSI themes send no colours of their own.
        self.theme = "ansi-dark" if self.no_color else theme or self.theme
        self.main: MainScreen | None = None
        self._start = opening, watch, save_to, keymap or {}
        self._failure: Exception | None = None

    def explore(self) -> int:
        """Run until the user quits, and return the exit status. An error is raised once the terminal is restored."""
        self.run()
        if self.main:
            self.main.saving.keep_now()
        if self._failure:
            raise self._failure
        return self.return_code or 0

    def compose(self) -> ComposeResult:
        yield Static("tfidf-tui is starting…", id="starting")

    def on_ready(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(number, self._stop_on_signal, number)
        self.app_resume_signal.subscribe(self, lambda _: self.screen.refresh())
        self.call_later(self._open)

    def _stop_on_signal(self, number: int) -> None:
        """The work is kept first, since a terminal that has gone may keep the rest from ending in order."""
        if self.main:
            self.main.saving.keep_now()
        self.exit(return_code=128 + number)

    async def _open(self) -> None:
        if self.main is None:
            from tfidf_tui.ui.shell.screen import MainScreen

            self.main = MainScreen(*self._start, fail=self._fail)
            await self.push_screen(self.main)
            tuning.freeze_lasting_objects()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            await self._open()
            if self.main and self.screen is self.main:
                await self.main.keyboard.press(event)
                return
            if event.key == "ctrl+c":
                self.pop_screen()
        await super().on_event(event)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if not (main := self.main):
            return
        for id, (key, *_) in main.keys_in_force().items():
            yield SystemCommand(key.binding.tooltip, " or ".join(key.labels(main.keymap)), partial(main.run_key, id))
        for name, preset in PRESETS.items():
            apply = partial(main.controller.configure, {"preset": name})
            yield SystemCommand(f"Use the preset {name}", f"Agrees with {preset.agrees_with}", apply)
        yield SystemCommand("Change the theme", "config.toml can make it the default", self.action_change_theme)

    def _fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        self.exit(return_code=1)

    def _handle_exception(self, error: Exception) -> None:
        """Textual has no public way to keep a crash quiet, and would print variables that hold the user's text."""
        self._failure = self._failure or error
        super()._handle_exception(error)
        self._exit_renderables.clear()
