"""Cuts texts into chunks at places where no token can continue, and numbers the chunks."""

from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array, Ragged, blocks, joined, take_in_blocks
from tfidf_tui.arrays.repeats import WIDTH, RecentRuns
from tfidf_tui.arrays.strings import Strings, as_strings, concatenated, each_followed_by
from tfidf_tui.runtime import progress
from tfidf_tui.tokenizing.tokenizers import Cuts

# A block of this many bytes fits the processor's cache, yet is large enough that threads seldom wait for the GIL.
_BLOCK = 3 << 17
# These bits give the kind of a byte. A byte that is `_INSIDE` but not `_SOLID` is dropped from either end of a chunk,
# unless both it and the byte before it are `_FOREIGN`.
_INSIDE, _FOREIGN, _SOLID = 1, 2, 4
# At most this many bytes are dropped from each end of a chunk. More are rare, and the tokenizer deals with them.
_EDGES_DROPPED = 2
# A wide separator has three bytes in UTF-8. So has each ideograph from U+4000 to U+9FFF, whose first byte lies between
# `_FIRST_HAN` and `_LAST_HAN`.
_WIDE_BYTES = 3
_FIRST_HAN, _LAST_HAN = 0xE4, 0xE9


class Chunks(NamedTuple):
    """The chunks of some texts."""

    # The text of the chunks. Most repeats are left out, but not all.
    strings: Strings
    # One ragged array for each block of texts. Each row holds one text's chunks, as indices into `strings`.
    blocks: list[Ragged]
    # The byte offset of each chunk in its own text. It is empty unless `locate` was true.
    starts: Array


class Chunker:
    """A callable that cuts texts, given as rows of UTF-8 bytes, into `Chunks`."""

    def __init__(self, cuts: Cuts) -> None:
        kinds = np.full(256, _INSIDE | _SOLID, np.uint8)
        kinds[128:] |= _FOREIGN
        for characters, kind in ((cuts.separators, 0), (cuts.edges, _INSIDE), (cuts.ascii_edges, _INSIDE | _FOREIGN)):
            kinds[list(characters.encode())] = kind
        # This table looks up two bytes at a time. That is as quick as `bytes.translate`, and does not hold the GIL.
        self._kinds_of_pair = kinds[np.arange(1 << 16, dtype=np.uint16).view(np.uint8)].view(np.uint16)
        self._wide = _WideSeparators(cuts.wide_separators, cuts.after_han) if cuts.wide_separators else None

    def __call__(self, texts: Ragged, locate: bool) -> Chunks:
        recent = RecentRuns(len(texts.values))
        strings, ids, chunk_starts = [], [], []
        for rows in blocks(texts.offsets, _BLOCK):
            progress.report("Finding words")
            spaced = each_followed_by(as_strings(texts.block(rows)), " " * WIDTH)
            cuts = self._cuts(spaced.values)
            starts = cuts[0::2]
            numbers, new = recent.numbered(spaced.values, starts, cuts[1::2] - starts)
            if len(new):  # the rows between the cuts are alternately chunks and gaps
                strings.append(as_strings(Ragged(spaced.values, cuts)).take(new * 2))
            ids.append(Ragged(numbers, np.searchsorted(cuts, spaced.offsets) // 2))
            if locate:
                chunk_starts.append(starts - np.repeat(spaced.offsets[:-1], ids[-1].sizes))
        return Chunks(concatenated(strings), ids, joined(chunk_starts, np.int64))

    def _cuts(self, utf8: Array) -> Array:
        """Return the start and end of each chunk alternately, shape (2 * n_chunks,).

        The last two bytes of `utf8` must be separators.
        """
        pairs = np.zeros(len(utf8) // 2 + 1, np.uint16)
        take_in_blocks(self._kinds_of_pair, utf8[: len(utf8) // 2 * 2].view(np.uint16), pairs[1:])
        kinds = pairs.view(np.uint8)[1:]  # one separator comes first, so that a chunk may start at 0
        if self._wide:
            kinds[1:][self._wide.bytes_in(utf8)] = 0
        bits = kinds[:-2] | _SOLID
        bits &= kinds[1:-1]
        is_inside, is_solid = kinds != 0, bits > _INSIDE
        for _ in range(_EDGES_DROPPED):
            stays = is_inside[:-2] & is_inside[2:]
            stays |= is_solid
            is_inside[1:-1] &= stays
        return np.flatnonzero(is_inside[1:] != is_inside[:-1])


class _WideSeparators:
    """A finder of separators beyond ASCII, such as the Chinese full stop, in undecoded UTF-8."""

    def __init__(self, anywhere: str, after_han: str) -> None:
        """Take the separators, which must lie from U+2000 to U+3FFF or from U+F000 to U+FFFF."""
        self._separates = np.zeros((2, 1 << 16), bool)
        self._separates[:, list(map(ord, anywhere))] = True
        self._separates[1, list(map(ord, after_han))] = True

    def bytes_in(self, utf8: Array) -> Array:
        """Return the offsets of the separators' bytes, shape (3, n_separators). The text must end in ASCII."""
        starts = np.flatnonzero(utf8 >= 0xE2)
        if not len(starts):
            return starts
        leads = utf8.take(starts)
        starts = starts.compress((leads <= 0xE3) | (leads == 0xEF))
        places = starts + np.arange(_WIDE_BYTES)[:, None]
        first, second, third = utf8.take(places).astype(np.uint16) & 0x3F
        before = utf8.take(starts - _WIDE_BYTES)
        follows_han = (before >= _FIRST_HAN) & (before <= _LAST_HAN)
        return places.compress(self._separates[follows_han.view(np.uint8), first << 12 | second << 6 | third], axis=1)
