"""Asides: stretches of a document's text that are kept and shown, but are not its author's words."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple


class AsideKind(IntEnum):
    QUOTED = 1
    SIGNATURE = 2
    NAVIGATION = 3
    RUNNING_HEAD = 4
    IMPRINT = 5
    LINK = 6
    MARKUP = 7

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


class Aside(NamedTuple):
    """Where an aside starts and ends in the bytes of a `Part`'s text. It always lies within one document."""

    start: int
    end: int
    kind: AsideKind


# A reader hands on a document as stretches of text, each with its kind of aside, or None for the author's words.
Stretch = tuple[str, AsideKind | None]
Stretches = Iterable[Stretch]


def with_matches_aside(pattern: re.Pattern[str], text: str, kind: AsideKind) -> Iterator[Stretch]:
    end = 0
    for match in pattern.finditer(text):
        yield text[end : match.start()], None
        yield match[0], kind
        end = match.end()
    yield text[end:], None


def without_overlap(asides: Iterable[Aside]) -> list[Aside]:
    """Return the asides in order. Where two overlap, the one that starts first wins, or else the longer one."""
    kept, end = [], 0
    for aside in sorted(asides, key=lambda aside: (aside.start, -aside.end)):
        if aside.end > max(aside.start, end):
            kept.append(Aside(max(aside.start, end), aside.end, aside.kind))
            end = aside.end
    return kept
