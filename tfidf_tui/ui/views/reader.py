"""The open document's text, with a term marked or every word shaded by its weight."""

from dataclasses import field
from typing import Self, cast

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.tokens import words_at
from tfidf_tui.query.hits import Hits, hits_of, merged
from tfidf_tui.query.query import Query
from tfidf_tui.query.syntax import fault_in
from tfidf_tui.reports.tokens import TokensRequest
from tfidf_tui.ui.drawing import CursorRow, Listing, document_title
from tfidf_tui.ui.drawing.text_window import TextWindow
from tfidf_tui.ui.drawing.tones import heat
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Host, Listings, ReportView, View
from tfidf_tui.ui.views.tokens import TokensView
from tfidf_tui.working.working_set import WorkingSet

_FAR = 1 << 60
# An occurrence is shown with this many lines above it.
_LINES_ABOVE = 3


def _marked(working: WorkingSet, document: int, text: str, as_phrase: bool) -> Hits:
    """Return the hits of a query's words and phrases in a document, whether or not it matches the whole query."""
    wanted = Query.of(working.index, text, as_phrase).wanted() if text.strip() else []
    chosen = working.corpus.mask_of(document)
    return merged(working.index, [hits_of(working.index, leaf.pattern).in_documents(chosen) for leaf in wanted])


def _shades(working: WorkingSet, document: int, positions: Array) -> list[str]:
    vectors = working.vectors(np.array([document]))
    weights = np.zeros(len(working.index.terms) + 1)
    weights[vectors.terms] = vectors.tfidf / (vectors.tfidf.max(initial=0) or 1)
    return [heat(share - 1 / 16) for share in weights[words_at(working, positions)[0]].tolist()]


class ReaderView(ReportView[TokensRequest]):
    """Its table is that of the tokens."""

    title = "Reader"
    hints = "next_match previous_match shade next_view"
    layout = (MAIN,)

    request: TokensRequest = field(default_factory=TokensRequest)
    # The query whose hits are marked. It may be a term or a phrase, and may have been typed here as a filter.
    query: str = ""
    as_phrase: bool = False
    is_query_typed_here: bool = False
    is_shaded: bool = False
    # The current occurrence, in tokens from the document's start, and how many to go on when the view is next drawn.
    position: int = 0
    step: int | None = None
    # The middle of the window in bytes, and whether to scroll there.
    around: int = 0
    goes_there: bool = False

    @classmethod
    async def open_at(cls, host: Host, document: int, position: int, query: str, as_phrase: bool = False) -> None:
        """Read a document from a position in the stream of tokens."""
        host.controller.open(document)
        await host.shell.descend(
            cls(query=query, as_phrase=as_phrase, position=position - host.snapshot.first_token, step=0)
        )

    def term(self, row: CursorRow | None) -> str | None:
        return (self.as_phrase and self.query) or None

    def subject(self) -> str:
        return self.query

    def _found(self, snapshot: Snapshot) -> tuple[Hits, int]:
        """Return the marked occurrences, and the number of the current one or -1."""
        found = snapshot.memo(_marked, *snapshot.require_document(), self.query, self.as_phrase)
        return found, min(int(np.searchsorted(found.first, snapshot.first_token + self.position)), len(found.first) - 1)

    def placed(self, snapshot: Snapshot) -> Self:
        (found, at), tokens = self._found(snapshot), snapshot.working.index.tokens
        if self.step is None or at < 0:
            around = min(self.around, len(tokens.texts.row(snapshot.document)))
            return self.changed(step=None, around=around, goes_there=False)
        first = found.first[[(at + self.step) % len(found.first)]]
        around = int(tokens.locate(first)[0][0] - tokens.texts.offsets[snapshot.document])
        return self.changed(position=int(first[0]) - snapshot.first_token, step=None, around=around, goes_there=True)

    def draw(self, snapshot: Snapshot) -> Listings:
        (working, document), (found, at) = snapshot.require_document(), self._found(snapshot)

        def tones(positions: Array) -> list[str]:
            shades = _shades(working, document, positions) if self.is_shaded else [""] * len(positions)
            nearest = np.searchsorted(found.first, positions, side="right") - 1
            for place in np.flatnonzero(positions <= np.append(found.last, -1)[nearest]).tolist():
                shades[place] = "found" if nearest[place] == at else "match"
            return shades

        width = max(snapshot.room.width - 3, 2)
        window = TextWindow(working, document, self.around, max(width * snapshot.room.height * 5, 4000), width, tones)
        where = f"{self.query} · {at + 1:,} of {len(found.first):,}" if self.query else ""
        dimmed = f"dim: {', '.join(window.kinds)}" if window.kinds else ""
        listing = Listing(
            document_title(snapshot.corpus, document),
            window,
            "" if len(window) else "This document is empty.",
            " · ".join(filter(None, [where, "shaded by TF-IDF" if self.is_shaded else "", dimmed])),
            window.offset((window.find(self.around) or 0) - _LINES_ABOVE) if self.goes_there else None,
        )
        return {MAIN: listing}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        window = cast(TextWindow, row.rows)
        offset = window.offset(row.number)
        (page,) = snapshot.corpus.annotations.pages_at(np.array([snapshot.document]), np.array([offset])).tolist()
        place = f"page {page:,}" if page else f"line {window.line_number(row.number):,}"
        return Detail(remark=f"{place} · {offset / window.size:.0%}")

    def follow(self, host: Host, before: Snapshot) -> None:
        is_same = host.snapshot.document_id == before.document_id
        View.follow(self if is_same else self.changed(position=0, around=0, step=0), host, before)

    def scrolled(self, host: Host, rows_on_show: int) -> None:
        """Move the window along before its edge comes into sight."""
        if (row := host.row) and isinstance(window := row.rows, TextWindow) and not host.is_drawing:
            near_start = window.start > 0 and row.number < rows_on_show
            near_end = window.stop < window.size and row.number + 2 * rows_on_show > len(window)
            if (near_start or near_end) and window.offset(row.number) != self.around:
                host.show(self.changed(around=window.offset(row.number)))

    @property
    def filter_text(self) -> str:
        return self.query if self.is_query_typed_here else ""

    def set_filter(self, host: Host, text: str) -> None:
        if not fault_in(text):
            host.show(self.changed(query=text, as_phrase=False, is_query_typed_here=True, step=0))

    def filter_advice(self, snapshot: Snapshot) -> str:
        return "Marks a query's hits in the text. n and N go from one to the next."

    @key("open", "enter", "Go to the next occurrence", 1)
    @key("next_match", "n", "Go to the next occurrence", 1, hint="next")
    @key("previous_match", "N", "Go to the previous occurrence", -1, hint="previous")
    def next_occurrence(self, host: Host, step: int) -> None:
        host.show(self.changed(step=(self.step or 0) + step))

    @key("top", "home g", "Go to the start", 0)
    @key("bottom", "end G", "Go to the end", _FAR)
    def go_to(self, host: Host, offset: int) -> None:
        if host.row and isinstance(window := host.row.rows, TextWindow):
            host.show(self.changed(around=min(offset, window.size)), seek=min(offset, window.size))

    @key("shade", "w", "Shade every word by its TF-IDF", hint="shade")
    def shade(self, host: Host) -> None:
        host.show(self.changed(is_shaded=not self.is_shaded))

    @key("next_view", "v", "Show the text as analysed, token by token", hint="as analysed")
    async def show_tokens(self, host: Host) -> None:
        row = host.row
        position = row.rows.position(row.number) if row and isinstance(row.rows, TextWindow) else None
        await host.shell.descend(TokensView(self.request, position))
