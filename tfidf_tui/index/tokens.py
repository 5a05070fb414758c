"""The stream of every document's tokens, and the way back from a token's position to its bytes in the text."""

import re
from collections.abc import Sized
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat

import numpy as np

from tfidf_tui.analysis.folding import Folding
from tfidf_tui.analysis.phrases import Edges, bridges
from tfidf_tui.arrays.ordering import run_starts
from tfidf_tui.arrays.ragged import Array, Ragged, blocks, joined, offsets_of, ranges, row_at, take_in_blocks
from tfidf_tui.arrays.spans import bounds_of
from tfidf_tui.arrays.strings import Labels, Strings, concatenated, encode, extend
from tfidf_tui.runtime import progress, threads
from tfidf_tui.runtime.tuning import release_freed_memory
from tfidf_tui.tokenizing.found_tokens import FoundTokens
from tfidf_tui.tokenizing.scanner import Scanner

# Tokens' byte offsets are not stored. A long text is cut into passages of about this many bytes, and a token is located
# by scanning its passage again.
PASSAGE = 1 << 13
BATCH = 3 << 20
# A scanner that cuts chunks takes little memory, and the larger its batch, the fewer chunks it tokenizes twice.
_CHUNKED_BATCH = 10 << 20
# If phrase breaks are wanted after more than one token in this many, finding them all is hardly more work.
_FEW_OF_THE_TOKENS = 50
_FORMS_AT_ONCE = 1 << 16
# Nearly always there is a space within this many bytes, and no search is needed.
_LOOK_AHEAD = 32
_SPACE = re.compile(rb"\s")


