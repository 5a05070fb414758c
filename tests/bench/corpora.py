"""The benchmark's corpora, made once from unpacked Debian packages."""

import csv
import gzip
import random
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

csv.field_size_limit(2**31 - 1)


class Corpora:
    def __init__(self, share: Path, work: Path, speeches: Path | None) -> None:
        self.share, self.work, self.speeches = share, work, speeches
        work.mkdir(parents=True, exist_ok=True)
        self.texts = cache(self._texts)

    def english(self) -> list[str]:
        return [*(["speeches"] if self.speeches else []), "Python docs", "kernel docs in English", "dictionary"]

    def _texts(self, name: str) -> list[str]:
        if name == "speeches":
            with self.speeches.open(encoding="utf-8", newline="") as stream:
                return [row[1] for row in csv.reader(stream)]
        if name == "Python docs":
            return [
                path.read_text("utf-8") for path in sorted(self.share.glob("doc/python3.11/html/_sources/**/*.txt"))
            ]
        if name.startswith("kernel docs"):
            paths = sorted(self.share.glob("doc/linux-doc-6.1/Documentation/**/*.gz"))
            paths = [path for path in paths if name == "kernel docs" or "translations" not in path.parts]
            files = (gzip.decompress(path.read_bytes()) for path in paths)
            return [data.decode(errors="replace") for data in files if b"\0" not in data]
        if name == "dictionary":
            text = gzip.decompress((self.share / "dictd/gcide.dict.dz").read_bytes()).decode("latin-1")
            return re.split(r"\n\n(?=\S)", text)
        pattern = {"Russian": "ru/*.u8", "Chinese": "*.u8"}[name]
        fortunes = (path.read_text("utf-8") for path in sorted((self.share / "games/fortunes").glob(pattern)))
        return [re.sub("\x1b\\[[0-9;]*m", "", each) for text in fortunes for each in text.split("\n%\n")]

    def _made(self, name: str, write: Callable[[Path], object]) -> Path:
        path = self.work / name
        if not path.exists():
            write(draft := self.work / f"draft-{name}")
            draft.rename(path)
        return path

    def _table(self, name: str, texts: Callable[[], Iterable[str]]) -> Path:
        def write(path: Path) -> None:
            with path.open("w", encoding="utf-8", newline="") as stream:
                rows = ((1900 + number % 120, text) for number, text in enumerate(texts()))
                csv.writer(stream).writerows(row for part in ([("year", "text")], rows) for row in part)

        return self._made(name, write)

    def table(self, every: int = 1) -> Path:
        """40 MB in 126,000 rows, or every nth row of it."""
        return self._table(f"dictionary-{every}.csv", lambda: self.texts("dictionary")[::every])

    def small_files(self) -> Path:
        def write(folder: Path) -> None:
            for number, text in enumerate(random.Random(1).sample(self.texts("kernel docs"), 6000)):
                (folder / str(number // 200)).mkdir(parents=True, exist_ok=True)
                (folder / str(number // 200) / f"{number}.txt").write_text(text, "utf-8")

        return self._made("small-files", write)

    def books(self) -> Path:
        """40 MB in 40 files. Few words and few documents, which is where the script takes least memory."""

        def write(folder: Path) -> None:
            folder.mkdir()
            text = "\n\n".join(self.texts(self.english()[0])) * 4
            for number in range(40):
                (folder / f"{number}.txt").write_text(text[number * 10**6 : (number + 1) * 10**6], "utf-8")

        return self._made("books", write)

    def html(self) -> Path:
        def write(folder: Path) -> None:
            folder.mkdir()
            for number, path in enumerate(sorted(self.share.glob("doc/linux-doc-6.1/html/**/*.html"))):
                (folder / f"{number}.html").write_bytes(path.read_bytes())

        return self._made("html", write)

    def long_document(self) -> Path:
        def write(path: Path) -> None:
            text = "\n\n".join(self.texts("dictionary") + self.texts("kernel docs") + self.texts("Python docs"))
            path.write_text((text * 2)[:100_000_000], "utf-8")

        return self._made("long.txt", write)

    def growing(self, documents: int, new_words: int) -> Path:
        """Rows of about 1 kB from the dictionary, each with some words that no other row has."""

        def texts() -> Iterable[str]:
            text, chance = " ".join(" ".join(self.texts("dictionary")).split()), random.Random(1)
            for number in range(documents):
                start = text.index(" ", chance.randrange(len(text) - 2000))
                made_up = (f"q{chance.getrandbits(20):x}z{number:x}" for _ in range(new_words))
                yield text[start + 1 : text.index(" ", start + 980)] + " " + " ".join(made_up)

        return self._table(f"growing-{documents}-{new_words}.csv", texts)
