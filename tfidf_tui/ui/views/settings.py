"""The settings, in place of the file pane, so that the view beside them shows each change as it is made."""

import csv
import io
from dataclasses import replace

from tfidf_tui.calculations.lazy_table import text_column
from tfidf_tui.calculations.notes import idf_text, tf_text
from tfidf_tui.errors import TfidfError, UsageError
from tfidf_tui.settings.options import OPTIONS, Option, Settings
from tfidf_tui.settings.presets import PRESETS
from tfidf_tui.ui.drawing import CursorRow, Listing, Page, Rows, Zone, fitted, span, width_of
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Click, Detail, Host, Listings, Question, Shell, View, among, paths

# What the arrows step through, for options that take any text.
_USUAL = {
    "stop_words": ["", "builtin"],
    "min_length": ["1", "2", "3", "4", "5"],
    "ngrams": ["1", "1-2", "2", "1-3", "3", "1-4", "4"],
    "smart": ["", "lnc.ltc", "ltc.ltc", "ntc.ntc", "nnc.nnc", "anc.apn", "bnn.bnn"],
    "k1": ["0", "0.5", "0.9", "1.2", "1.5", "2", "3"],
    "b": ["0", "0.25", "0.4", "0.5", "0.75", "1"],
    "min_df": ["", "2", "3", "5", "10"],
    "max_df": ["", "0.9", "0.75", "0.5", "0.25"],
    "split": ["", "chapter", "page", "paragraph", "line", "speaker", "words:1000", "regex:^"],
    "delimiter": ["", "comma", "semicolon", "tab", "pipe"],
}
_FLAGS = {"guess": None, "on": True, "off": False}
_GUESSED = ("text_column", "delimiter", "encoding")


def _choices(option: Option) -> list[str]:
    if option.kind == "flag":
        return ["guess", "on", "off"] if option.default is None else ["off", "on"]
    return list(option.choices) or _USUAL.get(option.name, [])


def _typed(settings: Settings, option: Option) -> str:
    """Return an option's value as one would type it."""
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
        return Page(lines, zones=[Zone(width // 2, width, "value")], columns={"option": text_column(names)})


def ask_for_option(shell: Shell, name: str) -> None:
    option, controller = OPTIONS[name], shell.controller
    choices = [each for each in _choices(option) if each]

    def completions(text: str) -> list[str]:
        return among(choices)(text) + (paths(text) if "FILE" in option.metavar else [])

    def submit(typed: str) -> None:
        def ask_again(error: TfidfError) -> None:
            if isinstance(error, UsageError):
                shell.ask(replace(question, text=typed), unless_asking=True)
            controller.complain(error)

        controller.configure(lambda _: _meant(option, typed), ask_again)

    text = "" if option.kind in ("choice", "flag") else _typed(controller.session.settings, option)
    advice = option.help + (" Put commas between several." if option.kind == "list" else "")
    shell.ask(question := Question(f"{option.flag}:", text, submit, completions=completions, advice=advice))


class SettingsView(View):
    title = "Settings"
    hints = "right open"

    filter: str = ""

    def draw(self, snapshot: Snapshot) -> Listings:
        rows = _OptionRows(snapshot.working.settings, self.filter)
        subtitle = self.subtitle() or "• not the preset's"
        return {MAIN: Listing(self.title, rows, "" if len(rows) else "No option is called so.", subtitle)}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        option, settings = OPTIONS[row("option")], snapshot.working.settings
        meanings = {
            "preset": f"Agrees with {PRESETS[settings.preset].agrees_with}.",
            "tf": tf_text(settings),
            "idf": idf_text(settings),
        }
        return Detail(option.flag, [[span(meanings.get(option.name, option.help))]])

    @key("right", "right l space", "Go to the next value", 1, hint="change")
    @key("left", "left h", "Go to the previous value", -1)
    def step(self, host: Host, step: int) -> None:
        if not host.row:
            return
        option = OPTIONS[host.row("option")]
        choices = _choices(option)

        def changes(settings: Settings) -> dict[str, object]:
            now = _typed(settings, option)
            return _meant(option, choices[(choices.index(now) + step) % len(choices) if now in choices else 0])

        if choices and option.name != "split":  # Each step would read every file again.
            host.controller.configure(changes)
        else:
            self.edit(host)

    @key("open", "enter", "Type a value", hint="type")
    def edit(self, host: Host) -> None:
        if host.row:
            ask_for_option(host.shell, host.row("option"))

    async def clicked(self, host: Host, click: Click) -> None:
        if click.column == "value":
            self.step(host, 1)
