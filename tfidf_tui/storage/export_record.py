"""The record of what was exported, by which an export among the sources is told from the user's own files.

An export is known by its mark: its size, its extension and a hash of its bytes. So it is still known after it was
moved, and it becomes the user's own file as soon as they edit it. The record holds neither names nor text.
"""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_state_path

from tfidf_tui.reading.source import File

_MOST_MARKS = 5000


def record_folder() -> Path:
    """Return the folder that has an empty file named after each mark. Several processes can add to it at once."""
    return user_state_path("tfidf-tui", appauthor=False) / "exports"


def _size_and_kind(size: int, path: str) -> str:
    return f"{size}{os.path.splitext(path)[1].lower()[:12]}"


def _mark(stream: BinaryIO, path: str) -> str:
    stream.seek(0)
    digest = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
    return f"{digest[:32]}-{_size_and_kind(os.fstat(stream.fileno()).st_size, path)}"


def mark_of_file(path: str) -> str:
    """Return a file's mark, or nothing if it cannot be read."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as stream:
                return _mark(stream, path)
    return ""


class ExportRecord:
    """The marks of this user's exports, and of those that a workspace lists. Any thread may use it."""

    def __init__(self, listed: Iterable[str] = ()) -> None:
        self._marks = set(listed)
        self._marks_of_files: dict[File, str] = {}

    def add(self, written: BinaryIO, path: Path) -> None:
        """Record an export before it takes its name, so that it is never seen as a document."""
        self._marks.add(mark := _mark(written, os.path.realpath(path)))
        # Without a home folder to write to, the export is still known to this run and its workspace.
        with suppress(OSError):
            record_folder().mkdir(0o700, parents=True, exist_ok=True)
            (record_folder() / mark).touch()
            if len(marks := list(record_folder().iterdir())) > _MOST_MARKS:
                for oldest in sorted(marks, key=os.path.getmtime)[: _MOST_MARKS // 5]:
                    oldest.unlink()

    def exports_among(self, files: Iterable[File]) -> dict[File, str]:
        """Return the files that are exports, with their marks. Only those of the right size and kind are opened."""
        with suppress(OSError):
            self._marks.update(os.listdir(record_folder()))
        likely, found = {mark.partition("-")[2] for mark in self._marks.copy()}, {}
        sizes = {int(size) for each in likely if (size := each.partition(".")[0]).isdecimal()} - {0}
        for file in files:
            if file.stamp[0] in sizes and _size_and_kind(file.stamp[0], file.path) in likely:
                mark = self._marks_of_files[file] = self._marks_of_files.get(file) or mark_of_file(file.path)
                if mark in self._marks:
                    found[file] = mark
        return found
