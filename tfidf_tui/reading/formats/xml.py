"""XML: the text of its elements."""

import re
from collections.abc import Iterable
from html import escape
from html.entities import html5
from operator import attrgetter
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import errors

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.formats.html import html_text
from tfidf_tui.reading.parts import document_with_asides, single_document
from tfidf_tui.reading.prose.marks import RAISED
from tfidf_tui.reading.prose.note_numbers import is_note_number, separate_note_numbers
from tfidf_tui.reading.prose.tei import is_tei, local_name, tei_stretches
from tfidf_tui.reading.source import Part

# In TEI, DocBook, JATS and XHTML these may stand inside a word.
_INLINE = frozenset(
    """a abbr add b bold code em emph emphasis font hi i ins italic sc span strong sub subscript sup
    superscript supplied u unclear underline""".split()  # noqa: SIM905
)
_RAISED_TAGS = ("sup", "superscript")
_UNSEEN = ("script", "style", "del")
_NAMED_ENTITY = re.compile(r"&(?!amp;|lt;|gt;|quot;|apos;)(\w+;)")
# Feeds and exports carry HTML as the text of an element.
_HTML_INSIDE = re.compile(r"<(?:/(?:p|a|div|span|li|b|i|em|strong)>|br ?/?>)")


def read(content: Content) -> list[Part]:
    markup, encoding = decode(content.data, content.settings.encoding)
    if "&" in markup:
        markup = _NAMED_ENTITY.sub(_character, markup)
    try:
        root = ElementTree.fromstring(markup.lstrip())
    except ElementTree.ParseError as error:
        if error.code == errors.codes[errors.XML_ERROR_AMPLIFICATION_LIMIT_BREACH]:
            raise Unreadable(Fault.PAST_A_LIMIT, "its entities expand past the limit of the parser") from None
        # A bare ampersand or a second root does not make the text less readable.
        text = html_text(markup.replace("<![CDATA[", "").replace("]]>", "").replace("><", "> <"))
        return [single_document(text, f"XML, {encoding}, read as HTML since it is ill-formed ({error})")]
    if is_tei(root):
        return [document_with_asides(tei_stretches(root), f"TEI, {encoding}")]
    paragraphs: list[str] = []
    if _is_only_leaves(root):
        paragraphs += filter(None, map(str.strip, root.itertext()))
    else:
        _gather([root], paragraphs)
    text = "\n\n".join(paragraphs)
    if "<" in text:
        text = "\n\n".join(html_text(each) if _HTML_INSIDE.search(each) else each for each in paragraphs)
    return [single_document(text, f"XML, {encoding}")]


def _character(entity: re.Match[str]) -> str:
    """Return an HTML entity's character, since people use `&nbsp;` undeclared, or declare it in an external DTD."""
    return escape(html5[entity[1]]) if entity[1] in html5 else entity[0]


def _is_only_leaves(root: Element) -> bool:
    """Return whether all words stand in childless elements that are seen, as in a data export."""
    elements = list(root.iter())
    between = [*map(attrgetter("tail"), elements), *map(attrgetter("text"), filter(len, elements))]
    return not "".join(filter(None, between)).strip() and not any(
        tag.endswith(_UNSEEN) for tag in set(map(attrgetter("tag"), elements))
    )


def _gather(elements: Iterable[Element], paragraphs: list[str]) -> bool:
    """Add the paragraphs of these elements. One with words of its own is a paragraph; any other only holds paragraphs.

    If words stand between the elements, add nothing and return False.
    """
    start = len(paragraphs)
    for element in elements:
        if (tail := element.tail) and not tail.isspace():
            del paragraphs[start:]
            return False
        if element.tag.endswith(_UNSEEN) and _is_unseen(element):
            continue
        text = element.text and element.text.strip()
        if len(element) and (text or not _gather(element, paragraphs)):
            text = separate_note_numbers(_running_text(element)).strip()
        if text:
            paragraphs.append(text)
    return True


def _running_text(element: Element) -> str:
    if _is_unseen(element):
        return ""
    text = element.text or ""
    pieces = [RAISED + text if local_name(element) in _RAISED_TAGS and is_note_number(text) else text]
    for child in element:
        gap = "" if local_name(child) in _INLINE or _is_unseen(child) else " "
        pieces += (gap, _running_text(child), gap, child.tail or "")
    return "".join(pieces)


def _is_unseen(element: Element) -> bool:
    # In a bibliography's export, `style` holds the text itself.
    name = local_name(element)
    return name in _UNSEEN and (name != "style" or "{" in (element.text or ""))
