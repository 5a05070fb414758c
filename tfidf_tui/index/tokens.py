"""Every document as a row of token numbers, and the way back from a token to its place in the text."""

import re
from collections.abc import Sized
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat

import numpy as np

from tfidf_tui.analysis.folding import Folding
from tfidf_tui.analysis.phrases import Edges, bridges
from tfidf_tui.arrays.ordering import first_of_each
from tfidf_tui.arrays.ragged import Array, Ragged, blocks, joined, offsets_of, ranges, row_at, take_in_blocks
from tfidf_tui.arrays.strings import Labels, Strings, concatenated, encode, extend
from tfidf_tui.runtime import progress, threads
from tfidf_tui.runtime.tuning import release_freed_memory
from tfidf_tui.tokenizing.found_tokens import FoundTokens
from tfidf_tui.tokenizing.scanner import Scanner

# Places are not stored. A long text is cut into passages of about this many bytes, and finding a token's
# place scans its passage again.
PASSAGE = 1 << 13
BATCH = 3 << 20
# A scanner that cuts chunks takes little memory, and the more it sees at once, the fewer it tokenizes twice.
_CHUNKED_BATCH = 10 << 20
_FORMS_AT_ONCE = 1 << 16
# Nearly always there is a space within so many bytes, and no search is needed.
_LOOK_AHEAD = 32
_SPACE = re.compile(rb"\s")


@dataclass(frozen=True, eq=False)
class Tokens:
    scanner: Scanner
    texts: Ragged
    # The distinct tokens as written, and a row of numbers into them for each document.
    forms: Strings
    stream: Ragged
    # For each document, the bytes and the tokens of each of its passages.
    passage_bytes: Ragged
    passage_tokens: Ragged
    _folded: dict[Folding, Labels] = field(default_factory=dict)

    @classmethod
    def of(cls, texts: Ragged, scanner: Scanner) -> "Tokens":
        passages = Ragged(texts.values, _passage_offsets(texts) if scanner.cuts_at_space else texts.offsets)
        size = threads.part_size(len(texts.values), _CHUNKED_BATCH if scanner.cuts_at_space else BATCH)
        batches = [passages.block(rows) for rows in blocks(passages.offsets, size)]
        forms, stream = _merged(
            list(threads.map_in_threads(lambda batch: scanner.scan(batch, False), batches, "Finding words"))
        )
        _release_after(batches)
        first_passage = _first_passages(texts, passages)
        return cls(
            scanner,
            texts,
            forms,
            Ragged(stream.values, stream.offsets[first_passage]),
            Ragged(passages.sizes, first_passage),
            Ragged(stream.sizes, first_passage),
        )

    def merged(self, more: "Tokens", rows: Array, texts: Ragged) -> tuple["Tokens", Array]:
        """The given rows of these documents followed by `more`; and the new numbers of the forms of `more`."""
        forms = extend(self.forms, more.forms)
        stream = self.stream.followed_by(more.stream.with_values(forms.ids[more.stream.values]))
        passage_bytes = self.passage_bytes.followed_by(more.passage_bytes).take(rows)
        passage_tokens = self.passage_tokens.followed_by(more.passage_tokens).take(rows)
        return Tokens(self.scanner, texts, forms.strings, stream.take(rows), passage_bytes, passage_tokens), forms.ids

    def folded(self, folding: Folding) -> Labels:
        """The folded token of each form. Kept, so that other stop words or stems start from here."""
        if folding not in self._folded:
            size = threads.part_size(len(self.forms), _FORMS_AT_ONCE)
            pieces = [self.forms[start : start + size] for start in range(0, len(self.forms), size)]
            self._folded[folding] = encode(
                concatenated(list(threads.map_in_threads(folding.tokens, pieces, "Folding")))
            )
        return self._folded[folding]

    def documents_at(self, positions: Array) -> Array:
        return row_at(self.stream.offsets, positions)

    @cached_property
    def passages(self) -> Ragged:
        return Ragged.of_sizes(self.texts.values, self.passage_bytes.values)

    @cached_property
    def passage_starts(self) -> Array:
        """The position of each passage's first token."""
        return offsets_of(self.passage_tokens.values)

    def locate(self, positions: Array) -> tuple[Array, Array]:
        """Where the tokens at these positions of the stream start and end in `texts.values`."""
        order = np.argsort(positions, kind="stable")
        rising = positions[order]
        passage = row_at(self.passage_starts, rising)
        firsts = np.append(first_of_each(passage), len(passage))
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
        """Whether the text between each of these tokens and the next lets a phrase continue."""
        joins = np.zeros(len(positions), bool)

        def look(start: int) -> None:
            some = positions[start : start + step]
            inside = np.flatnonzero(some + 1 < self.stream.offsets[self.documents_at(some) + 1])
            starts, ends = self.locate(np.stack([some[inside], some[inside] + 1], axis=1).ravel())
            joins[start + inside] = bridges(self.texts.values, ends[0::2], starts[1::2])

        step = BATCH // 8
        list(threads.map_in_threads(look, range(0, len(positions), step), "Finding phrase breaks"))
        this, following = self.stream.values[positions], self.stream.values.take(positions + 1, mode="clip")
        result: Array = joins & ~self._edges.after[this] & ~self._edges.before[following]
        return result

    @cached_property
    def every_join(self) -> Array:
        return self.joins_next(np.arange(len(self.stream.values)))

    @cached_property
    def _edges(self) -> Edges:
        return Edges.of(self.forms)


def _merged(batches: list[FoundTokens]) -> tuple[Strings, Ragged]:
    """The distinct forms, and every batch's rows as numbers into them."""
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
    if len(batches) > 2:  # a query or one new file is not worth it
        release_freed_memory()


def _passage_offsets(texts: Ragged) -> Array:
    """A long text is cut after white space, soon after each multiple of `PASSAGE`."""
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


def _first_passages(texts: Ragged, passages: Ragged) -> Array:
    """The first passage of each text. An empty text has one too, so equal offsets pair off in order."""
    earlier_equals = np.arange(len(texts.offsets)) - np.searchsorted(texts.offsets, texts.offsets)
    first: Array = np.searchsorted(passages.offsets, texts.offsets) + earlier_equals
    return first
