"""Running heads: page numbers, and lines that recur at the top or foot of pages.

A head may change with the chapter, and differ on left and right pages, so each page is compared with those near it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

# At most this many lines at each end of a page are heads.
_DEPTH = 3
_LONGEST_NUMBERED_LINE = 250
# A head comes again within this many pages.
_RECURS_WITHIN = 2
# This many pages on each side show whether heads are the rule in a part of the document.
_NEIGHBOURHOOD = 4
_LEAST_NUMBERED_PAGES = 3

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx")
_ROMAN = {ten + unit: 10 * t + u for t, ten in enumerate(_ROMAN_TENS) for u, unit in enumerate(_ROMAN_UNITS)}
# This matches an Arabic or a Roman number. A pattern that starts with a set of characters is searched faster.
_NUMBER = re.compile(r"[\divxlIVXL](?:(?<=\d)\d*|(?<!\w.)[ivxlIVXL]*\b)")
_LONGEST_NUMBER = 12
_DECORATION = " -–—|·•[]()"


class _PageCounter(NamedTuple):
    """A line, taken to have a number that goes up with the pages. The same head on another page is an equal value."""

    before: str
    # This is the number less the page's place in the file.
    offset: int
    after: str


_PLAIN_PAGE_NUMBER = _PageCounter("", 1, "")


def running_heads(pages: Sequence[Sequence[str]]) -> list[set[int]]:
    """Return for each page, given as its lines, the places of the lines that are running heads."""
    numbering = _Numbering(pages)
    headings = _common_inside_pages(pages)
    numbered_lines = [numbering.lines_on(page) for page in range(len(pages))]
    heads = [
        {line for line in numbered_lines[page] if _is_bare_number(lines[line])} for page, lines in enumerate(pages)
    ]

    @lru_cache(maxsize=8 * _RECURS_WITHIN)
    def unnumbered(page: int) -> set[str]:
        return set(pages[page]).difference(pages[page][line] for line in numbered_lines[page])

    for is_top in (True, False):
        # Lines are taken from the edge inwards, and a page is done at its first line that is no head.
        open_pages = list(range(len(pages)))
        for depth in range(_DEPTH):
            line_of = {
                page: depth if is_top else len(pages[page]) - 1 - depth
                for page in open_pages
                if depth < len(pages[page])
            }
            text_of = {page: pages[page][line].strip() for page, line in line_of.items()}
            numbered = {page for page, line in line_of.items() if line in numbered_lines[page]}
            recurring = numbered | {
                page
                for page in line_of.keys() - numbered
                if text_of[page] not in headings
                for other in _near(page, _RECURS_WITHIN)
                if text_of.get(other) == text_of[page] and not _are_stages(unnumbered(page), unnumbered(other))
            }
            open_pages = [page for page in recurring if page in numbered or _is_the_rule(page, recurring, pages)]
            for page in open_pages:
                heads[page].add(line_of[page])
    return heads


class _Numbering:
    """The numbers in the first and last lines of all pages."""

    def __init__(self, pages: Sequence[Sequence[str]]) -> None:
        self._pages = pages
        self._counters: list[list[tuple[int, _PageCounter]]] = []
        self._pages_with: dict[_PageCounter | int, set[int]] = defaultdict(set)
        for page, lines in enumerate(pages):
            places = {*range(len(lines))[:_DEPTH], *range(len(lines))[-_DEPTH:]}
            self._counters.append([(line, counter) for line in places for counter in _counters(lines[line], page)])
            for _, counter in self._counters[page]:
                self._pages_with[counter].add(page)
                self._pages_with[counter.offset].add(page)
        # Numbered headings or notes may also go up by one a page, but never with the same words beside them.
        self._page_offsets = {
            counter.offset
            for page, counters in enumerate(self._counters)
            for _, counter in counters
            if self._recurs(counter, page)
        }

    def lines_on(self, page: int) -> set[int]:
        """Return the lines that carry the page's number."""
        lines = self._pages[page]

        def depth(line: int) -> int:
            return min(line, len(lines) - 1 - line)

        # A series is the stronger the more near pages go on with it.
        strengths = {
            counter.offset: len(self._pages_with[counter.offset].intersection(_near(page, _NEIGHBOURHOOD))) + 1
            for _, counter in self._counters[page]
            if counter.offset in self._page_offsets or counter == _PLAIN_PAGE_NUMBER
        }
        least = min(_LEAST_NUMBERED_PAGES, len(self._pages))
        counters = [
            (line, counter)
            for line, counter in self._counters[page]
            if 2 * (strength := strengths.get(counter.offset, 0)) > max(strengths.values(), default=0)
            and (strength >= least or (_is_bare_number(lines[line]) and not depth(line)))
        ]
        if recurring := {line for line, counter in counters if self._recurs(counter, page)}:
            return recurring
        at_an_end = [line for line, counter in counters if not (counter.before and counter.after)]
        return set(sorted(at_an_end, key=lambda line: (depth(line), len(lines[line])))[:1])

    def _recurs(self, counter: _PageCounter, page: int) -> bool:
        pages = self._pages_with[counter]
        return len(pages) > 1 and not pages.isdisjoint(_near(page, _RECURS_WITHIN))


def _common_inside_pages(pages: Sequence[Sequence[str]]) -> set[str]:
    """Return the lines that stand inside pages more often than at their ends, as a manual's heading "Usage" does."""
    inside = Counter(line.strip() for lines in pages for line in lines[_DEPTH:-_DEPTH])
    at_ends = Counter(line.strip() for lines in pages for line in {*lines[:_DEPTH], *lines[-_DEPTH:]})
    return {line for line, count in at_ends.items() if inside[line] > count}


def _near(page: int, reach: int) -> list[int]:
    return [*range(page - reach, page), *range(page + 1, page + reach + 1)]


def _are_stages(lines: set[str], other_lines: set[str]) -> bool:
    """Return whether one page only copies or adds to the other, as a slide does that is uncovered step by step."""
    shorter, longer = sorted((lines, other_lines), key=len)
    return len(shorter) > 1 and shorter <= longer


def _counters(line: str, page: int) -> Iterator[_PageCounter]:
    for number in _NUMBER.finditer(line) if len(line) <= _LONGEST_NUMBERED_LINE else ():
        is_arabic = number[0].isdecimal() and len(number[0]) <= _LONGEST_NUMBER
        if value := int(number[0]) if is_arabic else _ROMAN.get(number[0].lower()):
            before, after = line[: number.start()], line[number.end() :]
            yield _PageCounter(before.strip(_DECORATION), value - page, after.strip(_DECORATION))


def _is_bare_number(line: str) -> bool:
    return bool(_NUMBER.fullmatch(line.strip(_DECORATION)))


def _is_the_rule(page: int, with_head: set[int], pages: Sequence[Sequence[str]]) -> bool:
    """Return whether heads are common here. A heading such as "Examples" may start two near pages by chance."""
    near = range(max(page - _NEIGHBOURHOOD, 0), min(page + _NEIGHBOURHOOD + 1, len(pages)))
    with_text = [other for other in near if pages[other]]
    # Some books have a head only on every other page.
    facing = [other for other in with_text if (other - page) % 2 == 0]
    return 2 * len(with_head.intersection(with_text)) > len(with_text) or (
        len(facing) >= _LEAST_NUMBERED_PAGES and with_head.issuperset(facing)
    )
