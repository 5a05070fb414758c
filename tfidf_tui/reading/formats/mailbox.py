"""An mbox file: a document for each message."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from tfidf_tui.display import counted
from tfidf_tui.reading import causes
from tfidf_tui.reading.causes import Cause, Fault
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.formats.message import FIELDS, mail_bytes, parse, unread
from tfidf_tui.reading.parts import Texts
from tfidf_tui.reading.source import Part

# The standard `mailbox` cannot read from an archive, and cuts at every line that starts with "From ".
_ENVELOPE = re.compile(rb"\nFrom (?:\S+ .*\d:\d\d.*\d{4}.*\n|.*\n(?=[A-Za-z][\w-]*:))")
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")


def read(content: Content) -> list[Part]:
    texts = Texts()
    suffixes: list[str] = []
    fields: dict[str, list[str]] = {name: [] for name in FIELDS}
    skipped: list[Part] = []
    attachments = 0
    for number, data in enumerate(_messages(mail_bytes(content)), 1):
        try:
            mail = parse(data, content.settings.encoding)
        except Exception as error:  # one bad message must not cost the others
            skipped.append(Part(member=f"#{number}", skipped=causes.of_error(error)))
            continue
        texts.extend([mail.text])
        suffixes.append(f"#{number}")
        attachments += mail.attachments
        for name, value in zip(FIELDS, mail.fields, strict=True):
            fields[name].append(value)
    if not suffixes:
        return skipped or [Part(skipped=Cause(Fault.NO_TEXT, "a mailbox without messages"))]
    how = f"mailbox, {counted(len(suffixes), 'message')}{unread(attachments)}"
    return [Part(how=how, suffixes=suffixes, text=texts.data, sizes=texts.sizes, fields=fields), *skipped]


def _messages(data: bytes) -> Iterator[bytes]:
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    starts = (found.start() + 1 for found in _ENVELOPE.finditer(data))
    for start, end in pairwise(chain([0], starts, [len(data)])):
        if end > start:
            yield _ESCAPED_FROM.sub(rb"\n\1", data[start:end])
