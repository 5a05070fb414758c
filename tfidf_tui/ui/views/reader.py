"""The open document's text, with a term marked or every word shaded by its weight."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.display import last_part
from tfidf_tui.errors import NothingToReport
from tfidf_tui.index.occurrences import Occurrences
from tfidf_tui.reports.context import find
from tfidf_tui.reports.lookup import find_term
from tfidf_tui.reports.search import matches
from tfidf_tui.reports.tokens import terms_at
from tfidf_tui.ui.drawing.rows import Sheet
from tfidf_tui.ui.drawing.tones import heat
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.passage import Passage
from tfidf_tui.ui.views.tokens import TextView, TokensView
from tfidf_tui.ui.widgets.grid import RowGrid
from tfidf_tui.working.working_set import WorkingSet

_FAR = 1 << 60
# An occurrence is shown with this many lines above it.
_LINES_ABOVE = 3


class _Arrival(NamedTuple):
    """Where a sheet was drawn: the current occurrence, the middle of the window, and any offset to scroll to."""

    position: int
    around: int
    goes_to: int | None


def _marked(working: WorkingSet, document: int, term: str, query: str) -> Occurrences:
    try:
        return find(working, find_term(working, term), document) if term else matches(working, query, document)
    except NothingToReport:
        return matches(working, "", document)


class ReaderView(TextView):
    NAME = "Reader"
    DRAWS_TO_SIZE = True
    WITHOUT_CURSOR = ("main",)
    HINTS = "n N w v"
    FOLLOWS_DOCUMENT = True

    def __init__(self, explorer: Explorer, term: str = "", query: str = "", position: int | None = None) -> None:
        super().__init__(explorer)
        self._term, self._query = term, query
        # The current occurrence, in tokens from the document's start; and how many to go on when next drawn.
        self._position = 0 if position is None else position - explorer.scene.first_token
        self._step = 0 if position is not None or term else None
        self._around, self._is_shaded = 0, False

    def another_document_opened(self) -> None:
        super().another_document_opened()
        self._position, self._around, self._step = 0, 0, 0 if self._term or self._query else None

    def term(self) -> str | None:
        return self._term or None

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        document = scene.require_document()[1]
        working = self.remembered(WorkingSet.including, scene.working, document)
        found = self.remembered(_marked, working, document, self._term, self._query)
        stored, around = working.index.tokens, min(self._around, len(working.corpus.texts.row(document)))
        at = min(int(np.searchsorted(found.first, scene.first_token + self._position)), len(found.first) - 1)
        goes_to = None
        if self._step is not None and at >= 0:
            at = (at + self._step) % len(found.first)
            around = goes_to = int(stored.locate(found.first[[at]])[0][0] - stored.texts.offsets[document])

        def tones(positions: Array) -> list[str]:
            shades = self._shades(working, document, positions) if self._is_shaded else [""] * len(positions)
            nearest = np.searchsorted(found.first, positions, side="right") - 1
            for place in np.flatnonzero(positions <= np.append(found.last, -1)[nearest]).tolist():
                shades[place] = "found" if nearest[place] == at else "match"
            return shades

        width, height = max(self.room.width - 3, 2), self.room.height
        passage = Passage(stored, document, around, max(width * height * 5, 4000), width, tones)
        subject = self._term or self._query
        where = f"{subject} · {at + 1:,} of {len(found.first):,}" if subject else ""
        sheet = Sheet(
            last_part(scene.corpus.name(document)),
            passage,
            "" if len(passage) else "This document is empty.",
            " · ".join(filter(None, [where, "shaded by TF-IDF" if self._is_shaded else ""])),
        )
        if goes_to is not None:
            goes_to = passage.offset((passage.find(goes_to) or 0) - _LINES_ABOVE)
        return [
            sheet._replace(extra=_Arrival(int(found.first[at]) - scene.first_token if at >= 0 else 0, around, goes_to))
        ]

    def _shades(self, working: WorkingSet, document: int, positions: Array) -> list[str]:
        vectors = working.vectors(np.array([document]))
        weights = np.zeros(len(working.index.terms) + 1)
        weights[vectors.terms] = vectors.tfidf / (vectors.tfidf.max(initial=0) or 1)
        return [heat(share - 1 / 16) for share in weights[terms_at(working, positions)[0]].tolist()]

    def show(self, sheets: Sequence[Sheet]) -> None:
        if isinstance(arrival := sheets[0].extra, _Arrival):
            (self._position, self._around, goes_to), self._step = arrival, None
            if goes_to is not None:
                self.grid.seek(goes_to)
        super().show(sheets)

    def cursor_moved(self, grid: RowGrid) -> None:
        """Moves the window along before its edge comes into sight."""
        if not isinstance(passage := grid.sheet.rows, Passage):
            return
        offset, height = passage.offset(grid.top), grid.rows_on_show
        self.remark = f"line {passage.line_number(grid.top):,} · {offset / max(passage.size, 1):.0%}"
        self.host.show_status()
        near_start = passage.start > 0 and grid.top < height
        near_end = passage.stop < passage.size and grid.top + 2 * height > len(passage)
        if (near_start or near_end) and offset != self._around and not self.explorer.jobs.is_busy(self):
            self._around = offset
            self.follow()

    def set_filter(self, text: str) -> None:
        self._term, self._query, self.filter, self._step = "", text, text, 0
        self.follow()

    def filter_advice(self) -> str:
        return "Marks these words in the text. n and N go from one to the next."

    async def enter(self) -> bool:
        return True

    @key("n", "Go to the next occurrence", 1, hint="next")
    @key("N", "Go to the previous occurrence", -1, hint="previous")
    def next_occurrence(self, step: int) -> None:
        self._step = (self._step or 0) + step
        self.follow()

    @key("home g", "Go to the start", 0)
    @key("end G", "Go to the end", _FAR)
    def go_to(self, offset: int) -> None:
        if isinstance(passage := self.grid.sheet.rows, Passage):
            self._around = min(offset, passage.size)
            self.grid.seek(self._around)
            self.follow()

    @key("w", "Shade every word by its TF-IDF", hint="shade")
    def shade(self) -> None:
        self._is_shaded = not self._is_shaded
        self.follow()

    @key("v", "Show the text as analysed, token by token", hint="as analysed")
    async def show_tokens(self) -> None:
        passage = self.grid.sheet.rows
        position = passage.position(self.grid.top) if isinstance(passage, Passage) else None
        await self.host.descend(TokensView(self.explorer, position))
