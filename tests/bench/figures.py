"""Measuring, and printing the figures as rows of a Markdown table."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("tfidf-tui"))
HERE = Path(__file__).parent
missed: list[str] = []


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*contenders: Callable[[], float], runs: int = 5) -> list[float]:
    """The median of each. They take turns, after one round to warm up."""
    rounds = [[measure() for measure in contenders] for _ in range(runs + 1)]
    return [statistics.median(each) for each in zip(*rounds[1:], strict=True)]


def timed(work: Callable[[], object]) -> Callable[[], float]:
    return lambda: seconds(work)


def process(*command: object) -> Callable[[], float]:
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return timed(lambda: subprocess.run([*map(str, command)], check=True, **quiet))


def _command_of(pid: int | str) -> bytes:
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    return b""


def resident(pid: int) -> int:
    """Bytes in memory, of a process and its workers together. Linux only."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        children = (
            child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
        )
        # Until it has started its own program, a child shares its parent's memory and reports all of it.
        started = (child for child in children if _command_of(child) != _command_of(pid))
        return own + sum(resident(int(child)) for child in started)
    return 0


def peak_memory(*command: object) -> int:
    running = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while running.poll() is None:
        peak = max(peak, resident(running.pid))
        time.sleep(0.003)
    return peak


def written(value: float) -> str:
    if value > 100_000:
        return f"{value / 1e6:,.0f} MB"
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.{int(value < 0.02)}f} ms"


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def row(*cells: object, is_missed: bool = False) -> None:
    if is_missed:
        missed.append(str(cells[0]))
    print(f"| {' | '.join(map(str, cells))}{' **missed**' if is_missed else ''} |", flush=True)


RATIO_COLUMNS = ("Work", "tfidf-tui", "Peer", "Peer's figure", "Ratio", "Floor", "Goal")


def ratio(work: str, ours: float, peer: str, theirs: float, floor: float | None, goal: float | None = None) -> None:
    """Above 1, we are ahead."""
    limits = ("" if each is None else f"{each:.3g}×" for each in (floor, goal))
    is_missed = floor is not None and theirs / ours < floor
    row(work, written(ours), peer, written(theirs), f"{theirs / ours:.2f}×", *limits, is_missed=is_missed)


def within(work: str, ours: float, limit: float | None = None) -> None:
    row(work, written(ours), written(limit) if limit else "", is_missed=bool(limit and ours > limit))
