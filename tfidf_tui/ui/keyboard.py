"""Which action each key leads to, one key at a time and in the order that they were pressed."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events

from tfidf_tui.ui.keys import Action, Key, active_keys

if TYPE_CHECKING:
    from tfidf_tui.ui.screen import MainScreen

# The file pane's keys that also work from a view.
_FROM_ANYWHERE = ("[", "]", "o", "+", "-", "*")
_WAYS_OUT = ("escape", "q", "ctrl+c")


class Keyboard:
    def __init__(self, screen: "MainScreen", others: Sequence[object]) -> None:
        """`others` declare the keys that no pane or view has taken."""
        self._screen, self._others = screen, others
        self._typed_ahead: deque[events.Key] = deque()

    def keys(self) -> dict[str, tuple[Key, Action]]:
        """What each key does now. The view's keys work from the file pane too."""
        screen, view = self._screen, self._screen.stage.view
        keys = active_keys([screen.pane, screen.pane.grid, view, screen.stage, screen.selection, *self._others])
        borrowed = {*view.FILE_KEYS.split(), *(name for name in _FROM_ANYWHERE if name not in keys)}
        return keys | {name: each for name, each in active_keys([screen.files]).items() if name in borrowed}

    async def press(self, event: events.Key) -> None:
        if event.key in _WAYS_OUT and self._screen.jobs.slow():
            self._typed_ahead.clear()
        self._typed_ahead.append(event)
        await self._press_waiting()

    def resume(self) -> None:
        if self._typed_ahead and not self._screen.pane.is_behind():
            self._screen.app.call_later(self._press_waiting)

    async def _press_waiting(self) -> None:
        """A key that acts on rows waits for them: `a` straight after a filter means what the filter will show."""
        screen = self._screen
        while self._typed_ahead:
            event, pane = self._typed_ahead[0], screen.pane
            name = event.character if event.is_printable and event.key != "space" else event.key
            is_asking = screen.prompt.question is not None
            if pane.is_behind() and not is_asking and name in active_keys([pane, pane.grid, screen.selection]):
                return
            self._typed_ahead.popleft()
            screen.status.forget_message()
            if is_asking:
                await screen.perform(partial(self._press_in_prompt, event))
            elif found := self.keys().get(name or ""):
                await screen.perform(found[1])

    async def _press_in_prompt(self, event: events.Key) -> None:
        screen = self._screen
        if await screen.prompt.press(event):
            return
        if event.key == "ctrl+c":
            screen.prompt.close()
            screen.saving.quit()
        elif moves := active_keys([screen.pane.grid]).get(event.key):  # through the rows that a filter leaves
            moves[1]()
