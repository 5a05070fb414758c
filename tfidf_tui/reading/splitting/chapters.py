"""Cutting a book into chapters: which of the lines that look like headings really start one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from tfidf_tui.reading.splitting.documents import Cuts, Document
from tfidf_tui.reading.splitting.headings import Heading, Kind, headings_in

# These lengths are in characters.
_SHORTEST_CHAPTER = 200
_LONGEST_SUMMARY = 1500
_ORDINARY_FRONT_MATTER = 10_000

# Headings of one series that follow each other without starting to count again.
Run = list[Heading]


def at_chapters(document: Document) -> Cuts:
    text = document.without_furniture()
    headings = _without_contents(list(headings_in(text, {page.offset for page in document.pages})), len(text))
    headings = _without_repeats([heading for heading in headings if heading.is_set_apart])
    headings = list(_with_text(_without_stray_numbers(headings, len(text)), len(text)))
    cuts = Cuts([heading.start for heading in headings], {"chapter": list(map(str, range(1, len(headings) + 1)))})
    if not headings:
        return cuts
    if _is_front_matter_before(headings, text):
        return cuts._replace(front_matter=[0])
    doubt = "much text precedes the first chapter heading, and stays ticked; --split regex:… can name other headings"
    return cuts._replace(doubts=[doubt])


def _is_front_matter_before(headings: Sequence[Heading], text: str) -> bool:
    """Return False if so much precedes the first heading that it may be chapters whose headings were missed."""
    first = headings[0]
    before, after = (len(" ".join(side.split())) for side in (text[: first.start], text[first.start :]))
    if isinstance(first.number, int) and first.number > 1:
        return 2 * before < after / len(headings)
    return before <= max(after, _ORDINARY_FRONT_MATTER)


def _without_contents(headings: Sequence[Heading], text_length: int) -> list[Heading]:
    """Leave out each run whose headings are as close together as the entries of a table of contents."""
    runs = [run for run in _runs(headings) if len(run) > 2 or [each.number for each in run] == [1, 2]]
    gaps = [median(after.start - before.start for before, after in pairwise(run)) for run in runs]
    widest: dict[str, float] = defaultdict(float)
    for run, gap in zip(runs, gaps, strict=True):
        widest[run[0].series] = max(widest[run[0].series], gap)
    entries: set[Heading] = set()
    for run, gap in zip(runs, gaps, strict=True):
        # An entry may have a summary, which is far shorter than a chapter.
        is_dense = gap < _SHORTEST_CHAPTER or gap < min(widest[run[0].series] / 10, _LONGEST_SUMMARY)
        if is_dense and 2 * gap * len(run) < text_length:
            entries.update(run)
    # The contents list an epilogue after the chapters.
    last_places = {heading.number: heading.start for heading in headings if heading.kind is Kind.UNNUMBERED}
    for before, heading in pairwise(headings):
        is_listed = before in entries and heading.start - before.start < _LONGEST_SUMMARY
        if is_listed and heading.kind is Kind.UNNUMBERED and heading.start < last_places[heading.number]:
            entries.add(heading)
    return [heading for heading in headings if heading not in entries]


def _runs(headings: Sequence[Heading]) -> list[Run]:
    runs: list[Run] = []
    current: dict[str, Run] = {}
    for heading in headings:
        if heading.kind is Kind.UNNUMBERED:
            continue
        if heading.series not in current or not _comes_after(heading.number, current[heading.series][-1].number):
            current[heading.series] = []
            runs.append(current[heading.series])
        current[heading.series].append(heading)
    return runs


def _comes_after(number: int | str, earlier: int | str) -> bool:
    """Return whether the count goes on. A word such as "last" ends it."""
    return isinstance(earlier, int) and (isinstance(number, str) or number > earlier)


def _without_repeats(headings: Sequence[Heading]) -> list[Heading]:
    """Leave out a heading that repeats the one before it, as the head of each page may."""
    kept = []
    last = None
    for heading in headings:
        # Page numbers stand between such heads.
        if heading.kind is Kind.BARE_NUMBER:
            kept.append(heading)
        elif (heading.series, heading.number) != last:
            kept.append(heading)
            last = heading.series, heading.number
    return kept


def _without_stray_numbers(headings: Sequence[Heading], text_length: int) -> list[Heading]:
    """Leave out the bare numbers that count pages, lists or the sections of a chapter."""
    chapters = [heading for heading in headings if heading.kind is Kind.CHAPTER]
    if len(chapters) > 1 and 2 * chapters[0].start < text_length:
        numbered = set()
    else:
        numbered = set(_outermost(_counting_runs([each for each in headings if each.kind is Kind.BARE_NUMBER])))
    return [heading for heading in headings if heading.kind is not Kind.BARE_NUMBER or heading in numbered]


def _counting_runs(headings: Sequence[Heading]) -> list[Run]:
    """Return the runs that count up from the start. They may lack a number, and may lie inside each other."""
    runs: list[Run] = []
    by_last_number: dict[tuple[str, int], Run] = {}
    for heading in headings:
        series, number = heading.series, int(heading.number)
        run = by_last_number.pop((series, number - 1), None) or by_last_number.pop((series, number - 2), None)
        if run is None:
            runs.append(run := [])
        run.append(heading)
        by_last_number[series, number] = run
    # A run that starts late, as in a second volume, needs more headings to be believed.
    return [run for run in runs if len(run) >= (2 if int(run[0].number) <= 2 else 4)]


def _outermost(runs: Sequence[Run]) -> Iterator[Heading]:
    """Yield the headings of the series that spans the most text, without the runs inside its other runs."""
    if not runs:
        return
    series = max(runs, key=lambda run: run[-1].start - run[0].start)[0].series
    end = -1
    for run in runs:
        if run[0].series == series and run[0].start > end:
            yield from run
            end = run[-1].start


def _with_text(headings: Sequence[Heading], text_length: int) -> Iterator[Heading]:
    """Yield the headings with text under them. Only one that says "chapter" may have hardly any."""
    ends = [*(heading.start for heading in headings[1:]), text_length]
    for heading, end in zip(headings, ends, strict=False):
        if heading.kind is Kind.CHAPTER or end - heading.start >= _SHORTEST_CHAPTER:
            yield heading
