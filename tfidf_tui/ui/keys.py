"""Each key is declared once, on the method that it calls. The footer, help, palette and manual are made from that.

A declaration holds a Textual `Binding`, but the shell's keyboard decides when and where it applies. Left to Textual,
keys that are typed ahead reach the widget that had the focus before, and a view's keys would not work from the file
pane.
"""

from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from inspect import isfunction
from typing import Any, NamedTuple, TypeVar

from textual.binding import Binding

Method = TypeVar("Method", bound=Callable[..., Any])
Action = Callable[[], Awaitable[None] | None]
# For the id of a key, the keys that the user wants in its place, with commas between them.
Keymap = Mapping[str, str]

_LABELS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}


class Key(NamedTuple):
    # Its action is the name of the method, its description a word for the footer, and its tooltip the help.
    binding: Binding
    arguments: tuple[object, ...]

    def names(self, keymap: Keymap) -> list[str]:
        """Return the keys that lead to it: characters, or Textual's names for the other keys."""
        names = keymap.get(self.binding.id or "", self.binding.key).replace(",", " ").split()
        return [{"comma": ","}.get(name, name) for name in names]

    def labels(self, keymap: Keymap) -> list[str]:
        return [name.upper() if name[1:].isdigit() else _LABELS.get(name, name) for name in self.names(keymap)]


def key(id: str, names: str, help: str, *arguments: object, hint: str = "") -> Callable[[Method], Method]:
    """Make these keys, with spaces between them, call the method with `arguments`. The config file uses the id."""

    def declare(method: Method) -> Method:
        binding = Binding(names.replace(" ", ","), method.__name__, hint, tooltip=help, id=id)
        vars(method).setdefault("keys", []).insert(0, Key(binding, arguments))
        return method

    return declare


def declared_by(owner: type) -> list[Key]:
    return [each for member in vars(owner).values() if isfunction(member) for each in vars(member).get("keys", ())]


@cache
def keys_of(owner: type) -> list[Key]:
    """Return a class's own keys, and then those that it inherits."""
    return [each for base in owner.__mro__ if base.__module__.startswith(__package__) for each in declared_by(base)]
