"""A query that is ready to run: the documents that match it, and its hits in them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tfidf_tui.arrays.ragged import Array, row_at
from tfidf_tui.index.index import Index
from tfidf_tui.query.hits import Hits, hits_of, merged
from tfidf_tui.query.patterns import Pattern, Sought, sought
from tfidf_tui.query.syntax import Clauses, Words, parse

Node = Sought | Clauses[Sought]


@dataclass(frozen=True, eq=False)
class Query:
    index: Index
    text: str
    # None if no word of the query is left to look for.
    tree: Node | None
    # The words that are not looked for, such as stop words on their own.
    left_out: tuple[str, ...] = ()
    # Whether a document also has what stands in its asides.
    sees_asides: bool = False

    @classmethod
    def of(cls, index: Index, text: str, as_phrase: bool = False) -> "Query":
        """Read a query. With `as_phrase`, bare words are a phrase, and a term as the tables print it is that term."""
        if as_phrase and (term := int(index.find([text])[0])) >= 0 and len(index.holders(term)[0]):
            pattern = Pattern.of_term(index, term)
            return cls(index, text, Sought(text, pattern, (pattern,)))
        left_out: list[str] = []

        def analysed(node: Words | Clauses[Words]) -> Node | None:
            if isinstance(node, Words):
                leaf = sought(node, index.analysis, as_phrase)
                left_out.extend(leaf.left_out)
                return leaf if leaf.pattern.runs else None
            must, should, must_not = (tuple(filter(None, map(analysed, nodes))) for nodes in node)
            # Leaving out every wanted word must not turn `the -owl` into all the documents without an owl.
            is_left = must or should or (must_not and not (node.must or node.should))
            return Clauses(must, should, must_not) if is_left else None

        tree = analysed(parse(text, as_phrase))
        return cls(index, text, tree, tuple(dict.fromkeys(left_out)))

    @property
    def name(self) -> str:
        """The term, if the query is one counted word, and otherwise the query as it was typed."""
        wanted = self.wanted()
        is_one_word = len(wanted) == 1 and wanted[0].text == self.text.strip()
        return (is_one_word and wanted[0].pattern.word) or self.text.strip()

    @property
    def is_list_of_words(self) -> bool:
        """Whether the query is only words side by side, of which any will do."""
        tree = self.tree
        if not isinstance(tree, Clauses) or tree.must or tree.must_not:
            return False
        return all(isinstance(each, Sought) and each.pattern.slot for each in tree.should)

    def documents(self) -> Array:
        """Return the mask of the documents that match, ticked or not."""
        return self._matching(self.tree) if self.tree else np.zeros(len(self.index), bool)

    def wanted(self) -> list[Sought]:
        """Return the words and phrases that do not stand under a NOT."""
        return _wanted(self.tree)

    def wanted_text(self) -> str:
        """Return those as a text, in which only bare words that were typed side by side can form a phrase."""
        return self.text if self.is_list_of_words else "\n\n".join(leaf.text for leaf in self.wanted())

    def wanted_in(self, chosen: Array) -> Iterator[tuple[Sought, Array]]:
        """Yield each of those, with the documents of the mask `chosen` in which every clause around it matches."""
        return self._wanted_in(self.tree, chosen)

    def hits(self, chosen: Array) -> Hits:
        """Return the hits of the wanted words and phrases, in the matching documents of the mask `chosen`."""
        return merged(
            self.index, [hits_of(self.index, leaf.pattern).in_documents(mask) for leaf, mask in self.wanted_in(chosen)]
        )

    def _wanted_in(self, node: Node | None, chosen: Array) -> Iterator[tuple[Sought, Array]]:
        if isinstance(node, Sought):
            yield node, chosen
        elif node:
            chosen = chosen & self._matching(node) if node.must or node.must_not else chosen
            for each in (*node.must, *node.should):
                yield from self._wanted_in(each, chosen)

    def _matching(self, node: Node) -> Array:
        if isinstance(node, Sought):
            return self._having(node.pattern)
        matches = np.full(len(self.index), bool(node.must or not node.should))
        for each in () if node.must else node.should:
            matches |= self._matching(each)
        for each in node.must:
            matches &= self._matching(each)
        for each in node.must_not:
            matches &= ~self._matching(each)
        return matches

    def _having(self, pattern: Pattern) -> Array:
        index, has_it = self.index, np.zeros(len(self.index), bool)
        has_it[hits_of(index, pattern).by_document[0]] = True
        if self.sees_asides:
            has_it[row_at(index.tokens.asides.offsets, hits_of(index.of_asides, pattern).documents)] = True
        return has_it


def _wanted(node: Node | None) -> list[Sought]:
    if isinstance(node, Clauses):
        return [leaf for each in (*node.must, *node.should) for leaf in _wanted(each)]
    return [node] if node else []
