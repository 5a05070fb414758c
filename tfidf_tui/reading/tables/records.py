"""From records, which may be nested, to a table's columns."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise

from tfidf_tui.reading.parts import without_surrogates
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.cells import as_text, last_word
from tfidf_tui.reading.tables.choice import Choice
from tfidf_tui.reading.tables.columns import BATCH_ROWS, Batch, table_part
from tfidf_tui.settings.options import Settings

Record = Mapping[str, object]

_KEYS_OF_ONE_TEXT = ("text", "content", "body", "message")
_STOPS = (".", "!", "?")


def record_batches(records: Iterable[Record]) -> Iterator[Batch]:
    records = iter(records)
    while batch := list(islice(records, BATCH_ROWS)):
        yield flattened(_by_key(batch))


def publications_part(records: Iterable[Record], how: str, settings: Settings) -> Part:
    """Return the documents of records that each have a `title`, an `abstract` and a `journal`."""
    return table_part(record_batches(records), how, settings, Choice(["title", "abstract"]))


def flattened(columns: Mapping[str, Sequence[object]]) -> Batch:
    """Return columns of text. A nested record gives `outer.inner` columns, and a list's items share a cell."""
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
    """Yield each plain value inside, with the keys that lead to it. A text in fragments is one value."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from leaves(inner, f"{name}.{key}")
    elif isinstance(value, list) and (text := _text_of_fragments(name, value)) is not None:
        yield name, text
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


def _text_of_fragments(name: str, items: Sequence[object]) -> str | None:
    """Return the text of a list such as `["We saw ", {"type": "bold", "text": "otters"}]`, or None for other lists."""
    styled = [item for item in items if isinstance(item, dict)]
    if not styled:
        return None
    pieces = [item.get("text") if isinstance(item, dict) else item for item in items]
    texts = [piece for piece in pieces if isinstance(piece, str)]
    if len(styled) < len(items):
        return "".join(texts) if len(texts) == len(items) else None
    if texts and last_word(name) in _KEYS_OF_ONE_TEXT and all("type" in item for item in styled):
        return _joined(texts)
    return None


def _joined(texts: Sequence[str]) -> str:
    """Join a list's items. Fragments bring their own spaces, tags share a line, and sentences stay apart."""
    if all(
        left[-1:].isspace() or right.startswith((" ", "\n", ", ", ". ")) or right in _STOPS
        for left, right in pairwise(texts)
    ):
        return "".join(texts)
    return ("\n\n" if any(text.count(" ") > 2 for text in texts) else ", ").join(texts)


def _by_key(records: Sequence[Record]) -> dict[str, list[object]]:
    keys = dict.fromkeys(chain.from_iterable(records))
    return {key: [record.get(key) for record in records] for key in keys}
