"""Runs the benchmark and prints its figures as Markdown. docs/performance.md has the method.

python tests/bench/run.py SHARE WORK [PART...] [--speeches CSV] [--formats FOLDER]
"""

import argparse
import compileall
import sys
from pathlib import Path

import commands
import explorer
import figures
import formats
import in_memory
from corpora import Corpora

import tfidf_tui

PARTS = {
    part.__name__: part
    for part in (
        in_memory.counting,
        in_memory.reanalysing,
        in_memory.reports,
        commands.top_terms,
        commands.scaling,
        explorer.against_peers,
        explorer.views,
        explorer.at_a_gigabyte,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("share", type=Path, help="usr/share of the unpacked Debian packages")
    parser.add_argument("work", type=Path, help="a folder for the corpora, about 2 GB")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--speeches", type=Path, help="the State of the Union addresses, as year,text")
    parser.add_argument("--formats", type=Path, help="a folder of files in each format")
    given = parser.parse_args()
    compileall.compile_dir(Path(tfidf_tui.__file__).parent, quiet=1)
    corpora = Corpora(given.share, given.work.resolve(), given.speeches)
    if given.formats:  # first, while the collector has no corpora to go through
        figures.heading("Each reader beside its bare library", "Format", "tfidf-tui", "Bare", "Overhead")
        for name, ours, bare in formats.measure(given.formats):
            times = map(figures.written, (ours, bare))
            figures.row(name, *times, f"{ours / bare - 1:+.0%}", is_missed=ours > 1.25 * bare)
    for name in given.parts or PARTS:
        PARTS[name](corpora)
    print(f"\nFloors missed: {'; '.join(figures.missed) or 'none'}")
    return bool(figures.missed)


if __name__ == "__main__":
    sys.exit(main())
