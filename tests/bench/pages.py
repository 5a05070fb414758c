"""The reader of web pages beside trafilatura, by processor time, in one process and on the same pages.

python tests/bench/pages.py FOLDER
"""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import trafilatura

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.formats import format_of, html
from tfidf_tui.reading.limits import MB, Allowance
from tfidf_tui.settings.options import Settings

ROUNDS = 3
SETTINGS = Settings()


def read_bytes(data: bytes) -> object:
    return html.read(Content("page.html", data, SETTINGS, Allowance(len(data))))


def read_text(markup: str) -> object:
    return list(html.page_stretches(markup))


def extract(page: bytes | str) -> object:
    return trafilatura.extract(page, include_comments=False)


def seconds(read: Callable[[Any], object], pages: Sequence[bytes | str]) -> float:
    start = time.process_time()
    for page in pages:
        read(page)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.rglob("*"))
    files = [path.read_bytes() for path in paths if path.is_file() and format_of(path.name) == "html"]
    if not files:
        parser.error("the folder has no web pages")
    print(f"{len(files):,} pages, {sum(map(len, files)) / MB:.1f} MB, best of {ROUNDS} rounds")
    decoded = [decode(data)[0] for data in files]
    for name, read, pages in (("from bytes", read_bytes, files), ("from decoded text", read_text, decoded)):
        rounds = [(seconds(read, pages), seconds(extract, pages)) for _ in range(ROUNDS)]
        ours, theirs = map(min, zip(*rounds, strict=True))
        print(f"{name:18} tfidf-tui {ours:.3f} s   trafilatura {theirs:.3f} s   {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
