"""The query language: its syntax, and its answers beside a plain scan of the tokens."""

from contextlib import nullcontext, suppress
from fnmatch import fnmatchcase
from itertools import permutations

import pytest
import Stemmer
from engine_support import column, of, repeatable, tiny_batches, working_of
from hypothesis import given
from hypothesis import strategies as st

from tfidf_tui.errors import NothingToReport, TfidfError, UsageError
from tfidf_tui.query.query import Query
from tfidf_tui.query.syntax import DEEPEST_NESTING, LONGEST_QUERY, listed_queries, with_explicit_or

BIRDS = (
    "A barn owl took a mouse.",
    "The owl and the hen sat in the barn.",
    "Women marry; one woman married twice.",
    "To be or not to be a hen, and to wed by e-mail.",
)
STOP = ("the", "be")
WORDS = st.sampled_from(["owl", "owls", "Owl", "hen", "hens", "the", "be", "beings", "run", "running"])
CHOICES = st.lists(WORDS | st.sampled_from(["ow*", "*s", "h?n", "*", "b*"]), min_size=1, max_size=2)
SENTENCES = st.lists(st.lists(WORDS, min_size=1, max_size=6), max_size=3)
LEAVES = st.one_of(
    CHOICES.map(lambda choice: ("word", [choice], None)),
    st.tuples(st.just("phrase"), st.lists(CHOICES, min_size=1, max_size=3), st.none() | st.integers(0, 3)),
)
TREES = st.recursive(
    LEAVES, lambda inner: st.tuples(st.sampled_from(["AND", "OR", "NOT", "beside"]), inner, inner), max_leaves=4
)


def typed(tree):
    kind, left, right = tree
    if kind in ("word", "phrase"):
        words = " ".join(map("|".join, left))
        return words if kind == "word" else f'"{words}"' + ("" if right is None else f"~{right}")
    return f"({typed(left)}) {kind.replace('beside', '')} ({typed(right)})"


class PlainScan:
    """One document as a list of words, in which everything is looked for by trying every place."""

    def __init__(self, sentences, stop, stems):
        self.words = [word.lower() for sentence in sentences for word in sentence]
        self.sentence = [number for number, sentence in enumerate(sentences) for _ in sentence]
        self.stop, self.stem = stop, Stemmer.Stemmer("porter").stemWord if stems else str

    def fits(self, at, choice):
        def term(word):
            return ("stopped", word) if word in self.stop else self.stem(word)

        word = self.words[at]
        return any(
            fnmatchcase(word, each) if {*"*?"} & {*each} else term(word) == term(each.lower()) for each in choice
        )

    def spans(self, kind, choices, within):
        size, count = len(self.words), len(choices)
        if kind == "word":
            return [(at, at) for at in range(size) if self.fits(at, choices[0]) and self.words[at] not in self.stop]
        found = {
            (min(places), max(places))
            for places in permutations(range(size), count)
            if all(map(self.fits, places, choices))
            if (
                max(places) - min(places) + 1 - count <= within
                if within is not None
                else places == tuple(range(places[0], places[0] + count))
                and len({*map(self.sentence.__getitem__, places)}) == 1
            )
        }
        return sorted(a for a in found if not any(b != a and a[0] <= b[0] and b[1] <= a[1] for b in found))

    def matches(self, tree):
        """Return None for a clause that is left out, since it has only stop words."""
        kind, left, right = tree
        if kind in ("word", "phrase"):
            return None if kind == "word" and {*left[0]} <= {*self.stop} else bool(self.spans(*tree))
        left, right = self.matches(left), self.matches(right)
        if kind == "NOT":
            return left and not right
        kept = [each for each in (left, right) if each is not None]
        return (all if kind == "AND" else any)(kept) if kept else None


@repeatable(150)
@given(st.lists(SENTENCES, min_size=1, max_size=4), TREES, LEAVES, st.booleans(), st.booleans(), st.booleans())
def test_queries_equal_a_plain_scan(documents, tree, leaf, stops, stems, tiny):
    stop, texts = STOP * stops, (". ".join(map(" ".join, sentences)) for sentences in documents)
    scans = [PlainScan(sentences, stop, stems) for sentences in documents]
    with tiny_batches() if tiny else nullcontext():
        working = working_of(of(*texts, stop=stop, stem="porter" if stems else "none"))
        matches = Query.of(working.index, typed(tree)).documents()
        hits = Query.of(working.index, typed(leaf)).hits(working.ticked)
    assert matches.tolist() == [bool(scan.matches(tree)) for scan in scans]
    starts = working.index.tokens.stream.offsets[hits.documents]
    found = zip(hits.documents.tolist(), (hits.first - starts).tolist(), (hits.last - starts).tolist(), strict=True)
    assert list(found) == [(number, *span) for number, scan in enumerate(scans) for span in scan.spans(*leaf)]


@pytest.mark.parametrize("options", [{}, {"preset": "stemmed"}, {"tokenizer": "nopunct", "ngrams": "2"}], ids=str)
def test_random_text_is_answered_or_refused(options):
    collection = of(*BIRDS, "", "See www.example.org/owl (50%_off)", **options)
    pieces = [
        *' "“()|*?~-+\\%_.,5',
        " ",
        " ",
        "AND",
        "OR",
        "NOT",
        "owl",
        "hen",
        "the",
        "~2",
        "中国",
        "\n",
        "\udc80",
        "\0",
    ]

    @repeatable(150)
    @given(st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=8).map("".join))
    def check(text):
        for report in (collection.search, collection.context, collection.collocates):
            with suppress(TfidfError):
                table = report(text)
                assert len(table.rows()) == len(table)
        with suppress(TfidfError):
            assert all(0 <= score < 1.000001 for score in column(collection.search(text, rank="cosine"), "score"))

    check()


