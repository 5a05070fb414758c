"""Where a pattern occurs in the stream of tokens."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, product

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.analysis.words import EMPTY, KEPT
from tfidf_tui.arrays.ordering import order_by, run_starts
from tfidf_tui.arrays.ragged import Array, joined, places_of_true, row_at, take_in_blocks
from tfidf_tui.arrays.strings import to_numpy
from tfidf_tui.display import encodable
from tfidf_tui.index.index import Index
from tfidf_tui.query.patterns import Pattern, Run, Slot
from tfidf_tui.query.syntax import ESCAPE
from tfidf_tui.runtime import progress, threads

_BLOCK = 1 << 22
# Comparing with this many forms is quicker than looking tokens up, in pieces that stay in the processor's cache.
_FEW_FORMS, _CACHED_TOKENS = 8, 1 << 18
# An index remembers its latest patterns up to about this many hits, since typing and ticking ask for them again.
_REMEMBERED_HITS = 1 << 23
_COST_OF_A_PATTERN = 1 << 10
_NOWHERE = 1 << 62
_AS_LIKE = {"*": "%", "?": "_", "%": r"\%", "_": r"\_", "\\": r"\\"}


@dataclass(frozen=True, eq=False)
class Hits:
    """Hits in text order, as the positions of each one's first and last token. None leaves its document."""

    first: Array
    last: Array
    # Where each document starts in the stream of tokens, and where the last one ends.
    offsets: Array

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def by_document(self) -> tuple[Array, Array]:
        """The numbers of the documents that have hits, and how many each has."""
        if len(self) < len(self.offsets) // 4:
            documents, counts = np.unique(row_at(self.offsets, self.first), return_counts=True)
            return documents, counts
        counts = np.diff(np.searchsorted(self.first, self.offsets))
        return np.flatnonzero(counts), counts[counts > 0]

    @cached_property
    def documents(self) -> Array:
        """The document of each hit."""
        documents, counts = self.by_document
        return np.repeat(documents.astype(np.int32), counts)

    def where(self, kept: Array) -> "Hits":
        first = self.first[kept]
        return Hits(first, first if self.last is self.first else self.last[kept], self.offsets)

    def in_documents(self, chosen: Array) -> "Hits":
        documents, counts = self.by_document
        return self if chosen[documents].all() else self.where(np.repeat(chosen[documents], counts))


def merged(index: Index, several: Sequence[Hits]) -> Hits:
    """Return all the hits in text order. Of those that start at the same token, only the longest is kept."""
    if len(several) == 1:
        return several[0]
    first, last = joined((hits.first for hits in several), np.int64), joined((hits.last for hits in several), np.int64)
    order = order_by(first, first - last)
    order = order[run_starts(first[order])]
    return Hits(first[order], last[order], index.tokens.stream.offsets)


def hits_of(index: Index, pattern: Pattern) -> Hits:
    """Return a pattern's hits in all the documents, ticked or not."""
    remembered: dict[Pattern, Hits] = index.remembered
    if (hits := remembered.pop(pattern, None)) is None:
        within = pattern.within
        hits = merged(
            index, [_in_a_row(index, run) if within is None else _near(index, run, within) for run in pattern.runs]
        )
        room = _REMEMBERED_HITS - len(hits)
        for old, old_hits in reversed(list(remembered.items())):
            if (room := room - len(old_hits) - _COST_OF_A_PATTERN) < 0:
                remembered.pop(old, None)
    if len(hits) <= _REMEMBERED_HITS:
        remembered[pattern] = hits
    return hits


def forms_of(index: Index, slot: Slot) -> Array:
    """Return a mask of the forms that may fill a slot, shape (n_forms,)."""
    is_kept = index.fate_of_form == KEPT
    fits = np.zeros(len(is_kept), bool)
    for words, may_fit in ((slot.words, is_kept), (slot.dropped, ~is_kept)):
        if words:
            is_wanted = np.zeros(len(index.terms) + 1, bool)
            is_wanted[index.find(words)] = True
            fits |= is_wanted.take(index.word_of_form) & may_fit
    for wildcard in slot.wildcards:
        progress.report("Searching")
        folded = index.tokens.folded(index.analysis.folding)
        may_fit = index.fate_of_form != EMPTY if slot.wildcards_match_dropped else is_kept
        fits |= to_numpy(pc.match_like(folded.strings, _as_like(wildcard))).take(folded.ids) & may_fit
    return fits


