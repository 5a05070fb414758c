"""The plain ways to cut a document: at paragraphs, lines, pages, a number of words, or a pattern's matches."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice

from tfidf_tui.reading.asides import Aside, AsideKind
from tfidf_tui.reading.splitting.documents import Cuts, Document

_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*\n)+|\u2029")
_FORM_FEED = re.compile("\f")
_WORD = re.compile(r"(?<!\S)\S*?[^\W_]\S*")
# Thai, Lao, Burmese, Khmer, kana and Han put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


def at_paragraphs(document: Document) -> Cuts:
    return Cuts(list(map(re.Match.end, _BLANK_LINES.finditer(document.text))))


def at_lines(document: Document) -> Cuts:
    return Cuts(list(accumulate(map(len, document.text.splitlines(keepends=True)[:-1]))))


def at_pages(document: Document) -> Cuts:
    if pages := document.pages:
        return Cuts([page.offset for page in pages[1:]], page_numbers=[page.number for page in pages])
    # A form feed after the last page starts no other.
    starts = list(map(re.Match.end, _FORM_FEED.finditer(document.text.rstrip())))
    return Cuts(starts, page_numbers=range(1, len(starts) + 2))


def after_words(count: int, document: Document) -> Cuts:
    return Cuts(list(islice(_word_starts(document.text), count, None, count)))


def at_matches(pattern: re.Pattern[str], document: Document) -> Cuts:
    if not pattern.groupindex:
        return Cuts(list(map(re.Match.start, pattern.finditer(document.text))))
    return labelled_cuts(list(pattern.finditer(document.text)), list(pattern.groupindex))


def labelled_cuts(matches: Sequence[re.Match[str]], groups: Sequence[str]) -> Cuts:
    """Return a cut at each match. The match becomes an aside, and these groups become fields."""
    return Cuts(
        [match.start() for match in matches],
        {name: [(match.groupdict().get(name) or "").strip() for match in matches] for name in groups},
        [Aside(*match.span(), AsideKind.MARKUP) for match in matches],
    )


def _word_starts(text: str) -> Iterator[int]:
    words = _WORD.finditer(text)
    if text.isascii() or not _UNSPACED.search(text):
        return map(re.Match.start, words)
    return chain.from_iterable(map(_starts_within, words))


def _starts_within(run: re.Match[str]) -> Iterator[int]:
    if not _UNSPACED.search(run[0]):
        yield run.start()
        return
    from icu4py.breakers import WordBreaker

    start = run.start()
    for segment in WordBreaker(run[0], "und"):
        if _WORD.match(segment):
            yield start
        start += len(segment)
