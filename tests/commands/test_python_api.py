import inspect
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest

from tfidf_tui import Collection, NothingToReport, OutputError, UsageError


def weights(collection):
    return collection.terms(n=0).rows()


def test_every_change_gives_what_a_fresh_run_gives(pets):
    collection = Collection.open(pets / "cat.txt", pets / "dog.txt")
    collection.add(pets / "hen.txt")
    assert weights(collection) == weights(Collection.open(pets))
    collection.remove("dog.txt")
    assert weights(collection) == weights(Collection.open(pets, exclude="dog.txt"))
    collection.configure(preset="sklearn")
    assert weights(collection) == weights(Collection.open(pets, only=["cat.txt", "hen.txt"], preset="sklearn"))
    collection.undo()
    collection.undo()
    collection.redo()
    collection.tick("dog.txt")
    (pets / "cat.txt").write_text("the cat left")
    collection.refresh()
    assert weights(collection) == weights(Collection.open(pets))


def test_changes_leaves_the_set_alone(pets):
    Path("fox.txt").write_text("the fox")
    collection = Collection.open("pets")
    rows = collection.changes(add="fox.txt", n=0).rows()
    assert {(row["df_before"], row["df_after"]) for row in rows if row["term"] == "the"} == {(2, 3)}
    assert weights(collection) == weights(Collection.open("pets"))


def test_a_document_outside_the_set_scores_as_if_added(pets):
    outside = Collection.open("pets", exclude="cat.txt")
    assert outside.terms("cat.txt").rows() == Collection.open("pets").terms("cat.txt").rows()


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
def test_texts_are_counted_like_files(line_break):
    rows = Collection.from_texts([f"one{line_break}two{line_break * 2}three"], ngrams=2).context("one two").rows()
    assert [row["line"] for row in rows] == [1]
    with pytest.raises(NothingToReport):
        Collection.from_texts([f"two{line_break * 2}three"], ngrams=2).context("two three")


def test_texts_may_come_from_a_generator():
    assert Collection.from_texts(word for word in ("a", "", "b")).names == ["#1", "#2", "#3"]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda _: Collection.from_texts("one string"), UsageError),
        (lambda _: Collection.from_texts(["a"], split="line"), UsageError),
        (lambda _: Collection.from_texts([]).terms(), NothingToReport),
        (lambda _: Collection.open("pets", colour="red"), UsageError),
        (lambda pets: pets.terms(n=-1), UsageError),
        (lambda pets: pets.terms(sort="colour"), UsageError),
        (lambda pets: pets.cluster(0), UsageError),
        (lambda pets: pets.undo(), UsageError),
        (lambda pets: pets.export(pets.terms(), "out.npz"), UsageError),
        (lambda pets: pets.export(pets.sparse_matrix(), "out.csv"), UsageError),
        (lambda pets: pets.export(pets.terms(), "nowhere/out.csv"), OutputError),
    ],
)
def test_errors(pets, call, error):
    with pytest.raises(error):
        call(Collection.open("pets"))


def vocabulary(collection):
    return sorted(row["term"] for row in collection.vocab(n=0).rows())


@pytest.mark.parametrize("option", ["stop", "stop_words"])
@pytest.mark.parametrize("kind", [set, frozenset, list, tuple, iter, np.array])
def test_stop_words_come_in_any_collection(option, kind):
    assert vocabulary(Collection.from_texts(["the owl of none"], **{option: kind(["the", "of", "none"])})) == ["owl"]


def test_stop_words_mix_with_lists_of_them(pets):
    Path("more.txt").write_text("owl")
    assert vocabulary(Collection.from_texts(["the owl saw hens"], stop_words=["builtin", "more.txt", "saw"])) == [
        "hens"
    ]
    with pytest.raises(UsageError, match="cannot read the stop list nowhere"):
        Collection.from_texts(["owl"], stop_words=["nowhere.txt"])


def test_lists_paths_and_pairs_are_taken(pets):
    collection = Collection.open([pets / "cat.txt", "pets/dog.txt"], exclude=Path("dog.txt"), ngrams=(1, 2))
    collection.add([Path("pets/hen.txt")])
    collection.tick({"dog.txt"})
    collection.remove([Path("pets/hen.txt")])
    assert (len(collection), collection.settings.ngrams) == (2, "1-2")
    assert collection.terms(Path("pets/dog.txt"), n=np.int64(2)).rows() == collection.terms("dog.txt", 2).rows()


def test_missing_values_are_documents_without_terms():
    collection = Collection.from_texts(["owl", None, float("nan"), *pa.array(["hen", None])])
    assert [row["tokens"] for row in collection.docs().rows()] == [1, 0, 0, 1, 0]


@pytest.mark.parametrize(
    ("call", "argument"),
    [
        (lambda _: Collection.from_texts(pa.table({"text": ["the owl"]})), "texts"),
        (lambda _: Collection.from_texts(["owl", 3]), "#2 of texts"),
        (lambda _: Collection.from_texts(None), "texts"),
        (lambda _: Collection.from_texts(["owl"], stop=[1]), "stop"),
        (lambda _: Collection.from_texts(["owl"], min_df=[2]), "min-df"),
        (lambda _: Collection.from_texts(["owl"], keep_case="no"), "keep-case"),
        (lambda _: Collection.open(3), "paths"),
        (lambda _: Collection.open("pets", where={"a": 1}), "where"),
        (lambda pets: pets.remove(0), "selectors"),
        (lambda pets: pets.terms(n="3"), "n should"),
        (lambda pets: pets.terms(doc=0), "doc"),
        (lambda pets: pets.terms(rows=3), "rows"),
        (lambda pets: pets.search(), "query"),
        (lambda pets: pets.vocab(filter=None), "filter"),
        (lambda pets: pets.export([], "out.csv"), "result"),
        (lambda pets: pets.save(None), "path"),
    ],
)
def test_what_is_refused_is_named(pets, call, argument):
    with pytest.raises(UsageError, match=argument):
        call(Collection.open("pets"))


def test_threads_lose_no_change():
    collection = Collection.from_texts(["owl"] * 401)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(collection.remove, [f"#{number}" for number in range(1, 401)]))
    assert collection.names == ["#401"]


def test_a_table_shows_only_what_is_documented(pets):
    table = Collection.open("pets").terms()
    assert {name for name in dir(table) if name[0] != "_"} == {"batches", "names", "notes", "rows", "to_arrow"}


def test_a_report_s_signature_is_that_of_its_request():
    assert list(inspect.signature(Collection.from_texts([]).vocab).parameters) == ["n", "sort", "reverse", "filter"]


USES_THE_API = """
import csv, gc, os, signal, sys, warnings
import numpy, pyarrow.compute

def state():
    handlers = [signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)]
    return csv.field_size_limit(), gc.get_threshold(), sys.getswitchinterval(), dict(os.environ), handlers

before = state()
from tfidf_tui import Collection
Collection.open("pets", "t.csv").groups("date:year").rows()
assert state() == before
"""


def test_the_host_process_is_left_as_it_was(pets, spawn):
    Path("t.csv").write_text("date,text\n1 March 2024," + "word " * 40_000)
    process = spawn("--version", before=USES_THE_API)
    assert (process.communicate()[1], process.returncode) == ("", 0)
