"""The workspace file: sources, ticks, sides and settings, as JSON."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from tfidf_tui.errors import UsageError
from tfidf_tui.reading.source import Root
from tfidf_tui.settings.options import BUILTIN, OPTIONS, Settings
from tfidf_tui.storage.atomic import replacing

FORMAT = 1
_FORMAT_KEY = "tfidf-tui workspace"
LISTS = ("ticked", "unticked", "a", "b")
_MOST_DOCUMENTS = 50_000_000
_LARGEST_FILE = 1 << 30

# A name, or a run of numbered ones: ["minutes.csv#", 3, 40].
Names = list[str | tuple[str, int, int]]


@dataclass(frozen=True)
class Workspace:
    path: Path
    roots: tuple[Root, ...]
    settings: Settings
    where: tuple[str, ...]
    exported: tuple[str, ...]
    documents: Mapping[str, Names]
    # Ties the index to the sources as they were at this save.
    index: str

    def write(self) -> None:
        stop_lists = [each if each == BUILTIN else relative(each, self.path) for each in self.settings.stop_words]
        content = {
            _FORMAT_KEY: FORMAT,
            "sources": [{"name": root.name, "path": relative(root.path, self.path)} for root in self.roots],
            "settings": {name: getattr(self.settings, name) for name in OPTIONS} | {"stop_words": stop_lists},
            "where": self.where,
            "exported": [relative(path, self.path) for path in self.exported],
            "documents": self.documents,
            "index": self.index,
        }
        # A file name that is not UTF-8 holds surrogates, which this writes as JSON's own escapes.
        data = (json.dumps(content, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")
        with replacing(self.path) as stream:
            stream.write(data)

    @classmethod
    def read(cls, path: Path) -> "Workspace":
        try:
            if path.stat().st_size > _LARGEST_FILE or not path.is_file():
                raise UsageError(f"{path} is not a workspace")
            content = json.loads(path.read_bytes())
        except OSError as error:
            raise UsageError(f"cannot open the workspace {path}: {error.strerror}") from None
        except (ValueError, RecursionError) as error:
            raise UsageError(f"{path} is not a workspace, or is damaged: {error}") from None
        version = content.get(_FORMAT_KEY) if isinstance(content, dict) else None
        if not isinstance(version, int) or version < 1:
            raise UsageError(f"{path} is not a workspace")
        if version > FORMAT:
            raise UsageError(f"{path} is a workspace from a newer tfidf-tui (format {version}): upgrade to open it")
        try:
            return cls._from_json(path, content)
        except (LookupError, TypeError, ValueError, OverflowError, UsageError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise UsageError(f"the workspace {path} is damaged: {cause}") from None

    @classmethod
    def _from_json(cls, path: Path, content: dict[str, Any]) -> "Workspace":
        settings = Settings().changed(**content["settings"])
        stop_lists = tuple(each if each == BUILTIN else absolute(each, path) for each in settings.stop_words)
        return cls(
            path,
            tuple(Root(_text(each["name"]), absolute(_text(each["path"]), path)) for each in _list(content["sources"])),
            replace(settings, stop_words=stop_lists),
            tuple(map(_text, _list(content["where"]))),
            tuple(absolute(_text(each), path) for each in _list(content["exported"])),
            {name: _names(content["documents"][name]) for name in LISTS},
            _text(content["index"]),
        )


def relative(path: str, workspace: Path) -> str:
    """A path as a workspace holds it: from its folder, so that both can move together."""
    path = os.path.abspath(os.path.expanduser(path))
    real, folder = os.path.realpath(path), absolute(".", workspace)
    # Either may have been named through a link. Of the ways that lead to the same file, the one that climbs least wins.
    unlinked = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
    ways = []
    for end, start in ((path, os.path.abspath(workspace.parent)), (path, folder), (unlinked, folder), (real, folder)):
        with suppress(ValueError):  # on another drive
            ways.append(os.path.relpath(end, start).replace(os.sep, "/"))
    ways.sort(key=lambda way: way.split("/").count(".."))
    return next((way for way in ways if os.path.realpath(os.path.normpath(os.path.join(folder, way))) == real), path)


def absolute(path: str, workspace: Path) -> str:
    return os.path.normpath(os.path.join(os.path.dirname(os.path.realpath(workspace)), path))


def _text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise TypeError(f"{str(value)[:40]} should be text")
    return value


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError(f"{str(value)[:40]} should be a list")
    return value


def _names(value: object) -> Names:
    names: Names = [
        each if isinstance(each, str) else (_text(each[0]), int(each[1]), int(each[2])) for each in _list(value)
    ]
    if sum(abs(each[2] - each[1]) for each in names if not isinstance(each, str)) > _MOST_DOCUMENTS:
        raise ValueError(f"it lists more than {_MOST_DOCUMENTS:,} documents")
    return names
