"""From a raw message to its fields, its text and its attachments."""

import re
from functools import partial

from tfidf_tui.reading.asides import Stretch
from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.mail.body import fuller_version, html_stretches, plain_stretches
from tfidf_tui.reading.mail.documents import Attachment, Mail, paragraphs
from tfidf_tui.reading.mail.headers import Heading, header_text, heading_of, mail_text
from tfidf_tui.reading.mail.mime import Entity

# A multipart whose boundary never comes is all text.
_BODY_TYPES = ("text/plain", "text/html", "text/enriched", "multipart/")
_ENCLOSED_TYPES = ("message/rfc822", "message/global", "message/news")
_ENCRYPTED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_UNDECLARED_HTML = re.compile(r"\s*+<(?:!doctype html|html|head|body|meta|center|font|table)[\s>]", re.IGNORECASE)


def parse(data: bytes, encoding: str) -> Mail:
    """Return the message in `data`. `encoding` is the user's `--encoding`."""
    reader = _Reader(encoding)
    heading, stretches = reader.message(Entity(data))
    return Mail(heading.fields, stretches, reader.attachments)


class _Reader:
    """Walks the parts of one message, returning its text and collecting its attachments."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self.attachments: list[Attachment] = []

    def message(self, entity: Entity, is_forwarded: bool = False) -> tuple[Heading, list[Stretch]]:
        heading = heading_of({name: header_text(value, self._encoding) for name, value in entity.headers.items()})
        if is_forwarded:
            heading = heading._replace(is_forward=True, is_reply=False)
        return heading, paragraphs([(heading.fields["subject"], None)], self._text(entity, heading, is_first=True))

    def _text(self, entity: Entity, heading: Heading, is_first: bool) -> list[Stretch]:
        if entity.type in _ENCRYPTED_TYPES:
            self.attachments.append(Attachment("encrypted part", entity.type, _refuse_encrypted))
            return []
        if entity.type in _ENCLOSED_TYPES:
            return self.message(entity.enclosed_message(), is_forwarded=True)[1]
        if parts := entity.parts():
            if entity.type == "multipart/alternative":
                return self._best_alternative(parts, heading)
            return paragraphs(*(self._text(part, heading, is_first and part is parts[0]) for part in parts))
        # Some programs give the body itself a file name, so only a later part is an attachment for having one.
        is_attached = entity.is_attached or (not is_first and entity.name)
        if is_attached or not entity.type.startswith(_BODY_TYPES):
            self.attachments.append(Attachment(entity.name, entity.type, partial(self._file, entity)))
            return []
        text = mail_text(entity.body(), self._encoding, entity.charset)
        if entity.type == "text/html" or _UNDECLARED_HTML.match(text):
            return html_stretches(text, heading)
        if b"delsp=yes" in entity.headers.get("content-type", b"").lower().replace(b'"', b""):
            text = _unwrapped(text)
        return plain_stretches(text, heading)

    def _best_alternative(self, versions: list[Entity], heading: Heading) -> list[Stretch]:
        # A calendar entry or a version for watches only repeats the message.
        readable = [version for version in versions if version.type.startswith(_BODY_TYPES)] or versions
        first, *others = sorted(readable, key=lambda version: version.type != "text/plain")
        best = self._text(first, heading, is_first=True)
        for version in others:
            read = partial(self._text, version, heading, is_first=True)
            # A version with parts is read in any case, since the attachments may be among them.
            best = fuller_version(best, read().copy if version.type.startswith("multipart/") else read)
        return best

    def _file(self, entity: Entity) -> bytes:
        """Return an attachment's bytes. Text in a declared charset becomes UTF-8, as its reader sees no header."""
        data, charset = entity.body(), entity.charset
        is_declared_text = charset and entity.type.startswith("text/") and not self._encoding
        return mail_text(data, "", charset).encode() if is_declared_text and b"\0" not in data else data


def _unwrapped(text: str) -> str:
    """Join the author's wrapped lines. Quoted lines keep their breaks, and so their marks."""
    return "".join(
        line[:-1] if line.endswith(" ") and line != "-- " and not line.startswith(">") else line + "\n"
        for line in text.split("\n")
    )


def _refuse_encrypted() -> bytes:
    raise Unreadable(Fault.UNSUPPORTED, "sealed with S/MIME or PGP; save an opened copy from your mail program")
