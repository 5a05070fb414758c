"""Markdown as it is rendered: without link targets, marks or front matter."""

import re
from itertools import pairwise

from pyromark import Options, html

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.formats.html import html_text
from tfidf_tui.reading.parts import single_document
from tfidf_tui.reading.prose.marks import DISARMED_TAG
from tfidf_tui.reading.source import Part

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\n((?=\w[\w-]* *[:=])(?:(?:\w[\w-]* *[:=].*|[ \t#\[\]-].*)?\n)+?)(?:\1|\.\.\.) *(?:\n|\Z)"
)
_ENTRY = re.compile(r"^([\w-]+) *[:=](.*(?:\n[ \t-].*)*)", re.MULTILINE)
_FOOTNOTE_MARK = re.compile(r"(<code\b.*?</code>)|\[\^[^\]\s]+\]", re.DOTALL)
_FOOTNOTE_START = re.compile(r"^\[\^[^\]\s]+\]:", re.MULTILINE)
# These elements hide what they hold, or keep it from being read as Markdown or HTML.
_ENCLOSING_TAG = re.compile(
    r"<(?P<closes>/?)(?P<name>script|style|title|textarea|template|iframe|noembed|noframes|xmp|plaintext|pre|del)"
    r"(?=[\s/>])",
    re.IGNORECASE,
)
_PARAGRAPH_END = re.compile(r"\n[ \t\r]*\n|</(?:p|li|td|h[1-6])>")
_WIDEST_INDENT = 80
_EXTENSIONS = Options.ENABLE_TABLES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS


def read(content: Content) -> list[Part]:
    text, encoding = decode(content.data, content.settings.encoding)
    how = f"Markdown, {encoding}"
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        fields = {key: _plain(value) for key, value in _ENTRY.findall(front[2])}
        text = f"{fields.get('title', '')}\n\n{text[front.end() :]}"
        how += ", front matter as fields"
    part = single_document(_rendered_text(text), how)
    part.fields = {key: [value] for key, value in fields.items()}
    return [part]


def _rendered_text(text: str) -> str:
    # A tag that is only named would run on to the end twice: as a block of raw HTML, and then as an element.
    markup = _with_named_tags_disarmed(_rendered(_with_named_tags_disarmed(text)))
    return html_text(markup).replace(DISARMED_TAG, "<")


def _with_named_tags_disarmed(text: str) -> str:
    """Return the text with `DISARMED_TAG` for the `<` of each enclosing tag that opens no element."""
    named = []
    next_tag: dict[str, re.Match[str]] = {}
    for tag in reversed(list(_ENCLOSING_TAG.finditer(text))):
        name = tag["name"].lower()
        if not tag["closes"] and not _opens_element(text, tag, next_tag.get(name)):
            named.append(tag.start())
        next_tag[name] = tag
    return DISARMED_TAG.join(text[start + 1 : end] for start, end in pairwise([-1, *reversed(named), len(text)]))


def _opens_element(text: str, tag: re.Match[str], following: re.Match[str] | None) -> bool:
    """Return whether a tag is closed. One that stands in a sentence must be closed in the same paragraph."""
    if not following or not following["closes"]:
        return False
    stands_alone = text[max(tag.start() - _WIDEST_INDENT, 0) : tag.start()].rstrip(" \t")[-1:] in "\n>"
    return stands_alone or not _PARAGRAPH_END.search(text, tag.end(), following.start())


def _rendered(text: str) -> str:
    # Footnotes are read as plain paragraphs: the renderer would number them, and drop those never cited.
    has_footnotes = "[^" in text and _FOOTNOTE_START.search(text)
    if has_footnotes:
        text = _FOOTNOTE_START.sub("\n", text)
    markup = html(text, options=_EXTENSIONS)
    return _FOOTNOTE_MARK.sub(r"\1", markup) if has_footnotes else markup


def _plain(value: str) -> str:
    """Return a value without its quotes, or a list's items with commas between them."""
    items = (line.strip().removeprefix("- ").strip("\"'[]|> ") for line in value.split("\n"))
    return (", " if "- " in value else " ").join(filter(None, items))
