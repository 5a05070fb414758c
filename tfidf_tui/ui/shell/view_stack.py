"""Which view is on show: one tab's, and on top of it those that it has led to."""

from itertools import pairwise

from textual.app import ComposeResult
from textual.containers import Container

from tfidf_tui.ui.keys import Method, key
from tfidf_tui.ui.views.base import Shell, View
from tfidf_tui.ui.views.registry import TABS
from tfidf_tui.ui.widgets.pane import Pane

_VIEWS = list(TABS.values())
# Going from word to word would otherwise pile views up for ever.
_DEEPEST = 12


def _numbered_keys(method: Method) -> Method:
    for tab, name in reversed([*enumerate(TABS)]):
        key(f"tab_{name.lower()}", str(tab + 1), f"Go to {name}", tab)(method)
    return method


class ViewStack(Container):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self.tab = 0
        # Which of its views each tab is at. A view's pane is made when it is first wanted, and then keeps its state.
        self._chosen = [0] * len(_VIEWS)
        self._made = {(0, 0): Pane(_VIEWS[0][0], shell)}
        self._stack = [*self._made.values()]
        self._had_focus: list[bool] = []

    def compose(self) -> ComposeResult:
        yield self.top

    @property
    def top(self) -> Pane:
        return self._stack[-1]

    @property
    def trail(self) -> list[str]:
        return [pane.view.title for pane in self._stack[1:]]

    @property
    def next_title(self) -> str:
        return _VIEWS[self.tab][(self._chosen[self.tab] + 1) % len(_VIEWS[self.tab])].title

    @_numbered_keys
    async def go_to_tab(self, tab: int) -> None:
        await self.show_tab(tab, self._chosen[tab])
        self.top.view.chosen(self.top)

    @key("next_view", "v", "Go to the tab's next view: vocabulary, heat map, tree")
    async def next_view(self) -> None:
        if not self.trail:
            await self.show_tab(self.tab, (self._chosen[self.tab] + 1) % len(_VIEWS[self.tab]))

    async def show_tab(self, tab: int, number: int) -> None:
        if (tab, number) not in self._made:
            self._made[tab, number] = Pane(_VIEWS[tab][number], self._shell)
        self.tab, self._chosen[tab], self._had_focus = tab, number, []
        await self._show([self._made[tab, number]], self._shell.focused_pane is self.top)

    async def descend(self, view: View) -> None:
        dropped, pane = int(len(self._stack) > _DEEPEST), Pane(view, self._shell)
        self._had_focus = [*self._had_focus[dropped:], self._shell.focused_pane is self.top]
        await self._show([self._stack[0], *self._stack[1 + dropped :], pane], take_focus=True)

    async def back(self) -> None:
        await self._show(self._stack[:-1], take_focus=self._had_focus.pop())

    async def _show(self, stack: list[Pane], take_focus: bool) -> None:
        old, top = self._stack, stack[-1]
        with self.app.batch_update():
            if not top.is_mounted:
                await self.mount(top)
            old[-1].rest()
            old[-1].display, top.display = False, True
            closed = [(below, pane) for below, pane in pairwise(old) if pane not in stack]
            for below, pane in reversed(closed):
                below.view = below.view.resumed(pane.view)
            self._stack = stack
            (top if take_focus else self._shell.side_pane).focus_panel()
            top.follow()
            if top.is_drawing:  # What it last showed may be many changes old.
                top.dim()
            await self.remove_children([pane for _, pane in closed])
