"""XML: the text of its elements."""

import re
from html.entities import html5
from xml.parsers import expat

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.formats.html import html_text
from tfidf_tui.reading.parts import single_document
from tfidf_tui.reading.source import Part

# In TEI, DocBook, JATS and XHTML these may stand inside a word.
_INLINE = frozenset(
    """a abbr add b bold c code corr em emph emphasis ex font g hi i ins italic s sc small span strong sub
    subscript sup superscript supplied u unclear underline""".split()  # noqa: SIM905
)
_UNSEEN = frozenset(("script", "style", "del"))
_BREAK = "\0"
# A tag with words on both sides, as around a name or a link, ends a word but not a paragraph.
_IN_SENTENCE = re.compile(r"\0(?:(?<=[^\s\0]\0)(?= ?[^\s\0])|(?<=[^\s\0] \0)(?=[^\s\0]))")


def read(content: Content) -> list[Part]:
    markup, encoding = decode(content.data, content.settings.encoding)
    try:
        return [single_document(_Gatherer().text_of(markup), f"XML, {encoding}")]
    except expat.ExpatError as error:
        if error.code == expat.errors.codes[expat.errors.XML_ERROR_AMPLIFICATION_LIMIT_BREACH]:
            raise
        # A bare ampersand or a second root does not make the text less readable.
        text = html_text(markup.replace("<![CDATA[", "").replace("]]>", "").replace("><", "> <"))
        return [single_document(text, f"XML, {encoding}, read as HTML since it is ill-formed ({error})")]


class _Gatherer:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._starts: list[int] = []

    def text_of(self, markup: str) -> str:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        # Nothing is fetched. This only lets `&nbsp;` through, as if some DTD had declared it.
        parser.UseForeignDTD(True)
        parser.SkippedEntityHandler = lambda name, _: self._pieces.append(html5.get(f"{name};", " "))
        parser.CharacterDataHandler = self._pieces.append
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.Parse(markup.lstrip(), True)
        text = _IN_SENTENCE.sub(" ", "".join(self._pieces))
        return "\n\n".join(filter(None, map(str.strip, text.split(_BREAK))))

    def _start(self, tag: str, _: object) -> None:
        if tag in _UNSEEN:
            self._starts.append(len(self._pieces))
        elif tag not in _INLINE:
            self._pieces.append(_BREAK)

    def _end(self, tag: str) -> None:
        if tag in _UNSEEN:
            del self._pieces[self._starts.pop() :]
        elif tag not in _INLINE:
            self._pieces.append(_BREAK)
