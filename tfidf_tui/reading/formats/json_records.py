"""JSON and JSON Lines. The content tells them apart, since people name them freely."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any

from tfidf_tui.display import counted
from tfidf_tui.reading.causes import Cause, Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import encoding_of, text_stream
from tfidf_tui.reading.formats import extension_of
from tfidf_tui.reading.parts import single_document, without_surrogates
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.cells import TEXT_NAMES, as_texts, is_named, is_value
from tfidf_tui.reading.tables.columns import table_part
from tfidf_tui.reading.tables.grid import grid_part
from tfidf_tui.reading.tables.records import Record, leaves, record_batches
from tfidf_tui.settings.options import Settings

# Numbers stay as they were written. A raw tab or line break in a string is allowed, and is text.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
_LINES_TO_TELL = 10
_LEAVES_TO_TELL = 10_000
# Commas, comments and the fence of a copy from a web page may stand between values.
_GAP = re.compile(r"(?:[\s,\ufeff\x1a]|(?://|#|```).*)*+")


def read(content: Content) -> list[Part]:
    encoding = encoding_of(content.data, content.settings.encoding)
    lines = _Lines(text_stream(content.data, encoding))
    if _has_record_a_line(content, encoding):
        parts = [_table(lines, f"JSON Lines, {encoding}", content.settings)]
    else:
        values = list(_values(text_stream(content.data, encoding).read()))
        parts = [_whole(values[0] if len(values) == 1 else values, f"JSON, {encoding}", content.settings)]
    if lines.broken:
        cause = Cause(Fault.DAMAGED, f"{counted(len(lines.broken), 'line')} that could not be read as JSON")
        parts.append(Part(member=f"/line {lines.broken[0]}", skipped=cause))
    for part in parts:
        for name, cells in part.fields.items():
            if (joined := "".join(cells)) != without_surrogates(joined):
                part.fields[name] = list(map(without_surrogates, cells))
        if content.settings.name_column:
            part.suffixes = list(map(without_surrogates, part.suffixes))
    return parts


class _Lines:
    """Reads the value on each line, and passes over lines that are damaged."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.broken: list[int] = []
        self._lines = lines

    def __iter__(self) -> Iterator[Any]:
        for number, line in enumerate(self._lines, 1):
            try:
                yield _DECODER.decode(line)
            except ValueError:
                try:
                    yield from list(_values(line))
                except Unreadable:
                    self.broken.append(number)


def _has_record_a_line(content: Content, encoding: str) -> bool:
    stream = text_stream(content.data, encoding)
    lines = list(islice((line.strip() for line in stream if not _GAP.fullmatch(line)), _LINES_TO_TELL))
    if not lines or lines[0] == "{" or lines[0].startswith("["):
        return False
    if len(lines) == 1 and extension_of(content.name) == "json":
        return False
    return 2 * sum(line[0] + line.rstrip(",")[-1] == "{}" for line in lines) >= len(lines)


def _values(text: str) -> Iterator[Any]:
    """Yield the values that stand one after another."""
    end = 0
    while (gap := _GAP.match(text, end)) and gap.end() < len(text):
        try:
            value, end = _DECODER.raw_decode(text, gap.end())
        except ValueError as error:
            raise Unreadable(Fault.DAMAGED, f"not JSON ({error})") from None
        yield value


def _whole(value: Any, how: str, settings: Settings) -> Part:
    if isinstance(value, list):
        if value and all(isinstance(row, list) for row in value):
            return grid_part(map(as_texts, value), how, settings)
        return _table(value, how, settings)
    if isinstance(value, dict) and value:
        if found := _records_inside(value):
            return _table(found[1], f"{how}, {without_surrogates(found[0])}", settings)
        if settings.text_column:
            return _table([value], how, settings)
    texts = (text for _, text in leaves(value) if not is_value(text) and text not in ("true", "false"))
    return single_document("\n\n".join(texts), f"{how}, no records, so all its strings")


def _records_inside(outer: dict[str, Any]) -> tuple[str, Iterable[Any]] | None:
    """Return the records of an object, in the shapes that web services and pandas write, and where they were."""
    values = list(outer.values())
    if isinstance(outer.get("columns"), list) and isinstance(outer.get("data"), list):
        names = as_texts(outer["columns"])
        return 'rows in "data"', (dict(zip(names, row, strict=False)) for row in outer["data"])
    if isinstance(schema := outer.get("schema"), dict) and "fields" in schema and isinstance(outer.get("data"), list):
        return 'records in "data"', outer["data"]
    if all(isinstance(each, list) and dict not in map(type, each) for each in values):
        return "a list for each column", (dict(zip(outer, row, strict=True)) for row in zip_longest(*values))
    if len(values) > 1 and all(isinstance(each, dict) for each in values):
        keys = values[0].keys()
        are_rows = all(map(str.isdigit, keys)) or any(is_named(name, TEXT_NAMES) for name in outer)
        if are_rows and all(each.keys() == keys for each in values):
            return "an object for each column", ({name: outer[name][key] for name in outer} for key in keys)
        if set(keys).intersection(*values):
            return "a record for each key", ({"key": key} | each for key, each in outer.items())
    path, records = max(_record_lists(outer), key=lambda found: len(found[1]), default=("", []))
    # A list of a few authors or links does not make a table of an article.
    inside = sum(len(text) for _, text in islice(leaves(records), _LEAVES_TO_TELL))
    return (f'records in "{path}"', records) if inside > _size_beside(outer, records) else None


def _record_lists(outer: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    for key, value in outer.items():
        if isinstance(value, dict):
            yield from _record_lists(value, f"{prefix}{key}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield prefix + key, value


def _size_beside(value: Any, records: list[Any]) -> int:
    if isinstance(value, dict):
        return sum(_size_beside(inner, records) for inner in value.values())
    return 0 if value is records else sum(len(text) for _, text in leaves(value) if " " in text)


def _table(values: Iterable[Any], how: str, settings: Settings) -> Part:
    records: Iterator[Record] = (value if type(value) is dict else {"text": value} for value in values)
    return table_part(record_batches(records), how, settings)
