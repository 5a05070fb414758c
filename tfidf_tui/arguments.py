"""Checking what a Python caller passes. Whatever is refused raises `UsageError`, which names the argument."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from operator import index
from typing import NoReturn

from tfidf_tui.errors import UsageError


def refuse(name: str, value: object, expected: str) -> NoReturn:
    raise UsageError(f"{name} should be {expected}, not {type(value).__name__}")


def as_text(name: str, value: object) -> str:
    """Return a string, or a path as one."""
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    return value if isinstance(value, str) else refuse(name, value, "text or a path")


def as_texts(name: str, value: object) -> tuple[str, ...]:
    """Return one string or path, or all of those in any collection, also in nested ones. None gives none."""
    if value is None:
        return ()
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        return (as_text(name, value),)
    texts = [text for each in value for text in ((as_text(name, each),) if each is None else as_texts(name, each))]
    return tuple(sorted(texts) if isinstance(value, set | frozenset) else texts)


def as_whole_number(name: str, value: object, least: int) -> int:
    """Return an integer of any type. One too large for the arrays means the same as the largest that fits."""
    with suppress(TypeError):
        if (number := index(value)) < least:  # type: ignore[arg-type]
            raise UsageError(f"{name} should be {least} or more, not {number}")
        return min(number, 2**31 - 2)
    refuse(name, value, "a whole number")


def as_flag(name: str, value: object) -> bool:
    is_flag = not isinstance(value, Iterable) and value in (True, False)
    return bool(value) if is_flag else refuse(name, value, "True or False")
