import os
import subprocess
import sys
from importlib import import_module

import pytest
import reading_support
from reading_support import count_to, crash, hang, is_running, wait_until

from tfidf_tui.runtime import progress
from tfidf_tui.runtime.processes import WorkerLost, call_in_process, results_in_process

linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")


def test_the_result_and_the_progress_come_back(capfd):
    reports = []
    with progress.observed_by(lambda *report: reports.append(report)):
        assert call_in_process(count_to, 3) != os.getpid()
    assert {("Counting", done, 3) for done in range(3)} <= set(reports)
    assert capfd.readouterr() == ("", "")


def test_results_of_several_workers_keep_the_order_of_the_calls():
    calls = [("__import__('time').sleep(0.3) or 0",), ("1",), ("2",), ("1",)]
    assert list(results_in_process(eval, calls, workers=2)) == [0, 1, 2, 1]


def test_errors_are_raised_again():
    with pytest.raises(ValueError, match="owl"):
        call_in_process(int, "owl")
    with pytest.raises(WorkerLost, match="crashed"):
        call_in_process(crash)
    with pytest.raises(TypeError, match="pickle"):
        call_in_process(list, (each for each in "ab"))


def test_nothing_is_imported_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", ["", str(tmp_path), *sys.path])
    monkeypatch.setenv("PYTHONPATH", ".")
    with pytest.raises(ModuleNotFoundError):
        call_in_process(import_module, "planted")


@linux
def test_cancelling_kills_the_worker(tmp_path):
    def cancel(*_):
        if (tmp_path / "pid").exists():
            raise progress.Cancelled

    with progress.observed_by(cancel), pytest.raises(progress.Cancelled):
        call_in_process(hang, tmp_path / "pid")
    assert not is_running((tmp_path / "pid").read_text())


@linux
def test_a_stuck_worker_ends_with_its_killed_parent(tmp_path):
    script = "import reading_support as s, tfidf_tui.runtime.processes as p; p.call_in_process(s.hang, 'pid')"
    environment = os.environ | {"PYTHONPATH": os.path.dirname(reading_support.__file__)}
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, env=environment) as parent:
        try:
            wait_until((tmp_path / "pid").exists)
        finally:
            parent.kill()
    wait_until(lambda: not is_running((tmp_path / "pid").read_text()))
