"""Markdown as it is rendered: without link targets, marks or front matter."""

import re

from cmarkgfm.cmark import Options, markdown_to_html_with_extensions

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.formats.html import html_text
from tfidf_tui.reading.parts import single_document
from tfidf_tui.reading.source import Part

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\n((?=\w[\w-]* *[:=])(?:(?:\w[\w-]* *[:=].*|[ \t#\[\]-].*)?\n)+?)(?:\1|\.\.\.) *(?:\n|\Z)"
)
_ENTRY = re.compile(r"^([\w-]+) *[:=](.*(?:\n[ \t-].*)*)", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"(<code\b.*?</code>)|\[\^[^\]\s]+\]", re.DOTALL)
_FOOTNOTE_START = re.compile(r"^\[\^[^\]\s]+\]:", re.MULTILINE)
_EXTENSIONS = ["table", "strikethrough", "tasklist"]


def read(content: Content) -> list[Part]:
    text, encoding = decode(content.data, content.settings.encoding)
    how = f"Markdown, {encoding}"
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        fields = {key: _plain(value) for key, value in _ENTRY.findall(front[2])}
        text = f"{fields.get('title', '')}\n\n{text[front.end() :]}"
        how += ", front matter as fields"
    part = single_document(html_text(_rendered(text)), how)
    part.fields = {key: [value] for key, value in fields.items()}
    return [part]


def _rendered(text: str) -> str:
    # Footnotes are read as plain paragraphs: the renderer would number them, and drop those never cited.
    has_footnotes = "[^" in text and _FOOTNOTE_START.search(text)
    if has_footnotes:
        text = _FOOTNOTE_START.sub("\n", text)
    # "Unsafe" keeps the HTML inside, whose text is text too. Nothing displays it.
    markup: str = markdown_to_html_with_extensions(text, Options.CMARK_OPT_UNSAFE, _EXTENSIONS)
    return _FOOTNOTE_MARK.sub(r"\1", markup) if has_footnotes else markup


def _plain(value: str) -> str:
    """A value without its quotes; a list's items with commas between them."""
    items = (line.strip().removeprefix("- ").strip("\"'[]|> ") for line in value.split("\n"))
    return (", " if "- " in value else " ").join(filter(None, items))
