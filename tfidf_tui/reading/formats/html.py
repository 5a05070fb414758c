"""HTML as a reader sees it: blocks stay apart, and inline tags do not cut a word."""

import re

from selectolax.lexbor import LexborHTMLParser

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.parts import single_document
from tfidf_tui.reading.source import Part

_UNSEEN = ["script", "style", "template", "iframe", "noembed", "noframes", "del", "rt", "rp"]
_INLINE = [
    *("a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "code", "data", "dfn", "em", "font"),
    *("i", "ins", "kbd", "mark", "nobr", "q", "rb", "ruby", "s", "samp", "small", "span"),
    *("strike", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"),
]
_TAG = re.compile(r"<([a-zA-Z]+)")
# XHTML allows `<script/>`, which an HTML parser takes to hold the rest of the page.
_SELF_CLOSED = re.compile(r"<(?:script|style|title|iframe|textarea)\b[^<>]*/>")
# Noncharacters, which no text holds, mark the breaks until the source's own line breaks have been tidied.
_BLOCK_BREAK = "\ufdd0"
_LINE_BREAK = "\ufdd1"


def read(content: Content) -> list[Part]:
    markup, encoding = decode(content.data, content.settings.encoding)
    return [single_document(html_text(markup), f"HTML, {encoding}")]


def html_text(markup: str) -> str:
    """The text, with a blank line between blocks."""
    tree = LexborHTMLParser(_SELF_CLOSED.sub("", markup) if "xml" in markup[:500] else markup)
    # The library walks the whole tree for each tag that it is given, so it is given only those that occur.
    present = set(map(str.lower, set(_TAG.findall(markup))))
    tree.strip_tags([tag for tag in _UNSEEN if tag in present], recursive=True)
    for tag, replacement in (("br", _LINE_BREAK), ("img", " ")):
        for node in tree.tags(tag) if tag in present else ():
            node.replace_with(replacement)
    tree.unwrap_tags([tag for tag in _INLINE if tag in present], delete_empty=True)
    tree.merge_text_nodes()
    text = tree.root.text(separator=_BLOCK_BREAK) if tree.root else ""
    return "\n\n".join(map(_tidy, filter(None, map(str.strip, text.split(_BLOCK_BREAK)))))


def _tidy(block: str) -> str:
    if _LINE_BREAK in block:
        return "\n".join(map(_tidy, map(str.strip, block.split(_LINE_BREAK))))
    if "\n" in block:
        return "\n".join(filter(None, map(str.strip, block.split("\n"))))
    return block