@dataclass(frozen=True, eq=False)
class Tokens:
    """The tokens of some documents. A token's position is its index in `stream.values`."""

    scanner: Scanner
    texts: Ragged
    # For each document, the spans that were set aside. They are passages that have no tokens.
    asides: Ragged
    # The distinct forms, and a row for each document that holds its tokens as indices into them.
    forms: Strings
    stream: Ragged
    # A row for each document, with the number of bytes and the number of tokens in each of its passages.
    passage_bytes: Ragged
    passage_tokens: Ragged
    _folded: dict[Folding, Labels] = field(default_factory=dict)
    # This holds the result of `every_join`, once there is one.
    _every_join: list[Array] = field(default_factory=list)

    @classmethod
    def of(cls, texts: Ragged, scanner: Scanner, asides: Ragged) -> "Tokens":
        """Scan `texts`, which has a row of UTF-8 bytes for each document, and return their tokens outside `asides`."""
        cuts, aside_bounds = (
            _passage_offsets(texts) if scanner.cuts_at_space else texts.offsets,
            bounds_of(asides, texts),
        )
        passages = Ragged(texts.values, _with_cuts(cuts, np.concatenate(aside_bounds)))
        # A passage is part of an aside if more asides start than end by its start.
        started, ended = (np.searchsorted(bounds, passages.offsets[:-1], "right") for bounds in aside_bounds)
        counted = np.flatnonzero(started == ended)
        size = threads.part_size(len(texts.values), _CHUNKED_BATCH if scanner.cuts_at_space else BATCH)
        batches = [counted[rows] for rows in blocks(offsets_of(passages.sizes_of(counted)), size)]
        found = threads.map_in_threads(lambda rows: scanner.scan(passages.take(rows), False), batches, "Finding words")
        forms, stream = _merged(list(found))
        _release_after(batches)
        first_passage, passage_tokens = _first_passages(texts, passages), np.zeros(len(passages), np.int64)
        passage_tokens[counted] = stream.sizes
        return cls(
            scanner,
            texts,
            asides,
            forms,
            Ragged(stream.values, offsets_of(passage_tokens)[first_passage]),
            Ragged(passages.sizes, first_passage),
            Ragged(passage_tokens, first_passage),
        )

    def merged(self, more: "Tokens", rows: Array, texts: Ragged) -> tuple["Tokens", Array]:
        """Append the documents of `more` to these, and return the tokens of the documents numbered in `rows`.

        `texts` holds the texts of those documents. Also return the new number of each form of `more`.
        """
        forms = extend(self.forms, more.forms)
        asides = self.asides.followed_by(more.asides).take(rows)
        stream = self.stream.followed_by(more.stream.with_values(forms.ids[more.stream.values])).take(rows)
        passage_bytes = self.passage_bytes.followed_by(more.passage_bytes).take(rows)
        passage_tokens = self.passage_tokens.followed_by(more.passage_tokens).take(rows)
        return Tokens(self.scanner, texts, asides, forms.strings, stream, passage_bytes, passage_tokens), forms.ids

    def folded(self, folding: Folding) -> Labels:
        """Return each form folded, shape (n_forms,).

        The result is cached, so that a change of stop words or stemmer need not fold again.
        """
        if folding not in self._folded:
            size = threads.part_size(len(self.forms), _FORMS_AT_ONCE)
            batches = [self.forms[start : start + size] for start in range(0, len(self.forms), size)]
            folded = threads.map_in_threads(folding.fold_forms, batches, "Folding")
            self._folded[folding] = encode(concatenated(list(folded)))
        return self._folded[folding]

    def documents_at(self, positions: Array) -> Array:
        """Return the document that holds the token at each position."""
        return row_at(self.stream.offsets, positions)

    def uses(self, positions: Array, step: int = 0) -> Array:
        """Return how often each form stands `step` tokens after one of these positions, shape (n_forms,)."""
        uses = np.zeros(len(self.forms), np.int64)
        for start in range(0, len(positions), _FORMS_AT_ONCE):
            np.add.at(uses, self.stream.values[step:].take(positions[start : start + _FORMS_AT_ONCE]), 1)
        return uses

    @cached_property
    def passages(self) -> Ragged:
        """A row of UTF-8 bytes for each passage."""
        return Ragged.of_sizes(self.texts.values, self.passage_bytes.values)

    @cached_property
    def passage_starts(self) -> Array:
        """The position of each passage's first token, and then the number of tokens, shape (n_passages + 1,)."""
        return offsets_of(self.passage_tokens.values)

    def locate(self, positions: Array) -> tuple[Array, Array]:
        """Return the start and end in `texts.values` of the token at each position, each of shape (n_positions,)."""
        order = np.argsort(positions, kind="stable")
        rising = positions[order]
        passage = row_at(self.passage_starts, rising)
        firsts = np.append(run_starts(passage), len(passage))
        needed = passage[firsts[:-1]]
        starts, ends = np.empty((2, len(positions)), np.int64)

        def scan(rows: slice) -> None:
            scanned = self.scanner.scan(self.passages.take(needed[rows]), True)
            asked, repeats = (
                slice(firsts[rows.start], firsts[rows.stop]),
                np.diff(firsts[rows.start : rows.stop + 1]),
            )
            token = rising[asked] + np.repeat(scanned.ids.offsets[:-1] - self.passage_starts[needed[rows]], repeats)
            shift = np.repeat(self.passages.offsets[needed[rows]], repeats)
            starts[order[asked]], ends[order[asked]] = (
                scanned.starts[token] + shift,
                scanned.ends[token] + shift,
            )

        list(threads.map_in_threads(scan, blocks(offsets_of(self.passages.sizes_of(needed)), BATCH), "Finding places"))
        return starts, ends

    def joins_next(self, positions: Array) -> Array:
        """Return whether the text lets a phrase continue from the token at each position to the next."""
        if self._every_join or len(positions) > len(self.stream.values) // _FEW_OF_THE_TOKENS:
            return self.every_join().take(positions)
        joins = np.zeros(len(positions), bool)
        inside = np.flatnonzero(positions + 1 < self.stream.offsets[self.documents_at(positions) + 1])
        starts, ends = self.locate(np.stack([positions[inside], positions[inside] + 1], axis=1).ravel())
        joins[inside] = self._joins(positions[inside], ends[0::2], starts[1::2])
        return joins

    def every_join(self) -> Array:
        """Return `joins_next` of every token, shape (n_tokens,). The whole text is scanned, and the result is kept."""

        def look(rows: slice) -> Array:
            # One more passage is scanned, for the start of the token that follows the batch.
            passages = filled[rows.start : rows.stop + 1]
            scanned = self.scanner.scan(self.passages.take(passages), True)
            shift = np.repeat(self.passages.offsets[passages], scanned.ids.sizes)
            first, stop = self.passage_starts[[passages[0], filled[rows.stop - 1] + 1]]
            gaps = min(stop - first, len(shift) - 1)
            ends, starts = (scanned.ends + shift)[:gaps], (scanned.starts + shift)[1 : gaps + 1]
            return self._joins(np.arange(first, first + gaps), ends, starts)

        if not self._every_join:
            filled = np.flatnonzero(self.passage_tokens.values)
            batches = blocks(offsets_of(self.passages.sizes_of(filled)), BATCH)
            joins = joined([*threads.map_in_threads(look, batches, "Finding phrase breaks"), np.zeros(1, bool)], bool)
            joins[self.stream.offsets[1:] - 1] = False
            self._every_join.append(joins[: len(self.stream.values)])
        return self._every_join[0]

    def _joins(self, positions: Array, gap_starts: Array, gap_ends: Array) -> Array:
        this, following = self.stream.values.take(positions), self.stream.values.take(positions + 1)
        is_broken: Array = self._edges.after.take(this) | self._edges.before.take(following)
        return bridges(self.texts.values, gap_starts, gap_ends) & ~is_broken

    @cached_property
    def _edges(self) -> Edges:
        return Edges.of(self.forms)


