"""Rows from the lines of a delimited file, also where its quotes break the rules."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _csv import Reader

# The largest that every platform takes. The default refuses a cell of 131,072 characters.
csv.field_size_limit(2**31 - 1)


class Rows:
    """The rows of a file. A stray quote affects its own row, and never swallows the rows after it."""

    def __init__(self, lines: Callable[[], Iterator[str]], delimiter: str, padded: bool) -> None:
        """`lines` starts the file from its top. `padded` says that spaces follow each delimiter."""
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
        """Slower, since it keeps each row's lines in order to read them again."""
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
                self.misquoted += 1
                self._put_back(taken, 0)
                count = self._lines_of_row(feed())
                yield self._loose_row("".join(taken[:count]))
                self._put_back(taken, count)

    def _put_back(self, taken: list[str], used: int) -> None:
        self._again += reversed(taken[used:])
        taken.clear()

    def _lines_of_row(self, lines: Iterator[str]) -> int:
        """A cell that is still open at a line's end goes on only if it closes before another one opens."""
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
        """A quoted cell ends at the first quote before a delimiter; any other quote is text."""
        cells = self._loose_cell.findall(record.rstrip("\n").replace('\\"', "\0") + self._delimiter)
        return [(quoted.replace('""', '"') or bare).replace("\0", '"') for quoted, bare in cells]
