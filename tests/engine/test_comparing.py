"""A against B, similarity, clusters, groups and changes. The statistics are checked against SciPy."""

import random
from math import log2
from types import SimpleNamespace

import numpy as np
import pytest
from engine_support import by_term, column, of, working_of
from pytest import approx
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform
from scipy.stats import chi2_contingency

from tfidf_tui.api import Collection
from tfidf_tui.calculations import changes, similar
from tfidf_tui.calculations.compare import Comparison, keyness_table
from tfidf_tui.calculations.dendrogram import Dendrogram
from tfidf_tui.calculations.lookup import find_term
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.reports.cluster import LINKAGES
from tfidf_tui.settings.keyness import log_ratio, signed_g2


@pytest.fixture(scope="module")
def many():
    """Enough documents for both the dense and the sparse part of the cosine."""
    chance, words = random.Random(2), [f"w{number}" for number in range(80)]
    weights = [1 / rank for rank in range(1, 81)]
    return Collection.from_texts([" ".join(chance.choices(words, weights, k=40)) for _ in range(40)])


def distances(collection):
    return pdist(collection.sparse_matrix().values.toarray(), "cosine")


def scipy_g2(a, b, c, d):
    if a + b == c + d:
        return 0
    result = chi2_contingency([[a, b], [c - a, d - b]], correction=False, lambda_="log-likelihood")
    return result.statistic * np.sign(a / c - b / d)


def test_g2_equals_scipy(many):
    rows = many.compare("#1-10", n=0).rows()
    assert [row["g2"] for row in rows] == approx([scipy_g2(r["count_a"], r["count_b"], 400, 1200) for r in rows])
    assert [row["g2_docs"] for row in rows] == approx([scipy_g2(r["docs_a"], r["docs_b"], 10, 30) for r in rows])


@pytest.mark.parametrize("cells", [(5, 0, 5, 9), (0, 9, 5, 9), (5, 9, 5, 9), (3_000_000, 10, 2 * 10**9, 3 * 10**9)])
def test_g2_with_empty_cells_and_large_counts(cells):
    a, b, c, d = cells
    assert signed_g2(np.array([a], np.int32), np.array([b], np.int32), c, d)[0] == approx(scipy_g2(*cells))


def test_log_ratio_is_empty_where_a_half_would_reverse_the_sign():
    found = log_ratio(np.array([4, 1, 0, 0]), np.array([10, 0, 1, 20]), 10, 100)
    assert found.tolist() == [approx(2), approx(log2(20)), None, approx(-2)]


def test_compare_shows_both_ends(many):
    every = column(many.compare("#1-10", n=0), "g2")
    assert every == approx(sorted(every, reverse=True))
    assert column(many.compare("#1-10", n=2), "g2") == every[:2] + every[-2:]


@pytest.mark.parametrize(("show", "terms"), {"a": ["x"], "b": ["z"], "shared": ["y"], "all": ["x", "y", "z"]}.items())
def test_subsets_of_two_sides(show, terms):
    assert column(of("x y", "y z", "other").compare("a", "b", show=show), "term") == terms


@pytest.mark.parametrize(
    ("a", "b", "message"), [("*", (), "side B is empty"), ("[ab]", "b", "overlap in 1 document: b")]
)
def test_an_empty_or_overlapping_side_is_a_wrong_call(a, b, message):
    with pytest.raises(UsageError, match=message):
        of("x", "y", "z").compare(a, b)


def test_a_term_within_one_side():
    working = working_of(of("x x x y", "x y", "w", "y", tf="count", log=2))
    comparison = Comparison.of(working, np.array([True, True, True, False]))
    terms = working.index.find(["y", "x"])
    dominant, share = comparison.dominant_documents(comparison.a, terms)
    assert (dominant.tolist(), share.tolist()) == ([-1, 0], [0, 0.75])
    assert comparison.alone(comparison.a, terms[1]) == approx((2, log2(1.5), 4 * log2(1.5)))
    assert comparison.alone(comparison.b, terms[1]) == (0, None, 0)


def test_cosines_equal_scipy(many):
    expected = 1 - squareform(distances(many))
    found = [list(row.values())[1:] for row in many.similarity_matrix().rows()]
    np.testing.assert_allclose(found, expected, atol=1e-12)
    nearest = np.argsort(-expected[6])[1:4]
    for rows in (many.similar("#7", n=3).rows(), many.similar(n=3).rows()[18:21]):
        assert [row["other"] for row in rows] == [f"#{other + 1}" for other in nearest]
        assert [row["similarity"] for row in rows] == approx(expected[6, nearest])


def test_neighbours_name_what_they_share_and_a_zero_vector_is_like_nothing():
    rows = of("all x y y", "all", "all x y y").similar("a").rows()
    assert [tuple(row.values()) for row in rows] == [("a", "c", approx(1), "y, x"), ("a", "b", 0, "")]


def test_too_few_and_too_many_documents(monkeypatch):
    with pytest.raises(NothingToReport, match="needs two documents"):
        of("x").similar()
    with pytest.raises(UsageError, match="cannot make 3 clusters of 2 documents"):
        of("x", "y").cluster(3)
    monkeypatch.setattr(similar, "MOST_DOCUMENTS", 2)
    with pytest.raises(UsageError, match="2 documents at most"):
        of("x", "y", "z").cluster()