def _merged(batches: list[FoundTokens]) -> tuple[Strings, Ragged]:
    """Return the distinct forms of all the batches, and the batches' rows of tokens as indices into them."""
    _release_after(batches)
    progress.report("Finding words")
    forms = encode(concatenated([batch.forms for batch in batches]))
    form_offsets = offsets_of([len(batch.forms) for batch in batches])
    token_offsets = offsets_of([len(batch.ids.values) for batch in batches])
    stream = np.empty(token_offsets[-1], np.int32)

    def renumber(batch: int) -> None:
        into = stream[token_offsets[batch] : token_offsets[batch + 1]]
        take_in_blocks(forms.ids[form_offsets[batch] :], batches[batch].ids.values, into)

    list(threads.map_in_threads(renumber, range(len(batches)), "Numbering words"))
    return forms.strings, Ragged.of_sizes(stream, joined((batch.ids.sizes for batch in batches), np.int64))


def _release_after(batches: Sized) -> None:
    """Release freed memory if there were enough batches to make that worthwhile."""
    if len(batches) > 2:  # a query or one new file is not worth it
        release_freed_memory()


def _passage_offsets(texts: Ragged) -> Array:
    """Return the byte offsets of the passages.

    A long text is cut after white space, soon after each multiple of `PASSAGE` bytes.
    """
    extra = np.maximum(texts.sizes - 1, 0) // PASSAGE
    rows = np.repeat(np.arange(len(texts)), extra)
    starts = texts.offsets[rows] + ranges(np.ones_like(extra), extra) * PASSAGE
    ends = np.minimum(starts + PASSAGE, texts.offsets[rows + 1] - 1)
    is_space = texts.values.take(starts[:, None] + np.arange(_LOOK_AHEAD), mode="clip") == ord(" ")
    cuts = starts + is_space.argmax(axis=1) + 1
    is_found = is_space.any(axis=1) & (cuts <= ends)
    farther = map(_SPACE.search, repeat(texts.values.data), starts[~is_found].tolist(), ends[~is_found].tolist())
    far_cuts = np.array([space.end() for space in farther if space], np.int64)
    return np.sort(np.concatenate([texts.offsets, cuts[is_found], far_cuts]), kind="stable")


def _with_cuts(offsets: Array, cuts: Array) -> Array:
    """Return rising offsets with those cuts among them that are not there yet."""
    cuts = np.unique(cuts)
    places = np.searchsorted(offsets, cuts)
    is_new = offsets[places] != cuts
    return np.insert(offsets, places[is_new], cuts[is_new])


def _first_passages(texts: Ragged, passages: Ragged) -> Array:
    """Return the number of each text's first passage, and then the number of passages, shape (n_texts + 1,).

    An empty text has a passage too, so equal offsets of texts and of passages are paired in order.
    """
    earlier_equals = np.arange(len(texts.offsets)) - np.searchsorted(texts.offsets, texts.offsets)
    first: Array = np.searchsorted(passages.offsets, texts.offsets) + earlier_equals
    return first
