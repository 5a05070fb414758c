"""HTML as a reader sees it: blocks stay apart, and inline tags do not cut a word."""

import re

from selectolax.lexbor import LexborHTMLParser

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.parts import single_document
from tfidf_tui.reading.source import Part

_UNSEEN = ["script", "style", "template", "iframe", "noembed", "noframes", "del", "rt", "rp"]
_BLOCKS = (
    "address,article,aside,blockquote,button,caption,center,dd,details,dialog,div,dl,dt,fieldset,figcaption,"
    "figure,footer,form,h1,h2,h3,h4,h5,h6,header,hr,legend,li,main,nav,noscript,ol,option,p,pre,section,"
    "summary,svg,table,td,text,textarea,th,title,ul"
)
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
    tree.strip_tags(_UNSEEN, recursive=True)
    for node in tree.css(f"{_BLOCKS},br,img"):
        if node.tag == "br":
            node.insert_after(_LINE_BREAK)
        elif node.tag == "img":
            node.insert_after(" ")
        else:
            node.insert_before(_BLOCK_BREAK)
            node.insert_after(_BLOCK_BREAK)
    text = tree.root.text() if tree.root else ""
    return "\n\n".join(map(_tidy, filter(None, map(str.strip, text.split(_BLOCK_BREAK)))))


def _tidy(block: str) -> str:
    if _LINE_BREAK in block:
        return "\n".join(map(_tidy, map(str.strip, block.split(_LINE_BREAK))))
    if "\n" in block:
        return "\n".join(filter(None, map(str.strip, block.split("\n"))))
    return block
