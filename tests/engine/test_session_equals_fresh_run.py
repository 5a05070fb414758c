"""Whatever has happened to a session, its tables are those of a fresh run on the same set and settings."""

import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from engine_support import repeatable, write
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tfidf_tui.api import Collection
from tfidf_tui.errors import UsageError
from tfidf_tui.reading.walk import root
from tfidf_tui.settings.options import Settings
from tfidf_tui.settings.presets import PRESETS
from tfidf_tui.working.session import Session

WORDS = ["the", "Cat", "cats", "cat's", "ran", "running", "of", "naïve", "中国", "dog.", "—", "\n\n"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)
FILES = st.sampled_from([f"{letter}.txt" for letter in "abcd"])
CHANGES = st.sampled_from(
    [
        *({"preset": preset} for preset in PRESETS),
        *({"ngrams": lengths} for lengths in ("1-2", "2-3")),
        {"stem": "snowball"},
        {"stop": ["the", "of"]},
        {"keep_case": True},
        {"min_df": "2"},
        {"max_df": "0.7"},
        {"tf": "augmented", "norm": "l1"},
        {"encoding": "utf-8"},
    ]
)


class Expected(NamedTuple):
    ticked: frozenset
    settings: Settings


class SessionMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)
        self.session = Session(Settings())
        self.collection = Collection(self.session)
        self.loaded = []
        self.now, self.past, self.future = Expected(frozenset(), Settings()), [], []

    def teardown(self):
        self.temporary.cleanup()

    def path(self, file):
        return root(self.folder / file).name

    def expect(self, always=False, **changes):
        if always or self.now._replace(**changes) != self.now:
            self.past.append(self.now)
            self.now, self.future = self.now._replace(**changes), []

    @initialize(texts=st.tuples(TEXTS, TEXTS, TEXTS, TEXTS))
    def start(self, texts):
        write({f"{letter}.txt": text for letter, text in zip("abcd", texts, strict=True)}, self.folder)
        self.add(["b.txt", "a.txt"])

    @rule(files=st.lists(FILES, min_size=1, max_size=2))
    def add(self, files):
        self.collection.add(*map(self.path, files))
        self.loaded = list(dict.fromkeys([*self.loaded, *files]))
        self.expect(always=True, ticked=self.now.ticked | set(files))

    @rule(file=FILES)
    def toggle(self, file):
        if file in self.loaded:
            (self.collection.remove if file in self.now.ticked else self.collection.tick)(self.path(file))
            self.expect(ticked=self.now.ticked ^ {file})

    @rule(changes=CHANGES)
    def configure(self, changes):
        self.collection.configure(**changes)
        self.expect(settings=self.now.settings.changed(**changes))

    @rule(file=FILES, text=TEXTS)
    def edit(self, file, text):
        write({file: text}, self.folder)
        self.session.prepare_refresh([str(self.folder / file)])()  # a quick edit may leave the stamp as it was

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.collection.undo()
        self.future.append(self.now)
        self.now = self.past.pop()

    @rule()
    def redo(self):
        if not self.future:
            with pytest.raises(UsageError, match="nothing to redo"):
                self.collection.redo()
            return
        self.collection.redo()
        self.past.append(self.now)
        self.now = self.future.pop()

    @invariant()
    def equals_a_fresh_run(self):
        paths = [self.path(file) for file in self.loaded if file in self.now.ticked]
        assert self.collection.names == paths
        assert self.collection.settings == self.now.settings
        if paths:
            fresh = Collection(Session(self.now.settings))
            fresh.add(*paths)
            assert self.collection.tokens().rows() == fresh.tokens().rows()
            assert self.collection.vocab(n=0).rows() == fresh.vocab(n=0).rows()
            assert_same_numbers(self.collection.terms(n=0).rows(), fresh.terms(n=0).rows())


def assert_same_numbers(rows, expected):
    """A norm adds its terms up in the order in which they were first met, which may move the last digit."""
    np.testing.assert_allclose([row.pop("tfidf") for row in rows], [row.pop("tfidf") for row in expected], rtol=1e-12)
    assert rows == expected


TestSession = SessionMachine.TestCase
TestSession.settings = repeatable(20, stateful_step_count=15)
