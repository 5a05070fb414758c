"""Whatever happens to a session and its files, marks stay on their documents and tables are those of a fresh run."""

import os
import re
import shutil
import tempfile
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
from engine_support import repeatable, session_on, write
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tfidf_tui.api import Collection
from tfidf_tui.errors import UsageError
from tfidf_tui.reading.walk import root
from tfidf_tui.session.saving import save
from tfidf_tui.settings.options import OPTIONS, Settings
from tfidf_tui.settings.presets import PRESETS

WORDS = ["the", "Cat", "cats", "cat's", "ran", "running", "of", "naïve", "中国", "dog.", "—"]
PARAGRAPHS = st.lists(st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join), min_size=1, max_size=2)
PICK = st.integers(0, 99)
SETS = ("A", "to read")
CHANGES = st.sampled_from(
    [
        *({"preset": preset} for preset in PRESETS),
        *({"ngrams": lengths} for lengths in ("1-2", "2-3")),
        *({"split": how} for how in ("", "paragraph") * 4),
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
    """Every paragraph starts with its document's serial number, such as `u7`, by which the test knows it."""

    # For each serial number that has been seen, whether it is ticked and the sets that it is in.
    marks: dict
    settings: Settings


def picked(choices, number):
    choices = list(choices)
    return choices[number % len(choices)]


def marks_in(session):
    found = {}
    for document in range(len(session.corpus)):
        sets = frozenset(name for name in SETS if session.working.members(name)[document])
        marks = bool(session.working.ticked[document]), sets
        assert found.setdefault(session.corpus.text(document).split()[0], marks) == marks
    return found


class SessionMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name, "files")
        self.serials, self.files, self.deleted = count(), {}, {}
        self.now, self.past, self.future = Expected({}, Settings(header=True)), [], []

    def teardown(self):
        self.temporary.cleanup()

    def text(self, paragraphs, serial=None):
        serial = serial or f"u{next(self.serials)}"
        return "\n\n".join(f"{serial} {paragraph}" for paragraph in paragraphs)

    def put(self, name, texts):
        self.files[name] = texts
        table = "text\n" + "".join(f'"{text}"\n' for text in texts)
        write({name: table if name.endswith(".csv") else texts[0]}, self.folder)

    def refresh(self, *names):
        """A quick edit may leave the stamp as it was, so the files are named."""
        self.session.prepare_refresh([str(self.folder / name) for name in names])()

    def tables(self):
        return [name for name in self.files if name.endswith(".csv")]

    def expect(self, always=False, **changes):
        if always or self.now._replace(**changes) != self.now:
            self.past.append(self.now)
            self.now, self.future = self.now._replace(**changes), []

    def mask(self, serial):
        corpus = self.session.corpus
        return np.array([corpus.text(document).split()[0] == serial for document in range(len(corpus))])

    @initialize(texts=st.lists(PARAGRAPHS, min_size=7, max_size=7))
    def start(self, texts):
        for name, paragraphs in zip(["a.txt", "in/b.txt", "in/c.txt"], texts, strict=False):
            self.put(name, [self.text(paragraphs)])
        self.put("t.csv", [*map(self.text, texts[3:])])
        self.session = session_on(self.folder, header=True)
        assert self.session.working.ticked.all()

    @rule(number=PICK)
    def toggle(self, number):
        serial, (ticked, sets) = picked(marks_in(self.session).items(), number)
        self.session.set_ticks(self.session.working.ticked ^ self.mask(serial))
        self.expect(marks=self.now.marks | {serial: (not ticked, sets)})

    @rule(number=PICK, name=st.sampled_from(SETS))
    def put_into_a_set(self, number, name):
        serial, (ticked, sets) = picked(marks_in(self.session).items(), number)
        self.session.set_members({name: self.session.working.members(name) | self.mask(serial)}, "")
        self.expect(always=True, marks=self.now.marks | {serial: (ticked or name not in sets, sets | {name})})

    @rule()
    def add_everything(self):
        self.session.prepare_add([root(self.folder)])()
        ticked = {serial: (True, sets) for serial, (_, sets) in marks_in(self.session).items()}
        self.expect(always=True, marks=self.now.marks | ticked)

    @rule(changes=CHANGES)
    def configure(self, changes):
        self.session.prepare_settings(changes)()
        self.expect(settings=self.now.settings.changed(**changes))

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.session.prepare_undo()()
        self.future.append(self.now)
        self.now = self.past.pop()

    @rule()
    def redo(self):
        if not self.future:
            with pytest.raises(UsageError, match="nothing to redo"):
                self.session.prepare_redo()
            return
        self.session.prepare_redo()()
        self.past.append(self.now)
        self.now = self.future.pop()

    @rule(file=PICK, row=PICK, word=st.sampled_from(WORDS))
    def edit(self, file, row, word):
        name, texts = picked(self.files.items(), file)
        old = picked(texts, row)
        self.put(name, [f"{text} {word}" if text is old else text for text in texts])
        self.refresh(name)

    @rule(place=PICK, paragraphs=PARAGRAPHS, rows_at_first=st.none() | PICK, reopen=st.booleans())
    def insert_a_row(self, place, paragraphs, rows_at_first, reopen):
        (name,) = self.tables()
        texts = self.files[name].copy()
        texts.insert(place % (len(texts) + 1), self.text(paragraphs))
        if rows_at_first is not None:  # A slow script has written only some of the rows so far.
            self.put(name, texts[: rows_at_first % len(texts)])
            self.refresh(name)
        self.change(lambda: self.put(name, texts), reopen and rows_at_first is None, name)

    @rule(row=PICK, reopen=st.booleans())
    def delete_a_row_and_turn_the_rest(self, row, reopen):
        (name,) = self.tables()
        if len(texts := self.files[name]) > 1:
            rest = [text for text in reversed(texts) if text is not picked(texts, row)]
            self.change(lambda: self.put(name, rest), reopen, name)

    @rule(file=PICK, folder=st.sampled_from(["", "in/", "other/"]), reopen=st.booleans())
    def rename_a_file(self, file, folder, reopen):
        old = picked(self.files, file)
        new = f"{folder}f{next(self.serials)}{Path(old).suffix}"
        self.files[new] = self.files.pop(old)
        self.change(lambda: os.renames(self.folder / old, self.folder / new), reopen)

    @precondition(lambda self: any("/" in name for name in self.files))
    @rule(file=PICK, reopen=st.booleans())
    def rename_a_folder(self, file, reopen):
        old, new = picked((name for name in self.files if "/" in name), file).split("/")[0], f"d{next(self.serials)}"
        self.files = {re.sub(f"^{old}/", f"{new}/", name): texts for name, texts in self.files.items()}
        self.change(lambda: os.rename(self.folder / old, self.folder / new), reopen)

    @rule(file=PICK)
    def delete_a_file(self, file):
        if not (name := picked(self.files, file)).endswith(".csv"):
            self.deleted[name] = self.files.pop(name)
            (self.folder / name).unlink()
            self.refresh()

    @precondition(lambda self: self.deleted)
    @rule()
    def bring_a_file_back(self):
        self.put(*self.deleted.popitem())
        self.refresh()

    @rule()
    def save_and_reopen(self):
        self.change(lambda: None, reopen=True)

    def change(self, on_disk, reopen, *names):
        """Change the files while the session runs, or else between two runs."""
        if not reopen:
            on_disk()
            self.refresh(*names)
            return
        workspace = self.folder.with_name("w.tfidf")
        save(self.session, workspace)
        shutil.copy(workspace, without_index := self.folder.with_name("bare.tfidf"))
        on_disk()
        self.session, self.past, self.future = session_on(workspace), [], []
        assert marks_in(self.session) == marks_in(session_on(without_index))

    @invariant()
    def marks_are_on_their_documents(self):
        found = marks_in(self.session)
        assert found.keys() == {text.split()[0] for texts in self.files.values() for text in texts}
        assert found == {serial: self.now.marks.get(serial, marks) for serial, marks in found.items()}
        self.now = self.now._replace(marks=self.now.marks | found)

    @invariant()
    def equals_a_fresh_run(self):
        collection = Collection(self.session)
        assert collection.settings == self.now.settings
        if collection.names:
            options = {name: getattr(self.now.settings, name) for name in OPTIONS}
            fresh = Collection.open(self.folder, only=collection.names, **options)
            assert collection.tokens().rows() == fresh.tokens().rows()
            assert collection.vocab(n=0).rows() == fresh.vocab(n=0).rows()
            assert_same_numbers(collection.terms(n=0).rows(), fresh.terms(n=0).rows())


def assert_same_numbers(rows, expected):
    """A norm adds its terms up in the order in which they were first met, which may move the last digit."""
    np.testing.assert_allclose([row.pop("tfidf") for row in rows], [row.pop("tfidf") for row in expected], rtol=1e-12)
    assert rows == expected


TestSession = SessionMachine.TestCase
TestSession.settings = repeatable(int(os.environ.get("SESSION_EXAMPLES", "25")), stateful_step_count=20)
