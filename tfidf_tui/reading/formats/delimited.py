"""CSV and TSV."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from tfidf_tui.display import counted
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import encoding_of, text_stream
from tfidf_tui.reading.formats import extension_of
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.delimiter import guess_delimiter, is_padded, outline
from tfidf_tui.reading.tables.grid import grid_part
from tfidf_tui.reading.tables.quoting import Rows
from tfidf_tui.runtime import progress
from tfidf_tui.settings.options import delimiter_character

_HEAD_CHARACTERS = 1 << 17
_CHARACTERS_A_STEP = 1 << 19
_DECLARATION = re.compile(r'"?sep=(.)"?[\t;, ]*\n', re.IGNORECASE)
# This stands around a table that was copied from a web page.
_FENCE = "```"
# This stands in for the delimiter of a file with one column.
_NO_DELIMITER = "\x1f"


def read(content: Content) -> list[Part]:
    settings = content.settings
    encoding = encoding_of(content.data, settings.encoding)
    head = text_stream(content.data, encoding).read(_HEAD_CHARACTERS)
    declared = _DECLARATION.match(head)
    first_lines = outline(head)
    if settings.delimiter:
        delimiter = delimiter_character(settings.delimiter)
    else:
        delimiter = declared[1] if declared else guess_delimiter(first_lines) or _NO_DELIMITER
    padded = is_padded(first_lines, delimiter)

    def lines() -> Iterator[str]:
        every = islice(chain.from_iterable(_line_batches(content, encoding)), bool(declared), None)
        return (line for line in every if not line.startswith(_FENCE)) if head.startswith(_FENCE) else every

    rows = Rows(lines, delimiter, padded)
    kind = "CSV" if extension_of(content.name) == "csv" else "TSV"
    shown = {_NO_DELIMITER: "one column", "\t": "delimiter tab"}.get(delimiter, f'delimiter "{delimiter}"')
    part = grid_part(rows, f"{kind}, {encoding}, {shown}", settings, delimiter + " " * padded)
    if rows.misquoted:
        part.how += f", stray quotes in {counted(rows.misquoted, 'row')}"
    return [part]


def _line_batches(content: Content, encoding: str) -> Iterator[list[str]]:
    stream = text_stream(content.data, encoding)
    while lines := stream.readlines(_CHARACTERS_A_STEP):
        yield lines
        if len(content.data) > _CHARACTERS_A_STEP:
            progress.report(content.place if content.depth else "")
