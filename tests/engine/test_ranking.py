"""Scores beside the figures of textbooks, and the steps that add up to them."""

from math import log, log10

import pytest
from engine_support import by_term, column, of
from pytest import approx

from tfidf_tui.errors import UsageError

# The example of Grossman and Frieder's Information Retrieval.
SHIPMENTS = (
    "Shipment of gold damaged in a fire",
    "Delivery of silver arrived in a silver truck",
    "Shipment of gold arrived in a truck",
)


def scores(table):
    return {row["document"]: row["score"] for row in table.rows()}


def test_grossman_and_frieders_inner_products_and_cosines():
    assert scores(of(*SHIPMENTS, smart="ntn").search("gold silver truck")) == approx(
        {"b": 0.486, "c": 0.062, "a": 0.031}, abs=5e-4
    )
    assert scores(of(*SHIPMENTS, tf="count").search("gold silver truck", rank="cosine")) == approx(
        {"b": 0.8246, "c": 0.3271, "a": 0.0801}, abs=3e-4
    )


def test_the_three_novels_of_manning_raghavan_and_schutze():
    counts = ((115, 10, 2), (58, 7, 0), (20, 11, 6))
    novels = ["affection " * a + "jealous " * j + "gossip " * g for a, j, g in counts]
    assert scores(of(*novels, smart="nnc").search(novels[0])) == approx({"a": 1, "b": 0.999, "c": 0.888}, abs=1.5e-3)
    assert scores(of(*novels, smart="nnc").search("jealous gossip"))["c"] == approx(0.509, abs=1e-3)


def test_a_smart_code_sets_the_weights_until_one_of_them_is_changed():
    collection = of("a a a b", "b", "c", smart="Lpn.bnn")
    assert by_term(collection.terms(doc="a"), "tfidf") == approx(
        {"a": (1 + log10(3)) / (1 + log10(2)) * log10(2), "b": 0}
    )
    collection.configure(tf="count")
    assert (collection.settings.smart, collection.settings.idf) == ("", "prob")


@pytest.mark.parametrize(
    "options",
    [{"smart": "lnu.ltc"}, {"smart": "lnc."}, {"smart": "lnc", "tf": "count"}, {"b": 2}, {"k1": "-1"}],
    ids=str,
)
def test_bad_weights_are_refused(options):
    with pytest.raises(UsageError, match=f"--{next(iter(options))} "):
        of("a", **options)


def test_bm25_with_other_constants_prints_them():
    table = of(*SHIPMENTS, k1=2, b="0,5").explain_score("silver", "b")
    assert column(table, "score") == approx([2 / (2 + 2 * (0.5 + 0.5 * 8 / (22 / 3))) * log(1 + 2.5 / 1.5)])
    assert "count/(count + 2×(0.5 + 0.5×length/mean length))" in table.notes[0]


def test_a_wildcard_scores_as_one_term():
    assert scores(of("marry married", "marry", "x").search("marr*")) == scores(of("m m", "m", "x").search("m"))


@pytest.mark.parametrize("options", [{}, {"smart": "anc.ltc"}, {"ngrams": "1-2", "stop": "of", "norm": "l1"}], ids=str)
@pytest.mark.parametrize("rank", [None, "cosine"])
@pytest.mark.parametrize("query", ["gold silver truck", '"of gold" AND (fire OR tr*)', "a|in NOT fire"])
def test_the_steps_add_up_to_the_score(options, rank, query):
    collection = of(*SHIPMENTS, **options)
    for document, score in scores(collection.search(query, rank=rank)).items():
        assert sum(column(collection.explain_score(query, document, rank), "score")) == approx(score)


@pytest.mark.parametrize("options", [{"ngrams": 2}, {"idf": "prob"}], ids=str)
def test_matches_without_a_weight_are_listed_with_a_note(options):
    table = of(*SHIPMENTS, **options).search("gold", rank="cosine")
    assert scores(table) == {"a": 0, "c": 0} and table.notes[0].startswith("every score is 0")
