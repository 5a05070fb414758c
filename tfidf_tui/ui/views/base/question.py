"""What is asked in the prompt at the foot of the screen."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from tfidf_tui.paths import expand_home


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Question:
    label: str
    text: str = ""
    submitted: Callable[[str], object] = _nothing
    changed: Callable[[str], object] = _nothing
    cancelled: Callable[[], object] = _nothing
    # The answers that some text may be the start of.
    completions: Callable[[str], list[str]] | None = None
    # Shown above the prompt.
    advice: str = ""
    # The answer if nothing is typed.
    default: str = ""
    # If there are any, one of these keys answers at once.
    keys: Mapping[str, Callable[[], object]] = field(default_factory=dict)


def among(choices: list[str]) -> Callable[[str], list[str]]:
    """Return completions from a list. For a whole choice they are all of them, so that tab goes on to the next."""
    return lambda text: choices if text in choices else [each for each in choices if each.startswith(text)]


def paths(text: str) -> list[str]:
    folder, start = os.path.split(text)
    try:
        with os.scandir(expand_home(folder) or ".") as nodes:
            found = [each for each in nodes if each.name.startswith(start) and (start or each.name[0] != ".")]
            return sorted(os.path.join(folder, each.name) + "/" * os.path.isdir(each) for each in found[:1000])
    except (OSError, ValueError):
        return []
