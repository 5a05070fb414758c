"""A program in a real pseudo-terminal, with the time from a key to the output that answers it."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from typing import Self

import pyte
from figures import resident

COLUMNS, LINES = 120, 40
_QUIET_SECONDS = 0.35
_PATIENCE_SECONDS = 120


class Terminal:
    def __init__(self, *command: object) -> None:
        self._ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", LINES, COLUMNS, 0, 0))
        self._screen = pyte.Screen(COLUMNS, LINES)
        self._stream = pyte.ByteStream(self._screen)
        self.peak_memory = 0
        environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self._since = time.perf_counter()
        self.process = subprocess.Popen(
            [*map(str, command)], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
        )
        self._theirs = theirs

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)

    @property
    def text(self) -> str:
        return "\n".join(self._screen.display)

    def _frames(self, quiet: float) -> list[tuple[float, str]]:
        """The screen after each burst of output, until there is a pause. It is emulated later, off the clock."""
        bursts: list[tuple[float, bytes]] = []
        while select.select([self._ours], [], [], quiet)[0]:
            data, now = os.read(self._ours, 1 << 16), time.perf_counter()
            joins = bursts and now - bursts[-1][0] < 0.001
            bursts.append((now, bursts.pop()[1] + data if joins else data))
            if now - bursts[0][0] > 1:
                break
        self.peak_memory = max(self.peak_memory, resident(self.process.pid))
        frames = []
        for at, data in bursts:
            self._stream.feed(data)
            frames.append((at - self._since, self.text))
        return frames

    def wait_for(self, *texts: str, quiet: float = _QUIET_SECONDS) -> list[float]:
        """When each text first shows, counted from the start or the last key."""
        frames: list[tuple[float, str]] = []
        while not frames or not all(any(text in screen for _, screen in frames) for text in texts):
            assert time.perf_counter() - self._since < _PATIENCE_SECONDS and self.process.poll() is None, self.text
            frames += self._frames(quiet)
        return [next(at for at, screen in frames if text in screen) for text in texts]

    def send(self, keys: str) -> None:
        self._since = time.perf_counter()
        os.write(self._ours, keys.encode())

    def press(self, keys: str, lines: slice = slice(None), columns: slice = slice(None)) -> float:
        """The time until this part of the screen is as it will stay."""
        self.send(keys)
        frames = self._frames(_QUIET_SECONDS)
        while "esc cancels" in self.text or not frames:
            assert frames or time.perf_counter() - self._since < 3, f"{keys!r} changed nothing:\n{self.text}"
            assert time.perf_counter() - self._since < _PATIENCE_SECONDS and self.process.poll() is None, self.text
            frames += self._frames(_QUIET_SECONDS)

        def part(screen: str) -> list[str]:
            return [line[columns] for line in screen.splitlines()[lines]]

        return next(at for at, screen in frames if part(screen) == part(self.text))

    def answer_time(self, keys: str) -> float:
        """The time until the frame that changes the tabs, while other work may be painting progress."""
        before = self._screen.buffer[0].copy()
        self.send(keys)
        bursts: list[tuple[float, bytes]] = []
        while True:
            while select.select([self._ours], [], [], 0.06)[0]:
                bursts.append((time.perf_counter(), os.read(self._ours, 1 << 16)))
            assert time.perf_counter() - self._since < 10 and self.process.poll() is None, self.text
            self.peak_memory = max(self.peak_memory, resident(self.process.pid))
            answered = None
            for at, data in bursts:
                self._stream.feed(data)
                if answered is None and self._screen.buffer[0] != before:
                    answered = at - self._since
            if answered is not None:
                return answered
            bursts.clear()

    def quit_time(self) -> float:
        self.send("q")
        while self.process.poll() is None:
            if select.select([self._ours], [], [], 0.002)[0]:
                os.read(self._ours, 1 << 16)
        return time.perf_counter() - self._since

    def cpu_seconds(self) -> float:
        with open(f"/proc/{self.process.pid}/stat") as stream:
            return sum(map(int, stream.read().rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")
