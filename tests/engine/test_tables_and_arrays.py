"""Sorting and paging a table, the arrays beneath it, and how numbers and text are shown."""

import threading

import numpy as np
import pytest
from engine_support import column, of, repeatable
from hypothesis import given
from hypothesis import strategies as st

from tfidf_tui import display
from tfidf_tui.arrays.ordering import order_by
from tfidf_tui.arrays.ragged import Ragged, blocks
from tfidf_tui.arrays.repeats import WIDTH, RecentRuns
from tfidf_tui.arrays.strings import indices_in, strings
from tfidf_tui.calculations.lazy_table import LazyTable, text_column
from tfidf_tui.runtime import progress, threads


@pytest.fixture
def table():
    stored = {"term": text_column(["b", "a", "Bc", "d"]), "count": np.array([1, 2, 1, 2])}
    return LazyTable(["term", "count", "place"], 4, stored, computed=lambda rows: {"place": rows})


def test_numbers_fall_text_rises_and_equals_keep_their_first_order(table):
    assert column(table.sorted_by("term"), "term") == ["Bc", "a", "b", "d"]
    assert column(table.sorted_by("term", reverse=True).sorted_by("count"), "place") == [1, 3, 0, 2]
    assert column(table.sorted_by("count", reverse=True), "place") == [0, 2, 1, 3]


def test_a_filter_ignores_case_and_survives_a_sort(table):
    assert column(table.containing("term", "B").sorted_by("term"), "term") == ["Bc", "b"]
    assert table.containing("term", ".*").sorted_by("count").rows() == []


def test_a_page_ends_where_the_table_does(table):
    assert table.page(3, 9)["place"].tolist() == [3]
    assert table.page(7, 9)["place"].tolist() == []
    assert table.sorted_by("count").head(3).page(1, 9)["place"].tolist() == [3, 0]


def test_small_blocks_and_pages_give_the_same_rows(monkeypatch):
    texts = [" ".join(f"w{word % (size + 3)}" for word in range(size * 3)) for size in (4, 0, 9, 1, 7, 12, 0)]

    def reports():
        collection = of(*texts, norm="l2", max_df=4, name_pattern="(?P<half>[a-c])")
        tables = collection.terms(n=5), collection.terms(n=0, sort="df", filter="1"), collection.tokens()
        tables += collection.docs(), collection.groups("half"), collection.changes("a"), collection.matrix()
        return [table.rows() for table in (*tables, collection.similar())]

    expected = reports()
    for size in ("working.working_set._BLOCK", "calculations.groups._BLOCK", "index.sums._BLOCK"):
        monkeypatch.setattr(f"tfidf_tui.{size}", 4)
    monkeypatch.setattr("tfidf_tui.calculations.lazy_table._BATCH_CELLS", 1)
    monkeypatch.setattr("tfidf_tui.calculations.lazy_table._LEAST_BATCH_ROWS", 3)
    assert reports() == [[pytest.approx(row) for row in rows] for rows in expected]


@pytest.mark.parametrize("spans", [(3,), (3, 3, 3), (2**30, 2**30, 2**30), (2, 2**40)])
def test_packed_sorting_equals_lexsort(spans):
    chance = np.random.default_rng(3)
    keys = [chance.choice(chance.integers(-span, span, 5), 3000) for span in spans]
    keys.insert(1, chance.choice([-0.0, 0.0, -1.5, 1e-300], 3000))
    assert order_by(*keys).tolist() == np.lexsort(keys[::-1]).tolist()


@repeatable(50)
@given(st.lists(st.sampled_from([0, 1, 3, 500]), min_size=1, max_size=6), st.data())
def test_ragged_rows(sizes, data):
    ragged = Ragged.of_sizes(np.arange(sum(sizes)), sizes)
    rows = data.draw(st.lists(st.integers(0, len(sizes) - 1)))
    taken = ragged.take(np.array(rows, int))
    assert [taken.row(row).tolist() for row in range(len(taken))] == [ragged.row(row).tolist() for row in rows]
    assert [row for block in blocks(ragged.offsets, 4) for row in range(len(sizes))[block]] == [*range(len(sizes))]


@repeatable(50)
@given(*[st.lists(st.text("ab", max_size=2), max_size=6)] * 2)
def test_positions_in(values, wanted):
    expected = [values.index(each) if each in values else -1 for each in wanted]
    assert indices_in(strings(values), strings(wanted)).tolist() == expected


def test_controls_are_spelled_out():
    assert display.visible("é\x1b[1m\x9b\u202e\udcff") == r"é\x1b[1m\x9b\u202e\xff"


@pytest.mark.parametrize(
    ("values", "written"),
    [
        ([1200, 0, None], ["1,200", "0", ""]),
        ([0.5, -0.25], ["0.50000", "-0.25000"]),
        ([100.5, 0.0012], ["100.5000", "0.0012"]),
        ([1.0, 1e-9], ["1.0000000", "1.00e-09"]),
    ],
)
def test_a_column_of_numbers_shares_its_decimals(values, written):
    assert display.aligned_numbers(values) == written


def test_a_crash_report_leaves_out_the_message():
    with pytest.raises(ValueError) as caught:
        int("private words")
    report = display.crash_report(caught.value)
    assert "ValueError" in report and "private" not in report


def numbered_by(recent, runs):
    sizes = np.array([len(run) for run in runs], np.int64)
    return recent.numbered(np.frombuffer(b"".join(runs) + bytes(WIDTH), np.uint8), np.cumsum(sizes) - sizes, sizes)


RUNS = st.builds(
    bytes.__add__, st.sampled_from([b"", b"a" * 7, b"a" * 14]), st.text("a\0é", max_size=3).map(str.encode)
)


@repeatable(100)
@given(batches=st.lists(st.lists(RUNS), max_size=4), room=st.sampled_from([0, 32, 10**6]))
def test_a_number_stands_for_one_run_however_the_slots_collide(batches, room):
    recent, known = RecentRuns(room), []
    for runs in batches:
        numbers, new = numbered_by(recent, runs)
        known += [runs[row] for row in new]
        assert [known[number] for number in numbers] == runs


def test_a_short_run_keeps_its_number_within_a_block_and_in_the_next():
    recent = RecentRuns(10**6)
    (to, be, to_again), _ = numbered_by(recent, [b"to", b"be", b"to"])
    numbers, new = numbered_by(recent, [b"be", b"or", b"to"])
    assert (to_again, numbers.tolist(), new.tolist()) == (to, [be, 2, to], [1])


def test_cancelling_reaches_work_that_is_running_in_threads():
    started, stopped = threading.Event(), []

    def endless(item):
        try:
            while True:
                started.set()
                progress.report("Working")
        finally:
            stopped.append(item)

    def cancel_once_started(*_):
        if started.is_set():
            raise progress.Cancelled

    with progress.observed_by(cancel_once_started), pytest.raises(progress.Cancelled):
        list(threads.map_in_threads(endless, range(100), "Working"))
    assert 0 < len(stopped) <= threads.CORES
