"""What a cutter is given, and what it returns. Here every place is counted in characters, not in bytes."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tfidf_tui.reading.asides import Aside, AsideKind
from tfidf_tui.reading.source import PageStart, Part


class Document(NamedTuple):
    text: str
    asides: Sequence[Aside] = ()
    pages: Sequence[PageStart] = ()

    def without_furniture(self) -> str:
        """Return the text with spaces in place of its asides. Markup and links stay, since they lie within lines."""
        stretches: list[str] = []
        end = 0
        for aside in self.asides:
            if aside.kind not in (AsideKind.MARKUP, AsideKind.LINK):
                lines = self.text[aside.start : aside.end].split("\n")
                stretches += self.text[end : aside.start], "\n".join(" " * len(line) for line in lines)
                end = aside.end
        return "".join([*stretches, self.text[end:]])


class Cuts(NamedTuple):
    """Where a document is cut. Piece 0 is what precedes the first start, and piece 1 begins there."""

    starts: Sequence[int]
    # For each field, a value for each start.
    fields: Mapping[str, Sequence[str]] = {}
    # What announces the pieces, such as speakers' names, and is to become asides.
    labels: Sequence[Aside] = ()
    # The number of each piece, from piece 0. With these, a blank piece is kept. Without, pieces are counted.
    page_numbers: Sequence[int] = ()
    front_matter: Collection[int] = ()
    doubts: Sequence[str] = ()


def documents_of(part: Part) -> Iterator[Document]:
    view, end = memoryview(part.text), 0
    if not part.asides and not part.pages:
        for start, end in pairwise(accumulate(part.sizes, initial=0)):
            yield Document(str(view[start:end], "utf-8"))
        return
    next_aside = next_page = 0
    for index, size in enumerate(part.sizes):
        start, end = end, end + size
        first_aside, first_page = next_aside, next_page
        while next_aside < len(part.asides) and part.asides[next_aside].start < end:
            next_aside += 1
        # Empty pages at the very end belong to the last document.
        while next_page < len(part.pages) and (part.pages[next_page].offset < end or index == len(part.sizes) - 1):
            next_page += 1
        text = str(view[start:end], "utf-8")
        if (first_aside, first_page) == (next_aside, next_page):
            yield Document(text)
            continue
        asides, pages = part.asides[first_aside:next_aside], part.pages[first_page:next_page]
        offsets = [*(offset for aside in asides for offset in aside[:2]), *(page.offset for page in pages)]
        place = _places_in_characters(view, start, offsets)
        yield Document(
            text,
            [Aside(place[aside.start], place[aside.end], aside.kind) for aside in asides],
            [PageStart(place[page.offset], page.number) for page in pages],
        )


def _places_in_characters(utf8: memoryview, start: int, offsets: Iterable[int]) -> dict[int, int]:
    places = {start: 0}
    for offset in sorted(offsets):
        places[offset] = places[start] + len(str(utf8[start:offset], "utf-8"))
        start = offset
    return places
