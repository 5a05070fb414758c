"""The batched scanner against the plain rules, applied to each text whole."""

import re
import string
import unicodedata
from collections import Counter
from contextlib import nullcontext
from itertools import product
from unittest import mock

import pytest
from engine_support import column, of, repeatable, tiny_batches, working_of
from hypothesis import example, given
from hypothesis import strategies as st
from icu4py.breakers import WordBreaker

from tfidf_tui.index.tokens import PASSAGE
from tfidf_tui.settings.presets import SKLEARN_PATTERN
from tfidf_tui.tokenizing.tokenizers import TOKENIZERS

FRAGMENTS = [
    *string.punctuation,
    *" \t\n\r\x00\x0b\x1c\x85\xa0\u2028\u202f\u3000\xad\u2060\ufeff\u200b\u200c\u200d\u0301",
    *"abIİΣσß1٣Ⅷ½’＇™ﬁ¨אבяЯ😀🇫",
    *["'s", "’S", "n't", "'ll", "__", "3.14", "a.b", "中国人民", "カタカナ", "ภาษาไทย", "हिन्दी", "  ", "\r\n"],
    *["א'", '."', "...", "fifteen_letters", "sixteen__letters"],
    *"\u200e\u200f\u061c\u202b\u202c\u2067\u0640\ufe77ك",
    "1\u202f2",
    *"“—。，；：（─１𠀀",
]
# The libraries know different versions of Unicode, so they disagree about characters that Python does not know yet.
CHARACTERS = st.characters(exclude_categories=["Cs", "Cn"])
TEXTS = st.lists(st.lists(st.sampled_from(FRAGMENTS) | CHARACTERS, max_size=20).map("".join), min_size=1, max_size=6)

# ICU glues these letters to whatever stands before them, even a space or a bracket. The scanner does not.
GLUED_LETTERS = re.compile("[\uff9e\uff9f]|\u200d[ℹⓂ🅰🅱🅾🅿]")


def has(categories, text):
    return any(unicodedata.category(character).startswith(categories) for character in text)


def spaced(text):
    """The text with a plain space for each narrow one that does not stand between digits."""
    trios = zip(f" {text}", text, f"{text[1:]} ", strict=False)
    return "".join(" " if c == "\u202f" and not (a + b).isdecimal() else c for a, c, b in trios)


def visible(token):
    return re.sub("[\xad\u2060\ufeff\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\u0640]", "", token)


def trimmed(token):
    return visible(token).strip("_") or visible(token)


def unicode_words(text):
    return [segment for segment in WordBreaker(spaced(text), "en") if has(("L", "Nd", "Nl"), segment)]


def clitics(text):
    for segment in WordBreaker(spaced(text), "en"):
        if segment.strip():
            bare = segment.strip("_") or segment
            found = re.fullmatch("(?is)(.+?)(n['’＇]t|['’＇](?:m|s|re|ve|ll|d))", bare)
            yield from map(trimmed, found.groups() if found else [bare])


def without_punctuation(token):
    return "".join(character for character in token if not has("P", character) and character not in string.punctuation)


SPLIT = {
    "words": lambda text: [re.sub("['’＇][sS]$", "", trimmed(word)) for word in unicode_words(text)],
    "unicode": unicode_words,
    "alnum": lambda text: "".join(c if has(("L", "N", "M"), c) else " " for c in text).split(),
    "whitespace": str.split,
    "nopunct": lambda text: map(without_punctuation, text.split()),
    "clitics": clitics,
}


def fold(token):
    token = unicodedata.normalize("NFKC", visible(token)).replace("\u0640", "")
    return token.replace("’", "'").replace("İ", "i").lower()


def comparable(text, tokenizer):
    text = GLUED_LETTERS.sub("", text)
    if tokenizer != "clitics":
        return text
    # ICU glues a mark to the space before it too, and here that segment is a token. The scanner leaves the space out.
    return "".join(s.lstrip() if s.strip() and s[0].isspace() else s for s in WordBreaker(spaced(text), "en"))


def assert_analysed_as(texts, expected, tiny, **options):
    with tiny_batches() if tiny else nullcontext():
        collection = of(*texts, **options)
        tokens, terms = collection.tokens().rows(), collection.terms(n=0).rows()
    for name, text, words in zip(collection.names, texts, expected, strict=True):
        own = [row for row in tokens if row["document"] == name]
        assert [row["term"] for row in own] == words
        assert {row["term"]: row["count"] for row in terms if row["document"] == name} == Counter(words)
        assert re.search(".*?".join(re.escape(row["written"]) for row in own), text, re.DOTALL)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
@repeatable(40)
@given(texts=TEXTS, tiny=st.booleans())
@example(texts=["", " ", "", "a", ""], tiny=True)
@example(texts=["".join(FRAGMENTS), " ".join(FRAGMENTS), "a".join(FRAGMENTS), "1".join(FRAGMENTS)], tiny=True)
def test_every_tokenizer(tokenizer, texts, tiny):
    texts = [comparable(text, tokenizer) for text in texts]
    expected = [list(filter(None, map(fold, SPLIT[tokenizer](text)))) for text in texts]
    assert_analysed_as(texts, expected, tiny, tokenizer=tokenizer)


def test_wide_punctuation_cuts_only_where_icu_does():
    cuts = TOKENIZERS["unicode"].splitter.cuts
    neighbours = ["", "a", "1", "１", "中国", "䷀", "カ", "א", "א'", "a.", "_", "\u0301", "\u200d", "😀"]
    text = " ".join(map("".join, product(neighbours, cuts.wide_separators + cuts.after_han, neighbours)))
    assert column(of(text, tokenizer="unicode").tokens(), "written") == unicode_words(text)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_a_worker_process_splits_the_same(tokenizer):
    texts = ["a".join(FRAGMENTS), "中国人民，站起来了。"]
    expected = of(*texts, tokenizer=tokenizer).tokens().rows()
    with mock.patch("tfidf_tui.tokenizing.segmenting._WORKER_BYTES", 1):
        assert of(*texts, tokenizer=tokenizer).tokens().rows() == expected


@pytest.mark.parametrize("pattern", [SKLEARN_PATTERN, r"\S+ ?\S", r"(\w)\W"])
@repeatable(30)
@given(texts=TEXTS, tiny=st.booleans(), keep_case=st.booleans())
@example(texts=["ΟΔΟΣ.Α ΟΔΟΣ. A.Σ1 İstanbul aİb"], tiny=True, keep_case=False)
def test_token_patterns(pattern, texts, tiny, keep_case):
    expected = [re.findall(pattern, text if keep_case else text.lower()) for text in texts]
    assert_analysed_as(texts, expected, tiny, token_pattern=pattern, keep_case=keep_case)


def test_long_texts_are_cut_into_short_passages_at_any_white_space():
    words = {"ox ": 20_000, "ox\n": 20_000, "x" * 500 + " ": 100}
    collection = of(*(word * times for word, times in words.items()), "x" * 3 * PASSAGE)
    sizes = working_of(collection).index.tokens.passage_bytes
    for row, word in enumerate(words):
        assert sizes.row(row).max() < PASSAGE + len(word)
        assert not (sizes.row(row) % len(word)).any()
    assert sizes.row(3).tolist() == [3 * PASSAGE]
