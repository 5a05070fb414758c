"""HTML: all the text of a page, in which everything but the main content is an aside."""

from collections.abc import Iterator
from itertools import cycle, groupby
from operator import itemgetter

from tfidf_tui.reading.asides import AsideKind, Stretch
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.parts import document_with_asides
from tfidf_tui.reading.prose.marks import HIDDEN_EDGE
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.web.labels import is_article
from tfidf_tui.reading.web.main_content import main_blocks
from tfidf_tui.reading.web.outline import blocks_of, outline_of, parse


def read(content: Content) -> list[Part]:
    markup, encoding = decode(content.data, content.settings.encoding)
    return [document_with_asides(page_stretches(markup), f"HTML, {encoding}")]


def html_text(markup: str) -> str:
    """Return all the text, with a blank line between blocks."""
    return "\n\n".join(blocks_of(parse(markup)))


def page_stretches(markup: str) -> Iterator[Stretch]:
    """Yield all the text, with a blank line between blocks and with its navigation labelled."""
    tree = parse(markup)
    outline = outline_of(tree)
    runs = groupby(zip(main_blocks(outline, is_article(tree)), outline.blocks, strict=True), itemgetter(0))
    for number, (is_main, run) in enumerate(runs):
        if number:
            yield "\n\n", None
        # Shown and hidden pieces take turns.
        pieces = "\n\n".join(map(itemgetter(1), run)).split(HIDDEN_EDGE)
        yield from zip(pieces, cycle((None if is_main else AsideKind.NAVIGATION, AsideKind.NAVIGATION)))
