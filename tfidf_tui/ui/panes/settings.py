"""The settings, in place of the file pane, so that the view beside them shows each change as it is made."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from tfidf_tui.errors import TfidfError, UsageError
from tfidf_tui.reports.notes import idf_form, tf_form
from tfidf_tui.reports.table import text_column
from tfidf_tui.settings.options import OPTIONS, Option, Settings
from tfidf_tui.settings.presets import PRESETS
from tfidf_tui.ui.drawing.rows import Page, Row, Rows, Sheet
from tfidf_tui.ui.drawing.spans import fitted, span, width_of
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.pane import Detail, Host, Pane
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.widgets.grid import Click, RowGrid
from tfidf_tui.ui.widgets.prompt import Question, among, paths

# What the arrows step through, for options that take any text.
_USUAL = {
    "stop_words": ["", "builtin"],
    "min_length": ["1", "2", "3", "4", "5"],
    "ngrams": ["1", "1-2", "2", "1-3", "3", "1-4", "4"],
    "min_df": ["", "2", "3", "5", "10"],
    "max_df": ["", "0.9", "0.75", "0.5", "0.25"],
    "split": ["", "chapter", "paragraph", "line", "words:1000", "regex:^"],
    "delimiter": ["", "comma", "semicolon", "tab", "pipe"],
}
_FLAGS = {"guess": None, "on": True, "off": False}
_GUESSED = ("text_column", "delimiter", "encoding")


def _choices(option: Option) -> list[str]:
    if option.kind == "flag":
        return ["guess", "on", "off"] if option.default is None else ["off", "on"]
    return list(option.choices) or _USUAL.get(option.name, [])


def _typed(settings: Settings, option: Option) -> str:
    """An option's value as one would type it."""
    value = getattr(settings, option.name)
    if option.kind != "list":
        return settings.value_in_words(option.name) if option.kind == "flag" else str(value)
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(value)
    return line.getvalue()


def _meant(option: Option, typed: str) -> dict[str, object]:
    if option.kind == "list":
        items = next(csv.reader([typed.replace("\n", " ")], skipinitialspace=True), [])
        return {option.name: [item.strip() for item in items if item.strip()]}
    if option.kind == "flag":
        return {option.name: _FLAGS.get(typed.strip().lower(), typed)}
    return {option.name: typed.strip() or None if option.kind == "choice" else typed}


class _OptionRows(Rows):
    def __init__(self, settings: Settings, text: str) -> None:
        self._settings = settings
        self._names = [name for name in OPTIONS if text.lower().replace(" ", "_").replace("-", "_") in name]

    def __len__(self) -> int:
        return len(self._names)

    def page(self, start: int, stop: int, width: int) -> Page:
        names, changed, lines = self._names[start:stop], self._settings.overrides(), []
        for name in names:
            value = "guess" if name in _GUESSED and name not in changed else self._settings.value_in_words(name)
            label = [span(name.replace("_", " ") + " ", "strong" if name == "preset" else "")]
            tone = "match" if name in changed else "dim" if value in ("none", "off", "guess", "auto") else "accent"
            room = width - width_of(label) - 1
            shown = fitted([span(value, tone)], min(width_of([span(value)]), room))
            lines.append([*label, *fitted(shown, room, "right"), span("•" if name in changed else " ", "match")])
        return Page(lines, columns={"option": text_column(names), "row": np.arange(len(names))})


class SettingsPane(Pane):
    NAME = "Settings"
    HINTS = "right enter"

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        rows = _OptionRows(scene.working.settings, self.filter)
        subtitle = f"/{self.filter}" if self.filter else "• not the preset's"
        return [Sheet(self.NAME, rows, "" if len(rows) else "No option is called so.", subtitle)]

    def describe(self, scene: Scene, row: Row) -> Detail:
        option, settings = OPTIONS[row("option")], scene.working.settings
        meanings = {
            "preset": f"Agrees with {PRESETS[settings.preset].agrees_with}.",
            "tf": tf_form(settings),
            "idf": idf_form(settings),
        }
        return Detail(option.flag, [[span(meanings.get(option.name, option.help))]])

    @key("right l space", "Go to the next value", 1, hint="change")
    @key("left h", "Go to the previous value", -1)
    def step(self, step: int) -> None:
        if not (row := self.grid.row):
            return
        option = OPTIONS[row("option")]
        choices = _choices(option)

        def changes() -> dict[str, object]:
            now = _typed(self.explorer.session.settings, option)
            return _meant(option, choices[(choices.index(now) + step) % len(choices) if now in choices else 0])

        if choices and option.name != "split":  # each step would read every file again
            self.explorer.configure(changes)
        else:
            self.edit()

    @key("enter", "Type a value", hint="type")
    def edit(self) -> None:
        if row := self.grid.row:
            self.ask_for(row("option"), self.host)

    def ask_for(self, name: str, host: Host) -> None:
        option = OPTIONS[name]
        choices = [each for each in _choices(option) if each]

        def completions(text: str) -> list[str]:
            return among(choices)(text) + (paths(text) if "FILE" in option.metavar else [])

        def submit(typed: str) -> None:
            def ask_again(error: TfidfError) -> None:
                if isinstance(error, UsageError) and not host.prompt.question:
                    host.ask(replace(question, text=typed))
                self.explorer.complain(error)

            self.explorer.configure(partial(_meant, option, typed), ask_again)

        text = "" if option.kind in ("choice", "flag") else _typed(self.explorer.session.settings, option)
        advice = option.help + (" Put commas between several." if option.kind == "list" else "")
        question = Question(f"{option.flag}:", text, submit, completions=completions, advice=advice)
        host.ask(question)

    async def clicked(self, grid: RowGrid, click: Click) -> None:
        self.host.activate(grid)
        if click.x > grid.size.width // 2:
            self.step(1)
