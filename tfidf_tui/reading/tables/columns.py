"""From named columns to documents: which holds the text, which the name, and which are fields."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, compress, pairwise, repeat

from tfidf_tui.errors import UsageError
from tfidf_tui.reading.causes import Cause, Fault
from tfidf_tui.reading.parts import Numbered, Texts
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables import bibliography, markup
from tfidf_tui.reading.tables.cells import filled, is_blank, quoted
from tfidf_tui.reading.tables.choice import Choice, guess_text
from tfidf_tui.settings.options import Settings

# Some rows of a table, by column. A later batch may have other columns.
Batch = Mapping[str, Sequence[str]]

BATCH_ROWS = 1000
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


def choose_text(sample: Batch, settings: Settings, is_survey: bool = False) -> Choice:
    """Return the columns that the user named, or else a guess from the first rows."""
    columns = list(sample)
    if settings.text_column:
        return Choice(_found(settings.text_column, columns))
    return guess_text(sample, find_column(settings.name_column, columns) if settings.name_column else None, is_survey)


def table_part(batches: Iterable[Batch], how: str, settings: Settings, choice: Choice | None = None) -> TablePart:
    """Return a document for each row that is not blank. Without a `choice`, the first batch decides the text."""
    texts = _CellTexts(settings.whole_text)
    fields: dict[str, list[str]] = {}
    columns: dict[str, None] = {}
    chosen, doubts = choice or Choice()
    summary: list[str] = []  # the title and the abstract, if this is a bibliography
    for batch in batches:
        if not batch.keys() <= columns.keys():
            columns.update(dict.fromkeys(batch))
            summary = bibliography.title_and_abstract(list(columns))
        if settings.text_column:
            chosen = _found(settings.text_column, list(columns))
        elif not chosen:
            chosen, doubts = choose_text(batch, settings)
        before = len(texts.sizes)
        batch = _without_blank_rows(batch)
        texts.add_cells(_joined(batch, chosen), are_abstracts=any(name in summary for name in chosen))
        for name, cells in batch.items():
            # A publication's title is also what people know it by.
            if name not in chosen or (summary and bibliography.is_title(name)):
                values = fields.setdefault(name, [])
                values += repeat("", before - len(values))
                values += map(str.strip, cells)
            elif name in fields:
                del fields[name]
    count = len(texts.sizes)
    for values in fields.values():
        values += repeat("", count - len(values))
    names = tuple(columns)
    if cause := _why_skipped(count, chosen, names, settings):
        return TablePart(how=how, skipped=cause, columns=names)
    if not texts.data and not settings.text_column:
        cause = Cause(Fault.NO_TEXT, f"column {quoted(chosen)} is empty; name another with --text-column")
        return TablePart(how=how, skipped=cause, columns=names)
    part = TablePart(
        how=f"{how}, text in {quoted(chosen)}",
        suffixes=Numbered(count),
        text=texts.data,
        sizes=texts.sizes,
        fields=bibliography.bibliographic_fields(fields) if summary else fields,
        asides=texts.asides,
        doubts=doubts,
        changes_with_whole_text=texts.has_entities,
        columns=names,
    )
    if settings.name_column:
        _name_rows(part, _found([settings.name_column], names)[0])
    return part


class _CellTexts(Texts):
    """The texts of a table's rows, with their asides."""

    def __init__(self, is_literal: bool) -> None:
        super().__init__()
        self.has_entities = False
        self._is_literal = is_literal

    def add_cells(self, cells: Sequence[str], are_abstracts: bool) -> None:
        # Most batches have no asides, and the quickest way to know is to look at their bytes.
        start, count = len(self.data), len(self.sizes)
        self.extend(cells)
        if not are_abstracts and not markup.may_have_markup(self.data, start):
            return
        del self.data[start:], self.sizes[count:]
        for cell in cells:
            decoded = markup.with_entities_decoded(cell)
            self.has_entities |= decoded != cell
            *stretches, (ending, _) = markup.with_tags_aside(cell if self._is_literal else decoded)
            self.add(stretches + (bibliography.with_notice_aside(ending) if are_abstracts else [(ending, None)]))


def columns_of(part: Part) -> Sequence[str]:
    """Return the names of a table's columns, and nothing for any other part."""
    return part.columns if isinstance(part, TablePart) else ()


def check_named_columns(columns_of_each: Iterable[Sequence[str]], settings: Settings) -> None:
    """Raise `UsageError` for a named column that no table has, which is a wrong call and no table's fault."""
    if not settings.text_column and not settings.name_column:
        return
    tables = dict.fromkeys(tuple(columns) for columns in columns_of_each if columns)
    named = [("--text-column", name) for name in settings.text_column] + [("--name-column", settings.name_column)]
    for flag, wanted in named:
        if wanted and tables and not any(find_column(wanted, columns) for columns in tables):
            raise UsageError(f"{flag}: {_no_such_column([wanted], list(dict.fromkeys(chain(*tables))))}")


def _found(wanted: Iterable[str], columns: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (find_column(name, columns) for name in wanted))))


def _without_blank_rows(batch: Batch) -> Batch:
    if any("" not in cells and not any(map(str.isspace, cells)) for cells in batch.values()):
        return batch
    keep = [not all(map(is_blank, row)) for row in zip(*batch.values(), strict=True)]
    return {name: list(compress(cells, keep)) for name, cells in batch.items()}


def _joined(batch: Batch, chosen: Sequence[str]) -> Sequence[str]:
    present = [batch[name] for name in chosen if name in batch]
    if len(present) > 1:
        # The blank line keeps a phrase from running from one cell into the next.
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
    part.how += f", names in {quoted([column])}"


def _no_such_column(wanted: Sequence[str], columns: Sequence[str]) -> str:
    more = ", …" if len(columns) > _MOST_COLUMNS_LISTED else ""
    return f"no column {quoted(wanted, ' or ')}; there are {', '.join(columns[:_MOST_COLUMNS_LISTED])}{more}"
