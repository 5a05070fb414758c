"""The line at the foot of the screen where everything is typed: filters, paths, values, yes or no."""

import os
from collections.abc import Callable
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input

from tfidf_tui.display import visible
from tfidf_tui.errors import UsageError
from tfidf_tui.ui.drawing.spans import Line, span, width_of
from tfidf_tui.ui.state.jobs import Jobs
from tfidf_tui.ui.views.base.question import Question
from tfidf_tui.ui.widgets.caption import Caption


class Prompt(Horizontal):
    def __init__(self, jobs: Jobs, on_change: Callable[[], None]) -> None:
        super().__init__()
        self.question: Question | None = None
        self.input = Input(compact=True, select_on_focus=False)
        self.input.cursor_blink = False  # an idle explorer uses no CPU
        self._label = Caption()
        self._jobs, self._on_change = jobs, on_change
        self._text = ""
        self._offers: list[str] = []

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.input

    def ask(self, question: Question) -> None:
        self.question, self._offers = question, []
        label = [span(question.label + " ", "key")]
        self._label.styles.width = width_of(label)
        self._label.show(label)
        self.input.placeholder = question.default
        self._set_text(visible(question.text))
        self._offer()
        self._on_change()

    def advice(self) -> Line:
        """Return the completions that tab would give, or else the question's own advice."""
        if not self._offers or (self.question and self.question.default and not self._text):
            return [span(self.question.advice if self.question else "", "dim")]
        start = self._offers.index(self._text) if self._text in self._offers else 0
        folder = len(os.path.commonprefix([each.rstrip("/") for each in self._offers]).rpartition("/")[0])
        return [span("tab: ", "dim")] + [
            span(f"{each[folder:].lstrip('/')}  ", "key" if each == self._text else "")
            for each in self._offers[max(start - 2, 0) : start + 40]
        ]

    async def press(self, event: events.Key) -> bool:
        """Act on a key, and return whether it meant anything.

        Acting at once keeps keys that are typed ahead in order.
        """
        question = self.question
        assert question
        if event.key == "escape":
            self.close()
            question.cancelled()
        elif question.keys:
            if not (answer := question.keys.get(event.key.lower())):
                return False
            self.close()
            answer()
        elif event.key == "enter":
            self.close()
            try:
                question.submitted(self.input.value or question.default)
            except UsageError:
                self.ask(replace(question, text=self.input.value))  # keep the text, so that it can be corrected
                raise
        elif event.key in ("tab", "shift+tab"):
            self._complete(1 if event.key == "tab" else -1)
        elif event.is_printable and event.character:
            self.input.replace(event.character, *self.input.selection)
        elif action := _EDITING.get(event.key):
            await self.app.run_action(action, self.input)
        else:
            return False
        self.on_input_changed()
        return True

    def close(self) -> None:
        self.question = None
        self._jobs.drop(self)
        self._on_change()

    def on_input_changed(self) -> None:
        if not self.input.value.isprintable():  # a paste can hold anything
            self.input.value = visible(self.input.value)
        if self.question and self.input.value != self._text:
            self._text = self.input.value
            self.question.changed(self._text)
            self._offer()

    def _set_text(self, text: str) -> None:
        self._text = self.input.value = text
        self.input.cursor_position = len(text)

    def _offer(self) -> None:
        """Start finding the completions of the current text in the background."""

        def show(offers: list[str]) -> None:
            self._offers = [each for each in offers if each.isprintable()]
            self._on_change()

        if self.question and (completions := self.question.completions):
            text = self._text
            self._jobs.replace(self, lambda: completions(text), show, lambda _: None)

    def _complete(self, step: int) -> None:
        """Complete the text to the prefix that all the offers share, and after that to each offer in turn."""
        offers, common = self._offers, os.path.commonprefix(self._offers)
        if len(common) > len(self._text) or len(offers) == 1:
            self._set_text(common)
            self._offer()
        elif offers:
            self._set_text(offers[(offers.index(self._text) + step) % len(offers) if self._text in offers else 0])
            self._on_change()


_EDITING = {
    name: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    for name in binding.key.split(",")
    if name != "ctrl+c"
}
