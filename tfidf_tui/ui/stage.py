"""Where the views stand: one tab's view, and on top of it the details that it has led to."""

from typing import cast

from textual.app import ComposeResult
from textual.containers import Container

from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import Method, key
from tfidf_tui.ui.panes.pane import Host
from tfidf_tui.ui.views import TABS
from tfidf_tui.ui.views.search import SearchView
from tfidf_tui.ui.views.view import View

_VIEWS = list(TABS.values())
# Going from word to word would otherwise pile views up for ever.
_DEEPEST = 12


def _numbered_keys(method: Method) -> Method:
    for tab, name in reversed([*enumerate(TABS)]):
        key(str(tab + 1), f"Go to {name}", tab)(method)
    return method


class Stage(Container):
    def __init__(self, explorer: Explorer) -> None:
        super().__init__()
        self._explorer = explorer
        self.tab = 0
        # Each is made when it is first wanted, and keeps its sort and filter from then on.
        self._made = {_VIEWS[0][0]: _VIEWS[0][0](explorer)}
        self._current = [views[0] for views in _VIEWS]
        self._stack = [*self._made.values()]
        self._had_focus: list[bool] = []

    def compose(self) -> ComposeResult:
        yield self.view

    @property
    def view(self) -> View:
        return self._stack[-1]

    @property
    def trail(self) -> list[str]:
        return [view.NAME for view in self._stack[1:]]

    @_numbered_keys
    async def show_tab(self, tab: int) -> None:
        await self._show_current(tab, is_new_tab=True)
        if isinstance(view := self.view, SearchView) and not view.filter:
            view.ask_filter()

    @key("v", "Go to the tab's next view: vocabulary, heat map, tree")
    async def next_view(self) -> None:
        if not self.trail:
            self._current[self.tab] = self._next()
            await self._show_current(self.tab)

    def next_view_hint(self) -> str:
        return self._next().NAME.lower()

    async def show_terms(self) -> None:
        self._current[0] = _VIEWS[0][0]
        await self._show_current(0)

    def _next(self) -> type[View]:
        views = _VIEWS[self.tab]
        return views[(views.index(self._current[self.tab]) + 1) % len(views)]

    async def _show_current(self, tab: int, is_new_tab: bool = False) -> None:
        kind = self._current[tab]
        if kind not in self._made:
            self._made[kind] = kind(self._explorer)
        self.tab, self._had_focus = tab, []
        wish = self._made[kind].wants_focus() if is_new_tab else None
        await self._show([self._made[kind]], self._has_focus() if wish is None else wish)

    async def descend(self, view: View) -> None:
        dropped = int(len(self._stack) > _DEEPEST)
        self._had_focus = [*self._had_focus[dropped:], self._has_focus()]
        await self._show([self._stack[0], *self._stack[1 + dropped :], view], take_focus=True)

    async def back(self) -> None:
        await self._show(self._stack[:-1], take_focus=self._had_focus.pop())

    def _has_focus(self) -> bool:
        return isinstance(cast(Host, self.screen).pane, View)

    async def _show(self, stack: list[View], take_focus: bool) -> None:
        old, view, host = self._stack, stack[-1], cast(Host, self.screen)
        with self.app.batch_update():
            if not view.is_mounted:
                await self.mount(view)
            old[-1].rest()
            old[-1].display, view.display = False, True
            self._stack = stack
            host.activate(view.grid if take_focus else host.side_pane.grid)
            view.follow()
            for grid in view.grids if self._explorer.jobs.is_busy(view) else ():
                grid.dim()  # what it last showed may be many changes old
            for gone in old[1:]:
                if gone not in stack:
                    await gone.remove()
