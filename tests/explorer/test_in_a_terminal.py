"""The whole program in a real pseudo-terminal."""

import os
import re
import select

import pytest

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

        def read_until(self, text):
            while text.encode() not in output:
                assert select.select([ours], [], [], 30)[0], output[-500:]
                output.extend(os.read(ours, 1 << 16))
            return output.decode(errors="replace")

    yield Terminal()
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
    fault = "import tfidf_tui.ui.views.terms as t\ndef fail(*a): raise KeyError('sec' + 'ret')\nt.arithmetic = fail"
    terminal.start("birds", before=fault)
    report = terminal.read_until("in fail").rpartition(LEAVES_THE_SCREEN)[2]
    assert terminal.process.wait() == 1
    assert "unexpected KeyError" in report and "secret" not in report and "wren" not in report


def test_a_wrong_call_that_shows_only_after_reading_is_one_line(birds, terminal):
    terminal.start("birds", "--where", "colour=red")
    assert "Traceback" not in terminal.read_until("tfidf-tui: no field colour")
    assert terminal.process.wait() == 2
