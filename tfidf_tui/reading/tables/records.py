"""From records, which may be nested, to a table's columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from tfidf_tui.reading.parts import without_surrogates
from tfidf_tui.reading.tables.cells import as_text
from tfidf_tui.reading.tables.columns import BATCH_ROWS, Batch

Record = Mapping[str, object]


def record_batches(records: Iterable[Record]) -> Iterator[Batch]:
    records = iter(records)
    while batch := list(islice(records, BATCH_ROWS)):
        yield flattened(_by_key(batch))


def flattened(columns: Mapping[str, Sequence[object]]) -> Batch:
    """Columns of text. A nested record gives `outer.inner` columns, and a list's items share a cell."""
    flat: dict[str, Sequence[str]] = {}
    for key, values in columns.items():
        name = without_surrogates(key.strip()) or f"col{len(flat) + 1}"
        kinds = set(map(type, values))
        if dict in kinds or list in kinds or tuple in kinds:
            flat.update(flattened(_by_key([_leaves(name, value) for value in values])))
        else:
            flat[name] = values if kinds == {str} else list(map(as_text, values))  # type: ignore[assignment]
    return flat


def leaves(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    """Each plain value inside, with the keys that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, f"{name}.{key}")
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from leaves(inner, name)
    elif value is not None:
        yield name, as_text(value)


def _leaves(name: str, value: object) -> Record:
    cells: dict[str, list[str]] = {}
    for key, text in leaves(value, name):
        cells.setdefault(key, []).append(text)
    return {key: _joined(texts) for key, texts in cells.items()}


def _joined(texts: Sequence[str]) -> str:
    """Tags read well on one line; sentences and paragraphs stay apart."""
    return ("\n\n" if any(text.count(" ") > 2 for text in texts) else ", ").join(texts)


def _by_key(records: Sequence[Record]) -> dict[str, list[object]]:
    keys = dict.fromkeys(chain.from_iterable(records))
    return {key: [record.get(key) for record in records] for key in keys}
