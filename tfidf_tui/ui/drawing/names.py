"""What documents are called on screen. A row's number says little, so its first field or first words are added."""

from email.utils import parseaddr

from tfidf_tui.arrays.strings import Labels, decoded
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.display import last_part, one_line

_PREVIEW_BYTES = 120
_PREVIEW_IN_A_NAME = 24
_MAIL_FIELDS = ("from", "sender", "subject", "date")


def preview(corpus: Corpus, document: int) -> str:
    """Return the start of a document's first field that has a value, or else of its text, on one line."""
    values = (column[document].as_py() for column in corpus.fields.values())
    start = next(filter(None, values), None) or decoded(corpus.texts.row(document)[:_PREVIEW_BYTES])
    return one_line(start[:_PREVIEW_BYTES]).strip()


def mail_title(corpus: Corpus, document: int) -> str:
    """Return a message's sender, subject and date, which say more than its file's name. Other documents have none."""
    fields = {name: corpus.fields[name][document].as_py() for name in _MAIL_FIELDS if name in corpus.fields}
    if len(fields) < len(_MAIL_FIELDS) or None in fields.values():
        return ""
    sender = parseaddr(fields["from"])[0] or fields["sender"]
    part, row = corpus.part_of(document), corpus.name(document).rpartition("#")[2]
    attachment = part.member.rpartition("/")[2] if part.is_attachment else ""
    piece = f"#{row}" if corpus.annotations.is_later_piece[document : document + 2].any() else ""
    # The brackets keep the date from being taken for a final number, which would outlast the subject in a narrow pane.
    subject = f"{one_line(fields['subject'])} ({fields['date'][:10]})".removesuffix("()").strip()
    return " · ".join(filter(None, [attachment, sender, subject, piece]))


def document_title(corpus: Corpus, document: int) -> str:
    return mail_title(corpus, document) or last_part(corpus.name(document))


def short_name(corpus: Corpus, document: int) -> str:
    """Return a document's name without its folders.

    If only one file is loaded, a numbered document is shown as its number and a preview, without the file's name.
    """
    if title := mail_title(corpus, document):
        return title
    name = last_part(corpus.name(document))
    number = name.rpartition("#")[2]
    if len(corpus.files) > 1 or "#" not in name or not number.isdigit():
        return name
    return f"#{name.partition('#')[2]} {preview(corpus, document)[:_PREVIEW_IN_A_NAME]}".rstrip()


def short_names(corpus: Corpus, documents: Labels) -> list[str]:
    if documents.strings is not corpus.names:  # skipped files are among them
        return [*map(last_part, documents.tolist())]
    return [short_name(corpus, document) for document in documents.ids.tolist()]
