"""Driving the explorer as a person would: keys in, the screen's text out."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from tfidf_tui.session.opening import Opening
from tfidf_tui.ui.app import ExplorerApp

_PATIENCE_SECONDS = 30


class User:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def main(self):
        return self.app.main

    @property
    def view(self):
        return self.main.views.top.view

    @property
    def term(self):
        return self.view.term(self.main.views.top.row)

    @property
    def working(self):
        return self.main.controller.session.working

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def line_with(self, text):
        return next(line for line in self.screen.splitlines() if text in line)

    def rows(self, column="term"):
        """A column of the view's rows that are on show."""
        return self.main.views.top.grid._drawn.page.columns[column].tolist()

    def send(self, *keys):
        """Types ahead, without waiting for anything."""
        for name in keys:
            character = " " if name == "space" else name if len(name) == 1 else None
            self.app.post_message(events.Key(_character_to_key(name) if len(name) == 1 else name, character))

    async def press(self, *keys):
        for name in keys:
            self.send(name)
            await self.settle(paint=False)
        await self.settle()

    async def answer(self, key, text):
        """Opens a prompt with a key, and submits this text."""
        await self.press(key)
        self.send("ctrl+u", *text)
        await self.press("enter")

    async def click(self, text, shift=0, times=1):
        y, line = next((y, line) for y, line in enumerate(self.screen.splitlines()) if text in line)
        await self.pilot.click(offset=(line.index(text) + shift, y), times=times)
        await self.settle()

    async def settle(self, paint=True):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while self.app.is_running and self.app.return_code is None:
                handled = asyncio.Event()
                self.app.call_later(handled.set)
                await asyncio.wait([asyncio.ensure_future(handled.wait())], timeout=0.5)
                if paint:
                    await self.pilot.pause(0)
                    await self.pilot.pause(0)
                if handled.is_set() and self.main and not self.main.jobs.is_busy() and not self.app.message_queue_size:
                    return
                await asyncio.sleep(0.002)

    async def until(self, condition):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while not condition():
                await self.pilot.pause(0.02)
        await self.settle()


@asynccontextmanager
async def exploring(
    *paths, size=(80, 24), watch=False, theme="", workspace=None, save_to=None, wait=True, keys=None, **options
):
    app = ExplorerApp(Opening.of(paths, options, workspace), watch, theme, save_to, keys)
    async with app.run_test(size=size) as pilot:
        user = User(app, pilot)
        if wait:
            await user.settle()
        yield user
