"""From named columns to documents: which holds the text, which the name, and which are fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, compress, pairwise, repeat

from tfidf_tui.errors import UsageError
from tfidf_tui.reading.causes import Cause, Fault
from tfidf_tui.reading.parts import Numbered, Texts
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.cells import TEXT_NAMES, filled, is_blank, is_named, is_value
from tfidf_tui.settings.options import Settings

# Some rows of a table, by column. A later batch may have other columns.
Batch = Mapping[str, Sequence[str]]

BATCH_ROWS = 1000
_GUESS_CELLS = 100
_CODE = re.compile(r"[!-~]*[\d/@_][!-~]*")
_LONGEST_CODE = 400
_LABEL_LENGTH = 20
_MOST_COLUMNS_LISTED = 30


@dataclass(slots=True)
class TablePart(Part):
    columns: tuple[str, ...] = ()


def find_column(wanted: str, columns: Sequence[str]) -> str | None:
    if wanted in columns:
        return wanted
    key = wanted.strip().casefold()
    by_place = {f"col{number}": name for number, name in enumerate(columns, 1)}
    return next((name for name in columns if name.casefold() == key), by_place.get(key))


def text_columns(sample: Batch, settings: Settings) -> list[str]:
    """The columns that the user named, or else the one with the most prose."""
    columns = list(sample)
    if settings.text_column:
        return _found(settings.text_column, columns)
    name_column = find_column(settings.name_column, columns) if settings.name_column else None
    weights = {name: _prose_weight(name, sample[name]) for name in columns}
    best = max(columns, key=lambda name: (weights[name] > 0, name != name_column, weights[name]), default=None)
    return [best] if best is not None and weights[best] else []


def table_part(batches: Iterable[Batch], how: str, settings: Settings, guess: Sequence[str] = ()) -> TablePart:
    """A document for each row that is not blank. Without a `guess`, the first batch decides the text."""
    texts = Texts()
    fields: dict[str, list[str]] = {}
    columns: dict[str, None] = {}
    chosen = list(guess)
    for batch in batches:
        columns.update(dict.fromkeys(batch))
        if settings.text_column:
            chosen = _found(settings.text_column, list(columns))
        chosen = chosen or text_columns(batch, settings)
        before = len(texts.sizes)
        batch = _without_blank_rows(batch)
        texts.extend(_joined(batch, chosen))
        for name, cells in batch.items():
            if name not in chosen:
                values = fields.setdefault(name, [])
                values += repeat("", before - len(values))
                values += map(str.strip, cells)
    count = len(texts.sizes)
    for values in fields.values():
        values += repeat("", count - len(values))
    names = tuple(columns)
    if cause := _why_skipped(count, chosen, names, settings):
        return TablePart(how=how, skipped=cause, columns=names)
    if not texts.data and not settings.text_column:
        cause = Cause(Fault.NO_TEXT, f"column {_quoted(chosen)} is empty; name another with --text-column")
        return TablePart(how=how, skipped=cause, columns=names)
    part = TablePart(
        how=f"{how}, text in {_quoted(chosen)}",
        suffixes=Numbered(count),
        text=texts.data,
        sizes=texts.sizes,
        fields={name: values for name, values in fields.items() if name not in chosen},
        columns=names,
    )
    if settings.name_column:
        _name_rows(part, _found([settings.name_column], names)[0])
    return part


def columns_of(part: Part) -> Sequence[str]:
    """Empty unless the part is a table."""
    return part.columns if isinstance(part, TablePart) else ()


def check_named_columns(columns_of_each: Iterable[Sequence[str]], settings: Settings) -> None:
    """A column that none of the tables has is a wrong call, rather than a fault of each table."""
    if not settings.text_column and not settings.name_column:
        return
    tables = dict.fromkeys(tuple(columns) for columns in columns_of_each if columns)
    named = [("--text-column", name) for name in settings.text_column] + [("--name-column", settings.name_column)]
    for flag, wanted in named:
        if wanted and tables and not any(find_column(wanted, columns) for columns in tables):
            raise UsageError(f"{flag}: {_no_such_column([wanted], list(dict.fromkeys(chain(*tables))))}")


def _found(wanted: Iterable[str], columns: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (find_column(name, columns) for name in wanted))))


def _prose_weight(name: str, cells: Sequence[str]) -> float:
    present = filled(cells)
    examined = present[:: len(present) // _GUESS_CELLS + 1]
    weight = sum(map(_prose_length, examined)) * len(present) / max(len(examined), 1)
    if name.casefold() == "text":
        # Even while empty, it beats a column of names or labels.
        return 20 * weight + _LABEL_LENGTH * len(cells)
    return weight * (3 if is_named(name, TEXT_NAMES) else 1)


def _prose_length(cell: str) -> float:
    if is_value(cell):
        return 0
    # Links, addresses and identifiers are long, but they are text only where nothing else is.
    if len(cell) < _LONGEST_CODE and " " not in cell and _CODE.fullmatch(cell):
        return 0.5
    return len(cell)


def _without_blank_rows(batch: Batch) -> Batch:
    if any("" not in cells and not any(map(str.isspace, cells)) for cells in batch.values()):
        return batch
    keep = [not all(map(is_blank, row)) for row in zip(*batch.values(), strict=True)]
    return {name: list(compress(cells, keep)) for name, cells in batch.items()}


def _joined(batch: Batch, chosen: Sequence[str]) -> Sequence[str]:
    present = [batch[name] for name in chosen if name in batch]
    if len(present) > 1:
        # A blank line, so that no phrase runs from one cell into the next.
        return ["\n\n".join(filled(cells)) for cells in zip(*present, strict=True)]
    return present[0] if present else [""] * len(next(iter(batch.values()), ()))


def _why_skipped(count: int, chosen: Sequence[str], columns: Sequence[str], settings: Settings) -> Cause | None:
    if not count:
        return Cause(Fault.NO_TEXT, "a table without rows")
    if settings.text_column and not chosen:
        return Cause(Fault.NO_SUCH_COLUMN, _no_such_column(settings.text_column, columns))
    if settings.name_column and not find_column(settings.name_column, columns):
        return Cause(Fault.NO_SUCH_COLUMN, _no_such_column([settings.name_column], columns))
    return None if chosen else Cause(Fault.NO_TEXT, "no column holds text; name one with --text-column")


def _name_rows(part: TablePart, column: str) -> None:
    values = part.fields.get(column)
    if values is None:  # the text names itself
        ends = list(accumulate(part.sizes, initial=0))
        values = [str(part.text[start:end], "utf-8").strip() for start, end in pairwise(ends)]
    part.suffixes = [f"#{value}" if value else number for value, number in zip(values, part.suffixes, strict=True)]
    part.how += f", names in {_quoted([column])}"


def _no_such_column(wanted: Sequence[str], columns: Sequence[str]) -> str:
    more = ", …" if len(columns) > _MOST_COLUMNS_LISTED else ""
    return f"no column {_quoted(wanted, ' or ')}; there are {', '.join(columns[:_MOST_COLUMNS_LISTED])}{more}"


def _quoted(names: Iterable[str], separator: str = " and ") -> str:
    return separator.join(f'"{name}"' for name in names)