@pytest.mark.parametrize("linkage", LINKAGES)
def test_merges_and_cuts_equal_scipy(many, linkage):
    expected = hierarchy.linkage(distances(many), linkage)
    merges = many.merges(linkage=linkage)
    assert column(merges, "similarity") == approx(1 - expected[:, 2])
    assert column(merges, "size") == expected[:, 3].tolist()
    for k in (1, 2, 7, 40):
        labels = hierarchy.fcluster(expected, k, "maxclust").tolist()
        in_order = list(dict.fromkeys(labels))
        assert column(many.cluster(k, linkage), "cluster") == [in_order.index(label) + 1 for label in labels]


def test_equal_distances_still_give_k_clusters():
    assert set(column(of("w", "x", "y", "z").cluster(3), "cluster")) == {1, 2, 3}


def test_the_dendrogram_is_to_scale():
    tree = Dendrogram(np.array([[1, 3, 0.0, 2], [2, 4, 0.5, 3], [0, 5, 1.0, 4]]))
    assert tree.leaves.tolist() == [1, 3, 2, 0]
    assert tree.lines(np.arange(4), 9) == ["┌───┬──┬─", "│   │  └─", "│   └────", "└────────"]
    assert [tree.cut_column(k, 9) for k in (1, 2, 3)] == [-1, 0, 4]


def test_the_drawing_labels_each_document_with_its_cluster():
    axis, *lines = of("x y", "z", "x y w").merges()._table.drawing(20)
    assert axis.startswith("╷0.00")
    assert [line[21:] for line in lines] == ["1 a", "1 c", "2 b"]


@pytest.fixture
def by_year():
    texts = {"10-a": "x x y", "9-b": "x z", "10-c": "y", "undated": "w"}
    return Collection.from_texts(texts, name_pattern=r"(?P<year>\d+)", tf="count", log=2)


def test_a_group_sums_its_documents_with_idf_from_the_whole_set(by_year):
    assert [tuple(row.values()) for row in by_year.groups("year").rows()] == [
        ("9", 1, "z", 2),
        ("9", 2, "x", 1),
        ("10", 1, "x", 2),
        ("10", 2, "y", 2),
        ("(no year)", 1, "w", 2),
    ]


@pytest.mark.parametrize("norm", ["none", "l2"])
def test_a_trend_agrees_with_the_groups(by_year, norm):
    by_year.configure(norm=norm)
    rows = by_year.trend("X", "year").rows()
    assert [(row["count"], row["documents"]) for row in rows] == [(1, 1), (2, 1), (0, 0)]
    assert [row["tfidf"] for row in rows] == approx([*column(by_year.groups("year", filter="x"), "tfidf"), 0])


def test_a_trend_sorts_its_groups_in_their_own_order(by_year):
    assert column(by_year.trend("x", "year")._table.sorted_by("group"), "group") == ["9", "10", "(no year)"]


def test_a_group_without_ticked_documents_is_left_out(by_year):
    by_year.remove("9-b")
    assert column(by_year.trend("x", "year"), "group") == ["10", "(no year)"]


def test_changes_show_the_top_terms_before_and_after():
    rows = of("x x y", "x", "y", "y", tf="count", log=2).changes(["c", "d"], n=1).rows()
    assert [tuple(row.values()) for row in rows] == [
        ("a", "y", 2, 1, 3, 1, approx(log2(4 / 3)), 1),
        ("a", "x", 1, 2, 2, 2, 2, 0),
        ("b", "x", 1, 1, 2, 2, 1, 0),
    ]


def test_a_term_that_leaves_the_df_limits_has_no_rank_after():
    assert by_term(of("x y", "x", "y", min_df=2).changes("c"), "rank_after") == {"x": 1, "y": None}


def test_what_a_term_was_before_a_change_of_analysis():
    collection = of("cats cats dog", "bird")
    before = working_of(collection)
    collection.configure(stem="porter")
    after = working_of(collection)
    earlier = changes.earlier(before, after, 0, np.array([find_term(after, word) for word in ("cat", "dog")]))
    assert (earlier.rank.tolist(), earlier.df.tolist()) == ([0, 2], [0, 1])
    assert changes.has_new_top_term(before, after, after.documents, ["cat", "bird"]).tolist() == [True, False]


def test_a_word_list_can_be_a_side():
    working = working_of(of("owl owl owl hen"))
    counts = np.zeros(len(working.index.terms), np.int64)
    counts[working.index.find(["owl", "hen"])] = 1, 30
    word_list = SimpleNamespace(total_counts=counts, df=np.zeros_like(counts), length=100, size=0)
    hen, owl = keyness_table(working, working, word_list).rows()
    assert (owl["log_ratio"], hen["log_ratio"]) == pytest.approx((np.log2(0.75 / 0.01), np.log2(0.25 / 0.3)))
    assert owl["g2"] > 0 > hen["g2"] and owl["g2_docs"] == 0
