"""Which action each key leads to, one key at a time and in the order that they were pressed."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, cast

from textual import events

from tfidf_tui.ui.keys import Action, Key, Keymap, keys_of
from tfidf_tui.ui.views.base import Shell
from tfidf_tui.ui.views.shared_keys import GlobalKeys, RowKeys
from tfidf_tui.ui.widgets.pane import Pane
from tfidf_tui.ui.widgets.prompt import Prompt

# The file pane's keys that also work from a view.
_FROM_ANYWHERE = ("previous_document", "next_document", "add", "tick_all", "untick_all", "invert")


class LiveKey(NamedTuple):
    key: Key
    action: Action
    # Whether it acts on the focused pane's rows, and so must wait for them.
    needs_rows: bool = False

    @property
    def id(self) -> str:
        return self.key.binding.id or ""


def live_keys(owner: object, *first_arguments: object, needs_rows: bool = False) -> Iterator[LiveKey]:
    for key in keys_of(cast(type, type(owner))):
        yield LiveKey(key, partial(getattr(owner, key.binding.action), *first_arguments, *key.arguments), needs_rows)


def keys_in_force(focused: Pane, top: Pane, files: Pane, others: Iterable[object]) -> dict[str, LiveKey]:
    """Return the keys by their ids. Where several owners have one id, the first in this order has it."""
    in_order = [
        *live_keys(focused.view, focused, needs_rows=True),
        *live_keys(focused.grid, needs_rows=True),
        *live_keys(top.view, top),
        *live_keys(RowKeys(top), needs_rows=True),
        *(each for owner in (GlobalKeys(top), *others) for each in live_keys(owner)),
        *(each for each in live_keys(files.view, files) if each.id in _FROM_ANYWHERE),
    ]
    by_id: dict[str, LiveKey] = {}
    for each in in_order:
        by_id.setdefault(each.id, each)
    return by_id


class Keyboard:
    def __init__(self, shell: Shell, prompt: Prompt, in_force: Callable[[], dict[str, LiveKey]], keymap: Keymap):
        self._shell, self._prompt, self._in_force, self._keymap = shell, prompt, in_force, keymap
        self._typed_ahead: deque[events.Key] = deque()

    @property
    def is_waiting(self) -> bool:
        return bool(self._typed_ahead)

    def find(self, name: str | None) -> LiveKey | None:
        """Return what a key does now. One that the user has chosen comes before one that is there by default."""
        found = [each for each in self._in_force().values() if name in each.key.names(self._keymap)]
        return min(found, key=lambda each: each.id not in self._keymap, default=None)

    async def press(self, event: events.Key) -> None:
        if self._shell.controller.jobs.slow() and (found := self.find(_name(event))) and found.id in ("back", "quit"):
            self._typed_ahead.clear()
        self._typed_ahead.append(event)
        await self.press_waiting()

    async def press_waiting(self) -> None:
        """A key that acts on rows waits for them: `a` straight after a filter means what the filter will show."""
        while self._typed_ahead:
            event = self._typed_ahead[0]
            found, is_asking = self.find(_name(event)), self._prompt.question is not None
            if found and found.needs_rows and not is_asking and cast(Pane, self._shell.focused_pane).is_behind():
                return
            self._typed_ahead.popleft()
            if is_asking:
                await self._shell.perform(partial(self._press_in_prompt, event, found))
            elif found:
                await self._shell.perform(found.action)

    async def _press_in_prompt(self, event: events.Key, found: LiveKey | None) -> None:
        if await self._prompt.press(event) or not found or event.is_printable:
            return
        if found.id == "quit":
            self._prompt.close()
        if found.id in ("quit", "suspend", "up", "down", "page_up", "page_down"):
            await self._shell.run_key(found.id)


def _name(event: events.Key) -> str | None:
    return event.character if event.is_printable and event.key != "space" else event.key
