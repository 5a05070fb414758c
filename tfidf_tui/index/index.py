"""The counts of every loaded document under one analysis."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.analysis.phrases import phrases
from tfidf_tui.analysis.set_aside import set_aside
from tfidf_tui.analysis.words import EMPTY, KEPT, words_of
from tfidf_tui.arrays.ordering import order_by, run_starts
from tfidf_tui.arrays.ragged import Array, Ragged, blocks, inverse_permutation, joined, offsets_of, reduce_rows, row_at
from tfidf_tui.arrays.spans import bytes_of, no_spans
from tfidf_tui.arrays.strings import (
    Labels,
    Strings,
    alphabetical_keys,
    alphabetical_order,
    concatenated,
    containing,
    encode,
    extend,
    indices_in,
    strings,
)
from tfidf_tui.index.counts import Layer, count
from tfidf_tui.index.sums import TermSums
from tfidf_tui.index.tokens import Tokens

# Removed documents leave their words in the vocabulary. The index is rebuilt once the removed tokens (the leftovers)
# exceed both this number and half of the tokens that remain.
_TOLERATED_LEFTOVERS = 20_000
_BLOCK = 1 << 18
_FEW_TERMS = 20_000


@dataclass(frozen=True, eq=False)
class Index:
    """The tokens, the terms and the sparse term counts of some documents."""

    analysis: Analysis
    tokens: Tokens
    # Every word and phrase. Dropped words are here too, and are in no document's entries.
    terms: Strings
    # Each form's word, as an index into `terms`, and its fate (such as `KEPT`). Both have shape (n_forms,).
    word_of_form: Array
    fate_of_form: Array
    # For each document, its distinct terms and their counts.
    entries: Ragged
    counts: Ragged
    leftovers: int = 0

    @classmethod
    def of(cls, texts: Ragged, analysis: Analysis, labelled: Ragged | None = None) -> "Index":
        """Build the index of `texts`, which has a row of UTF-8 bytes for each document.

        `labelled` has a row for each too, with the asides that its reader found. Without it, nothing is set aside.
        """
        asides = no_spans(texts) if labelled is None or analysis.whole_text else set_aside(texts, labelled)
        return cls._counted(Tokens.of(texts, analysis.scanner, asides), analysis)

    @classmethod
    def of_text(cls, text: str, analysis: Analysis) -> "Index":
        utf8 = np.frombuffer(text.encode(errors="replace"), np.uint8)
        return cls.of(Ragged.of_sizes(utf8, [len(utf8)]), analysis)

    @classmethod
    def _counted(cls, tokens: Tokens, analysis: Analysis, leftovers: int = 0) -> "Index":
        folded = tokens.folded(analysis.folding)
        words = words_of(folded.strings, analysis)
        word, fate = words.word[folded.ids], words.fate[folded.ids]
        terms, stream = word.strings, tokens.stream
        layers = [Layer(stream, np.where(fate == KEPT, word.ids, -1))] if 1 in analysis.phrase_lengths else []
        if analysis.phrase_lengths[-1] > 1:
            continues = _continues(tokens, analysis, fate, None)
            found = list(
                phrases(word[stream.values], (fate == KEPT)[stream.values], continues, analysis.phrase_lengths)
            )
            parts = [terms, *(each.phrase.strings for each in found)]
            firsts, terms = offsets_of([len(part) for part in parts]), concatenated(parts)
            term_of = np.arange(len(terms), dtype=np.int32)
            if containing(word.strings, " ").any():  # a word with a space in it may be spelled just like a phrase
                distinct = encode(terms)
                term_of, terms = distinct.ids, distinct.strings
            for each, first, stop in zip(found, firsts[1:], firsts[2:], strict=False):
                items = Ragged(each.phrase.ids, np.searchsorted(each.starts, stream.offsets))
                layers.append(Layer(items, term_of[first:stop]))
        entries, counts = count(layers, len(terms))
        return cls(analysis, tokens, terms, word.ids, fate, entries, entries.with_values(counts), leftovers)

    def reanalysed(self, analysis: Analysis, labelled: Ragged) -> "Index":
        """Return the index of the same texts under another analysis.

        They are scanned again only if the scanner differs, or whether asides are counted.
        """
        if analysis == self.analysis:
            return self
        if (analysis.scanner, analysis.whole_text) != (self.analysis.scanner, self.analysis.whole_text):
            return Index.of(self.tokens.texts, analysis, labelled)
        return Index._counted(self.tokens, analysis, self.leftovers)

    def updated(self, texts: Ragged, labelled: Ragged, origin: Array) -> "Index":
        """Return the index of `texts`, scanning only the new ones unless there are too many leftovers.

        `origin` has shape (n_texts,), and holds each text's document number in this index, or -1 if the text is new.
        """
        is_new = origin < 0
        kept_tokens = int(self.tokens.stream.sizes_of(origin[~is_new]).sum())
        leftovers = self.leftovers + len(self.tokens.stream.values) - kept_tokens
        if is_new.all() or leftovers > max(_TOLERATED_LEFTOVERS, kept_tokens // 2):
            return Index.of(texts, self.analysis, labelled)
        new = np.flatnonzero(is_new)
        more = Index.of(texts.take(new), self.analysis, labelled.take(new))
        rows = np.where(is_new, len(self) + np.cumsum(is_new) - 1, origin)
        tokens, form_ids = self.tokens.merged(more.tokens, rows, texts)
        terms = extend(self.terms, more.terms)
        word, fate = (np.resize(old, len(tokens.forms)) for old in (self.word_of_form, self.fate_of_form))
        word[form_ids], fate[form_ids] = terms.ids[more.word_of_form], more.fate_of_form
        entries = self.entries.followed_by(more.entries.with_values(terms.ids[more.entries.values])).take(rows)
        counts = entries.with_values(self.counts.followed_by(more.counts).take(rows).values)
        return Index(self.analysis, tokens, terms.strings, word, fate, entries, counts, leftovers)

    def __len__(self) -> int:
        return len(self.entries)

    @cached_property
    def of_asides(self) -> "Index":
        """The index of what was set aside, in which each aside is a document. It is made only when it is asked for."""
        return Index.of(bytes_of(self.tokens.asides, self.tokens.texts), self.analysis)

    @cached_property
    def lengths(self) -> Array:
        """The sum of each document's counts, shape (n_documents,)."""
        # This works in blocks, because NumPy would first make a 64-bit copy of every count.
        in_blocks = map(self.counts.block, blocks(self.counts.offsets, _BLOCK))
        return joined((reduce_rows(np.add, each.values, each.offsets, np.int64) for each in in_blocks), np.int64)

    @cached_property
    def document_frequencies(self) -> TermSums:
        return TermSums(self.entries, None, len(self.terms))

    @cached_property
    def total_counts(self) -> TermSums:
        return TermSums(self.entries, self.counts, len(self.terms))

    def find(self, terms: Sequence[str]) -> Array:
        """Return the number of each given term, or -1 if it is not in the index."""
        return indices_in(self.terms, strings(terms))

    def term(self, term: int) -> str:
        text: str = self.terms[term].as_py()
        return text

    def holders(self, term: int) -> tuple[Array, Array]:
        """Return the numbers of the documents that have a term, and its count in each."""
        return self._holders(term)

    @cached_property
    def _holders(self) -> Callable[[int], tuple[Array, Array]]:
        """A cached `holders`.

        Each look-up reads every entry, and ticking or typing a query asks for the same terms again.
        """
        entries, counts = self.entries, self.counts

        @lru_cache(maxsize=8)
        def holders(term: int) -> tuple[Array, Array]:
            found = np.flatnonzero(entries.values == term)
            return row_at(entries.offsets, found), counts.values[found]

        return holders

    @cached_property
    def remembered(self) -> dict[Any, Any]:
        """Where queries keep their latest hits, which hold for as long as the index does."""
        return {}

    def continues(self, positions: Array) -> Array:
        """Return whether a phrase may continue from the token at each position to the next, shape (n_positions,)."""
        return _continues(self.tokens, self.analysis, self.fate_of_form, positions)

    @cached_property
    def in_alphabet_order(self) -> Array:
        """The numbers of all the terms, sorted in code point order of their text, shape (n_terms,)."""
        return alphabetical_order(self.terms)

    @cached_property
    def alphabet(self) -> Array:
        """Each term's place in `in_alphabet_order`, shape (n_terms,)."""
        return inverse_permutation(self.in_alphabet_order)

    def alphabetical(self, terms: Array) -> Array:
        """Return an integer for each given term, such that the integers sort as the terms' text does.

        For only a few terms, the whole vocabulary is not sorted.
        """
        if len(terms) > min(len(self.terms) // 4, _FEW_TERMS):
            return self.alphabet.take(terms)
        return alphabetical_keys(Labels(terms, self.terms))

    @cached_property
    def commonest_forms(self) -> Labels:
        """The commonest folded form of each stem, shape (n_terms,). Other terms have the id -1."""
        folded = self.tokens.folded(self.analysis.folding)
        uses = np.zeros(len(self.tokens.forms), np.int64)
        np.add.at(uses, self.tokens.stream.values, 1)
        folded_uses = np.bincount(folded.ids, uses, len(folded.strings)).astype(np.int64)
        forms = np.flatnonzero(self.fate_of_form == KEPT)
        forms = forms[order_by(self.word_of_form[forms], -folded_uses[folded.ids[forms]])]
        best = forms[run_starts(self.word_of_form[forms])]
        commonest = np.full(len(self.terms), -1, np.int32)
        commonest[self.word_of_form[best]] = folded.ids[best]
        return Labels(commonest, folded.strings)

    def forms_behind(self, term: int) -> list[str]:
        """Return the folded forms that are counted as this term, sorted."""
        folded = self.tokens.folded(self.analysis.folding)
        return sorted(set(folded[(self.word_of_form == term) & (self.fate_of_form == KEPT)].tolist()))


def _continues(tokens: Tokens, analysis: Analysis, fate: Array, positions: Array | None) -> Array:
    """Return what `Index.continues` does. If `positions` is None, answer for every token."""
    stream = tokens.stream
    at = np.arange(len(stream.values)) if positions is None else positions
    if analysis.folding.tokenizer is None:  # with a token pattern, any neighbours in a document form a phrase
        joins = at + 1 < stream.offsets[tokens.documents_at(at) + 1]
    else:
        joins = tokens.every_join() if positions is None else tokens.joins_next(positions)
    is_token = fate != EMPTY
    result: Array = joins & is_token[stream.values[at]] & is_token[stream.values.take(at + 1, mode="clip")]
    return result
