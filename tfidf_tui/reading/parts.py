"""Packing texts into a `Part`."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from tfidf_tui.reading.asides import Aside, Stretches
from tfidf_tui.reading.source import Part

_SURROGATE = re.compile("[\ud800-\udfff]")


def single_document(text: str, how: str) -> Part:
    data = to_utf8(text)
    return Part(how=how, suffixes=[""], text=data, sizes=[len(data)])


def document_with_asides(stretches: Stretches, how: str) -> Part:
    texts = Texts()
    texts.add(stretches)
    return Part(how=how, suffixes=[""], text=texts.data, sizes=texts.sizes, asides=texts.asides)


class Numbered(Sequence[str]):
    """Holds the suffixes `#1`, `#2`, … without a string for each, since a table may have millions of rows."""

    def __init__(self, count: int) -> None:
        self._numbers = range(1, count + 1)

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, place: Any) -> Any:
        return [*self][place] if isinstance(place, slice) else f"#{self._numbers[place]}"

    def __iter__(self) -> Iterator[str]:
        return map("#{}".format, self._numbers)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and [*self] == [*other]


def without_surrogates(text: str) -> str:
    """Replace each half of a surrogate pair, which JSON escapes and PDF fonts can give and UTF-8 cannot hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def to_utf8(text: str) -> bytes:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return text.encode()
    except UnicodeEncodeError:
        return without_surrogates(text).encode()


class Texts:
    """Gathers texts end to end, a batch at a time, so that they are never all held as strings."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.sizes: list[int] = []
        self.asides: list[Aside] = []

    def add(self, stretches: Stretches) -> None:
        """Add one document. Neighbouring stretches of one kind become one aside."""
        document_start = len(self.data)
        for text, kind in stretches:
            start = len(self.data)
            self.data += to_utf8(text)
            if kind and text:
                if start > document_start and self.asides and self.asides[-1][1:] == (start, kind):
                    start = self.asides.pop().start
                self.asides.append(Aside(start, len(self.data), kind))
        self.sizes.append(len(self.data) - document_start)

    def extend(self, texts: Sequence[str]) -> None:
        # Few batches need `to_utf8`, and a Python call for each text would cost more than encoding it.
        try:
            encoded = list(map(str.encode, texts))
            is_clean = b"\r" not in (joined := b"".join(encoded))
        except UnicodeEncodeError:
            is_clean = False
        if not is_clean:
            encoded = list(map(to_utf8, texts))
            joined = b"".join(encoded)
        self.data += joined
        self.sizes += map(len, encoded)
