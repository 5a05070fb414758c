"""The words near a query, beside a plain count."""

from collections import Counter
from math import log2

from engine_support import by_term, column, of, repeatable
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

DOCUMENTS = st.lists(st.lists(st.sampled_from("xyabs"), max_size=12), max_size=3)


@repeatable(60)
@given(DOCUMENTS, st.integers(1, 4), st.sampled_from(["x", "x y"]), st.sampled_from(["1", "2"]))
def test_collocates_equal_a_plain_count(documents, window, query, ngrams):
    documents, wanted = [*documents, ["x", "y", "a"]], query.split()
    near, lines = Counter(), 0
    for words in documents:
        starts = [at for at in range(len(words)) if words[at : at + len(wanted)] == wanted]
        windows = [{*range(at - window, at), *range(at + len(wanted), at + len(wanted) + window)} for at in starts]
        near.update(word for at, word in enumerate(words) if word != "s" and any(at in each for each in windows))
        lines += sum(any(word == "a" and at in each for at, word in enumerate(words)) for each in windows)
    collection = of(*map(" ".join, documents), stop="s", ngrams=ngrams)
    rows = collection.collocates(query, 0, window, min_count=1).rows()
    assert {row["term"]: row["near"] for row in rows} == near
    assert all(row["left"] + row["right"] == row["near"] for row in rows)
    assert all(row["count"] == sum(words.count(row["term"]) for words in documents) for row in rows)
    assert not lines or len(collection.context(query, n=0, near="a", window=window)) == lines


def test_the_measures():
    (row,) = of("strong tea . one two strong tea . three strong winds", "weak tea").collocates("strong", 0, 1, 2).rows()
    assert (row["term"], row["near"], row["left"], row["right"], row["count"]) == ("tea", 2, 0, 2, 3)
    assert (row["log_dice"], row["mi"]) == approx((14 + log2(4 / 6), log2((2 / 5) / (3 / 11))))
    assert row["g2"] == approx(0.7540, abs=1e-3)


def test_a_word_between_two_hits_is_on_its_side_of_the_nearer():
    table = of("x a b c d x").collocates("x", window=4, min_count=1, sort="term")
    assert by_term(table, "left") == {"a": 0, "b": 0, "c": 1, "d": 1}
    assert column(table, "near") == [1, 1, 1, 1]


def test_too_few_hits_are_explained():
    table = of("x a").collocates("x")
    assert not len(table) and "lower --min-count" in table.notes[0]
