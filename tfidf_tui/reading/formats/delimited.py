"""CSV and TSV."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from tfidf_tui import progress
from tfidf_tui.reading.causes import counted
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import encoding_of, text_stream
from tfidf_tui.reading.formats import extension_of
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.delimiter import guess_delimiter
from tfidf_tui.reading.tables.grid import grid_part
from tfidf_tui.settings.options import delimiter_character

if TYPE_CHECKING:
    from _csv import Reader

_HEAD_CHARACTERS = 1 << 18
_CHARACTERS_A_STEP = 1 << 20
_DECLARATION = re.compile(r'"?sep=(.)"?[\t;, ]*\n', re.IGNORECASE)
# Stands in for the delimiter of a file with one column.
_NO_DELIMITER = "\x1f"

csv.field_size_limit(2**31 - 1)


def read(content: Content) -> list[Part]:
    settings = content.settings
    encoding = encoding_of(content.data, settings.encoding)
    head = text_stream(content.data, encoding).read(_HEAD_CHARACTERS)
    declared = _DECLARATION.match(head)
    if settings.delimiter:
        delimiter: str | None = delimiter_character(settings.delimiter)
    else:
        delimiter = declared[1] if declared else guess_delimiter(head)

    def lines() -> Iterator[str]:
        return islice(chain.from_iterable(_line_batches(content, encoding)), bool(declared), None)

    rows = _Rows(lines, delimiter or _NO_DELIMITER)
    kind = "CSV" if extension_of(content.name) == "csv" else "TSV"
    shown = {None: "one column", "\t": "delimiter tab"}.get(delimiter, f'delimiter "{delimiter}"')
    part = grid_part(rows, f"{kind}, {encoding}, {shown}", settings, f"{delimiter or ''} ")
    if rows.misquoted:
        part.how += f", stray quotes in {counted(rows.misquoted, 'line')}"
    return [part]


def _line_batches(content: Content, encoding: str) -> Iterator[list[str]]:
    stream = text_stream(content.data, encoding)
    while lines := stream.readlines(_CHARACTERS_A_STEP):
        yield lines
        if len(content.data) > _CHARACTERS_A_STEP:
            progress.report(content.place)


class _Rows:
    """The rows of a file. A stray quote affects its own line, and never swallows the rows after it."""

    def __init__(self, lines: Callable[[], Iterator[str]], delimiter: str) -> None:
        self.misquoted = 0
        self._lines = lines
        self._delimiter = delimiter
        other = f"[^{re.escape(delimiter)}]"
        self._loose_cell = re.compile(rf'(?: *"(.*?)" *|({other}*)){re.escape(delimiter)}')

    def __iter__(self) -> Iterator[list[str]]:
        reader = self._strict_reader(self._lines())
        good_lines = 0
        try:
            for row in reader:
                good_lines = reader.line_num
                yield row
        except csv.Error:
            yield from self._careful_rows(islice(self._lines(), good_lines, None))

    def _strict_reader(self, lines: Iterator[str]) -> "Reader":
        return csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True, strict=True)

    def _careful_rows(self, lines: Iterator[str]) -> Iterator[list[str]]:
        """Slower, since it keeps each row's lines in order to read them again."""
        again: list[str] = []
        taken: list[str] = []

        def feed() -> Iterator[str]:
            while line := again.pop() if again else next(lines, ""):
                taken.append(line)
                yield line

        while True:
            try:
                for row in self._strict_reader(feed()):
                    taken.clear()
                    yield row
                return
            except csv.Error:
                self.misquoted += 1
                yield self._loose_row(taken[0])
                again += reversed(taken[1:])
                taken.clear()

    def _loose_row(self, line: str) -> list[str]:
        """A quoted cell ends at the first quote before a delimiter; any other quote is text."""
        cells = self._loose_cell.findall(line.rstrip("\n").replace('\\"', '""') + self._delimiter)
        return [quoted.replace('""', '"') or bare for quoted, bare in cells]
