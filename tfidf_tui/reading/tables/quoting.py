"""Rows from the lines of a delimited file, also where its quotes break the rules."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _csv import Reader

_INSIDE_QUOTES = re.compile(r'(?:[^"]++|"")*+')


class Rows:
    """The rows of a file. A stray quote affects its own row, and never swallows the rows after it."""

    def __init__(self, lines: Callable[[], Iterator[str]], delimiter: str, padded: bool) -> None:
        """Each call of `lines` starts again at the top of the file. With `padded`, spaces follow each delimiter."""
        self.misquoted = 0
        self._lines = lines
        self._delimiter = delimiter
        self._padded = padded
        mark = re.escape(delimiter)
        padding = " *" if padded else ""
        # In prose a space follows the comma of `"Yes", she said`.
        not_prose = "" if padded else "(?! )"
        self._loose_cell = re.compile(rf'{padding}"(.*?)" *{mark}{not_prose}|([^{mark}]*){mark}', re.DOTALL)
        self._boundary = re.compile(rf'(?P<opens>(?:^|{mark}){padding}"(?=[^\n{mark}]))|" *(?:{mark}|$)')
        self._cell_start = re.compile(rf'{padding}(?:"|(?P<bare>[^{mark}\n]*))')
        self._again: list[str] = []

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
        return csv.reader(lines, delimiter=self._delimiter, skipinitialspace=self._padded, strict=True)

    def _careful_rows(self, lines: Iterator[str]) -> Iterator[list[str]]:
        """Yield rows more slowly, keeping each row's lines in order to read them again."""
        taken: list[str] = []

        def feed() -> Iterator[str]:
            while line := self._again.pop() if self._again else next(lines, ""):
                taken.append(line)
                yield line

        while True:
            try:
                for row in self._strict_reader(feed()):
                    taken.clear()
                    yield row
                return
            except csv.Error:
                self._put_back(taken, 0)
                if long_row := self._row_of_any_size(feed()):
                    taken.clear()
                    yield long_row
                    continue
                self.misquoted += 1
                self._put_back(taken, 0)
                count = self._lines_of_row(feed())
                yield self._loose_row("".join(taken[:count]))
                self._put_back(taken, count)

    def _row_of_any_size(self, lines: Iterator[str]) -> list[str] | None:
        """Return the next row as the strict reader would, or None if its quotes break the rules.

        That reader refuses long cells, and its limit can only be raised for the whole process.
        """
        line, at, cells = next(lines), 0, []
        while start := self._cell_start.match(line, at):
            cell, at = start["bare"], start.end()
            if cell is None:
                pieces = []
                while (inside := _INSIDE_QUOTES.match(line, at)) and inside.end() == len(line):
                    pieces.append(inside[0])
                    line, at = next(lines, ""), 0
                    if not line:
                        return None
                end = inside.end() if inside else at
                cell, at = "".join([*pieces, line[at:end]]).replace('""', '"'), end + 1
            cells.append(cell)
            if not line.startswith(self._delimiter, at):
                break
            at += 1
        return cells if line[at:] in ("", "\n") else None

    def _put_back(self, taken: list[str], used: int) -> None:
        self._again += reversed(taken[used:])
        taken.clear()

    def _lines_of_row(self, lines: Iterator[str]) -> int:
        """Count the lines of one row. A quoted cell takes in further lines only if it closes before another opens."""
        is_open = False
        for count, line in enumerate(lines, 1):
            marks = [bool(found["opens"]) for found in self._boundary.finditer(line.replace('\\"', ""))]
            if is_open and marks and marks[0]:
                return 1
            is_open = marks[-1] if marks else is_open
            if not is_open:
                return count
        return 1

    def _loose_row(self, record: str) -> list[str]:
        """Cut up a row with stray quotes. Only a quote before a delimiter ends a cell, and any other is text."""
        cells = self._loose_cell.findall(record.rstrip("\n").replace('\\"', "\0") + self._delimiter)
        return [(quoted.replace('""', '"') or bare).replace("\0", '"') for quoted, bare in cells]
