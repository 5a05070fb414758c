"""Small ways to make a working set and to read its tables."""

from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

from hypothesis import HealthCheck, settings

from tfidf_tui.api import Collection
from tfidf_tui.session.opening import Opening
from tfidf_tui.session.starting import start


def repeatable(examples, **more):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        **more,
    )


def of(*texts, **options):
    """A collection whose documents are called a, b, c, …"""
    return Collection.from_texts(dict(zip("abcdefghijklmnopqrstuvwxyz", texts, strict=False)), **options)


def working_of(collection):
    return collection._session.working


def write(files, folder="."):
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def session_on(*paths, where=(), **options):
    return start(Opening.of(paths, options, where=where))


def ticked_texts(session):
    return [session.corpus.text(document) for document in session.working.documents]


def column(table, name):
    return [row[name] for row in table.rows()]


def by_term(table, name):
    return {row["term"]: row[name] for row in table.rows()}


def counts(text, **options):
    return by_term(of(text, **options).terms(n=0), "count")


@contextmanager
def tiny_batches():
    """Makes a few words cross every boundary that otherwise takes megabytes to reach."""
    sizes = {
        "index.tokens.PASSAGE": 5,
        "index.tokens.BATCH": 64,
        "index.tokens._CHUNKED_BATCH": 64,
        "tokenizing.chunking._BLOCK": 16,
        "arrays.repeats._MOST_SLOT_BITS": 2,
        "arrays.ragged._TAKEN_AT_ONCE": 5,
        "tokenizing.scanner._SLICE": 8,
        "tokenizing.scanner._BLOCK": 24,
        "analysis.folding._BYTES_AT_ONCE": 8,
        "analysis.folding._SLICE": 3,
        "index.counts._BLOCK": 8,
        "query.hits._BLOCK": 8,
    }
    with ExitStack() as stack:
        for name, size in sizes.items():
            stack.enter_context(mock.patch(f"tfidf_tui.{name}", size))
        yield
