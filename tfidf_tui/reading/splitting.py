"""`--split`: cutting documents into smaller ones."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise

from tfidf_tui.reading.parts import Numbered, Texts
from tfidf_tui.reading.source import Part

_BLANK_LINES = re.compile(r"\n(?:[^\S\n]*\n)+|\u2029")
_HEADING = re.compile(
    r"""(?: \A | \n [^\S\n]* \n ) [^\S\n]*
    ( (?i: chapter | chapitre | kapitel | cap[ií]tulo | capitolo | hoofdstuk | глава | stave ) \ \w .{0,90}
    | (?i: letter | part | book | act ) \ (?: [0-9]+ | [IVXLC]+ ) \b (?: [.:—] .{0,80} )?
    | (?i: prologue | epilogue ) \.?
    | (?: [0-9]{1,3} | [IVXLC]{1,8} ) (?: \.? | \.\ [^a-z\n]{3,80} )
    | 第 .{1,6} [章回] .{0,40}
    ) [^\S\n]* $""",
    re.MULTILINE | re.VERBOSE,
)
_SHORTEST_CHAPTER = 200
_WORD = re.compile(r"(?<!\S)\S*?[^\W_]\S*")
# Thai, Lao, Burmese, Khmer, kana and Han put no spaces between words.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


def split(part: Part, how: str) -> Part:
    """The part with each document cut up. The pieces keep their document's fields."""
    cut = _cutter(how)
    texts = Texts()
    suffixes: list[str] = []
    origins: list[int] = []
    view, start = memoryview(part.text), 0
    for index, (suffix, size) in enumerate(zip(part.suffixes, part.sizes, strict=True)):
        text = str(view[start : start + size], "utf-8")
        start += size
        # A document without text stays a document.
        pieces = [piece for piece in map(str.strip, cut(text)) if piece] or [""]
        texts.extend(pieces)
        suffixes += [suffix + number for number in Numbered(len(pieces))]
        origins += [index] * len(pieces)
    fields = {name: [values[index] for index in origins] for name, values in part.fields.items()}
    return replace(
        part,
        how=f"{part.how}, split by {how}",
        suffixes=suffixes,
        text=texts.data,
        sizes=texts.sizes,
        cut_from=origins,
        fields=fields,
    )


def _cutter(how: str) -> Callable[[str], Iterable[str]]:
    kind, _, detail = how.partition(":")
    if kind == "paragraph":
        return _BLANK_LINES.split
    if kind == "chapter":
        return lambda text: _cut_at(text, _chapter_starts(text))
    if kind == "line":
        return str.splitlines
    if kind == "words":
        return lambda text: _cut_at(text, islice(_word_starts(text), int(detail), None, int(detail)))
    pattern = re.compile(detail, re.MULTILINE)
    return lambda text: _cut_at(text, map(re.Match.start, pattern.finditer(text)))


def _cut_at(text: str, starts: Iterable[int]) -> Iterator[str]:
    return (text[start:end] for start, end in pairwise(chain([0], starts, [len(text)])))


def _chapter_starts(text: str) -> Iterator[int]:
    """A heading with hardly any text before the next is a line of the contents, or the title of a part."""
    starts = [heading.start(1) for heading in _HEADING.finditer(text)]
    return (start for start, end in pairwise([*starts, len(text)]) if end - start >= _SHORTEST_CHAPTER)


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
