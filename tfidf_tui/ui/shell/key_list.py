"""The keys as people see them listed: in the footer, the help and the manual."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from textual.binding import Binding
from textual.keys import Keys

from tfidf_tui.errors import UsageError
from tfidf_tui.storage.config import config_path
from tfidf_tui.ui.keys import Key, Keymap, declared_by
from tfidf_tui.ui.shell.exporting import Exporting
from tfidf_tui.ui.shell.keyboard import LiveKey
from tfidf_tui.ui.shell.saving import Saving
from tfidf_tui.ui.shell.view_stack import ViewStack
from tfidf_tui.ui.state.controller import Controller
from tfidf_tui.ui.views.base import ReportView, View
from tfidf_tui.ui.views.shared_keys import GlobalKeys, RowKeys
from tfidf_tui.ui.widgets.grid import RowGrid

_GENERAL = ("Any view", "Everywhere", "Moving")
_MODIFIERS = {"ctrl", "shift", "alt", "meta", "super"}


def key_sections(screen: type, first: str = "Files") -> dict[str, list[Key]]:
    """Return every key under its heading."""
    views = sorted(_leaves(View), key=lambda view: view.title)
    owners: dict[str, list[type]] = {
        "Any view": [ReportView, RowKeys],
        "Everywhere": [ViewStack, View, Controller, Exporting, screen, GlobalKeys, Saving],
        "Moving": [RowGrid],
        **{view.title: [each for each in view.__mro__ if each not in ReportView.__mro__] for view in views},
    }
    keys = {heading: [key for owner in classes for key in declared_by(owner)] for heading, classes in owners.items()}
    return {heading: keys[heading] for heading in sorted(keys, key=lambda each: each != first) if keys[heading]}


def _leaves(base: type[View]) -> list[type[View]]:
    return [view for kind in base.__subclasses__() for view in (_leaves(kind) or [kind])]


def check_keymap(keymap: Keymap, screen: type) -> None:
    """Refuse an unknown id or key, and a choice that would leave an action that works in every view without a key."""
    sections = key_sections(screen) if keymap else {}
    keys = {key.binding.id: key for keys in sections.values() for key in keys}
    for id in keymap:
        if id not in keys:
            raise UsageError(f"{config_path()}: no key has the id {id}; docs/keys.md lists the ids")
        names = keys[id].names(keymap)
        for name in names or [keymap[id]]:
            *modifiers, last = name.split("+") if name != "+" else [name]
            if not names or not set(modifiers) <= _MODIFIERS or (len(last) != 1 and last not in [*Keys]):
                raise UsageError(
                    f"{config_path()}: “{name}” is not a key; write a character, comma, or one like ctrl+t"
                )
        for other in (key for heading in _GENERAL for key in sections[heading] if key.binding.id != id):
            if set(other.names(keymap)) <= set(names):
                raise UsageError(f"{config_path()}: {id} takes the key of {other.binding.id}; give that another key")


def footer_bindings(
    hints: str, in_force: Mapping[str, LiveKey], keymap: Keymap, next_title: str, width: int
) -> list[Binding]:
    """Return as many of the hinted keys as fit before help and quit, which are always there."""

    def hinted(ids: str) -> Iterator[Binding]:
        for key in (in_force[id].key for id in dict.fromkeys(ids.split())):
            for name, label in zip(key.names(keymap)[:1], key.labels(keymap), strict=False):
                word = key.binding.description or next_title.lower()
                yield replace(key.binding, key=name, action=key.binding.id or "", description=word, key_display=label)

    def room_for(bindings: list[Binding]) -> int:
        return sum(len(f" {each.key_display} {each.description} ") for each in bindings)

    shown, last = list[Binding](), [*hinted("help quit")]
    for binding in hinted(hints):
        shown += [binding] if room_for([*shown, binding, *last]) <= width else []
    return shown + last
