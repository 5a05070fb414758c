"""Where a pattern occurs in the stream of tokens."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.analysis.words import EMPTY, KEPT
from tfidf_tui.arrays.ordering import order_by, run_starts
from tfidf_tui.arrays.ragged import Array, joined, take_in_blocks
from tfidf_tui.arrays.strings import to_numpy
from tfidf_tui.index.index import Index
from tfidf_tui.query.patterns import Pattern, Run, Slot
from tfidf_tui.query.syntax import ESCAPE
from tfidf_tui.runtime import progress, threads

_BLOCK = 1 << 22
# An index remembers its latest patterns up to about this many hits, since typing and ticking ask for them again.
_REMEMBERED_HITS = 1 << 23
_COST_OF_A_PATTERN = 1 << 10
_NOWHERE = 1 << 62
_AS_LIKE = {"*": "%", "?": "_", "%": r"\%", "_": r"\_", "\\": r"\\"}


class Hits(NamedTuple):
    """Hits in text order: the positions of each one's first and last token, and its document."""

    first: Array
    last: Array
    documents: Array

    def where(self, kept: Array) -> "Hits":
        return self if kept.all() else Hits(self.first[kept], self.last[kept], self.documents[kept])

    def in_documents(self, chosen: Array) -> "Hits":
        return self if chosen.all() else self.where(chosen.take(self.documents))

    def by_document(self) -> tuple[Array, Array]:
        """Return the numbers of the documents that have hits, and how many each has."""
        starts = run_starts(self.documents)
        return self.documents[starts], np.diff(starts, append=len(self.documents))


def merged(several: Sequence[Hits]) -> Hits:
    """Return all the hits in text order. Of those that start at the same token, only the longest is kept."""
    if len(several) == 1:
        return several[0]
    first, last, documents = (joined((hits[column] for hits in several), np.int64) for column in range(3))
    order = order_by(first, first - last)
    order = order[run_starts(first[order])]
    return Hits(first[order], last[order], documents[order])


def hits_of(index: Index, pattern: Pattern) -> Hits:
    """Return a pattern's hits in all the documents, ticked or not."""
    remembered: dict[Pattern, Hits] = index.remembered
    if (hits := remembered.pop(pattern, None)) is None:
        within = pattern.within
        hits = merged([_in_a_row(index, run) if within is None else _near(index, run, within) for run in pattern.runs])
        room = _REMEMBERED_HITS - len(hits.first)
        for old, old_hits in reversed(list(remembered.items())):
            if (room := room - len(old_hits.first) - _COST_OF_A_PATTERN) < 0:
                remembered.pop(old, None)
    if len(hits.first) <= _REMEMBERED_HITS:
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
    return re.sub(rf"{ESCAPE}|[*?%_\\]", lambda found: _AS_LIKE.get(found[0], found[0]), wildcard)


def _of_one_token(index: Index, slot: Slot) -> Hits:
    stream, fits = index.tokens.stream, forms_of(index, slot)
    size = threads.part_size(len(stream.values), _BLOCK)

    def search(start: int) -> Array:
        found = np.flatnonzero(take_in_blocks(fits, stream.values[start : start + size]))
        found += start
        return found

    starts = range(0, len(stream.values), size) if fits.any() else ()
    positions = joined(threads.map_in_threads(search, starts, "Searching"), np.int64)
    counts = np.diff(np.searchsorted(positions, stream.offsets))
    return Hits(positions, positions, np.repeat(np.arange(len(stream), dtype=np.int32), counts))


def _in_a_row(index: Index, run: Run) -> Hits:
    """Return the hits of a phrase. They are looked for around the word that is likely to be the rarest."""
    slots, stream = run.slots, index.tokens.stream
    if len(slots) == 1:
        return _of_one_token(index, slots[0])
    anchor = max(range(len(slots)), key=lambda at: (not slots[at].wildcards, len(str(slots[at]))))
    positions, _, documents = hits_of(index, Pattern.of_slot(slots[anchor]))
    hits = Hits(positions - anchor, positions + (len(slots) - 1 - anchor), documents)
    for place, slot in enumerate(slots):
        if place != anchor and len(hits.first):
            hits = hits.where(forms_of(index, slot).take(stream.values.take(hits.first + place, mode="clip")))
    hits = hits.where((stream.offsets[hits.documents] <= hits.first) & (hits.last < stream.offsets[hits.documents + 1]))
    gaps = np.flatnonzero(run.unbroken[:-1])
    goes_on = index.continues((hits.first[:, None] + gaps).ravel())
    return hits.where(np.logical_and.reduce(goes_on.reshape(len(hits.first), len(gaps)), axis=1))


def _near(index: Index, run: Run, within: int) -> Hits:
    """Return each shortest stretch that has a token of its own for every slot, and at most `within` others."""
    of_slots = [hits_of(index, Pattern.of_slot(slot)) for slot in run.slots]
    places = [np.append(hits.first, _NOWHERE) for hits in of_slots]
    longest, rarest = len(places) + within, min(places, key=len)

    def following(positions: Array, after: Array) -> Array:
        return positions.take(np.searchsorted(positions, after, "right"), mode="clip")

    first, _, documents = merged(
        [hits.where(following(rarest, hits.first - 1) < hits.first + longest) for hits in of_slots]
    )
    # For each set of slots, this is the earliest position by which a stretch from each start has filled them all.
    ends: dict[frozenset[int], Array] = {frozenset(): first - 1}
    for size in range(1, len(places) + 1):
        progress.report("Searching", size, len(places))
        ends = {
            filled: np.minimum.reduce([following(places[slot], ends[filled - {slot}]) for slot in filled])
            for filled in map(frozenset, combinations(range(len(places)), size))
        }
    (last,) = ends.values()
    is_shortest = np.append(last[:-1] != last[1:], True)[: len(last)]
    is_inside = last < index.tokens.stream.offsets[documents + 1]
    return Hits(first, last, documents).where(is_shortest & is_inside & (last - first < longest))
