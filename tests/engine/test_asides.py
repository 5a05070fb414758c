"""Asides are kept, not counted, and never out of reach."""

import re
from pathlib import Path
from unittest import mock

import pytest
from engine_support import by_term, column, counts, of, repeatable, session_on, tiny_batches, write
from hypothesis import given
from hypothesis import strategies as st

from tfidf_tui import Collection, NothingToReport
from tfidf_tui.exporting.command_line import command_line
from tfidf_tui.reading.asides import AsideKind
from tfidf_tui.reading.parts import Texts
from tfidf_tui.reading.source import File, PageStart, Part, Source
from tfidf_tui.reports.docs import DocsRequest
from tfidf_tui.session.starting import start_with
from tfidf_tui.settings.options import Settings
from tfidf_tui.settings.presets import PRESETS

REPLY = "From: Ann <ann@example.org>\nSubject: Roof\n\nRing the builder.\n\n> The old boiler leaks.\n> Ring me.\n"
BOOK = "A Title\n\nby Someone\n\n" + "".join(f"Chapter {n}\n\n{'The owl flew on. ' * 20}\n\n" for n in (1, 2))


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(
        {
            "all/reply.eml": REPLY,
            "all/note.txt": "A new boiler came.",
            "all/t.csv": "text\nthe <b>caf&eacute;</b> shut\n",
        }
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("see https://example.org/a?b=1#c, then", "see then"),
        ("see (WWW.Example.org/a) or <ftp://x.org/y>.", "see or"),
        ("[the page](http://example.org/a_b)is there", "the page is there"),
        ("write to first.last+tag@mail.example.co.uk today", "write to today"),
        ("见http://example.org/a中国", "见 中国"),
        ("@ann met bob@noon, 2@3.50 awww.well www. a: //b", "ann met bob noon 2 3.50 awww.well www a b"),
        ("\x1b[1;31merror\x1b[0m\x1b[K disk", "error disk"),
        ("www.example.org/heron", "www.example.org heron"),
    ],
)
@pytest.mark.parametrize("block", [4, 5, 1 << 18])
def test_links_and_colour_codes_in_any_text(text, words, block):
    with mock.patch("tfidf_tui.analysis.set_aside._BLOCK", block):
        assert set(counts(text)) == set(words.split())


def test_a_link_never_runs_into_a_neighbouring_document():
    collection = of("owl http://example.org", "hen ann", "@example.org wren")
    assert set(column(collection.vocab(n=0), "term")) == {"owl", "hen", "ann", "example.org", "wren"}


def test_a_phrase_does_not_cross_an_aside():
    assert set(counts("red fox www.example.org grey wolf", ngrams=2)) == {"red fox", "grey wolf"}


WORDS = st.lists(st.sampled_from(["owl", "Hen", "é", "—", "\n", "a" * 9]), max_size=4).map(
    lambda words: f" {' '.join(words)} "
)
STRETCHES = st.lists(st.tuples(WORDS, st.sampled_from([None, None, *AsideKind])), max_size=5)


@repeatable(60)
@given(st.lists(STRETCHES, min_size=1, max_size=4), st.sampled_from(["words", "nopunct"]))
def test_tokens_docs_and_counts_agree_with_a_plain_scan(documents, tokenizer):
    texts, expected = Texts(), []
    for stretches in documents:
        texts.add(stretches)
        found = [(word, kind.label if kind else "") for text, kind in stretches for word in re.findall(r"\w+", text)]
        expected.append(found if any(not kind for _, kind in found) else [(word, "") for word, _ in found])
    part = Part(
        suffixes=[f"#{n}" for n in range(len(documents))], text=texts.data, sizes=texts.sizes, asides=texts.asides
    )
    with tiny_batches():
        collection = Collection(start_with([Source(File("", ""), [part])], Settings(tokenizer=tokenizer)))
        rows, docs = collection.tokens().rows(), collection.docs()
        assert [(row["position"], row["written"], row["term"], row["aside"]) for row in rows] == [
            (number, word, "" if kind else word.lower(), kind)
            for found in expected
            for number, (word, kind) in enumerate(found, 1)
        ]
        assert column(docs, "asides") == [sum(bool(kind) for _, kind in found) for found in expected]
        assert column(docs, "tokens") == [sum(not kind for _, kind in found) for found in expected]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_but_the_standard_counts_the_whole_text(preset):
    assert any("heron" in term for term in counts("owl http://a.org/heron", preset=preset)) == (preset != "standard")


