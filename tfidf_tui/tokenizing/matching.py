"""Finds the matches of a token pattern. Workers import this module, so it imports no NumPy or Arrow."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count, islice, pairwise
from operator import itemgetter, methodcaller
from typing import NamedTuple

from tfidf_tui.runtime.patterns import STRETCH, Pace

_MATCHES_AT_ONCE = 256


class Matches(NamedTuple):
    """The tokens that a pattern found in some texts."""

    # The distinct forms, each token as an index into them, and the number of tokens in each text.
    forms: list[str]
    ids: "array[int]"
    sizes: "array[int]"
    # The start and end of each token alternately, in characters of its own text. It is empty unless `locate` was true.
    spans: "array[int]"


def find_matches(pattern: re.Pattern[str], lower: bool, utf8: bytes, offsets: list[int], locate: bool) -> Matches:
    """Return the tokens that `pattern.findall` gives for each of the texts that lie end to end in `utf8`."""
    number_of: defaultdict[str, int] = defaultdict(count().__next__)
    ids, sizes, spans = array("i"), array("q"), array("q")
    token_of, span_of = itemgetter(pattern.groups), methodcaller("span", pattern.groups)
    pace = Pace()
    for start, end in pairwise(offsets):
        text = utf8[start:end].decode()
        searched = text.lower() if lower else text
        before = len(ids)
        if not locate and len(searched) <= STRETCH:
            ids.extend(map(number_of.__getitem__, pattern.findall(searched)))
            pace.advance(len(searched))
        else:
            places = _places_before_lowering(text) if locate and len(searched) != len(text) else None
            for matches in _matches_in_batches(pattern, searched, pace):
                # A group that took no part in a match is an empty token, as it is for `findall`.
                ids.extend([number_of[token or ""] for token in map(token_of, matches)])
                if locate:
                    bounds = chain.from_iterable(map(span_of, matches))
                    spans.extend(map(places.__getitem__, bounds) if places else bounds)
        sizes.append(len(ids) - before)
    return Matches(list(number_of), ids, sizes, spans)


def _matches_in_batches(pattern: re.Pattern[str], text: str, pace: Pace) -> Iterator[list[re.Match[str]]]:
    matches, reached = pattern.finditer(text), 0
    while batch := list(islice(matches, _MATCHES_AT_ONCE)):
        yield batch
        pace.advance(batch[-1].end() - reached)
        reached = batch[-1].end()
    pace.advance(len(text) - reached)


def _places_before_lowering(text: str) -> list[int]:
    """Return the offset in `text` of each offset in `text.lower()`, where İ has become two characters."""
    places = [*range(len(text) + 1), *(found.start() for found in re.finditer("İ", text))]
    return sorted(places)
