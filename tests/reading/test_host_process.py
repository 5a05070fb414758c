"""Reading leaves the calling process as it was, and does not depend on how that has set up `csv`."""

import csv
import io
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reading_support import part_of, texts

from tfidf_tui.reading.tables.quoting import Rows

SCRIPT = """
import csv, gc, os, signal, sys, warnings
import numpy, pyarrow.compute, scipy.sparse

def state():
    handlers = list(map(signal.getsignal, (signal.SIGINT, signal.SIGTERM)))
    return csv.field_size_limit(), list(warnings.filters), gc.get_threshold(), dict(os.environ), handlers

before = state()
from tfidf_tui import Collection
assert len(Collection.open(sys.argv[1], where="date>2020", token_pattern="[a-z]+").terms().rows()) == 1
assert state() == before
"""


def test_a_call_changes_nothing_in_the_host(tmp_path):
    (tmp_path / "t.csv").write_text(f"date,text\n4 March 2021 10:00 XYZ,{'owl ' * 50_000}\n")
    subprocess.run([sys.executable, "-c", SCRIPT, tmp_path / "t.csv"], check=True)


@pytest.mark.parametrize("cell", ["owl " * 50_000, 'An "owl",\n' * 20_000], ids=["bare", "quoted"])
def test_cells_of_any_size_are_read(cell):
    stream = io.StringIO()
    csv.writer(stream).writerows([("id", "text"), (1, "a hen"), (2, cell + "x"), (3, "a fox")])
    assert len(cell) > csv.field_size_limit()
    part = part_of("t.csv", stream.getvalue())
    assert texts(part) == ["a hen", cell + "x", "a fox"]
    assert "stray" not in part.how


@settings(max_examples=500, derandomize=True, database=None, deadline=None)
@given(text=st.lists(st.sampled_from(["ab", "c", '"', '""', ",", " ", "\n"])).map("".join), padded=st.booleans())
def test_the_hosts_limit_on_cells_changes_no_row(text, padded):
    def read():
        rows = Rows(lambda: io.StringIO(text), ",", padded)
        return list(rows), rows.misquoted

    expected = read()
    usual = csv.field_size_limit(1)
    try:
        assert read() == expected
    finally:
        csv.field_size_limit(usual)
