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
    keys = {key.binding.id: key for keys in key_sections(screen).values() for key in keys} if keymap else {}
    for id in keymap:
        if id not in keys:
            raise UsageError(f"{config_path()}: no key has the id {id}; docs/keys.md lists the ids")
        for name in keys[id].names(keymap):
            if len(last := name.rpartition("+")[2] or "+") > 1 and last not in [*Keys]:
                raise UsageError(f"{config_path()}: {name} is not a key; write a character, or a name such as ctrl+t")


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
        return sum(len(f"{each.key_display} {each.description} ") for each in bindings)

    shown, last = list[Binding](), [*hinted("help quit")]
    for binding in hinted(hints):
        shown += [binding] if room_for([*shown, binding, *last]) < width else []
    return shown + last
