"""Spellings under which equal names and values are equal strings."""

import unicodedata
from collections.abc import Callable

import pyarrow.compute as pc

from tfidf_tui.arrays.strings import Strings, strings


def composed(text: str) -> str:
    """Return the text with each accent joined to its letter. macOS keeps them apart in file names."""
    return unicodedata.normalize("NFC", text)


def caseless(text: str) -> str:
    return composed(text.casefold())


def all_composed(texts: Strings) -> Strings:
    return _respelled(texts, composed)


def all_caseless(texts: Strings) -> Strings:
    return _respelled(pc.ascii_lower(texts), caseless)


def _respelled(texts: Strings, respell: Callable[[str], str]) -> Strings:
    beyond_ascii = pc.invert(pc.string_is_ascii(texts))
    if not beyond_ascii.true_count:
        return texts
    respelled = strings(list(map(respell, texts.filter(beyond_ascii).to_pylist())))
    return pc.replace_with_mask(texts, beyond_ascii, respelled)
