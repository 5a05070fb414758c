"""Where raw messages start and end, and where their headers do. This is all that is needed to recognise mail."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain, pairwise

from tfidf_tui.reading.decoding import BYTE_ORDER_MARKS, text_stream

HEADER_BLOCK = re.compile(rb"(?:>?From .*+\n)?(?:[!-9;-~]++[ \t]?:.*+\n?(?:[ \t].*+\n?)*+)*+")
_HEADER_NAME = re.compile(rb"\n([\w-]++):")
# Programs write these headers, and people who type a memo do not.
_MACHINE_HEADERS = frozenset(
    b"""content-transfer-encoding content-type delivered-to dkim-signature in-reply-to lines message-id mime-version
    newsgroups nntp-posting-host received return-path user-agent x-mailer x-mozilla-status x-unsent""".split()
)
_MACHINE_DATE = re.compile(rb"^date: *(?:\w{3}, *)?\d\d? \w{3} \d{2,4} \d\d?:\d\d", re.MULTILINE)
_FROM_AN_ADDRESS = re.compile(rb"^from:.*\S@\S", re.MULTILINE)
_DATED_ENVELOPE = rb"From \S+ (?=.*\d:\d\d)(?=.*\d{4}).*\n"
_FIRST_ENVELOPE = re.compile(_DATED_ENVELOPE + rb"[\w-]+:")
_LATER_ENVELOPE = re.compile(rb"\n" + _DATED_ENVELOPE + rb"[\w-]+:")
# The standard `mailbox` cannot read from an archive, and cuts at every line that starts with "From ".
_ENVELOPE = re.compile(rb"\n(?:" + _DATED_ENVELOPE + rb"|From .*\n(?=[A-Za-z][\w-]*:))")
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")
# Apple Mail writes a message's length on a line before it, and its own notes after it.
_APPLE_LENGTH = re.compile(rb"(\d{2,10}) *\n(?=[A-Z][\w-]+: )")


def unwrapped(data: bytes) -> bytes:
    """Return the bytes without what an editor or a mail program added on saving them."""
    if data.startswith(BYTE_ORDER_MARKS):
        is_utf8 = data.startswith(codecs.BOM_UTF8)
        data = data.removeprefix(codecs.BOM_UTF8) if is_utf8 else text_stream(data, "utf-16").read().encode()
    if length := _APPLE_LENGTH.match(data):
        data = data[length.end() :][: int(length[1])]
    return data.lstrip() if b"\n" in data else data.lstrip().replace(b"\r", b"\n")


def is_mail(head: bytes) -> bool:
    """Return whether unwrapped bytes start with the headers of a message, as a program wrote them."""
    found = HEADER_BLOCK.match(head)
    if not found or not found[0]:
        return False
    headers = found[0].lower()
    names = set(_HEADER_NAME.findall(b"\n" + headers))
    if _FIRST_ENVELOPE.match(head) and not names.isdisjoint((b"from", b"subject", *_MACHINE_HEADERS)):
        return True
    signs = len(names & _MACHINE_HEADERS)
    if signs and not names.isdisjoint((b"from", b"subject")):
        return signs > 1 or b"@" in headers
    return bool(_FROM_AN_ADDRESS.search(headers) and _MACHINE_DATE.search(headers))


def holds_several_messages(data: bytes) -> bool:
    data = unwrapped(data)
    return data.startswith(b"From ") and bool(_LATER_ENVELOPE.search(data))


def messages_in(mailbox: bytes) -> Iterator[bytes]:
    starts = (found.start() + 1 for found in _ENVELOPE.finditer(mailbox))
    for start, end in pairwise(chain([0], starts, [len(mailbox)])):
        if end > start:
            yield _ESCAPED_FROM.sub(rb"\n\1", mailbox[start:end])
