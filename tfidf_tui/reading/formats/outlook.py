"""A message saved by Outlook."""

from functools import partial

import oxmsg
from oxmsg.attachment import Attachment as OutlookAttachment
from oxmsg.domain import constants

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.mail.body import fuller_version, html_stretches, plain_stretches
from tfidf_tui.reading.mail.documents import Attachment, Mail, message_parts, paragraphs
from tfidf_tui.reading.mail.headers import header_text, heading_of, mail_text
from tfidf_tui.reading.source import Part

_RECIPIENT_TYPES = {"to": 1, "cc": 2}


def read(content: Content) -> list[Part]:
    message = oxmsg.Message.load(content.data)
    heading = heading_of(_headers(message))
    plain = plain_stretches(_clean(message.body).replace("\r\n", "\n"), heading)
    body = fuller_version(plain, lambda: html_stretches(_markup(message), heading))
    subject = [(heading.fields["subject"], None)]
    mail = Mail(heading.fields, paragraphs(subject, body), list(map(_attachment, message.attachments)))
    parts = message_parts(mail, content, "Outlook message")
    if not any(text for text, _ in body) and message.properties.binary_prop_value(constants.PID_RTF_COMPRESSED):
        parts[0].doubts = ["its body is stored only as RTF, and was not read; save the message as EML"]
    return parts


def _headers(message: oxmsg.Message) -> dict[str, str]:
    """Return the headers that the message arrived with, and Outlook's own properties where it has none."""
    text = message.properties.str_prop_value
    address = text(constants.PID_SENDER_SMTP_ADDRESS) or text(constants.PID_SENDER_EMAIL_ADDRESS)
    date = message.sent_date or message.properties.date_prop_value(constants.PID_MESSAGE_DELIVERY_TIME)
    headers = {"from": _mailbox(text(constants.PID_SENDER_NAME), address), "date": date.isoformat() if date else ""}
    for name, kind in _RECIPIENT_TYPES.items():
        headers[name] = ", ".join(
            _mailbox(each.name, each.email_address)
            for each in message.recipients
            if each.properties.int_prop_value(constants.PID_RECIPIENT_TYPE) == kind
        )
    for name, value in message.message_headers.items():
        headers[name.lower()] = header_text(_clean(str(value)).encode(), "")
    return headers | {"subject": _clean(message.subject)}


def _mailbox(name: str | None, address: str | None) -> str:
    """Return a name and an address as a header has them. Exchange's internal addresses are left out."""
    name, address = _clean(name), _clean(address)
    if "@" not in address:
        return name
    return f"{name} <{address}>" if name and name != address else address


def _markup(message: oxmsg.Message) -> str:
    if data := message.properties.binary_prop_value(constants.PID_HTML):
        return mail_text(data, "", message.properties.body_encoding)
    return _clean(message.html_body)


def _attachment(attached: OutlookAttachment) -> Attachment:
    text = attached.properties.str_prop_value
    name = attached.file_name or text(constants.PID_ATTACH_FILENAME) or text(constants.PID_DISPLAY_NAME)
    return Attachment(_clean(name), _clean(attached.mime_type).lower(), partial(_file, attached))


def _file(attached: OutlookAttachment) -> bytes:
    if attached.file_bytes is None:
        raise Unreadable(Fault.UNSUPPORTED, "an Outlook item or a link, not a file; save it by itself")
    return attached.file_bytes


def _clean(text: str | None) -> str:
    """Return a property's text without the null that some programs end it with."""
    return (text or "").rstrip("\0")