def _as_like(wildcard: str) -> str:
    """Return a wildcard in the syntax of SQL's LIKE, for which Arrow has quick paths."""
    return re.sub(rf"{ESCAPE}|[*?%_\\]", lambda found: _AS_LIKE.get(found[0], found[0]), encodable(wildcard))


def _of_one_token(index: Index, slot: Slot) -> Hits:
    stream, fits = index.tokens.stream, forms_of(index, slot)
    forms, is_hit = np.flatnonzero(fits), np.zeros(len(stream.values), bool)
    size = threads.part_size(len(is_hit), _BLOCK)

    def search(start: int) -> None:
        tokens, found = stream.values[start : start + size], is_hit[start : start + size]
        if len(forms) > _FEW_FORMS:
            take_in_blocks(fits, tokens, found)
            return
        for at, form in product(range(0, len(tokens), _CACHED_TOKENS), forms.tolist()):
            found[at : at + _CACHED_TOKENS] |= tokens[at : at + _CACHED_TOKENS] == form

    list(threads.map_in_threads(search, range(0, len(is_hit), size), "Searching"))
    positions = places_of_true(is_hit)
    return Hits(positions, positions, stream.offsets.astype(positions.dtype))


def _in_a_row(index: Index, run: Run) -> Hits:
    """Return the hits of a phrase. They are looked for around the word that is likely to be the rarest."""
    slots, stream = run.slots, index.tokens.stream
    if len(slots) == 1:
        return _of_one_token(index, slots[0])
    anchor = max(range(len(slots)), key=lambda at: (not slots[at].wildcards, len(str(slots[at]))))
    first = hits_of(index, Pattern.of_slot(slots[anchor])).first - anchor
    for place, slot in enumerate(slots):
        if place != anchor and len(first):
            first = first[forms_of(index, slot).take(stream.values.take(first + place, mode="clip"))]
    hits = _inside_documents(index, first, first + len(slots) - 1)
    gaps = np.flatnonzero(run.unbroken[:-1])
    goes_on = index.continues((hits.first[:, None] + gaps).ravel())
    return hits.where(np.logical_and.reduce(goes_on.reshape(len(hits), len(gaps)), axis=1))


def _inside_documents(index: Index, first: Array, last: Array) -> Hits:
    """Return those stretches as hits that lie within one document."""
    offsets = index.tokens.stream.offsets
    is_inside = (first >= 0) & (last < offsets.take(row_at(offsets, first) + 1, mode="clip"))
    return Hits(first, last, offsets).where(is_inside)


def _near(index: Index, run: Run, within: int) -> Hits:
    """Return each shortest stretch that has a token of its own for every slot, and at most `within` others."""
    places = [np.append(hits_of(index, Pattern.of_slot(slot)).first, _NOWHERE) for slot in run.slots]
    longest, rarest = len(places) + within, min(places, key=len)

    def following(positions: Array, after: Array) -> Array:
        return positions.take(np.searchsorted(positions, after, "right"), mode="clip")

    # A stretch starts at a token of some slot, and must reach one of the rarest.
    first = np.sort(np.concatenate([each[:-1] for each in places]))
    first = first[run_starts(first)]
    first = first[following(rarest, first - 1) < first + longest]
    # For each set of slots, this is the earliest position by which a stretch from each start has filled them all.
    ends: dict[frozenset[int], Array] = {frozenset(): first - 1}
    for size in range(1, len(places) + 1):
        progress.report("Searching", size, len(places))
        ends = {
            filled: reduce(np.minimum, (following(places[slot], ends[filled - {slot}]) for slot in filled))
            for filled in map(frozenset, combinations(range(len(places)), size))
        }
    (last,) = ends.values()
    is_kept = np.append(last[:-1] != last[1:], True)[: len(last)] & (last - first < longest)
    return _inside_documents(index, first[is_kept], last[is_kept])
