"""Whole processes, with bytecode compiled on both sides."""

import sys

from corpora import Corpora
from figures import HERE, PROGRAM, RATIO_COLUMNS, heading, peak_memory, process, ratio, row, side_by_side, written


def top_terms(corpora: Corpora) -> None:
    heading("From files to one document's top terms, whole process", *RATIO_COLUMNS)
    table, workspace = corpora.table(), corpora.work / "saved.tfidf"
    process(PROGRAM, "vocab", table, "--save", workspace)()
    for name, path, ours, floor, goal in (
        ("A 40 MB table", table, [table, "--doc", f"{table}#1"], 3, 5),
        ("6,000 small files", corpora.small_files(), [corpora.small_files(), "--doc", "0/0.txt"], 2, 4),
        ("A saved workspace of 40 MB", table, ["--workspace", workspace, "--doc", f"{table}#1"], 6, 10),
        ("40 books of 1 MB", corpora.books(), [corpora.books(), "--doc", "0.txt"], None, None),
        ("3,185 HTML files", corpora.html(), [corpora.html(), "--doc", "0.html"], None, None),
        ("One 100 MB document", corpora.long_document(), [corpora.long_document()], None, None),
    ):
        commands = [PROGRAM, "terms", *ours], [sys.executable, HERE / "sklearn_script.py", path]
        times = side_by_side(*(process(*command) for command in commands), runs=5 if floor else 1)
        ratio(name, times[0], "script", times[1], floor, goal)
        memory = [peak_memory(*command) for command in commands]
        ratio(f"{name}, peak memory", memory[0], "script", memory[1], None if "small" in name else 1, 2)


def scaling(corpora: Corpora) -> None:
    heading("Every command at ten times the size", "Command", "10 MB", "100 MB", "Time grows", "Memory grows")
    small, large = corpora.growing(10_000, 3), corpora.growing(100_000, 3)
    for line in (
        "terms",
        "terms --group-by year:10",
        "docs",
        "tokens --doc {}#1",
        "vocab",
        "matrix",
        "changes --remove {}#1",
        "compare -a year<1950",
        "trend water --group-by year:10",
        "similar --doc {}#1",
        "explain the --doc {}#2",
        "context water",
        "collocates water",
        "search water",
    ):
        commands = [[PROGRAM, *line.format(path).split(), path, "--format", "csv"] for path in (small, large)]
        times, memory = [process(*each)() for each in commands], [peak_memory(*each) for each in commands]
        growth = times[1] / times[0], memory[1] / memory[0]
        cells = *map(written, times), *(f"{each:.1f}×" for each in growth)
        row(f"`{line.replace('{}', '')}`", *cells, is_missed=max(growth) > 12)
    for line in ("cluster", "similar"):
        times = [process(PROGRAM, line, path, "--format", "csv")() for path in (corpora.growing(1000, 3), small)]
        row(f"`{line}`, every pair, at 1 and 10 MB", *map(written, times), f"{times[1] / times[0]:.1f}×", "")
