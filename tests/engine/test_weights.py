"""Each formula against numbers that can be checked by hand, and against scikit-learn."""

import itertools
import math
import random
from math import log, log2, log10

import numpy as np
import pytest
from engine_support import by_term, column, of, working_of
from pytest import approx
from sklearn.feature_extraction.text import TfidfVectorizer

from tfidf_tui.api import Collection
from tfidf_tui.errors import NothingToReport
from tfidf_tui.reports import docs, matrix, terms, vocab
from tfidf_tui.settings.formulas import IDF, NORM, TF
from tfidf_tui.settings.presets import PRESETS

# In the first, "cat" is 2 of 6 tokens and the highest count is 3. N is 4, its df 2, and the mean length 3.
TEXTS = ("cat cat dog dog dog the", "cat the", "the bird", "the fish")


def cat(**options):
    return next(row for row in of(*TEXTS, **options).terms("a").rows() if row["term"] == "cat")


@pytest.mark.parametrize(
    ("tf", "expected"),
    {"relative": 2 / 6, "count": 2, "log": 1 + log10(2), "binary": 1, "augmented": 5 / 6, "bm25": 2 / 4.1}.items(),
)
def test_tf(tf, expected):
    row = cat(tf=tf)
    assert (row["tf"], row["tfidf"]) == approx((expected, expected * log10(2)))


@pytest.mark.parametrize(("base", "logarithm"), {"10": log10, "e": log, "2": log2}.items())
@pytest.mark.parametrize(
    ("idf", "ratio", "plus"),
    [("plain", 2, 0), ("smooth", 5 / 3, 0), ("plain+1", 2, 1), ("smooth+1", 5 / 3, 1), ("bm25", 2, 0), ("none", 1, 1)],
)
def test_idf_and_the_base_of_every_logarithm(idf, ratio, plus, base, logarithm):
    row = cat(idf=idf, log=base, tf="log")
    assert (row["tf"], row["idf"]) == approx((1 + logarithm(2), logarithm(ratio) + plus))


@pytest.mark.parametrize(("norm", "length"), {"none": 1, "l1": 8, "l2": math.sqrt(40)}.items())
def test_norm(norm, length):
    weights = by_term(of(*TEXTS, tf="count", log=2, norm=norm).terms("a"), "tfidf")
    assert weights == approx({"dog": 6 / length, "cat": 2 / length, "the": 0})


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"min_df": 2}, {"cat", "the"}),
        ({"min_df": 0.5, "max_df": 0.5}, {"cat"}),
        ({"max_df": 1}, {"dog"}),
        ({"max_df": 1.0}, {"cat", "dog", "the"}),
        ({"drop_shared": True}, {"cat", "dog"}),
        ({"min_df": 3, "max_df": 2}, set()),
    ],
)
def test_df_limits_are_inclusive_and_leave_lengths_alone(options, kept):
    tf = {"cat": 2 / 6, "dog": 3 / 6, "the": 1 / 6}
    assert by_term(of(*TEXTS, **options).terms("a"), "tf") == {term: tf[term] for term in kept}


def test_rank_is_by_weight_then_count_then_code_point():
    # "two" weighs 2×log(2), and the rare words 1×log(4).
    collection = of("é z Z two two all all all", "two all", "all", "all", keep_case=True)
    assert column(collection.terms("a"), "term") == ["two", "Z", "z", "é", "all"]
    assert column(collection.terms("a", sort="df"), "term") == ["all", "two", "Z", "z", "é"]
    assert column(collection.terms("a", sort="term"), "rank") == [2, 5, 1, 3, 4]
    assert column(collection.terms("a", sort="count", reverse=True), "term") == ["Z", "z", "é", "two", "all"]


def test_weights_that_are_equal_on_paper_tie():
    # 3×log(10) and log(1000) differ in the last digit.
    collection = Collection.from_texts(["rare x x x", *["x"] * 99, *[""] * 900], tf="count", log="e")
    assert column(collection.terms("#1"), "term") == ["x", "rare"]


def test_tied_top_terms_are_counted():
    rows = of("b a c shared", "shared").docs().rows()
    assert [(row["top_term"], row["tied"], row["tokens"]) for row in rows] == [("a", 2, 4), ("shared", 0, 1)]


def test_one_document_ranks_by_tf_and_says_so():
    table = of("b a b", drop_shared=True).terms()
    assert by_term(table, "tfidf") == {"b": 0, "a": 0}
    assert column(table, "term") == ["b", "a"]
    assert table.notes[0].startswith("one document:")


def test_a_document_outside_the_set_scores_as_if_added():
    collection = of(*TEXTS)
    inside = collection.terms("a").rows()
    collection.remove("a")
    assert collection.terms("a").rows() == inside


