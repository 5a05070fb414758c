"""A user's pattern gives what `re` gives, can be cancelled, and is stopped when it runs away."""

import os
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from engine_support import column, counts, of, working_of

from tfidf_tui.api import Collection
from tfidf_tui.errors import UsageError
from tfidf_tui.runtime import processes, progress
from tfidf_tui.runtime.processes import Job, call_in_kept_process

RUNAWAY = r"(?:\w+[-']?)+\b\."
HASH = "0123456789abcdef" * 4


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("tfidf_tui.runtime.patterns._PATIENCE_SECONDS", 0.3)


def fields_by_runaway_pattern():
    return working_of(Collection.from_texts({HASH: "owl"}, name_pattern=f"(?P<word>{RUNAWAY})")).fields


def test_a_runaway_token_pattern_is_an_error(impatient, cli, tmp_path):
    with pytest.raises(UsageError, match="--token-pattern takes too long"):
        counts(f"commit {HASH} is in", token_pattern=RUNAWAY)
    (tmp_path / "log.txt").write_text(HASH)
    status, _, err = cli("terms", tmp_path, "--token-pattern", RUNAWAY)
    assert status == 2 and "--token-pattern takes too long" in err


def test_a_pattern_that_is_slow_on_each_of_many_texts_is_stopped_too(impatient):
    with pytest.raises(UsageError, match="--token-pattern takes too long"):
        Collection.from_texts([HASH[:18]] * 5000, token_pattern=RUNAWAY).terms()


def test_a_runaway_name_pattern_is_an_error_but_its_fields_can_be_listed(impatient):
    fields = fields_by_runaway_pattern()
    assert fields.names[0] == "word"
    with pytest.raises(UsageError, match="--name-pattern takes too long"):
        fields["word"]


@pytest.mark.parametrize(
    "work", [lambda: counts(HASH, token_pattern=RUNAWAY), lambda: fields_by_runaway_pattern()["word"]]
)
def test_a_runaway_pattern_can_be_cancelled(work):
    polls = count()

    def cancel_soon(label, *_):
        if label.startswith("Matching") and next(polls) > 10:
            raise progress.Cancelled

    with progress.observed_by(cancel_soon), pytest.raises(progress.Cancelled):
        work()
    assert counts("an owl", token_pattern=r"\w+") == {"an": 1, "owl": 1}


@pytest.mark.parametrize("pattern", [r"\w+(?:-\w+)*", r"(?<=\s)(\w)\w", r"(owl)|hen", r"\w*"])
def test_a_long_text_gives_what_findall_gives(pattern):
    text = "İzmir's barn-owl, a HEN. " * 3000
    expected = list(filter(None, re.findall(pattern, text.lower())))
    assert counts(text, token_pattern=pattern) == Counter(expected)
    assert column(of("é", text[:50], token_pattern=pattern).tokens(), "term")[-2:] == expected[-2:]


def worker_id():
    return call_in_kept_process(Job(os.getpid, ()), "")


def test_a_worker_outlives_the_thread_that_started_it_and_ends_when_idle(monkeypatch):
    monkeypatch.setattr(processes._IdlePool, "_waiting", waiting := [])
    with ThreadPoolExecutor(1) as thread:
        first = thread.submit(worker_id).result()
    monkeypatch.setattr(processes, "_KEPT_SECONDS", 0)
    assert worker_id() == first
    while waiting:
        time.sleep(0.01)
    assert worker_id() != first
