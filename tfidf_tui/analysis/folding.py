"""Folds forms: trims them as the tokenizer asks, and then normalises their Unicode and letter case."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import blocks
from tfidf_tui.arrays.strings import Strings, concatenated, decoded, each_followed_by, strings
from tfidf_tui.runtime import progress
from tfidf_tui.settings.languages import Language
from tfidf_tui.tokenizing.tokenizers import Tokenizer

# Python code holds the GIL, so it gets only this many strings, or this many bytes, at a time.
_SLICE = 4000
_BYTES_AT_ONCE = 1 << 16
# Soft hyphens, word joiners, byte order marks and bidi marks.
INVISIBLE = "\u00ad\u2060\ufeff\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
# The tatweel stretches an Arabic word, and NFKC puts it under some vowel signs.
_TATWEEL = "\u0640"
_NO_PART_OF_A_WORD = f"[{INVISIBLE}{_TATWEEL}]"


def in_slices(function: Callable[[list[str]], list[str]], values: Strings, label: str) -> Strings:
    """Return the strings that `function` makes of `values`, calling it on one batch at a time with progress."""
    results = []
    for start in range(0, len(values), _SLICE):
        progress.report(label, start, len(values))
        results.append(strings(function(values[start : start + _SLICE].to_pylist())))
    return concatenated(results)


def _replaced_where(values: Strings, mask: pa.Array, function: Callable[[Strings], Strings]) -> Strings:
    return pc.replace_with_mask(values, mask, function(values.filter(mask)))


def _without(pattern: str, forms: Strings) -> Strings:
    affected = pc.match_substring_regex(forms, pattern)  # several times as quick as replacing
    if not affected.true_count:
        return forms
    return _replaced_where(forms, affected, lambda some: pc.replace_substring_regex(some, pattern, ""))


class Folding(NamedTuple):
    """The rules that make different forms of a word, such as "The" and "the", equal."""

    # None for a token pattern, whose matches are only lower-cased.
    tokenizer: Tokenizer | None
    language: Language
    keep_case: bool

    def fold_forms(self, forms: Strings) -> Strings:
        """Return each form folded, shape (n_forms,). The result is an empty string where nothing is left of a form."""
        if self.tokenizer is None:
            return forms if self.keep_case else pc.utf8_lower(forms)
        tokenizer = self.tokenizer

        def in_full(some: Strings) -> Strings:
            return self._fold_all(self._trimmed(tokenizer, some), self.keep_case)

        if self.language.dotless_i:
            return in_full(forms)
        # Most forms are ASCII letters and digits, which can lose only their case.
        unusual = pc.invert(pc.ascii_is_alnum(forms))
        return pc.replace_with_mask(
            forms if self.keep_case else pc.ascii_lower(forms), unusual, in_full(forms.filter(unusual))
        )

    def fold_text(self, text: str) -> str:
        """Return `text` with its Unicode and letter case folded as a form's are, and nothing trimmed."""
        if self.tokenizer is None:
            return text if self.keep_case else text.lower()
        return self._fold(re.sub(_NO_PART_OF_A_WORD, "", text), self.keep_case)

    def caseless(self, text: str) -> str:
        """Return `text` folded and in lower case, as a stop list holds it."""
        return self._fold(re.sub(_NO_PART_OF_A_WORD, "", text), keep_case=False)

    def caseless_forms(self, forms: Strings) -> Strings:
        """Return folded forms in lower case, as a stop list holds them."""
        if self.tokenizer is None:
            return in_slices(lambda batch: list(map(self.caseless, batch)), forms, "Folding")
        return self._fold_all(forms, keep_case=False) if self.keep_case else forms

    def _fold(self, text: str, keep_case: bool) -> str:
        text = unicodedata.normalize("NFKC", text).replace("’", "'").replace(_TATWEEL, "")
        if keep_case:
            return text
        return (text.replace("I", "ı") if self.language.dotless_i else text).replace("İ", "i").lower()

    def _fold_all(self, forms: Strings, keep_case: bool) -> Strings:
        def fold(some: Strings) -> Strings:
            # No token holds a line break, and folding does not look across one.
            lines, folded = each_followed_by(some, "\n"), []
            for rows in blocks(lines.offsets, _BYTES_AT_ONCE):
                progress.report("Folding", rows.start, len(some))
                folded.append(self._fold(decoded(lines.block(rows).values[:-1]), keep_case))
            return pc.split_pattern(strings(folded), "\n").flatten()

        if self.language.dotless_i:
            return fold(forms)
        beyond_ascii = pc.invert(pc.string_is_ascii(forms))
        return _replaced_where(forms if keep_case else pc.ascii_lower(forms), beyond_ascii, fold)

    def _trimmed(self, tokenizer: Tokenizer, forms: Strings) -> Strings:
        forms = _without(_NO_PART_OF_A_WORD, forms)  # first, since it would hide a final `_` or `'s`
        if tokenizer.strip_underscores:
            stripped = pc.ascii_trim(forms, "_")
            forms = pc.if_else(pc.equal(stripped, ""), forms, stripped)
        unwanted = self.language.affix if tokenizer.language_rule else tokenizer.delete
        return _without(unwanted, forms) if unwanted else forms
