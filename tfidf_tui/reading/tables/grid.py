"""From rows as people save them, with titles, gaps and ragged edges, to a table's documents."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from tfidf_tui.display import counted
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.cells import Row, filled, is_blank, is_value
from tfidf_tui.reading.tables.columns import BATCH_ROWS, Batch, choose_text, table_part
from tfidf_tui.reading.tables.header import find_top, value_columns
from tfidf_tui.reading.tables.surveys import count_subheaders, joined_header
from tfidf_tui.settings.options import Settings

_TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|totale|totaal|sum|summe|gesamt|итого|合计|合計):?", re.IGNORECASE)
_NOTE = re.compile(r"(?:sources?|notes?|quelle|fuente) ?:|[#*©]|(?:generated|exported) |\(\d+ rows", re.IGNORECASE)
_LONGEST_UNIT = 16


def grid_part(rows: Iterable[Row], how: str, settings: Settings, delimiter: str = "") -> Part:
    """Return the documents of a table. `delimiter` is put back into a text that it cut apart; a sheet has none."""
    rows = iter(rows)
    head = list(islice((row for row in rows if not all(map(is_blank, row))), BATCH_ROWS))
    if not head:
        return table_part([], how, settings)
    top = find_top(head, settings)
    header = head[top.title_rows] if top.has_header else None
    body = head[top.title_rows + top.has_header :]
    subheaders = count_subheaders(header, body) if header else 0
    if header and subheaders:
        header, body = joined_header(header, body[0]), body[subheaders:]
    grid = _Grid(header, body, settings, delimiter, is_survey=subheaders > 0)
    if top.title_rows:
        how += f", {counted(top.title_rows, 'title row')} left out"
    how += f", header of {subheaders + 1} rows" if subheaders else ", header" if header else ", no header"
    part = table_part(grid.batches(body, rows), how, settings, grid.choice)
    part.fields = {name: values for name, values in part.fields.items() if name in grid.named or any(values)}
    if grid.remarks:
        part.how += f", {counted(grid.remarks, 'row')} of units, totals or notes left out"
    if grid.mended:
        part.how += f", stray cells of {counted(grid.mended, 'row')} kept as text"
    return part


def unique_names(names: Iterable[str]) -> list[str]:
    """Return column names that differ in any letter case. A missing name is made from the column's place."""
    taken: dict[str, str] = {}
    for number, written in enumerate(names, 1):
        name = base = written.strip() or f"col{number}"
        repeat = 1
        while name.casefold() in taken:
            repeat += 1
            name = f"{base}_{repeat}"
        taken[name.casefold()] = name
    return list(taken.values())


class _Grid:
    """Brings rows to one width without losing a cell."""

    def __init__(
        self, header: Row | None, sample: Sequence[Row], settings: Settings, delimiter: str, is_survey: bool
    ) -> None:
        self.mended = 0
        self.remarks = 0
        self._header = header
        self._delimiter = delimiter or " "
        self._width = _width(header, sample, delimiter)
        self._names = unique_names(_fitted(header or [], self._width))
        self.named = set(filled(header or []))
        self.choice = choose_text(self._by_column([_fitted(row, self._width) for row in sample]), settings, is_survey)
        self._text_index = self._names.index(self.choice.columns[-1]) if self.choice.columns else self._width - 1
        self._values = value_columns([row for row in sample if len(row) == self._width])

    def batches(self, first: list[Row], rest: Iterator[Row]) -> Iterator[Batch]:
        rows = first
        if self._header and len(rows) > 1 and self._is_units(rows[0]):
            self.remarks += 1
            rows = rows[1:]
        # Stay a batch behind, so that the table's last rows are seen together.
        while len(following := list(islice(rest, BATCH_ROWS))) == BATCH_ROWS:
            yield self._batch(rows)
            rows = following
        rows += following
        while len(rows) > 1 and (not _used_width(rows[-1]) or self._is_footer(rows[-1])):
            self.remarks += bool(_used_width(rows.pop()))
        yield self._batch(rows)

    def _is_units(self, row: Row) -> bool:
        """Return whether the row has nothing but short words or signs above the numbers."""
        return all(
            is_blank(cell) or (index in self._values and not is_value(cell) and len(cell) <= _LONGEST_UNIT)
            for index, cell in enumerate(row)
        )

    def _is_footer(self, row: Row) -> bool:
        label, *others = filled(row)
        if _TOTAL.fullmatch(label):
            return bool(others) and all(map(is_value, others))
        is_alone = not others and self._width > 1 and not is_blank(row[0])
        return is_alone and bool(_NOTE.match(label)) and (self._text_index > 0 or len(row) == 1)

    def _batch(self, rows: Sequence[Row]) -> Batch:
        if self._header in rows:  # files that were joined end to end
            rows = [row for row in rows if row != self._header]
        if set(map(len, rows)) != {self._width}:
            rows = [row if len(row) == self._width else self._mend(row) for row in rows]
        return self._by_column(rows)

    def _by_column(self, rows: Sequence[Row]) -> Batch:
        columns = zip(*rows, strict=True) if rows else [()] * self._width
        return dict(zip(self._names, columns, strict=True))

    def _mend(self, row: Row) -> Row:
        width, at = self._width, self._text_index
        used = _used_width(row)
        if used > width:
            return self._mend_long(row[:used])
        if 0 < used <= at and 0 in self._values and _is_words(row[0]):
            # A row with words where a number belongs, and no text cell, is a note or a line that broke off its cell.
            self.mended += 1
            return _fitted([*[""] * at, self._delimiter.join(row[:used])], width)
        return _fitted(row, width)

    def _mend_long(self, row: Row) -> Row:
        """Join a long row's surplus cells to its text. They come from unquoted delimiters, or stand at the end."""
        self.mended += 1
        width, at = self._width, self._text_index
        after = at + 1 + len(row) - width
        rejoined = [*row[:at], self._delimiter.join(row[at:after]), *row[after:]]
        appended = [*row[:at], self._delimiter.join([row[at], *row[width:]]), *row[at + 1 : width]]
        return max(rejoined, appended, key=lambda cells: sum(is_value(cells[index]) for index in self._values))


def _is_words(cell: str) -> bool:
    return (cell.strip().isalpha() or " " in cell.strip()) and not is_value(cell)


def _used_width(row: Row) -> int:
    used = len(row)
    while used and is_blank(row[used - 1]):
        used -= 1
    return used


def _width(header: Row | None, sample: Sequence[Row], delimiter: str) -> int:
    """Return the header's width or, without a header, the width that most rows have."""
    if not delimiter:  # a sheet has no cut-up texts, so every cell is a column's
        return max(map(len, [header or [], *sample]))
    if header:
        return len(header)
    widths = sorted(map(len, sample))
    return max(widths, key=widths.count) if widths[0] != widths[-1] else widths[0]


def _fitted(row: Row, width: int) -> Row:
    return [*row[:width], *[""] * (width - len(row))]
