"""A page as a reader sees it: blocks stay apart, and inline tags do not cut a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from tfidf_tui.reading.prose.marks import HIDDEN_EDGE, LINE_BREAK, RAISED
from tfidf_tui.reading.prose.note_numbers import is_note_number, separate_note_numbers

_UNSEEN = frozenset(("script", "style", "template", "iframe", "noembed", "noframes", "del", "rt", "rp", "-comment"))
_INLINE = frozenset(
    """a abbr acronym b bdi bdo big cite code data dfn em font i ins kbd mark nobr q rb ruby s samp small span
    strike strong sub sup time tt u var wbr""".split()  # noqa: SIM905
)
_MAY_BE_RAISED = frozenset(("a", "span", "font", "small"))
_NOT_TEXT = HIDDEN_EDGE + " \n"
_STAND_INS = {"br": LINE_BREAK, "img": " "}
# XHTML allows `<script/>`, which an HTML parser takes to hold the rest of the page.
_SELF_CLOSED = re.compile(r"<(?:script|style|title|iframe|textarea)\b[^<>]*/>")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SCREEN_READER_CLASSES = frozenset(("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text"))


@dataclass(slots=True, eq=False)
class Box:
    """An element that is not inline. It holds the blocks from `start` up to `end`."""

    tag: str
    start: int
    end: int = 0
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list["Box"] = field(default_factory=list)

    def holds(self, other: "Box") -> bool:
        return self.start <= other.start and other.end <= self.end

    def walk(self) -> Iterator["Box"]:
        """Yield this box and all boxes inside it, in the order of the page."""
        waiting = [self]
        while waiting:
            yield (box := waiting.pop())
            waiting += box.children[::-1]


@dataclass(slots=True)
class Outline:
    """A page's text in blocks, such as paragraphs and cells, and the tree of the boxes that hold any text."""

    root: Box
    blocks: list[str] = field(default_factory=list)
    # For each block, how many of its characters lie in links.
    link_lengths: list[int] = field(default_factory=list)


def parse(markup: str) -> LexborHTMLParser:
    return LexborHTMLParser(_SELF_CLOSED.sub("", markup) if "xml" in markup[:500] else markup)


def outline_of(tree: LexborHTMLParser) -> Outline:
    return _Walk(notes_layout=True).outline_below(tree.root)


def blocks_of(tree: LexborHTMLParser) -> list[str]:
    """Return the outline's blocks without marks for what is hidden. This is quicker, since no boxes are made."""
    return _Walk(notes_layout=False).outline_below(tree.root).blocks


def is_hidden(attributes: dict[str, str | None]) -> bool:
    """Return whether these attributes keep an element from view."""
    return bool(
        ("hidden" in attributes and attributes["hidden"] != "until-found")
        or ("style" in attributes and _HIDING_STYLE.search(attributes["style"] or ""))
        or ("class" in attributes and not _SCREEN_READER_CLASSES.isdisjoint((attributes["class"] or "").split()))
    )


class _Walk:
    """One pass over a tree. It does not recurse, since unclosed tags can nest many thousands deep."""

    def __init__(self, notes_layout: bool) -> None:
        self._notes_layout = notes_layout
        self._outline = Outline(Box("", 0))
        self._pieces: list[str] = []
        self._link_length = 0
        self._hidden_inline: LexborNode | None = None

    def outline_below(self, node: LexborNode | None) -> Outline:
        pieces, blocks, notes_layout = self._pieces, self._outline.blocks, self._notes_layout
        box, in_link = self._outline.root, False
        # Each open element, with the box around it unless it is inline, and whether it lies in a link.
        open_elements: list[tuple[LexborNode, Box | None, bool]] = []
        while node is not None or open_elements:
            if node is None:
                node, outer_box, in_link = open_elements.pop()
                if outer_box is not None:
                    if pieces:
                        self._end_block()
                    if notes_layout and len(blocks) > box.start:
                        box.end, box.attributes = len(blocks), node.attributes
                        outer_box.children.append(box)
                    box = outer_box
                elif node is self._hidden_inline:
                    pieces.append(HIDDEN_EDGE)
                    self._hidden_inline = None
            elif (tag := node.tag or "") == "-text":
                text = node.text_content or ""
                if pieces or not text.isspace():
                    pieces.append(text)
                    if in_link:
                        self._link_length += len(text.strip())
            elif tag in _INLINE:
                if (child := node.first_child) is not None:
                    open_elements.append((node, None, in_link))
                    if notes_layout:
                        in_link |= self._open_inline(node, tag)
                    if (tag == "sup" or (pieces and tag in _MAY_BE_RAISED)) and _is_raised_number(node):
                        pieces.append(RAISED)
                    node = child
                    continue
            elif tag in _STAND_INS:
                if pieces:
                    pieces.append(_STAND_INS[tag])
            elif tag not in _UNSEEN:
                if pieces:
                    self._end_block()
                if (child := node.first_child) is not None:
                    open_elements.append((node, box, in_link))
                    if notes_layout:
                        box = Box(tag, len(blocks))
                    node = child
                    continue
            node = node.next
        box.end = len(blocks)
        return self._outline

    def _open_inline(self, node: LexborNode, tag: str) -> bool:
        """Mark the start of an inline element that is hidden, and return whether it is a link."""
        attributes = node.attributes
        if attributes and self._hidden_inline is None and is_hidden(attributes):
            self._hidden_inline = node
            self._pieces.append(HIDDEN_EDGE)
        return tag == "a" and "href" in attributes

    def _end_block(self) -> None:
        text = "".join(self._pieces)
        text = (separate_note_numbers(text) if RAISED in text else text).strip()
        if "\n" in text or LINE_BREAK in text:
            text = _tidy(text)
        self._pieces.clear()
        if self._hidden_inline is not None:
            text += HIDDEN_EDGE
            self._pieces.append(HIDDEN_EDGE)
        if text.strip(_NOT_TEXT):
            self._outline.blocks.append(text)
            self._outline.link_lengths.append(self._link_length)
        self._link_length = 0


def _is_raised_number(node: LexborNode) -> bool:
    """Return whether an element holds a number, and is raised or links within the page as the mark of a note does."""
    attributes = node.attributes
    is_raised = "super" in (attributes.get("style") or "") or (attributes.get("href") or "").startswith("#")
    return (is_raised or node.tag == "sup") and is_note_number(_first_text(node))


def _first_text(node: LexborNode) -> str:
    """Return the text that an element starts with, if only a few tags stand before it."""
    for inner in islice(node.traverse(include_text=True), 5):
        if text := inner.text_content:
            return text
    return ""


def _tidy(block: str) -> str:
    if LINE_BREAK in block:
        return "\n".join(map(_tidy, map(str.strip, block.split(LINE_BREAK)))).strip()
    if "\n" in block:
        return "\n".join(filter(None, map(str.strip, block.split("\n"))))
    return block
