"""What a page's own markup says: what each box is for, and whether the page is an article."""

import re
from enum import IntEnum, auto
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser

from tfidf_tui.reading.web.outline import Box, is_hidden


class Label(IntEnum):
    """Where the names of a box give several labels, the first of these wins."""

    MAIN = auto()
    # The tag or role is that of a menu, a footer, a dialog or a control, or the box is hidden.
    FURNITURE = auto()
    # Only the class or id suggests furniture.
    LIKELY_FURNITURE = auto()
    COMMENTS = auto()
    # This may hold links to other pages, or a remark by the author.
    SIDEBAR = auto()


def _labelled(**words_by_label: str) -> dict[str, Label]:
    return {word: Label[label] for label, words in words_by_label.items() for word in words.split()}


_TAGS = _labelled(MAIN="main", FURNITURE="nav footer dialog button select noscript svg video audio", SIDEBAR="aside")
_ARIA_ROLES = _labelled(
    MAIN="main",
    FURNITURE="navigation banner contentinfo search dialog alertdialog menu menubar toolbar",
    SIDEBAR="complementary",
)
# These are words in a class or an id.
_NAME_WORDS = _labelled(
    COMMENTS="comment comments commentlist",
    LIKELY_FURNITURE="""ad ads advert advertisement advertising bio breadcrumb breadcrumbs byline carousel consent
        cookie cookies copyright credit credits disclaimer footer gallery gdpr login masthead menu meta modal nav
        navbar navfooter navheader navigation newsletter overlay pager pagination popular popup promo recommended
        related share sharing signup slideshow social sponsored subscribe subscription tags timestamp toolbar
        trending""",
    SIDEBAR="sidebar",
)
_NAME_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# A name such as `has-sidebar`, `tag-cookies` or `social-embed` tells of something other than the box's purpose.
_INCIDENTAL_NAME = re.compile(r"(?:^|[-_])(?:has|with|no|not|tag|category)[-_]|embed")
_LONGEST_ID_IN_WORDS = 2

# A page declares its type by Open Graph, schema.org or a microformat.
_DECLARATIONS = 'meta[property="og:type"], script[type="application/ld+json"], [itemtype], .hentry'
_ARTICLE_TYPES = ("og:type article", "article og:type", "NewsArticle", "BlogPosting", '"Article"', "hentry")
_DISCUSSION_TYPES = ("DiscussionForumPosting", "QAPage")
_DISCUSSION_NAME = re.compile("forum|thread|discussion", re.IGNORECASE)


def label_of(box: Box) -> Label | None:
    attributes, label = box.attributes, _TAGS.get(box.tag)
    if not attributes or box.tag == "body":
        return label
    if is_hidden(attributes):
        return Label.FURNITURE
    classes = attributes.get("class") or ""
    if label or "role" in attributes:
        label = _ARIA_ROLES.get(attributes.get("role") or "", label)
        if label in (Label.MAIN, Label.FURNITURE):
            return label
        if "note" in f"{classes} {attributes.get('role')} {attributes.get('epub:type')}":
            return None
    return _label_in_names(classes) or label or (_label_in_id(box, classes) if "id" in attributes else None)


def is_article(tree: LexborHTMLParser) -> bool:
    """Return whether the page calls itself an article or a blog post, and not a discussion."""
    declared = " ".join(
        node.text() if node.tag == "script" else " ".join(filter(None, node.attributes.values()))
        for node in tree.css(_DECLARATIONS)
    )
    body_classes = (tree.body and tree.body.attributes.get("class")) or ""
    return (
        any(name in declared for name in _ARTICLE_TYPES)
        and not any(name in declared for name in _DISCUSSION_TYPES)
        and not _DISCUSSION_NAME.search(body_classes)
    )


def _label_in_id(box: Box, classes: str) -> Label | None:
    """Manuals make ids from their headings, so the id of a section, or a long one, says nothing."""
    name = box.attributes.get("id")
    if not name or box.tag not in ("div", "ul", "ol", "form", "td", "table") or "sect" in classes:
        return None
    return _label_in_names(name) if not classes or len(_NAME_WORD.findall(name)) <= _LONGEST_ID_IN_WORDS else None


@lru_cache(maxsize=1 << 13)
def _label_in_names(names: str) -> Label | None:
    return min(filter(None, map(_label_in_name, names.split())), default=None)


@lru_cache(maxsize=1 << 13)
def _label_in_name(name: str) -> Label | None:
    labels = [_NAME_WORDS[word] for word in map(str.lower, _NAME_WORD.findall(name)) if word in _NAME_WORDS]
    return min(labels) if labels and not _INCIDENTAL_NAME.search(name) else None
