"""`--split`: cutting documents into smaller ones. A cutter finds the places, and `pieces` makes the documents."""

import re
from collections.abc import Callable
from functools import partial

from tfidf_tui.reading.source import Part
from tfidf_tui.reading.splitting import cutters
from tfidf_tui.reading.splitting.documents import Cuts, Document, documents_of
from tfidf_tui.reading.splitting.pieces import Pieces


def split(part: Part, how: str, whole_text: bool = False) -> Part:
    """Return the part with each document cut up. The pieces keep their document's fields, asides and pages.

    A piece that has nothing but asides is not ticked, unless `whole_text` counts them.
    """
    cutter = _cutter(how)
    pieces = Pieces(part, whole_text)
    for document in documents_of(part):
        pieces.add(document, cutter(document))
    return pieces.as_part(f"{part.how}, split by {how}")


def _cutter(how: str) -> Callable[[Document], Cuts]:
    kind, _, detail = how.partition(":")
    if kind == "chapter":
        from tfidf_tui.reading.splitting.chapters import at_chapters

        return at_chapters
    if kind == "speaker":
        from tfidf_tui.reading.splitting.speakers import at_speakers

        return at_speakers
    if kind == "words":
        return partial(cutters.after_words, int(detail))
    if kind == "regex":
        return partial(cutters.at_matches, re.compile(detail, re.MULTILINE))
    return {"paragraph": cutters.at_paragraphs, "line": cutters.at_lines, "page": cutters.at_pages}[kind]
