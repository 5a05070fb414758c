"""From messages, however they were stored, to documents: one for each message and one for each attachment."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tfidf_tui.reading import formats
from tfidf_tui.reading.archives import read_members
from tfidf_tui.reading.asides import Stretch
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.limits import Allowance
from tfidf_tui.reading.parts import document_with_asides
from tfidf_tui.reading.source import Part
from tfidf_tui.runtime import progress

# Pictures, cryptographic signatures, visiting cards and a mail system's own notes hold no words of an author.
_WORDLESS_TYPES = (
    *("image/", "text/vcard", "text/x-vcard", "text/directory", "text/css", "text/rfc822-headers"),
    *("application/pgp-signature", "application/pgp-keys", "application/pgp-encrypted", "application/applefile"),
    *("application/pkcs7-signature", "application/x-pkcs7-signature"),
    *("message/delivery-status", "message/disposition-notification", "message/external-body"),
)
_WORDLESS_EXTENSIONS = (
    *("png", "jpg", "jpeg", "jpe", "gif", "bmp", "tif", "tiff", "webp", "heic", "svg", "ico", "emf", "wmf", "emz"),
    *("wmz", "p7s", "sig", "vcf"),
)


# For attachments without a name. Other formats are known by their content.
_EXTENSIONS = {"text/html": ".html", "text/csv": ".csv", "text/markdown": ".md", "application/json": ".json"}


class Attachment(NamedTuple):
    name: str
    media_type: str
    load: Callable[[], bytes]


class Mail(NamedTuple):
    fields: dict[str, str]
    stretches: list[Stretch]
    attachments: list[Attachment]


def paragraphs(*texts: Sequence[Stretch]) -> list[Stretch]:
    """Join the texts that are not empty, with a blank line between them."""
    stretches: list[Stretch] = []
    for text in texts:
        if any(words for words, _ in text):
            stretches += [("\n\n", None), *text] if stretches else text
    return stretches


def message_parts(mail: Mail, content: Content, how: str) -> list[Part]:
    """Return the parts of a file that is one message."""
    part = document_with_asides(mail.stretches, how)
    part.fields = {name: [value] for name, value in mail.fields.items()}
    return [part, *attachment_parts(mail, content)]


def attachment_parts(mail: Mail, content: Content, member: str = "") -> list[Part]:
    """Read the attachments as an archive's members are read. `member` names the message within its file."""
    attachments = [each for each in mail.attachments if _may_have_words(each)]
    if not attachments:
        return []
    members = [(_file_name(each), partial(_load, each, content.allowance)) for each in attachments]
    # The option names the format of the message, not of what is attached to it.
    message = content._replace(place=content.place + member, settings=content.settings.changed(read_as="auto"))
    parts = read_members(message, members)
    progress.report(content.place if content.depth else "")
    for part in parts:
        part.member, part.is_attachment = member + part.member, True
        own = {name.casefold() for name in part.fields}
        part.fields |= {name: [value] * len(part.sizes) for name, value in mail.fields.items() if name not in own}
    return parts


def _may_have_words(attachment: Attachment) -> bool:
    if formats.format_of(attachment.name) != "text":
        return True
    is_wordless = formats.extension_of(attachment.name) in _WORDLESS_EXTENSIONS
    return not is_wordless and not attachment.media_type.startswith(_WORDLESS_TYPES)


def _file_name(attachment: Attachment) -> str:
    """Return the name without folders, and without a leading dot, which would hide it."""
    name = attachment.name.replace("\\", "/").rpartition("/")[2].strip().lstrip(".")
    return name or "attachment" + _EXTENSIONS.get(attachment.media_type, "")


def _load(attachment: Attachment, allowance: Allowance) -> bytes:
    allowance.take_members(1)
    data = attachment.load()
    allowance.take_bytes(len(data))
    return data
