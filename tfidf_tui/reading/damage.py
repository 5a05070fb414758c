"""Counting the bytes of a text that its encoding cannot decode."""

import codecs
from contextvars import ContextVar

_BYTES_A_STEP = 1 << 20
_damaged_bytes = ContextVar("damaged_bytes", default=0)


class CountingDamage:
    """Inside this `with` block, the damaged bytes of the texts that are decoded are counted from zero."""

    def __enter__(self) -> None:
        self._token = _damaged_bytes.set(0)

    def __exit__(self, *_: object) -> None:
        _damaged_bytes.reset(self._token)


def damaged_bytes() -> int:
    """Return the count of the innermost `CountingDamage` block."""
    return _damaged_bytes.get()


def add_damage(count: int) -> None:
    _damaged_bytes.set(damaged_bytes() + count)


def damage_in(data: bytes, encoding: str) -> int:
    """Return the number of U+FFFD that decoding would put in."""
    return 0 if is_intact(data, encoding) else text_length(data, encoding, "replace") - text_length(data, encoding)


def is_intact(data: bytes, encoding: str) -> bool:
    try:
        text_length(data, encoding, "strict")
    except UnicodeDecodeError:
        return False
    return True


def text_length(data: bytes, encoding: str, errors: str = "ignore") -> int:
    """Return the number of characters, without holding a large file as one string."""
    if len(data) <= _BYTES_A_STEP:
        return len(data.decode(encoding, errors))
    pieces = (data[start : start + _BYTES_A_STEP] for start in range(0, len(data), _BYTES_A_STEP))
    return sum(map(len, codecs.iterdecode(pieces, encoding, errors)))
