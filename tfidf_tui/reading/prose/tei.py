"""TEI editions: whole words in their corrected or regular form, with the header as an aside."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from tfidf_tui.reading.asides import AsideKind, Stretch
from tfidf_tui.reading.prose.marks import LINE_BREAK, RAISED, WORD_GOES_ON
from tfidf_tui.reading.prose.note_numbers import is_note_number, separate_note_numbers

_ROOTS = ("TEI", "TEI.2", "teiCorpus")
_PARAGRAPHS = frozenset(
    """ab argument body byline cell closer dateline div div1 div2 div3 docAuthor docImprint docTitle epigraph front
    back head item lg opener p salute signed sp speaker text titlePart trailer u""".split()  # noqa: SIM905
)
# These may stand inside a word. Any other element parts words.
_IN_WORD = frozenset(
    """abbr add am anchor app c choice corr damage emph ex expan g handShift hi lem m mod orig rdg reg restore sic subst
    supplied unclear""".split()  # noqa: SIM905
)
_LINES = ("l", "lb", "pb", "cb")
_ASIDES = {"teiHeader": AsideKind.IMPRINT, "fw": AsideKind.RUNNING_HEAD}
# These hold several forms of the same words. The first form is taken where none of these names occurs.
_PREFERRED_FORMS = {"choice": ("corr", "reg", "expan"), "app": ("lem",)}
# The hyphen and the white space around a break inside a word are not part of the word.
_BREAK_IN_WORD = re.compile(f"[-‐¬\xad⸗]?[ {LINE_BREAK}]?{WORD_GOES_ON}[ {LINE_BREAK}{WORD_GOES_ON}]*")
_LINE_BREAKS = re.compile(f" ?{LINE_BREAK}[ {LINE_BREAK}]*")


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def is_tei(root: Element) -> bool:
    return local_name(root) in _ROOTS


def tei_stretches(root: Element) -> Iterator[Stretch]:
    walk = _Walk()
    walk.add(root)
    walk.end_paragraph()
    kind_before = None
    for number, (text, kind) in enumerate(walk.paragraphs):
        if number:
            yield "\n\n", kind if kind is kind_before else None
        yield text, kind
        kind_before = kind


class _Walk:
    def __init__(self, kind: AsideKind | None = None) -> None:
        self.paragraphs: list[Stretch] = []
        self._kind = kind
        self._pieces: list[str] = []
        # An aside waits for the end of the paragraph, since a page's running head may stand in the middle of a word.
        self._waiting_asides: list[Stretch] = []

    def add(self, element: Element) -> None:
        name = local_name(element)
        if name in _ASIDES and not self._kind:
            aside = _Walk(_ASIDES[name])
            aside.add(element)
            aside.end_paragraph()
            self._waiting_asides += aside.paragraphs
        elif element.get("break") == "no":
            self._pieces.append(WORD_GOES_ON)
            self._add_content(element)
        elif name in _PARAGRAPHS:
            self.end_paragraph()
            self._add_content(element)
            self.end_paragraph()
        elif name != "del":
            gap = "" if name in _IN_WORD else LINE_BREAK if name in _LINES else " "
            self._pieces.append(gap)
            self._add_content(element)
            self._pieces.append(gap)

    def end_paragraph(self) -> None:
        text = _LINE_BREAKS.sub(LINE_BREAK, " ".join("".join(self._pieces).split()))
        text = _BREAK_IN_WORD.sub("", text).replace(LINE_BREAK, "\n").strip()
        if text:
            self.paragraphs.append((separate_note_numbers(text), self._kind))
        self.paragraphs += self._waiting_asides
        self._pieces, self._waiting_asides = [], []

    def _add_content(self, element: Element) -> None:
        name, text = local_name(element), element.text or ""
        if name in _PREFERRED_FORMS and len(element):
            self.add(next((form for form in element if local_name(form) in _PREFERRED_FORMS[name]), element[0]))
            return
        is_raised = "sup" in element.get("rend", element.get("rendition", ""))
        self._pieces.append(RAISED + text if is_raised and is_note_number(text) else text)
        for child in element:
            # In an expanded word, the mark of abbreviation is replaced by the letters that it stood for.
            if (name, local_name(child)) != ("expan", "am"):
                self.add(child)
            self._pieces.append(child.tail or "")
