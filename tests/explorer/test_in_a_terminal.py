"""The whole program in a real pseudo-terminal."""

import os
import re
import select
import signal
from contextlib import suppress
from pathlib import Path

import pytest

from tfidf_tui import Collection

pty = pytest.importorskip("pty")

LEAVES_THE_SCREEN = "\x1b[?1049l"


@pytest.fixture
def terminal(spawn, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    ours, theirs = pty.openpty()
    output = bytearray()

    class Terminal:
        def start(self, *arguments, **more):
            self.process = spawn(*arguments, stdin=theirs, stdout=theirs, stderr=theirs, **more)

        def type(self, keys):
            os.write(ours, keys.encode())

        def hang_up(self):
            os.close(ours)
            self.process.send_signal(signal.SIGHUP)

        def forget(self):
            output.clear()

        def read_until(self, text):
            while text.encode() not in output:
                assert select.select([ours], [], [], 30)[0], output[-500:]
                output.extend(os.read(ours, 1 << 16))
            return output.decode(errors="replace")

    yield Terminal()
    with suppress(OSError):
        os.close(ours)
    os.close(theirs)


def test_it_ticks_and_quits_and_sends_no_colour_under_no_color(birds, terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    terminal.start("birds")
    terminal.read_until("4 of 4 documents")
    terminal.type("G ")
    terminal.read_until("3 of 4 documents")
    terminal.type("\x03")
    output = terminal.read_until(LEAVES_THE_SCREEN)
    codes = {code for sequence in re.findall(r"\x1b\[([0-9;]*)m", output) for code in sequence.split(";")}
    assert terminal.process.wait() == 0
    assert codes <= {"", "0", "1", "2", "4", "7", "39", "49"}


def test_a_crash_restores_the_terminal_and_prints_none_of_the_text(birds, terminal):
    fault = "import tfidf_tui.ui.views.document_terms as t\n"
    fault += "def fail(*a): raise KeyError('sec' + 'ret')\nt.arithmetic = fail"
    terminal.start("birds", before=fault)
    report = terminal.read_until("in fail").rpartition(LEAVES_THE_SCREEN)[2]
    assert terminal.process.wait() == 1
    assert "unexpected KeyError" in report and "secret" not in report and "wren" not in report


def test_a_wrong_call_that_shows_only_after_reading_is_one_line(birds, terminal):
    terminal.start("birds", "--where", "colour=red")
    assert "Traceback" not in terminal.read_until("tfidf-tui: no field colour")
    assert terminal.process.wait() == 2


@pytest.fixture
def with_unsaved_work(birds, terminal):
    Collection.open("birds").save("w.tfidf")
    terminal.start("w.tfidf")
    terminal.read_until("4 of 4 documents")
    terminal.type(" ")
    terminal.read_until("3 of 4 documents")
    return terminal


def test_being_terminated_restores_the_terminal_and_keeps_the_work(with_unsaved_work):
    with_unsaved_work.process.terminate()
    with_unsaved_work.read_until(LEAVES_THE_SCREEN)
    assert with_unsaved_work.process.wait() == 143
    assert len(Collection.open(workspace=".w.tfidf.unsaved")) == 3


def test_a_closed_terminal_ends_it_and_keeps_the_work(with_unsaved_work):
    with_unsaved_work.hang_up()
    assert with_unsaved_work.process.wait(30)
    assert len(Collection.open(workspace=".w.tfidf.unsaved")) == 3


NEVER_FINISHES_WRITING = "import os, time\nos.fsync = lambda _: os.write(1, b'stuck') and time.sleep(999)"


def test_being_terminated_during_an_export_leaves_no_draft(birds, terminal):
    terminal.start("birds", before=NEVER_FINISHES_WRITING)
    terminal.read_until("4 of 4 documents")
    terminal.type("e\r")
    terminal.read_until("stuck")
    assert list(Path().glob(".terms.csv*"))
    terminal.process.terminate()
    terminal.read_until(LEAVES_THE_SCREEN)
    assert (terminal.process.wait(), os.listdir()) == (143, ["birds"])


def test_ctrl_z_gives_the_terminal_back_until_it_is_continued(birds, terminal):
    terminal.start("birds", process_group=0)
    terminal.read_until("4 of 4 documents")
    terminal.type("\x1a")
    terminal.read_until(LEAVES_THE_SCREEN)
    assert os.WIFSTOPPED(os.waitpid(terminal.process.pid, os.WUNTRACED)[1])
    terminal.forget()
    terminal.process.send_signal(signal.SIGCONT)
    terminal.read_until("4 of 4 documents")
