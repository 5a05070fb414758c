"""The text of a message's body, plain or HTML, as stretches of the author's words and of asides."""

import re
from collections.abc import Callable, Sequence

from tfidf_tui.reading.asides import AsideKind, Stretch
from tfidf_tui.reading.mail.headers import Heading
from tfidf_tui.reading.mail.quotes import Span, find_quotes, if_introduced, joined
from tfidf_tui.reading.mail.signatures import armour_spans, signature_span

# A plain alternative that is longer than this is no mere pointer to the HTML, which then need not be parsed.
_LONGEST_POINTER = 2000
_SIGNS_OF_MARKS = ("blockquote", "BLOCKQUOTE", "yahoo_quoted", "signature", "Signature")
_QUOTES = "blockquote[type=cite i], blockquote[cite^=mid], blockquote[class*=quote], .yahoo_quoted"
# Other block quotations may be the author's own, or only indented.
_BLOCKS = f"blockquote:not({_QUOTES})"
_SIGNATURES = ".gmail_signature, .moz-signature, .protonmail_signature_block, #Signature, #ms-outlook-mobile-signature"
_LONGEST_SIGNATURE = 400
# Private characters carry the edges of marked elements through the conversion to text.
_QUOTE_OPEN, _BLOCK_OPEN, _SIGNATURE_OPEN, _CLOSE = map(chr, range(0x10FFF0, 0x10FFF4))
_EDGE = re.compile(f"([{_QUOTE_OPEN}-{_CLOSE}])")


def plain_stretches(text: str, heading: Heading) -> list[Stretch]:
    return _labelled("\n" + text.strip("\n").rstrip() + "\n", heading)


def html_stretches(markup: str, heading: Heading) -> list[Stretch]:
    from tfidf_tui.reading.formats.html import html_text  # much mail has no HTML, and needs no parser for it

    text = html_text(_with_edges(markup) if any(sign in markup for sign in _SIGNS_OF_MARKS) else markup)
    paragraphs: list[str] = []
    marked: dict[str, list[Span]] = {_QUOTE_OPEN: [], _BLOCK_OPEN: [], _SIGNATURE_OPEN: []}
    opened: list[tuple[str, int]] = []
    size = 0
    for piece in filter(None, map(str.strip, _EDGE.split(text))):
        if piece in marked:
            opened.append((piece, size))
        elif piece != _CLOSE:
            paragraphs.append(piece)
            size += len(piece) + 2
        elif opened:
            edge, start = opened.pop()
            if size > start:
                marked[edge].append((start, size - 1))
    body = "\n" + "\n\n".join(paragraphs) + "\n"
    quotes = joined(marked[_QUOTE_OPEN] + if_introduced(body, joined(marked[_BLOCK_OPEN])))
    # People sometimes type their message inside the signature's element. It is then long, or has nothing above it.
    signatures = [(start, end) for start, end in marked[_SIGNATURE_OPEN] if start and end - start <= _LONGEST_SIGNATURE]
    return _labelled(body, heading, quotes, signatures)


def fuller_version(plain: list[Stretch], other: Callable[[], list[Stretch]]) -> list[Stretch]:
    """Return the plain version of a message, unless it only points to another, such as "View this in a browser"."""
    if sum(len(text) for text, _ in plain) > _LONGEST_POINTER:
        return plain
    stretches = other()
    return stretches if _word_count(stretches) > 1.5 * _word_count(plain) else plain


def _word_count(stretches: Sequence[Stretch]) -> int:
    return sum("://" not in word for text, _ in stretches for word in text.split())


def _with_edges(markup: str) -> str:
    """Return the markup with a character at each edge of a quotation or a signature."""
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(markup)
    for selector, edge in ((_SIGNATURES, _SIGNATURE_OPEN), (_QUOTES, _QUOTE_OPEN), (_BLOCKS, _BLOCK_OPEN)):
        for node in tree.css(selector):
            node.insert_before(edge)
            node.insert_after(_CLOSE)
    return tree.html or ""


def _labelled(
    body: str, heading: Heading, marked_quotes: Sequence[Span] = (), marked_signatures: Sequence[Span] = ()
) -> list[Stretch]:
    """Cut up a body that starts and ends with a line break. Those two are not part of the result."""
    quotes, forward_start = find_quotes(body, heading, marked_quotes)
    end = len(body) - 1
    spans = [(*span, AsideKind.QUOTED) for span in quotes]
    spans += [(*span, AsideKind.SIGNATURE) for span in (*marked_signatures, *armour_spans(body))]
    edges = [0, *(edge for span in joined([span[:2] for span in spans]) for edge in span), end]
    unquoted = [each for each in zip(edges[::2], edges[1::2], strict=True) if body[each[0] : each[1]].strip()]
    if forward_start < end:
        own = [(start, min(stop, forward_start)) for start, stop in unquoted if start < forward_start]
        found = [signature_span(body, (forward_start, end), heading.author)]
    else:
        own, found = unquoted, []
    # The author signs under the last words, but a list's footer may follow a quotation below those.
    for stretch in reversed(own):
        found.append(span := signature_span(body, stretch, heading.author))
        if not span or body[stretch[0] : span[0]].strip():
            break
    spans += [(*span, AsideKind.SIGNATURE) for span in found if span]

    stretches: list[Stretch] = []
    done = 1
    for start, stop, kind in sorted(spans):
        if stop > done:
            start = max(start + 1, done)
            stretches += [(body[done:start], None), (body[start:stop], kind)]
            done = stop
    return [*stretches, (body[done:end], None)]
