"""What the words of a query ask of the tokens, once they are analysed like a document's text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, product
from math import prod
from typing import NamedTuple

import numpy as np

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.analysis.words import EMPTY, KEPT
from tfidf_tui.arrays.strings import Labels
from tfidf_tui.errors import UsageError
from tfidf_tui.index.index import Index
from tfidf_tui.query.syntax import ESCAPE, Words

# The work of finding words near each other doubles with each word.
MOST_NEAR_WORDS = 8
# An alternative of several tokens, as in `e-mail|email`, makes another reading of its whole phrase.
MOST_READINGS = 1000

_ESCAPE = re.compile(ESCAPE)
_ALTERNATIVE = re.compile(rf"(?:{ESCAPE}|[^|])+")
_HYPHEN = re.compile("[-‐‑]")


class Slot(NamedTuple):
    """What one token may be."""

    # Words that are counted, and words that are dropped, such as stop words.
    words: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    # These are matched against folded forms. They have `*` and `?`, and a backslash escapes.
    wildcards: tuple[str, ...] = ()
    wildcards_match_dropped: bool = True

    def counted(self) -> "Slot":
        """Return the slot that takes only those of these tokens that are counted."""
        return Slot(self.words, (), self.wildcards, False)

    @property
    def is_empty(self) -> bool:
        return not (self.words or self.dropped or self.wildcards)

    def __str__(self) -> str:
        return "|".join(dict.fromkeys([*self.words, *self.dropped, *self.wildcards]))


class Run(NamedTuple):
    """Tokens in a row."""

    slots: tuple[Slot, ...]
    # For each slot, whether the text must let a phrase go on after it. The last slot's value is not used.
    unbroken: tuple[bool, ...]


class Pattern(NamedTuple):
    """Any of some runs. With `within`, a run's tokens come in any order, with at most that many others among them."""

    runs: tuple[Run, ...]
    within: int | None = None

    @classmethod
    def of_slot(cls, slot: Slot) -> "Pattern":
        return cls(() if slot.is_empty else (Run((slot,), (True,)),))

    @classmethod
    def of_term(cls, index: Index, term: int) -> "Pattern":
        """Return the pattern of exactly those occurrences of a term that were counted."""
        runs = []
        for words in _readings(index, term):
            slots = [Slot((word,), (word,)) for word in map(index.term, words)]
            slots[0], slots[-1] = slots[0].counted(), slots[-1].counted()
            runs.append(Run(tuple(slots), (True,) * len(slots)))
        return cls(tuple(runs))

    @property
    def slot(self) -> Slot | None:
        """The only slot, if the pattern is a single token."""
        return self.runs[0].slots[0] if len(self.runs) == 1 and len(self.runs[0].slots) == 1 else None

    @property
    def word(self) -> str | None:
        """The only word, if the pattern is one counted word."""
        return self.slot.words[0] if self.slot and self.slot == Slot(self.slot.words[:1]).counted() else None

    def __str__(self) -> str:
        return "|".join(" ".join(map(str, run.slots)) for run in self.runs)


class Sought(NamedTuple):
    """A word or a phrase of a query."""

    text: str
    # It has no runs if nothing is left to look for, as with a stop word on its own.
    pattern: Pattern
    # What a score adds up: each counted word, wildcard and set of alternatives.
    parts: tuple[Pattern, ...]
    # The words that are not looked for, since they are not counted.
    left_out: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def sought(words: Words, analysis: Analysis, as_phrase: bool) -> Sought:
    """Return what is to be looked for. A word on its own must be counted, and one in a phrase or in quotes need not."""
    choices = list(_choices(words.text, analysis))
    if prod(map(len, choices)) > MOST_READINGS:
        raise UsageError(f"a phrase may have {MOST_READINGS:,} ways to choose among alternatives of several words")
    runs = [_trimmed(_joined(chosen)) for chosen in product(*choices)]
    runs = [run for run in runs if run.slots]
    if words.within is not None and any(len(run.slots) > MOST_NEAR_WORDS for run in runs):
        raise UsageError(f"~ can look for at most {MOST_NEAR_WORDS} words near each other")
    parts = tuple(part for choice in choices for part in _parts(choice))
    # In a search, a stretch of Chinese or `owl/hen` is several words, as if it had spaces.
    is_split = not (as_phrase or _HYPHEN.search(words.text) or len(runs) > 1)
    if not words.is_quoted and runs and (is_split or all(len(run.slots) == 1 for run in runs)):
        slot = _any_of([slot for run in runs for slot in run.slots])
        return Sought(words.text, Pattern.of_slot(slot.counted()), parts, tuple(filter(None, slot.dropped)))
    pattern = Pattern(tuple(runs), words.within)
    parts = tuple(part for part in parts if str(part) != "*")  # in a phrase, `*` only holds a place
    return Sought(words.text, pattern, parts or (pattern,), () if runs else (words.text,))


