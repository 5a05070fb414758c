from pathlib import Path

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
