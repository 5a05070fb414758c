"""Small facts about paths. Nothing here reads a document."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

PathLike = str | os.PathLike[str]


def expand_home(path: PathLike) -> str:
    """Return the path with `~` expanded. Windows would take `~draft.csv` for the home of a user of that name."""
    is_expanded = os.name != "nt" or Path(path).parts[:1] == ("~",)
    return os.path.expanduser(path) if is_expanded else os.fspath(path)


def user_path(path: PathLike) -> Path:
    return Path(expand_home(path))


def paths_up(path: str) -> list[str]:
    """Return the path, and then every folder above it."""
    paths = [path]
    while (parent := os.path.dirname(paths[-1])) != paths[-1]:
        paths.append(parent)
    return paths


def is_under(path: str, roots: Collection[str]) -> bool:
    return any(each in roots for each in paths_up(path))


@dataclass(frozen=True)
class Move:
    """A folder was renamed or moved. Calling this with a path returns where that path now leads."""

    old: str
    new: str

    def __call__(self, path: str) -> str:
        is_inside = path == self.old or path.startswith(os.path.join(self.old, ""))
        return self.new + path[len(self.old) :] if is_inside else path


class StartingFolder:
    """The current folder as it was at the start. The system keeps track of it when it, or one above it, is renamed."""

    def __init__(self) -> None:
        self._path = ""
        with suppress(OSError):
            self._status, self._path = os.stat(os.curdir), os.getcwd()

    def move(self) -> Move | None:
        """Return how the folder has moved since, if it has and is still the current one."""
        with suppress(OSError):
            old, new = self._path, os.getcwd()
            if old and old != new and os.path.samestat(self._status, os.stat(new)):
                # The highest folder that is no longer there is the one that was moved.
                while os.path.basename(old) == os.path.basename(new) and not os.path.exists(os.path.dirname(old)):
                    old, new = os.path.dirname(old), os.path.dirname(new)
                return Move(old, new)
        return None
