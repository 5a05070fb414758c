"""A window of a document's text as wrapped lines, so that a document of any size opens at once."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from operator import itemgetter
from typing import Any

import numpy as np

from tfidf_tui.arrays.ragged import Array, row_at
from tfidf_tui.index.tokens import Tokens
from tfidf_tui.reading.asides import AsideKind
from tfidf_tui.ui.drawing.rows import Lines
from tfidf_tui.ui.drawing.spans import Line, plain, span, wrapped
from tfidf_tui.working.working_set import WorkingSet

# Each of these characters is one byte and becomes a space, so byte offsets do not change.
_SPACES = bytes.maketrans(b"\t\v\f", b"   ")
_WITHIN_LINES = (AsideKind.LINK, AsideKind.MARKUP)
_SOFT_BREAK = re.compile(rb"\n(?=\S)")


class TextWindow(Lines):
    """The text within `reach` bytes of an offset in the document. A row's anchor is the offset of its start."""

    def __init__(
        self,
        working: WorkingSet,
        document: int,
        around: int,
        reach: int,
        width: int,
        tones: Callable[[Array], list[str]],
    ) -> None:
        """Draw the text around the byte offset `around`. `tones` takes positions, and returns each token's tone."""
        tokens = working.index.tokens
        whole, base = tokens.texts.row(document), int(tokens.texts.offsets[document])
        self.size = len(whole)
        self.start, self.stop = _line_start(whole, around - reach), _line_start(whole, around + reach)
        self._first_line = 1 + int(np.count_nonzero(whole[: self.start] == ord("\n")))
        self._text = whole[self.start : self.stop].tobytes()
        positions = _positions_between(tokens, document, base + self.start, base + self.stop)
        starts, ends = (each - base - self.start for each in tokens.locate(positions))
        inside = (starts >= 0) & (ends <= len(self._text)) & (starts < ends)
        self._positions, self._token_starts = positions[inside], starts[inside] + self.start
        marked = zip(starts[inside].tolist(), ends[inside].tolist(), tones(positions[inside]), strict=True)
        self._offsets: list[int] = []
        asides, pages = self._on_show(tokens.asides.row(document)), working.corpus.annotations.pages.row(document)
        dimmed = [(max(start - self.start, 0), end - self.start, "dim") for start, end, _ in asides]
        # The kinds of aside that are on show. Those that stand on lines of their own are also named above them.
        self.kinds = [AsideKind(kind).label for kind in sorted({kind for *_, kind in asides})]
        headings = [(start, f"page {number:,}") for start, _, number in self._on_show(pages)]
        headings += [(start, AsideKind(kind).label) for start, _, kind in asides if kind not in _WITHIN_LINES]
        text = _reflowed(self._text.translate(_SPACES), width)
        super().__init__(self._wrapped(text, sorted([*dimmed, *(each for each in marked if each[2])]), width))
        for offset, heading in sorted(headings, key=itemgetter(0))[::-1]:
            self._put_heading(offset, heading)

    def _on_show(self, spans: Array) -> list[tuple[int, int, int]]:
        on_show: list[tuple[int, int, int]] = spans[
            (spans["end"] >= self.start) & (spans["start"] < self.stop)
        ].tolist()
        return on_show

    def _put_heading(self, offset: int, heading: str) -> None:
        """Insert a line above the text that starts at an offset, or after the white space there."""
        rest = self._text[max(offset - self.start, 0) :]
        if offset >= self.start and (row := self.find(offset + len(rest) - len(rest.lstrip()))) is not None:
            row = bisect_left(self._offsets, self._offsets[row])
            self.lines = [*self.lines[:row], [span(f"── {heading}", "accent")], *self.lines[row:]]
            self._offsets.insert(row, self._offsets[row])

    def _wrapped(self, text: bytes, marked: list[tuple[int, int, str]], width: int) -> list[Line]:
        stretches, at = [], 0
        for start, end, tone in [*marked, (len(text), len(text), "")]:
            stretches += [(text[at : max(start, at)], ""), (text[max(start, at) : end], tone)]
            at = max(end, at)
        paragraphs: list[tuple[int, Line]] = [(offset := self.start, [])]
        for stretch, tone in stretches:
            for number, part in enumerate(stretch.split(b"\n")):
                if number:
                    paragraphs.append((offset := offset + 1, []))
                if part:
                    paragraphs[-1][1].append(span(part.decode(errors="replace"), tone))
                    offset += len(part)
        lines = []
        for offset, paragraph in paragraphs if paragraphs[-1][1] else paragraphs[:-1]:
            for line in wrapped(paragraph, width):
                lines.append(line)
                self._offsets.append(offset)
                offset += len(plain(line).encode())
        return lines

    def anchor(self, row: int) -> object:
        return self.offset(row)

    def find(self, anchor: Any) -> int | None:
        is_inside = self.start <= anchor <= self.stop and self._offsets
        return max(bisect_right(self._offsets, anchor) - 1, 0) if is_inside else None

    def offset(self, row: int) -> int:
        """Return the byte offset in the document at which a row starts."""
        return self._offsets[min(max(row, 0), len(self._offsets) - 1)] if self._offsets else 0

    def line_number(self, row: int) -> int:
        return self._first_line + self._text.count(b"\n", 0, self.offset(row) - self.start)

    def position(self, row: int) -> int | None:
        """Return the position of the first token from this row on, or None if the window has no tokens."""
        at = np.searchsorted(self._token_starts, self.offset(row))
        return int(self._positions[min(int(at), len(self._positions) - 1)]) if len(self._positions) else None


def _line_start(text: Array, offset: int) -> int:
    """Return the start of the line that holds `offset`.

    In a very long line, return the start of a word or character.
    """
    if not 0 < offset < len(text):
        return 0 if offset <= 0 else len(text)
    before = text[max(offset - 2000, 0) : offset].tobytes()
    for separator in (b"\n", b" "):
        if (found := before.rfind(separator)) >= 0:
            return offset - len(before) + found + 1
    while offset and text[offset] & 0xC0 == 0x80:
        offset -= 1
    return offset


def _positions_between(tokens: Tokens, document: int, start: int, stop: int) -> Array:
    """Return the positions of a document's tokens in the passages that the bytes from `start` to `stop` touch."""
    first, last = row_at(tokens.passages.offsets, np.array([start, max(stop - 1, start)])).tolist()
    low, high = tokens.stream.offsets[document : document + 2].tolist()
    starts = tokens.passage_starts
    return np.arange(max(starts[first], low), min(starts[min(last + 1, len(starts) - 1)], high))


def _reflowed(text: bytes, width: int) -> bytes:
    """Return the text with a space for the break after each line that is wider than `width`, up to 100 characters.

    Text that was wrapped for a wider page would otherwise come out ragged.
    """

    def joined(found: re.Match[bytes]) -> bytes:
        line = text[text.rfind(b"\n", 0, found.start()) + 1 : found.start()]
        return b" " if width < len(line.decode(errors="replace")) <= 100 else b"\n"

    return _SOFT_BREAK.sub(joined, text)
