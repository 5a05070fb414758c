"""Making the documents of a split `Part`, each with its name, fields, asides and pages."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, count, pairwise, repeat
from operator import attrgetter

from tfidf_tui.reading.asides import Aside, Stretch, without_overlap
from tfidf_tui.reading.parts import Texts
from tfidf_tui.reading.source import PageStart, Part
from tfidf_tui.reading.splitting.documents import Cuts, Document

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_OFFSET = attrgetter("offset")


class Pieces:
    """Gathers the pieces of a part's documents, which are added in their order."""

    def __init__(self, part: Part, whole_text: bool) -> None:
        self._part = part
        self._whole_text = whole_text
        self._old_suffixes = enumerate(part.suffixes)
        self._texts = Texts()
        self._suffixes: list[str] = []
        # For each piece, the document that it was cut from.
        self._origins: list[int] = []
        self._new_fields: dict[str, list[str]] = {}
        self._pages: list[PageStart] = []
        self._front_matter: list[int] = []
        self._only_asides: list[int] = []
        self._doubts = dict.fromkeys(part.doubts)

    def add(self, document: Document, cuts: Cuts) -> None:
        text, first = document.text, len(self._origins)
        edges = [0, *cuts.starts, len(text)]
        texts = [text[start:end].strip() for start, end in pairwise(edges)]
        # A document without text stays a document.
        kept = range(len(texts)) if cuts.page_numbers else list(compress(count(), texts)) or [0]
        if document.asides or document.pages or cuts.labels:
            # No piece starts with white space, so its text is found just where the white space ends.
            starts = [text.index(texts[place], edges[place]) for place in kept]
            spans = [(start, start + len(texts[place])) for start, place in zip(starts, kept, strict=True)]
            self._add_with_asides(text, spans, without_overlap([*document.asides, *cuts.labels]))
            self._add_pages(document, spans, cuts.page_numbers)
        else:
            self._texts.extend(texts if len(kept) == len(texts) else list(filter(None, texts)) or [""])
        origin, suffix = next(self._old_suffixes)
        self._origins += repeat(origin, len(kept))
        self._suffixes += [f"{suffix}#{number}" for number in cuts.page_numbers or range(1, len(kept) + 1)]
        for name, values in cuts.fields.items():
            self._new_fields.setdefault(name, []).extend(values[place - 1] if place else "" for place in kept)
        if cuts.front_matter:
            self._front_matter += [index for index, place in enumerate(kept, first) if place in cuts.front_matter]
        if cuts.doubts:
            self._doubts.update(dict.fromkeys(cuts.doubts))

    def as_part(self, how: str) -> Part:
        unticked = {*self._front_matter, *(() if self._whole_text else self._only_asides)}
        if inherited := set(self._part.front_matter):
            unticked.update(index for index, origin in enumerate(self._origins) if origin in inherited)
        return replace(
            self._part,
            how=how,
            suffixes=self._suffixes,
            text=self._texts.data,
            sizes=self._texts.sizes,
            cut_from=self._origins,
            fields=self._fields(),
            asides=self._texts.asides,
            pages=self._pages,
            front_matter=sorted(unticked),
            doubts=list(self._doubts),
            changes_with_whole_text=self._part.changes_with_whole_text or bool(self._only_asides),
        )

    def _fields(self) -> dict[str, list[str]]:
        """Return the documents' fields and the cutter's. Where both have a value, the cutter's wins."""
        fields = {name: [values[origin] for origin in self._origins] for name, values in self._part.fields.items()}
        spellings = {name.casefold(): name for name in fields}
        for name, values in self._new_fields.items():
            if old := spellings.get(name.casefold()):
                fields[old] = [new or inherited for new, inherited in zip(values, fields[old], strict=True)]
            else:
                fields[name] = values
        return fields

    def _add_with_asides(self, text: str, spans: Sequence[tuple[int, int]], asides: Sequence[Aside]) -> None:
        only_asides, has_words = [], False
        for start, end in spans:
            stretches = list(_stretches(text, start, end, asides))
            if any(not kind and _LETTER_OR_DIGIT.search(stretch) for stretch, kind in stretches):
                has_words = True
            elif len(stretches) > 1:
                only_asides.append(len(self._texts.sizes))
            self._texts.add(stretches)
        # A document that has nothing but asides keeps them, and so do its pieces.
        if has_words:
            self._only_asides += only_asides

    def _add_pages(self, document: Document, spans: Sequence[tuple[int, int]], numbers: Sequence[int]) -> None:
        """Note the page on which each of the pieces just added starts, and the pages that start inside it."""
        pages = document.pages
        if not pages:
            return
        sizes = self._texts.sizes[-len(spans) :]
        piece_offset = len(self._texts.data) - sum(sizes)
        for index, ((start, end), size) in enumerate(zip(spans, sizes, strict=True)):
            following = bisect_right(pages, start, key=_OFFSET)
            self._pages.append(PageStart(piece_offset, numbers[index] if numbers else pages[following - 1].number))
            offset = piece_offset
            for page in pages[following : bisect_left(pages, end, key=_OFFSET)]:
                offset += len(document.text[start : page.offset].encode())
                start = page.offset
                self._pages.append(PageStart(offset, page.number))
            piece_offset += size


def _stretches(text: str, start: int, end: int, asides: Sequence[Aside]) -> Iterator[Stretch]:
    index = bisect_right(asides, start, key=attrgetter("end"))
    while start < end and index < len(asides) and (aside := asides[index]).start < end:
        aside_start, aside_end = max(aside.start, start), min(aside.end, end)
        yield text[start:aside_start], None
        yield text[aside_start:aside_end], aside.kind
        start, index = aside_end, index + 1
    yield text[start:end], None