def _choices(text: str, analysis: Analysis) -> Iterator[list[Run]]:
    """Yield the stretches of a phrase in order, each as the runs that may stand there."""
    typed = re.sub(r"\s*(?<!\\)\|\s*", "|", text).split()
    for is_plain, words in groupby(typed, lambda word: not _has_any("*?|", word)):
        if is_plain:
            yield [_literal(" ".join(words), analysis)]
            continue
        for word in words:
            runs = [_alternative(each, analysis) for each in _ALTERNATIVE.findall(word)]
            short = [run for run in runs if len(run.slots) == 1]
            merged = [Run((_any_of([run.slots[0] for run in short]),), short[-1].unbroken)] if short else []
            yield [*merged, *(run for run in runs if len(run.slots) > 1)] or [Run((), ())]


def _has_any(special: str, word: str) -> bool:
    return not set(special).isdisjoint(_ESCAPE.sub("", word))


def _alternative(text: str, analysis: Analysis) -> Run:
    if not _has_any("*?", text):
        return _literal(text, analysis)
    # If the tokenizer cuts words at punctuation, no token could match `well-kno*` or `marr*,` as a whole.
    is_cut = len(_literal("well-known", analysis).slots) > 1
    pieces = re.split("[-‐‑/,;:!]", text.rstrip(".")) if is_cut else [text]
    run = _joined(
        [
            Run((Slot(wildcards=(analysis.folding.fold_text(piece),)),), (True,))
            if _has_any("*?", piece)
            else _literal(piece, analysis)
            for piece in filter(None, pieces)
        ]
    )
    return run._replace(unbroken=(*run.unbroken[:-1], _goes_on_after(text)))


@lru_cache(maxsize=4096)
def _literal(typed: str, analysis: Analysis) -> Run:
    """Return the run of some plain text. Where it has punctuation, as in "Mr. Holmes", the documents may have some."""
    text = _ESCAPE.sub(lambda escape: escape[0][1], typed)
    index = Index.of_text(text, analysis)
    forms = index.tokens.stream.values
    words, fates = Labels(index.word_of_form[forms], index.terms).tolist(), index.fate_of_form[forms].tolist()
    slots = (Slot((word,)) if fate == KEPT else Slot((), (word,)) for word, fate in zip(words, fates, strict=True))
    unbroken = index.continues(np.arange(len(forms) - 1)).tolist() if len(forms) > 1 else []
    return Run(tuple(slots), (*unbroken, fates[-1] != EMPTY and _goes_on_after(text)) if words else ())


def _goes_on_after(text: str) -> bool:
    return text[-1].isalnum() or text[-1] in "*?"


def _joined(runs: Sequence[Run]) -> Run:
    return Run(tuple(slot for run in runs for slot in run.slots), tuple(gap for run in runs for gap in run.unbroken))


def _trimmed(run: Run) -> Run:
    """Return the run without the punctuation at its ends that the tokenizer takes for tokens and then deletes."""
    places = [place for place, slot in enumerate(run.slots) if str(slot)]
    kept = slice(places[0], places[-1] + 1) if places else slice(0)
    return Run(run.slots[kept], run.unbroken[kept])


def _any_of(slots: Sequence[Slot]) -> Slot:
    kinds = zip(*((slot.words, slot.dropped, slot.wildcards) for slot in slots), strict=True)
    words, dropped, wildcards = (tuple(dict.fromkeys(chain(*kind))) for kind in kinds)
    return Slot(words, dropped, wildcards)


def _parts(choice: Sequence[Run]) -> list[Pattern]:
    """Return what a score counts for one stretch of a phrase: each of its tokens, or its alternatives as one."""
    if len(choice) > 1:
        return [Pattern(tuple(choice))]
    return [Pattern.of_slot(slot.counted()) for slot in choice[0].slots if not slot.counted().is_empty]


def _readings(index: Index, term: int) -> Iterator[list[int]]:
    """Yield each sequence of words that spells a term. There are several only if a word may itself hold a space."""
    lengths = index.analysis.phrase_lengths
    if 1 in lengths and (index.word_of_form == term).any():
        yield [term]
    parts = index.term(term).split(" ")
    if lengths[-1] == 1 or len(parts) == 1:
        return
    spans = [(start, stop) for stop in range(len(parts) + 1) for start in range(stop)]
    word_at = dict(zip(spans, index.find([" ".join(parts[slice(*span)]) for span in spans]).tolist(), strict=True))
    partial: list[tuple[int, list[int]]] = [(0, [])]
    for length in range(1, lengths.stop):
        partial = [
            (stop, [*words, word_at[start, stop]])
            for start, words in partial
            for stop in range(start + 1, len(parts) + 1)
            if (index.word_of_form == word_at[start, stop]).any()
        ]
        if length > 1 and length in lengths:
            yield from (words for stop, words in partial if stop == len(parts))
