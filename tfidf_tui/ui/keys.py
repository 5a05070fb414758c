"""Each key is declared once, on the method that it calls. The footer, the help and the palette are made from that.

Textual's own bindings run after a key has bubbled through several queues, so typing ahead can land in the wrong
widget; and they follow the focus, whereas a view's keys work from either pane.
"""

from collections.abc import Awaitable, Callable, Iterable
from functools import cache, partial
from inspect import isfunction
from typing import Any, NamedTuple, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])
Action = Callable[[], Awaitable[None] | None]

_LABELS = {
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
    "f5": "F5",
}


class Key(NamedTuple):
    # Characters, or Textual's names for the other keys.
    names: tuple[str, ...]
    help: str
    # A word for the footer, if the key belongs there.
    hint: str
    method: str
    arguments: tuple[object, ...]

    @property
    def labels(self) -> list[str]:
        return [_LABELS.get(name, name) for name in self.names]


def key(names: str, help: str, *arguments: object, hint: str = "") -> Callable[[Method], Method]:
    """Makes these keys, separated by spaces, call the method with `arguments`."""

    def declare(method: Method) -> Method:
        vars(method).setdefault("keys", []).insert(0, Key(tuple(names.split()), help, hint, method.__name__, arguments))
        return method

    return declare


def declared_by(owner: type) -> list[Key]:
    return [each for member in vars(owner).values() if isfunction(member) for each in vars(member).get("keys", ())]


@cache
def keys_of(owner: type) -> list[Key]:
    """A class's own keys, then those that it inherits."""
    return [each for base in owner.__mro__ if base.__module__.startswith(__package__) for each in declared_by(base)]


def active_keys(owners: Iterable[object]) -> dict[str, tuple[Key, Action]]:
    """What each key does. The first owner to declare one has it."""
    active: dict[str, tuple[Key, Action]] = {}
    for owner in owners:
        for each in keys_of(cast(type, type(owner))):
            for name in each.names:
                if name not in active:
                    active[name] = each, partial(getattr(owner, each.method), *each.arguments)
    return active