def is_finite(table):
    return all(math.isfinite(cell) for row in table.rows() for cell in row.values() if isinstance(cell, float))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("texts", [[""], ["", "…"], ["word"], ["word", "word"], ["word", ""]], ids=repr)
def test_nothing_is_nan_under_any_formula(texts):
    collection = of(*texts)
    for (tf, idf), norm in zip(zip(TF, IDF, strict=True), itertools.cycle(NORM)):
        collection.configure(tf=tf, idf=idf, norm=norm)
        assert all(map(is_finite, [collection.terms(), collection.vocab(), collection.matrix()]))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("texts", [["", ""], ["word", "word"], ["word", ""]], ids=repr)
def test_every_report_copes_with_documents_without_weight(texts, preset):
    collection = of(*texts, preset=preset, ngrams="1-3")
    tables = [collection.docs(), collection.tokens(), collection.compare("a"), collection.groups("file")]
    tables += [collection.similar(), collection.similarity_matrix(), collection.merges(), collection.changes("b")]
    assert all(map(is_finite, tables))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("preset", ["standard", "sklearn", "bm25"])
@pytest.mark.parametrize("texts", [[], ["word", "other word"]], ids=repr)
def test_an_empty_set_has_empty_tables(texts, preset):
    collection = of(*texts, preset=preset)
    collection.remove(*collection.names)
    working = working_of(collection)
    requests = terms.TermsRequest(), vocab.VocabRequest(), matrix.MatrixRequest(), docs.DocsRequest()
    assert [request.run(working).rows() for request in requests] == [[]] * 4
    with pytest.raises(NothingToReport):
        collection.terms()


def test_vocab_shows_the_numbers_inside_idf():
    row = next(row for row in of(*TEXTS, idf="smooth").vocab().rows() if row.pop("term") == "cat")
    expected = {"count": 3, "df": 2, "df_share": 0.5, "ratio": 5 / 3, "idf": log10(5 / 3), "df_smoothed": 0.6}
    assert row == approx(expected)


def test_a_term_never_overwrites_a_fixed_column():
    rows = of("document document_ document", tokenizer="whitespace").matrix(value="count").rows()
    assert rows == [{"document": "a", "document__": 2, "document_": 1}]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({}, {}),
        ({"ngrams": "1-2"}, {"ngram_range": (1, 2)}),
        ({"ngrams": "2-4"}, {"ngram_range": (2, 4)}),
        ({"min_df": 20, "max_df": 0.7}, {"min_df": 20, "max_df": 0.7}),
        ({"min_df": 0.05, "max_df": 6, "ngrams": "1-2"}, {"min_df": 0.05, "max_df": 6, "ngram_range": (1, 2)}),
        ({"tf": "log"}, {"sublinear_tf": True}),
        ({"tf": "binary", "norm": "l1"}, {"binary": True, "norm": "l1"}),
        ({"idf": "plain+1"}, {"smooth_idf": False}),
        ({"idf": "none", "norm": "none"}, {"use_idf": False, "norm": None}),
        ({"keep_case": True}, {"lowercase": False}),
        ({"stop": ["the", "of"]}, {"stop_words": ["the", "of"]}),
        ({"token_pattern": r"\w+ ?\w+", "ngrams": "1-2"}, {"token_pattern": r"\w+ ?\w+", "ngram_range": (1, 2)}),
    ],
    ids=str,
)
def test_the_sklearn_preset_equals_tfidf_vectorizer(ours, theirs):
    prose = "the of a The cat's dog. U.S. snake_case 3.14 naïve ΟΔΟΣ İzmir Москва 中国人民 ﬁn well-known x\n\n"
    words = prose.split(" ")
    chance = random.Random(1)
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    texts = [" ".join(chance.choices(words, weights, k=chance.randrange(40))) for _ in range(60)]
    vectorizer = TfidfVectorizer(**theirs)
    expected = vectorizer.fit_transform(texts)
    found = Collection.from_texts(texts, preset="sklearn", **ours).sparse_matrix()
    assert found.terms == vectorizer.get_feature_names_out().tolist()
    np.testing.assert_allclose(found.values.toarray(), expected.toarray(), rtol=1e-12)


@pytest.mark.parametrize(("preset", "n"), [("tidytext", 2), ("bm25", 2), ("standard", 3), ("sklearn", 3)])
def test_whether_a_document_without_terms_is_in_n_follows_the_preset(preset, n):
    collection = of("owl", "hen", "", preset=preset)
    assert (collection.explain("owl", "a").rows()[0]["n"], len(collection.docs())) == (n, 3)
