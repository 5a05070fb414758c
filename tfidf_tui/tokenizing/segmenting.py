"""Cuts text into segments, of which some are tokens. Workers import this module, so it imports no NumPy or Arrow."""

import re
from array import array
from collections.abc import Callable, Generator, Iterable
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

from tfidf_tui.runtime.processes import results_in_process
from tfidf_tui.runtime.tuning import release_freed_memory
from tfidf_tui.settings.languages import APOSTROPHE

if TYPE_CHECKING:
    from icu4py.breakers import WordBreaker

Ends = Callable[[str], list[int]]

# Segmenting holds the GIL. From this many bytes on, as with Chinese, that costs the other threads more time than
# starting a worker does.
_WORKER_BYTES = 1_500_000
# Such text tends to sit together in one batch, whose thread would finish far later than the rest with only one worker.
_WORKERS = 2
# ICU joins words across a narrow no-break space, which French puts before "!" and "?". Only digits should be joined.
_NARROW_SPACE = re.compile(r"\u202f(?:(?!\d)|(?<!\d\u202f))")


def segment_bounds(ends: Ends, groups: Iterable[list[bytes]], size: int) -> "Generator[array[int]]":
    """Yield an array of segment bounds for each group of UTF-8 texts.

    For each text in turn, the array holds a 0 and then the character offsets that `ends` returns. `size` is the number
    of bytes in all the groups.
    """
    calls = ((ends, texts) for texts in groups)
    if size < _WORKER_BYTES:
        return (_bounds(*arguments) for arguments in calls)
    release_freed_memory()  # makes room for the workers
    return results_in_process(_bounds, calls, _WORKERS)


def _bounds(ends: Ends, texts: list[bytes]) -> "array[int]":
    bounds = array("I")
    for text in texts:
        bounds.append(0)
        bounds.fromlist(ends(text.decode()))
    return bounds


def _ends_of(segments: Iterable[str]) -> list[int]:
    return list(accumulate(map(len, segments)))


def _icu_segments(text: str) -> "WordBreaker":
    from icu4py.breakers import WordBreaker

    return WordBreaker(_NARROW_SPACE.sub(" ", text) if "\u202f" in text else text, "en")


def icu_ends(text: str) -> list[int]:
    """Return the character offset at which each of ICU's word segments ends."""
    # Asking for offsets is quicker than making each segment a string, but ICU counts them in UTF-16.
    if len(text.encode("utf-16-le")) == 2 * len(text):
        return [end for _, end in _icu_segments(text).segments()]
    return _ends_of(_icu_segments(text))


_CLITIC = re.compile(rf"(?is)(.+?)(n{APOSTROPHE}t|{APOSTROPHE}(?:m|s|re|ve|ll|d))(_*)")


def clitic_ends(text: str) -> list[int]:
    """Return the ends of ICU's segments, with English clitics such as n't and 's cut off as segments of their own."""
    segments: list[str] = []
    for segment in _icu_segments(text):
        found = None if segment.isalnum() else _CLITIC.fullmatch(segment)
        segments += (found[1], found[2] + found[3]) if found and found[1].strip("_") else (segment,)
    return _ends_of(segments)


@cache
def _alnum_splitter() -> Callable[[str], list[str]]:
    import regex

    split: Callable[[str], list[str]] = regex.compile(r"([\p{L}\p{N}\p{M}]+)").split
    return split


def alnum_ends(text: str) -> list[int]:
    """Return the segment ends for text that is cut around each run of letters, digits and marks."""
    return _ends_of(_alnum_splitter()(text))


def whitespace_ends(text: str) -> list[int]:
    """Return the segment ends for text that is cut around each run of white space."""
    return _ends_of(re.split(r"(\s+)", text))
