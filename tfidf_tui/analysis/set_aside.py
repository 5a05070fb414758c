"""Which stretches of a text go uncounted: those that its reader labelled, and links and colour codes anywhere."""

import re
import string

import numpy as np

from tfidf_tui.arrays.ragged import Array, Ragged, joined, row_at
from tfidf_tui.arrays.spans import bounds_of, spans_in
from tfidf_tui.arrays.strings import as_strings, matching
from tfidf_tui.reading.asides import AsideKind
from tfidf_tui.runtime import threads

_BLOCK = 1 << 18
_ESCAPE = 0x1B
_LETTERS = (string.ascii_letters + string.digits).encode()
_LONGEST_LEAD = 64
# An address ends at the first character beyond ASCII, since Chinese and Japanese put no space after one.
_ADDRESS = rb"[!#-&(*-;=?-\[^_a-z~]"
_AFTER_SCHEME = re.compile(rb"://%s*" % _ADDRESS)
_WWW = re.compile(rb"(?i)(?<![a-z0-9])www\.[a-z0-9]%s*" % _ADDRESS)
_AFTER_MAILBOX = re.compile(rb"(?i)@(?:[a-z0-9-]{1,63}\.){1,9}[a-z]{2,63}\b")
_COLOUR_CODE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\(B)")
# For the byte that gives each away: the pattern from there on, the bytes that lead up to it, and the kind.
_RULES = {
    ord(":"): (_AFTER_SCHEME, _LETTERS, AsideKind.LINK),
    ord("@"): (_AFTER_MAILBOX, _LETTERS + b"._%+-=", AsideKind.LINK),
    ord("w"): (_WWW, b"", AsideKind.LINK),
    ord("W"): (_WWW, b"", AsideKind.LINK),
    _ESCAPE: (_COLOUR_CODE, b"", AsideKind.MARKUP),
}


def set_aside(texts: Ragged, labelled: Ragged) -> Ragged:
    """Return a row of spans for each text. One that would be left without a letter or digit gets none."""
    starts, ends, kinds = _links_and_colour_codes(texts)
    if len(labelled.values):
        # The reader's own label wins.
        own_starts, own_ends = bounds_of(labelled, texts)
        following = np.searchsorted(own_ends, starts, "right")
        ends = np.minimum(ends, np.append(own_starts, len(texts.values))[following])
        pairs = zip((starts, ends, kinds), (own_starts, own_ends, labelled.values["label"]), strict=True)
        starts, ends, kinds = (np.concatenate(pair) for pair in pairs)
    kept = np.flatnonzero(starts < ends)
    kept = kept[np.argsort(starts[kept], kind="stable")]
    kept = kept[_has_other_words(texts, starts[kept], ends[kept])]
    return spans_in(texts, starts[kept], ends[kept], kinds[kept])


def _has_other_words(texts: Ragged, starts: Array, ends: Array) -> Array:
    """Return, for each span, whether its text has a letter or digit outside all spans."""
    owners = row_at(texts.offsets, starts)
    is_last = np.diff(owners, append=-1) != 0
    # Each span has the gap before it, and a text's last span also the gap after it.
    before = np.maximum(np.append(0, ends)[:-1], texts.offsets[owners])
    after = np.where(is_last, texts.offsets[owners + 1], ends)
    stretches = as_strings(Ragged(texts.values, np.append(0, np.column_stack([before, starts, ends, after]))))
    has_words = matching(stretches, r"[\pL\pN]")
    result: Array = np.bincount(owners, has_words[1::4] | has_words[3::4], len(texts))[owners] > 0
    return result


def _links_and_colour_codes(texts: Ragged) -> tuple[Array, Array, Array]:
    """Return their starts and ends in `texts.values`, and their kinds."""
    data, size = texts.values.data, threads.part_size(len(texts.values), _BLOCK << 5)
    ranges = [range(start, min(start + size, len(data)), _BLOCK) for start in range(0, len(data), size)]

    def clues_in(starts: range) -> Array:
        return joined((_clues(texts.values, start, min(start + _BLOCK, starts.stop)) for start in starts), np.int64)

    clues = joined(threads.map_in_threads(clues_in, ranges, "Finding links"), np.int64)
    owners = row_at(texts.offsets, clues)
    found: list[tuple[int, int, int]] = []
    end = 0
    for at, first, stop in zip(
        clues.tolist(), texts.offsets[owners].tolist(), texts.offsets[owners + 1].tolist(), strict=True
    ):
        pattern, lead, kind = _RULES[data[at]]
        if at >= end and (match := pattern.match(data[first:stop], at - first)):
            earliest = max(at - _LONGEST_LEAD, first, end) if lead else at
            start = earliest + len(data[earliest:at].tobytes().rstrip(lead))
            if start < at or not lead:
                found.append((start, end := first + match.end(), kind))
    starts, ends, kinds = np.array(found, np.int64).reshape(-1, 3).T
    return starts, ends, kinds


def _clues(utf8: Array, start: int, stop: int) -> Array:
    """Return where, between two offsets, a link or a colour code may be. This is far quicker than a pattern."""
    block = utf8[start:stop]
    at = start + np.flatnonzero((block == ord("@")) | (block == ord(":")) | (block == _ESCAPE))
    byte, following = utf8[at], utf8.take(at + 1, mode="clip")
    at = at[(byte == _ESCAPE) | np.where(byte == ord(":"), following == ord("/"), utf8[at - 1] > ord(" "))]
    # Of three w's in a row, two stand at an even distance from the block's start.
    pairs = utf8[start : stop + 2]
    pairs = start + 2 * np.flatnonzero(pairs[: len(pairs) // 2 * 2].view(np.uint16) | 0x2020 == 0x7777)
    www = np.concatenate([pairs - 1, pairs])
    www = www[(www >= start) & (www < stop)]
    return np.sort(np.concatenate([at, www[utf8[www] | 0x20 == ord("w")]]))