@pytest.mark.parametrize("through_a_workspace", [False, True])
def test_counting_them_is_live_and_equals_a_fresh_run(files, through_a_workspace):
    collection = Collection.open("all", exclude="note.txt")
    plain = by_term(collection.vocab(n=0), "count")
    assert (plain["ring"], plain["café"]) == (1, 1) and not {"boiler", "b", "eacute"} & plain.keys()
    if through_a_workspace:
        collection.save("w.tfidf")
        assert Collection.open("w.tfidf").tokens().rows() == collection.tokens().rows()
        collection = Collection.open("w.tfidf", whole_text=True)
    else:
        collection.configure(whole_text=True)
    whole = by_term(collection.vocab(n=0), "count")
    assert (whole["ring"], whole["boiler"], whole["b"], whole["eacute"]) == (2, 1, 2, 1)
    assert collection.tokens().rows() == Collection.open("all", exclude="note.txt", whole_text=True).tokens().rows()
    collection.configure(whole_text=False)
    assert by_term(collection.vocab(n=0), "count") == plain


def test_asides_follow_a_change_on_disk(files):
    collection = Collection.open("all")
    write({"all/first.txt": "an owl at www.example.org"})
    collection.refresh()
    assert collection.tokens().rows() == Collection.open("all").tokens().rows()


def test_search_and_context_tell_of_hits_in_asides(files):
    collection, one_more = Collection.open("all"), "1 more hit lies in asides, which --whole-text counts"
    assert collection.search("boiler").notes == collection.context("ring").notes == (one_more,)
    assert collection.search("ring").notes == collection.context("boiler", "note.txt").notes == ()
    for call in (collection.search, collection.context):
        with pytest.raises(NothingToReport, match=f"“leaks” is only in asides; {one_more}"):
            call("leaks")
    with pytest.raises(NothingToReport, match=one_more):
        collection.search('"old boiler"')
    collection.remove("reply.eml")
    assert collection.search("boiler").notes == ()


def test_a_hit_knows_its_page_also_beside_empty_pages():
    starts = [PageStart(0, 1), PageStart(4, 2), PageStart(4, 3), PageStart(8, 4)]
    parts = [
        Part(f"/{n}", suffixes=[""], text=b"owl owl ", sizes=[8], pages=pages) for n, pages in enumerate([starts, ()])
    ]
    collection = Collection(start_with([Source(File("", ""), parts)], Settings()))
    assert column(collection.context("owl"), "page") == [1, 3, None, None]
    assert column(collection.search("owl"), "page") == [1, None]


def test_front_matter_arrives_unticked_with_a_note_and_can_be_asked_for(files, cli):
    Path("book.txt").write_text(BOOK)
    session = session_on("book.txt")
    session.prepare_settings({"split": "chapter"})()
    assert Collection(session).names == Collection.open("book.txt", split="chapter", only="book.txt").names
    assert session.working.ticked.tolist() == [False, True, True]
    assert "left out as front matter or asides: book.txt#1" in cli("vocab", "book.txt", "--split", "chapter").err
    session.set_ticks(session.working.ticked | True)
    _, *copied = command_line(DocsRequest(), session, is_windows=False).replace("'", "").split()
    assert cli(*copied).out.count("book.txt#") == 3


def test_a_close_choice_of_column_is_told_by_every_interface(files, cli):
    row = "The otter came down to the weir at dawn.,We saw it take an eel at the far bank.\n"
    Path("two.csv").write_text("first,second\n" + row * 3)
    (doubt,) = Collection.open("two.csv", header=True).doubts
    assert doubt.startswith("two.csv: ") and "--text-column" in doubt
    assert doubt in cli("vocab", "two.csv", "--header").err


@pytest.mark.parametrize(("pattern", "found"), [("*@EXAMPLE.org*", 1), ("an?*", 1), ("*", 1), ("%*", 0), ("_nn*", 0)])
def test_a_field_s_value_may_be_a_glob(files, pattern, found):
    assert len(Collection.open("all", where=f"from={pattern}")) == found
