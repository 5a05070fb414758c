"""An e-mail: its subject and body are one document, and each attachment is another."""

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.mail.documents import message_parts
from tfidf_tui.reading.mail.framing import unwrapped
from tfidf_tui.reading.mail.parsing import parse
from tfidf_tui.reading.source import Part


def read(content: Content) -> list[Part]:
    return message_parts(parse(unwrapped(content.data), content.settings.encoding), content, "e-mail")