@pytest.mark.parametrize(
    ("query", "documents"),
    [
        ("mouse hen", "abd"),
        ("owl AND hen", "b"),
        ("owl and mouse", "abd"),
        ("mouse AND owl OR wed", "ad"),
        ("wed owl AND barn", "ab"),
        ("+hen owl", "bd"),
        ("hen -barn", "d"),
        ("owl AND NOT mouse", "b"),
        ("NOT owl", "cd"),
        ("NOT NOT owl", "ab"),
        ('"barn owl" hen', "a"),
        ('"barn owl" OR hen', "abd"),
        ('"mouse owl"~2', "a"),
        ("marry | wed", "cd"),
        ("e-mail|mouse", "ad"),
        ("E-MA*", "d"),
        ("marr*,", "c"),
        ("wed *\udc80", "d"),
        ("mouse/wed", "ad"),
        ("who saw a mouse?", "ad"),
        ("he?", "bd"),
        ("Mouse? Twice", "ac"),
        ('"barn owl"?', "a"),
        ("(mouse)? wed", "ad"),
        (r"\(mouse", "a"),
    ],
)
def test_which_documents_match(query, documents):
    assert "".join(sorted(column(of(*BIRDS).search(query), "document"))) == documents


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("barn owl", ["barn owl"]),
        ("the hen AND owl", ["owl", "the hen"]),
        ("(owl AND mouse) OR twice", ["owl", "mouse", "twice"]),
        ("wom?n marr*", ["Women marry", "woman married"]),
        ("a * owl", ["A barn owl"]),
        ('"the"', ["The", "the", "the"]),
        ('"hen owl"~2', ["owl and the hen"]),
    ],
)
def test_words_side_by_side_are_a_phrase_in_context(query, matches):
    assert column(of(*BIRDS, stop_words="builtin").context(query), "match") == matches


def test_a_term_as_printed_needs_no_escape():
    assert column(of("what? (no", "whatx", tokenizer="whitespace").context("what?"), "match") == ["what?"]
    assert len(of("what? (no", tokenizer="whitespace").context("(no")) == 1


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("owl AND (hen", "the “(” at character 9 of the query is never closed: owl AND ▸(hen"),
        ("((owl) hen", "the “(” at character 1"),
        ('owl "barn', 'the “"” at character 5 of the query is never closed'),
        ("owl)", "the “)” at character 4 of the query is out of place"),
        ("owl AND", "the “AND” at character 5 of the query needs something after it"),
        ("OR owl", "the “OR” at character 1 of the query is out of place"),
        ("owl (", "the “(” at character 5 of the query needs something after it"),
        ("marry|", "needs a word on each side"),
        ('"a b"~', "needs a number"),
        ("owl~2", "must follow a quote"),
        ("x" * (LONGEST_QUERY + 1), "the limit is 10,000"),
        ("(" * (DEEPEST_NESTING + 1) + "owl" + ")" * (DEEPEST_NESTING + 1), "more than 32 deep"),
        ('"a b c d e f g h i"~3', "at most 8 words"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_query_is_pointed_at(query, message):
    with pytest.raises(UsageError) as error:
        of(*BIRDS).search(query)
    assert message in str(error.value)


def test_the_longest_and_the_deepest_queries_run():
    birds = of(*BIRDS)
    assert len(birds.search("(NOT a OR " * DEEPEST_NESTING + "owl" + " AND hen)" * DEEPEST_NESTING)) == 2
    assert len(birds.search("NOT " * 2000 + "owl")) == len(birds.search("owl OR " * 1400 + "owl")) == 2


def test_notes_say_what_was_left_out_and_what_a_wildcard_matched():
    birds = of(*BIRDS, "married", stop="the")
    table = birds.search("the AND marr*")
    assert table.notes == ("“the” is a stop word", "marr* matches 2 words: married 2, marry 1")
    with pytest.raises(NothingToReport, match="“the” is a stop word"):
        birds.search("the -owl")
    with pytest.raises(NothingToReport, match="no document matches “mouse AND hen”"):
        birds.search("mouse AND hen")


def test_a_document_that_matches_by_what_it_lacks_shows_its_start():
    assert of("owl", "A hen.", "").search("NOT owl").rows() == [
        {"document": "b", "score": 0, "snippet": "A hen.", "page": None},
        {"document": "c", "score": 0, "snippet": "", "page": None},
    ]


def test_a_trend_counts_all_hits_as_one_term():
    rows = of("marry wed", "wed", "owl", name_pattern="(?P<name>.)", tf="count").trend("marry|wed", "name").rows()
    assert [(row["term"], row["count"]) for row in rows] == [("marry|wed", 2), ("marry|wed", 1), ("marry|wed", 0)]
    assert rows[0]["tfidf"] == pytest.approx(2 * 0.17609125905568124)


def test_keeping_the_matches_narrows_the_set():
    birds = of(*BIRDS)
    birds.keep_matching("owl OR hen")
    birds.keep_matching("NOT mouse")
    assert birds.names == ["b", "d"]


def test_queries_pass_between_the_places_where_they_are_typed():
    assert with_explicit_or("owl hen*") == "owl OR hen*" and with_explicit_or('"barn owl" hen') == '"barn owl" hen'
    assert listed_queries('coal, "well, well",1,000 ,') == ["coal", '"well, well"', "1,000"]
