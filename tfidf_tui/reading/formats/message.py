"""An e-mail: its subject and body are text; sender, subject and date are fields."""

import codecs
import email
import re
from collections.abc import Iterator
from email.errors import HeaderParseError
from email.header import Header, decode_header
from email.message import Message
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from chardet.registry import lookup_encoding

from tfidf_tui.display import counted
from tfidf_tui.reading.causes import Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import COMMON_ENCODINGS, decode, encoding_of, text_stream
from tfidf_tui.reading.formats.html import html_text
from tfidf_tui.reading.parts import single_document, without_surrogates
from tfidf_tui.reading.source import Part

FIELDS = ("from", "subject", "date")
_FOLD = re.compile(r"\r?\n(?=[ \t])")


class Mail(NamedTuple):
    text: str
    # In the order of `FIELDS`.
    fields: tuple[str, ...]
    attachments: int


def read(content: Content) -> list[Part]:
    mail = parse(mail_bytes(content), content.settings.encoding)
    part = single_document(mail.text, f"e-mail{unread(mail.attachments)}")
    part.fields = {name: [value] for name, value in zip(FIELDS, mail.fields, strict=True)}
    return [part]


def mail_bytes(content: Content) -> bytes:
    """Mail is parsed as bytes, so what an editor added on saving must go first."""
    data = content.data
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data)[0].encode()
    return data.removeprefix(codecs.BOM_UTF8).lstrip()


def unread(attachments: int) -> str:
    return f", {counted(attachments, 'attachment')} not read" if attachments else ""


def parse(data: bytes, encoding: str) -> Mail:
    message = email.message_from_bytes(data)
    sender, subject, date = (_header(message, name, encoding) for name in FIELDS)
    texts = list(_texts(message, encoding))
    text = "\n\n".join(filter(None, [subject, *texts]))
    return Mail(text, (sender, subject, _iso_date(date)), texts.count(None))


def _texts(message: Message, encoding: str) -> Iterator[str | None]:
    """The text of each part, or None for an attachment."""
    kind = message.get_content_type()
    if kind == "multipart/encrypted":
        yield None
    elif kind == "multipart/alternative" and message.is_multipart():
        versions = sorted(_parts(message), key=lambda part: part.get_content_type() != "text/plain")
        yield from next(filter(any, (list(_texts(version, encoding)) for version in versions)), [])
    elif message.is_multipart():
        for part in _parts(message):
            if kind == "message/rfc822":
                yield _header(part, "subject", encoding)
            yield from _texts(part, encoding)
    elif message.get_content_disposition() == "attachment":
        yield None
    # A multipart whose boundary never comes is all text.
    elif kind in ("text/plain", "text/html", "text/enriched") or kind.startswith("multipart/"):
        yield _body(message, encoding)
    else:
        yield None


def _parts(message: Message) -> list[Message]:
    return [part for part in message.get_payload() if isinstance(part, Message)]


def _body(message: Message, encoding: str) -> str:
    data = message.get_payload(decode=True)
    text = _decoded(data if isinstance(data, bytes) else b"", message.get_content_charset(), encoding)
    if str(message.get_param("delsp")).lower() == "yes":
        text = text.replace(" \n", "")
    return html_text(text) if message.get_content_subtype() == "html" else text.strip()


def _decoded(data: bytes, declared: str | None, given: str) -> str:
    """Mailers often declare the wrong charset, so it only narrows the detector's choice."""
    known = lookup_encoding(declared or "")
    is_telling = known and known not in ("ascii", "utf-8")
    candidates = ("ascii", "utf-8", "cp1252", str(known)) if is_telling else COMMON_ENCODINGS
    return text_stream(data, encoding_of(data, given, candidates)).read()


def _header(message: Message, name: str, encoding: str) -> str:
    value: str | Header = message.get(name, "")
    try:
        chunks = decode_header(_FOLD.sub("", value) if isinstance(value, str) else value)
        text = "".join(word if isinstance(word, str) else _decoded(word, charset, encoding) for word, charset in chunks)
    except (HeaderParseError, Unreadable, UnicodeError):
        text = str(value)
    return " ".join(without_surrogates(text).split())


def _iso_date(written: str) -> str:
    try:
        return parsedate_to_datetime(written).isoformat()
    except (ValueError, OverflowError):
        return written
