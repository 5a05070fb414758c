"""Which blocks of a page are its main content. Each step sets some blocks aside, and in doubt keeps them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from tfidf_tui.reading.web.labels import Label, label_of
from tfidf_tui.reading.web.outline import Box, Outline
from tfidf_tui.reading.web.tally import Tally, outermost

# This many characters of prose can be an article.
_ARTICLE_LENGTH = 300
# The main content is the innermost box with this share of the prose.
_MAIN_SHARE = 0.75
# Furniture with this share of the prose is taken to wrap the main content. Less will do if its label is unsure.
_WRAPPER_SHARE = 0.8
_LIKELY_WRAPPER_SHARE = 0.5
# What a page declares to be its main content is believed if it has this share of the prose.
_CREDIBLE_SHARE = 0.25
# A page is a list or a table if prose is less than this share of its text.
_LEAST_PROSE_SHARE = 0.25
# Links are at most the first share of running text, and at least the second of a list of links.
_FEW_LINKS = 0.2
_MOSTLY_LINKS = 0.8
# These tags give a text its structure, and say nothing of the layout of a page.
_TEXT_TAGS = frozenset(("p", "pre", "blockquote", "dl", "ul", "ol", "h2", "h3", "h4"))
_DIGITS = re.compile(r"\d+")


def main_blocks(outline: Outline, is_article: bool) -> list[bool]:
    """Return for each block whether it is part of the main content."""
    tally = Tally(outline)
    body = next((box for box in outline.root.walk() if box.tag == "body"), None)
    if body:
        head = takewhile(lambda box: box is not body, outline.root.walk())
        title = next((box for box in head if box.tag == "title"), None)
        _Page(outline.blocks, tally, body, is_article).keep_main_content(title)
    return tally.kept


class _Page:
    """The steps that choose the main content of one page, and what they know of it."""

    def __init__(self, blocks: list[str], tally: Tally, body: Box, is_article: bool) -> None:
        self._blocks = blocks
        self._tally = tally
        self._body = body
        self._is_article = is_article
        self._boxes = list(body.walk())
        self._labelled: dict[Label, list[Box]] = {label: [] for label in Label}
        for box in self._boxes:
            if label := label_of(box):
                self._labelled[label].append(box)
        self._main = max(self._labelled[Label.MAIN], key=tally.length, default=body)
        self._first_heading = next((box for box in self._boxes if box.tag == "h1"), body)
        # A name such as `comments-open` may be that of the box around the whole article.
        self._comments = list(
            outermost(
                box
                for box in self._labelled[Label.COMMENTS]
                if not (box.holds(self._main) or box.holds(self._first_heading))
            )
        )
        # These boxes are labelled as furniture, and kept only because they hold so much.
        self._doubtful: set[Box] = set()

    def keep_main_content(self, title: Box | None) -> None:
        tally = self._tally
        self._set_aside_unless_wrapping(self._labelled[Label.FURNITURE], _WRAPPER_SHARE)
        self._set_aside_unless_wrapping(self._labelled[Label.LIKELY_FURNITURE], _LIKELY_WRAPPER_SHARE)
        self._set_aside_unless_wrapping(self._sidebars(), _LIKELY_WRAPPER_SHARE)
        if self._is_article and self._prose_without_comments(self._body) >= _ARTICLE_LENGTH:
            tally.set_aside(self._comments)
        headline = self._headline(title) if title else None
        main = self._declared_main(headline)
        if tally.prose(main) >= _LEAST_PROSE_SHARE * tally.length(main):
            main = self._innermost_with_prose(main, headline)
            if self._is_article:
                tally.set_aside(self._link_lists(main))
        tally.keep_only(main)
        if not tally.length(main):
            # A page that is nothing but navigation, such as a site map, has that as its content.
            tally.kept[:] = [True] * len(tally.kept)
        elif name := headline or title:
            tally.kept[name.start : name.end] = [True] * (name.end - name.start)

    def _sidebars(self) -> list[Box]:
        """Return the sidebars, except running text beside paragraphs or the heading, such as a tip or an abstract."""
        sidebars = self._labelled[Label.SIDEBAR]
        plain = {box for box in sidebars if self._tally.length(box) and self._tally.link_share(box) <= _FEW_LINKS}
        families = (box.children for box in self._boxes if not plain.isdisjoint(box.children))
        remarks = {box for family in families if any(box.tag in ("p", "h1") for box in family) for box in family}
        return [box for box in sidebars if box not in remarks or box not in plain]

    def _set_aside_unless_wrapping(self, boxes: list[Box], share: float) -> None:
        """Set the boxes aside, except any that wraps the main content.

        Such a box holds the declared main content, or shows two of three signs: it has more than `share` of the prose,
        it is as long as an article, and it holds the first heading.
        """
        if not boxes:
            return
        tally, main = self._tally, self._main
        most_prose = share * self._prose_without_comments(main if tally.prose(main) else self._body)
        prose_by_kind: Counter[tuple[str, ...]] = Counter()
        for box in filter(main.holds, boxes):
            prose_by_kind[_kind(box)] += tally.prose(box)

        def wraps(box: Box) -> bool:
            if box.holds(main):
                return True
            # Outside articles, the content may be a series of like boxes, such as the dishes of a menu.
            prose = tally.prose(box) if self._is_article else prose_by_kind[_kind(box)]
            signs = (prose > most_prose, prose >= _ARTICLE_LENGTH, box.holds(self._first_heading))
            return main.holds(box) and sum(signs) >= 2

        wrappers = set(filter(wraps, boxes))
        self._doubtful |= wrappers
        tally.set_aside(box for box in boxes if box not in wrappers)

    def _prose_without_comments(self, box: Box) -> int:
        return self._tally.prose(box) - sum(map(self._tally.prose, filter(box.holds, self._comments)))

    def _headline(self, title: Box) -> Box | None:
        """Return the heading that repeats the title, to which a site usually adds its name."""
        title_letters = self._letters(title)
        headings = (box for box in self._boxes if box.tag in ("h1", "h2") and box.end - box.start <= 3)

        def repeats_title(box: Box) -> bool:
            letters = self._letters(box)
            # What does not start the title may be the site's name, so it must be nearly all of it.
            least_share = 1 / 3 if title_letters.startswith(letters) else 3 / 4
            return len(letters) > least_share * len(title_letters) and letters in title_letters

        return max(filter(repeats_title, headings), key=self._tally.length, default=None)

    def _letters(self, box: Box) -> str:
        return "".join(filter(str.isalnum, "".join(self._blocks[box.start : box.end]))).casefold()

    def _declared_main(self, headline: Box | None) -> Box:
        """Return the innermost box that the page credibly calls its main content or its article."""
        tally, main = self._tally, self._body
        declared = [self._labelled[Label.MAIN]]
        if self._is_article:
            declared += [
                [box for box in self._boxes if box.tag == "article" and headline and box.holds(headline)],
                [box for box in self._boxes if box.attributes.get("itemprop") == "articleBody"],
            ]
        for boxes in declared:
            inside = [box for box in outermost(boxes) if main.holds(box) and tally.length(box)]
            if len(inside) == 1 and tally.prose(inside[0]) >= _CREDIBLE_SHARE * tally.prose(main):
                main = inside[0]
        return main

    def _innermost_with_prose(self, box: Box, headline: Box | None) -> Box:
        """Go down through the layout for as long as one box has most of the prose, and no text goes on beside it."""
        tally = self._tally
        enough = max(_MAIN_SHARE * tally.prose(box), _ARTICLE_LENGTH)
        replies = [each for each in self._comments if box.holds(each) and tally.length(each)]
        while inner := next((child for child in box.children if tally.prose(child) >= enough), None):
            has_bare_text = tally.prose(box) > sum(map(tally.prose, box.children))
            leaves_replies = replies and not (inner.holds(replies[0]) and inner.holds(replies[-1]))
            is_doubtful = inner in self._doubtful and not (headline and inner.holds(headline))
            if inner.tag in _TEXT_TAGS or has_bare_text or leaves_replies or is_doubtful:
                break
            if any(self._goes_on(inner, other) for other in box.children if other is not inner):
                break
            box = inner
        return box

    def _goes_on(self, box: Box, neighbour: Box) -> bool:
        """Return whether the neighbour has more of the same text, such as another paragraph, section or post."""
        tally = self._tally
        if not tally.length(neighbour):
            return False
        has_few_links = tally.link_share(neighbour) <= _FEW_LINKS
        is_links = tally.link_share(neighbour) >= _MOSTLY_LINKS
        # In a table that lays a page out, a cell or row of links is a menu.
        is_alike = _kind(neighbour) == _kind(box) and not (is_links and box.tag in ("td", "tr"))
        if not is_links and any(inner.tag in ("table", "pre") and tally.length(inner) for inner in neighbour.walk()):
            return True
        if not self._is_article:
            return has_few_links or is_alike
        if is_alike:
            return tally.prose(neighbour) > 0
        return has_few_links and tally.prose(neighbour) >= (1 if neighbour.tag in _TEXT_TAGS else _ARTICLE_LENGTH)

    def _link_lists(self, main: Box) -> Iterator[Box]:
        """Yield the boxes that are little but links. Those in a table are its data."""
        table_end = 0
        for box in main.walk():
            if box.tag == "table":
                table_end = max(table_end, box.end)
            if box.start >= table_end and self._tally.link_share(box) >= _MOSTLY_LINKS and not self._tally.prose(box):
                yield box


def _kind(box: Box) -> tuple[str, ...]:
    """Return what the posts of a forum, or the sections of a manual, have in common."""
    return box.tag, *_DIGITS.sub("", box.attributes.get("class") or "").split()[:1]
