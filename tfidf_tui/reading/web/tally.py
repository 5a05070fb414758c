"""The blocks of a page that are still kept, and how much of their text lies in each box."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import mul

from tfidf_tui.reading.web.outline import Box, Outline

# A block needs more characters than this to have any prose, so that labels and dates weigh nothing.
_LABEL_LENGTH = 25


class Tally:
    """All amounts are numbers of characters in kept blocks."""

    def __init__(self, outline: Outline) -> None:
        self.kept = [True] * len(outline.blocks)
        self._lengths = list(map(len, outline.blocks))
        self._links = outline.link_lengths
        self._prose = [
            max(length - 2 * links - _LABEL_LENGTH, 0) for length, links in zip(self._lengths, self._links, strict=True)
        ]
        self._add_up()

    def length(self, box: Box) -> int:
        return self._length_before[box.end] - self._length_before[box.start]

    def link_share(self, box: Box) -> float:
        return (self._links_before[box.end] - self._links_before[box.start]) / (self.length(box) or 1)

    def prose(self, box: Box) -> int:
        """Return by how much the plain text of each block exceeds its links and the length of a label."""
        return self._prose_before[box.end] - self._prose_before[box.start]

    def set_aside(self, boxes: Iterable[Box]) -> None:
        for box in outermost(boxes):
            self.kept[box.start : box.end] = [False] * (box.end - box.start)
        self._add_up()

    def keep_only(self, box: Box) -> None:
        self.set_aside([Box("", 0, box.start), Box("", box.end, len(self.kept))])

    def _add_up(self) -> None:
        self._length_before, self._links_before, self._prose_before = (
            list(accumulate(map(mul, amounts, self.kept), initial=0))
            for amounts in (self._lengths, self._links, self._prose)
        )


def outermost(boxes: Iterable[Box]) -> Iterator[Box]:
    """Yield those of the boxes that lie in no other. They must come in the order of the page."""
    end = 0
    for box in boxes:
        if box.start >= end:
            end = box.end
            yield box
