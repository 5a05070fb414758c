"""From a term to its evidence: context, search, the arithmetic, and why a word has no row."""

from contextlib import nullcontext
from math import log, log10

import pytest
from engine_support import column, of, repeatable, tiny_batches, working_of
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from tfidf_tui.calculations import context, explain
from tfidf_tui.calculations.lookup import find_term, why_missing
from tfidf_tui.calculations.query_hits import find
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.settings.presets import PRESETS, SKLEARN_PATTERN
from tfidf_tui.tokenizing.tokenizers import TOKENIZERS

# "beings" stems to the stop word "be", and folding puts a space into "a¨b".
WORDS = st.sampled_from(
    ["be", "beings", "Run", "runs", "run's", "_run_", "of", "s", "a¨b", "a", "中国人民", "İz", "\ufeff"]
)
GAPS = st.sampled_from([" ", " ", " ", "\n", "\n\n", "-", ". ", " — "])
TEXTS = st.lists(st.lists(st.tuples(WORDS, GAPS).map("".join), max_size=8).map("".join), min_size=1, max_size=3)
SPLITTING = [{"tokenizer": name} for name in TOKENIZERS] + [{"token_pattern": p} for p in (SKLEARN_PATTERN, r"\w+ ?\w")]
OPTIONS = st.fixed_dictionaries(
    {
        "stem": st.sampled_from(["porter", "none"]),
        "ngrams": st.sampled_from(["1-2", "1", "2-4", "3"]),
        "stop": st.sampled_from([("be", "of"), ()]),
        "min_length": st.sampled_from([1, 2]),
    }
)


@pytest.mark.parametrize("splitting", SPLITTING, ids=str)
@repeatable(12)
@given(texts=TEXTS, options=OPTIONS, tiny=st.booleans())
def test_context_finds_as_many_as_the_table_counts(splitting, texts, options, tiny):
    with tiny_batches() if tiny else nullcontext():
        collection = of(*texts, **splitting, **options)
    working, rows = working_of(collection), collection.terms(n=0).rows()
    for term in {row["term"] for row in rows}:
        found = find(working, term).hits
        expected = [row["document"] for row in rows if row["term"] == term for _ in range(row["count"])]
        assert working.names(found.documents).tolist() == expected


def test_context_is_as_written():
    rows = of("née\nThe Red\nFoxes, ran", "red fox", ngrams=2, stem="porter").context("red foxes").rows()
    assert [tuple(row.values()) for row in rows] == [
        ("a", 2, "née The ", "Red Foxes", ", ran", None),
        ("b", 1, "", "red fox", "", None),
    ]


def test_context_sorts_by_either_neighbour():
    collection = of("c x a\nB x c\na x b")
    orders = [column(collection.context("x", sort=sort), "line") for sort in ("position", "left", "right")]
    assert orders == [[1, 2, 3], [3, 2, 1], [1, 3, 2]]


def test_context_leaves_out_unticked_documents():
    collection = of("x", "x", "x")
    collection.remove("b")
    assert column(collection.context("x"), "document") == ["a", "c"]


def test_where_a_term_falls():
    working = working_of(of("fox red fox" + " and" * 21, "and so on"))
    found = find(working, "fox").hits
    assert context.dispersion(working, found, 4).rows() == [{"document": "a", "count": 2, "strip": "▆   "}]


def test_search_scores_by_bm25_whatever_weights_are_active():
    # N is 3 and the mean length 3.
    collection = of("fox fox dog cat", "fox cat", "cat cat cat", tf="binary", idf="none", norm="l2")
    fox, dog = log(1 + 1.5 / 2.5), log(1 + 2.5 / 1.5)
    scores = {row["document"]: row["score"] for row in collection.search("Fox dog fox").rows()}
    assert list(scores) == ["a", "b"]
    assert scores == approx({"a": fox * 2 / 3.5 + dog / 2.5, "b": fox / 1.9})


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ('"bank of england"', ["a"]),
        ("“Banks of England”", ["a"]),
        ('"Mr. Holmes"', ["c"]),
        ('"bank of england" "prices rose"', ["a"]),
        ("england prices", ["a", "b"]),
    ],
)
def test_quotes_require_a_phrase(query, hits):
    texts = "The Bank of England. Prices rose.", "England has a bank of sand", "Mr. Holmes"
    assert column(of(*texts, stop_words="builtin", stem="porter").search(query), "document") == hits


