"""Starting a session from texts that a Python caller has in memory."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import pyarrow as pa

from tfidf_tui.arguments import refuse
from tfidf_tui.arrays.ragged import Array, Ragged
from tfidf_tui.arrays.strings import STRING, as_utf8
from tfidf_tui.errors import UsageError
from tfidf_tui.reading.parts import Numbered, to_utf8
from tfidf_tui.reading.source import Part, Source
from tfidf_tui.session.loading import IN_MEMORY
from tfidf_tui.session.session import Session
from tfidf_tui.session.starting import start_with
from tfidf_tui.settings.options import Settings

_COMPARED_AT_ONCE = 1 << 19


def start_with_texts(texts: object, settings: Settings) -> Session:
    if hasattr(texts, "columns"):  # Iterating over a data frame would give the names of its columns.
        raise UsageError('texts is a whole table: give one of its columns, such as frame["text"]')
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        refuse("texts", texts, "a list of texts, or a mapping from names to texts")
    if settings.of_stage("reading") != Settings().of_stage("reading"):
        raise UsageError("the reading options are for files, not for texts in memory")
    values = list(texts.values() if isinstance(texts, Mapping) else texts)
    names = [*map(str, texts)] if isinstance(texts, Mapping) else Numbered(len(values))
    utf8 = _packed(values if set(map(type, values)) <= {str} else [*map(_text, names, values)])
    part = Part(how="from memory", suffixes=names, text=utf8.values.data, sizes=utf8.sizes.data)
    return start_with([Source(IN_MEMORY, [part])], settings)


def _text(name: str, value: object) -> str:
    """Return a text, which is empty for None, NaN and the missing values of pandas and Arrow."""
    value = value.as_py() if isinstance(value, pa.Scalar) else value
    if isinstance(value, str):
        return value
    is_missing = str(value) in ("None", "nan", "<NA>", "NaT")
    return "" if is_missing else refuse(f"text {name} of texts", value, "a string")


def _packed(texts: Sequence[str]) -> Ragged:
    """Return the texts as a reader would hand them on. Arrow encodes several times as fast, and few texts need more."""
    with suppress(UnicodeEncodeError):
        if not _has_carriage_return((encoded := as_utf8(pa.array(texts, STRING))).values):
            return encoded
    return as_utf8(pa.array([*map(to_utf8, texts)], STRING))


def _has_carriage_return(utf8: Array) -> bool:
    starts = range(0, len(utf8), _COMPARED_AT_ONCE)
    return any(ord("\r") in utf8[start : start + _COMPARED_AT_ONCE] for start in starts)
