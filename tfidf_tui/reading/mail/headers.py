"""The fields of a message, and what its headers say about its text."""

import re
from collections.abc import Mapping
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import NamedTuple

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.parts import without_surrogates

FIELDS = ("from", "subject", "date", "sender", "to", "cc", "list")

# A list's tag may come before the prefix, as in "[birds] Re: owls".
_TAGS = r"(?:\[[^\[\]:]*\]\s*)*+"
_REPLY_PREFIX = re.compile(
    _TAGS + r"(?:re|aw|sv|vs|antw|odp|res|rif|r|ynt|ответ|回复|回覆|答复)(?:\[\d+\])? ?[:：]", re.I
)
_FORWARD_PREFIX = re.compile(_TAGS + r"\[?(?:fwd?|wg|tr|rv|enc|i|vb|vl|pd|doorst|ilt|转发|轉寄|転送) ?[:：]", re.I)
_ADDRESS = re.compile(r"(?<![^\s<>,;:\"(])[^\s<>,;:\"()@]+@[^\s<>,;:\"()?]+")
_IN_BRACKETS = re.compile(r"<([^<>]+)>")
_LIST_ADDRESS_HEADERS = ("list-post", "x-mailing-list", "mailing-list")


class Heading(NamedTuple):
    # By the names in `FIELDS`.
    fields: dict[str, str]
    author: str
    is_reply: bool
    is_forward: bool


def heading_of(headers: Mapping[str, str]) -> Heading:
    """Return the heading for decoded headers, whose names are in lower case."""
    fields = {name: " ".join(headers.get(name, "").split()) for name in FIELDS}
    author, fields["sender"] = _name_and_address(fields["from"])
    fields["date"] = _iso_date(fields["date"])
    fields["list"] = _list_name(headers)
    subject = fields["subject"]
    has_reply_prefix = bool(_REPLY_PREFIX.match(subject))
    is_forward = bool(_FORWARD_PREFIX.match(subject)) or (subject.endswith("(fwd)") and not has_reply_prefix)
    is_reply = not is_forward and (has_reply_prefix or "in-reply-to" in headers or "references" in headers)
    return Heading(fields, author, is_reply, is_forward)


def header_text(value: bytes, encoding: str) -> str:
    """Return a header's value with its encoded words decoded."""
    if value.isascii() and b"=?" not in value and b"\x1b" not in value:
        return value.decode()
    try:
        # Latin-1 carries the raw bytes through unchanged.
        words = decode_header(value.decode("latin-1"))
    except HeaderParseError:
        words = [(value, None)]
    pieces = ((word.encode("latin-1") if isinstance(word, str) else word, charset) for word, charset in words)
    return without_surrogates("".join(mail_text(word, encoding, charset) for word, charset in pieces))


def mail_text(data: bytes, given: str, declared: str | None) -> str:
    """Decode bytes that the message says are text, even if they look binary."""
    try:
        return decode(data, given, declared or "")[0]
    except Unreadable as error:
        if error.cause.fault != Fault.BINARY:
            raise
        return decode(data, "latin-1")[0]


@lru_cache(maxsize=1024)
def _name_and_address(written: str) -> tuple[str, str]:
    # The standard parser gives up on common faults, such as a comma in a name without quotes.
    addresses = _ADDRESS.findall(" ".join(_IN_BRACKETS.findall(written))) or _ADDRESS.findall(written)
    address = addresses[0] if addresses else ""
    name = written.replace(address, "").strip("<>()\"' ")
    return name, address.lower()


def _list_name(headers: Mapping[str, str]) -> str:
    if identifier := headers.get("list-id"):
        return str((_IN_BRACKETS.findall(identifier) or [identifier])[-1]).strip().lower()
    address = _ADDRESS.search(" ".join(headers.get(name, "") for name in _LIST_ADDRESS_HEADERS))
    return address[0].lower() if address else ""


def _iso_date(written: str) -> str:
    try:
        return parsedate_to_datetime(written).isoformat()
    except (ValueError, OverflowError):
        return written
