"""An mbox file: a document for each message, and then those of the attachments."""

from tfidf_tui.display import counted
from tfidf_tui.reading import causes
from tfidf_tui.reading.causes import Cause, Fault
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.mail.documents import attachment_parts
from tfidf_tui.reading.mail.framing import messages_in, unwrapped
from tfidf_tui.reading.mail.headers import FIELDS
from tfidf_tui.reading.mail.parsing import parse
from tfidf_tui.reading.parts import Texts
from tfidf_tui.reading.source import Part


def read(content: Content) -> list[Part]:
    texts = Texts()
    suffixes: list[str] = []
    fields: dict[str, list[str]] = {name: [] for name in FIELDS}
    others: list[Part] = []
    for number, data in enumerate(messages_in(unwrapped(content.data)), 1):
        try:
            mail = parse(data, content.settings.encoding)
        except Exception as error:  # one bad message must not cost the others
            others.append(Part(member=f"#{number}", skipped=causes.of_error(error)))
            continue
        texts.add(mail.stretches)
        suffixes.append(f"#{number}")
        for name, value in mail.fields.items():
            fields[name].append(value)
        others += attachment_parts(mail, content, f"#{number}")
    if not suffixes:
        return others or [Part(skipped=Cause(Fault.NO_TEXT, "a mailbox without messages"))]
    how = f"mailbox, {counted(len(suffixes), 'message')}"
    messages = Part(how=how, suffixes=suffixes, text=texts.data, sizes=texts.sizes, fields=fields, asides=texts.asides)
    return [messages, *others]