@pytest.mark.parametrize(
    ("query", "error", "message"),
    [
        (" ", UsageError, "the query is empty"),
        ('""', UsageError, "the query is empty"),
        ("the of", NothingToReport, "“the” is a stop word; “of” is a stop word"),
        ("zebra", NothingToReport, "“zebra” is in none of the documents"),
        ("…", NothingToReport, "nothing that the tokenizer counts"),
        ('"england prices"', NothingToReport, "no document has the phrase"),
    ],
)
def test_a_query_without_hits_says_why(query, error, message):
    with pytest.raises(error, match=message):
        of("The Bank of England. Prices rose.", stop_words="builtin").search(query)


def test_search_centres_on_the_rarest_word_and_names_those_it_left_out():
    table = of("common " * 30 + "rare find", "common").search("common rare zebra")
    assert column(table, "snippet")[0].endswith("common rare find")
    assert table.notes == ("“zebra” is in none of the documents",)


def test_a_phrase_passes_over_what_is_no_token():
    assert column(of("red fox", "fox red", tokenizer="nopunct").search('"red fox !"'), "document") == ["a"]


@pytest.mark.parametrize(
    ("typed", "options", "cause"),
    [
        ("The", {"stop": "the"}, "“The” is a stop word"),
        ("fox", {"min_length": 4}, "“fox” is too short (--min-length 4)"),
        ("running", {"stem": "porter"}, "“running” is stemmed to “run”"),
        ("fox's", {}, "“fox's” is counted as “fox”"),
        ("red-fox", {}, "“red-fox” is split into red, fox"),
        ("fox", {"ngrams": 2}, "only phrases are counted"),
        ("the fox", {"ngrams": "1-2", "stop": "the"}, "no phrase starts or ends with “the”, a stop word"),
        ("fox", {"min_df": 2}, "in 1 of 2 documents (--min-df 2)"),
        ("the", {"max_df": 1}, "in 2 of 2 documents (--max-df 1)"),
        ("the", {"drop_shared": True}, "(--drop-shared)"),
        ("hidden", {}, "“hidden” is only in unticked documents: c"),
        ("zebra", {}, "“zebra” is in none of the documents"),
        ("Zebra", {"keep_case": True}, "“Zebra” is in none of the documents"),
        ("…", {}, "nothing that the tokenizer counts"),
    ],
)
def test_why_a_word_has_no_row(typed, options, cause):
    collection = of("the fox runs", "the dog", "hidden", **options)
    collection.remove("c")
    assert cause in why_missing(working_of(collection), typed)


@pytest.mark.parametrize("typed", ["university", "univers"])
def test_a_stem_is_not_stemmed_again_to_say_where_it_is(typed):
    with pytest.raises(NothingToReport, match=r"“univers”(, which)? is not in b, but in 1 other document"):
        of("university", "college", stem="porter").context(typed, doc="b")


def test_explain_gives_the_same_counts_under_each_preset():
    table = of("cat cat dog", "dog", "bird").explain("Cat", "a")
    rows = {row["preset"]: row for row in table.rows()}
    assert list(rows) == ["active", *PRESETS]
    assert {(row["count"], row["length"], row["df"], row["n"]) for row in rows.values()} == {(2, 3, 1, 3)}
    cat, dog = 2 * (log(4 / 2) + 1), log(4 / 3) + 1
    assert rows["active"]["tfidf"] == approx(2 / 3 * log10(3))
    assert rows["sklearn"]["tfidf"] == approx(cat / (cat**2 + dog**2) ** 0.5)
    assert table.notes == ("2/3 × log10(3/1) = 0.31808",)


def test_the_steps_end_in_the_weight():
    working = working_of(of("cat cat cat dog dog dog dog", tf="count", idf="none", norm="l2"))
    steps = explain.arithmetic(working, 0, find_term(working, "cat")).steps()
    assert steps[-1] == ("TF-IDF", "3 × 1 ÷ 5", "0.6")
