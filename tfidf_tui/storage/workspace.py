"""The workspace file: sources, settings, and the marks on each document, as JSON. docs/workspaces.md has the format."""

import base64
import json
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from tfidf_tui.errors import UsageError
from tfidf_tui.paths import expand_home
from tfidf_tui.reading.source import Root
from tfidf_tui.settings.options import OPTIONS, Settings
from tfidf_tui.storage.atomic import replacing
from tfidf_tui.storage.export_record import mark_of_file

FORMAT = 2
_FORMAT_KEY = "tfidf-tui workspace"
_PRESENCES = ("present", "missing", "deleted")
_FINGERPRINT_BYTES = 16
_MOST_DOCUMENTS = 50_000_000
_LARGEST_FILE = 1 << 31

# The first and the last of each run of documents. They are numbered from 1, origin after origin.
Runs = Sequence[Sequence[int]]


class SavedDocuments(NamedTuple):
    """The documents' identities and marks, in plain values, so that reading a workspace does not wait for NumPy."""

    origins: Sequence[tuple[str, str, int, int, str]]
    fingerprints: bytes
    continues: Runs
    ticked: Runs
    sets: Mapping[str, Runs]
    notes: Mapping[int, str]


class NamedDocuments(NamedTuple):
    """The documents of a workspace in format 1, which knew them only by name."""

    ticked: list[str]
    unticked: list[str]
    a: list[str]
    b: list[str]


@dataclass(frozen=True)
class Workspace:
    path: Path
    roots: tuple[Root, ...]
    settings: Settings
    where: tuple[str, ...]
    # The marks of the exports that lie among the sources.
    exports: tuple[str, ...]
    documents: SavedDocuments | NamedDocuments
    # Ties the index to the sources as they were at this save.
    index: str
    # Of the file as it was read, to tell whether it has changed since.
    checksum: str = ""

    def write(self) -> str:
        """Write the file, and return its checksum."""
        assert isinstance(self.documents, SavedDocuments)
        relative_path, documents = relative_to(self.path), self.documents
        settings = self.settings.with_paths(relative_path)
        for_people = {
            _FORMAT_KEY: FORMAT,
            "sources": [{"name": root.name, "path": relative(root.path, self.path)} for root in self.roots],
            "settings": {name: getattr(settings, name) for name in OPTIONS},
            "where": self.where,
            "exports": self.exports,
            "index": self.index,
        }
        origins = [(relative_path(path), *rest) for path, *rest in documents.origins]
        long = documents._asdict() | {
            "origins": origins,
            "fingerprints": base64.b64encode(documents.fingerprints).decode(),
        }
        lines = [f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in long.items()]
        text = ",\n".join([json.dumps(for_people, indent=2, ensure_ascii=False).removesuffix("\n}"), *lines]) + "\n}\n"
        # A file name that is not UTF-8 holds surrogates, which this writes as JSON's own escapes.
        data = text.encode(errors="backslashreplace")
        with replacing(self.path) as stream:
            stream.write(data)
        return sha256(data).hexdigest()

    @classmethod
    def read(cls, path: Path) -> "Workspace":
        try:
            if path.stat().st_size > _LARGEST_FILE or not path.is_file():
                raise UsageError(f"{path} is not a workspace")
            content = json.loads(data := path.read_bytes())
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
            return replace(cls._from_json(path, content, version), checksum=sha256(data).hexdigest())
        except (LookupError, TypeError, ValueError, OverflowError, AttributeError, UsageError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise UsageError(f"the workspace {path} is damaged: {cause}") from None

    @classmethod
    def _from_json(cls, path: Path, content: dict[str, Any], version: int) -> "Workspace":
        absolute = absolute_from(path)
        documents: SavedDocuments | NamedDocuments
        if version == 1:
            documents = NamedDocuments(*(_names(content["documents"][name]) for name in NamedDocuments._fields))
            exports = [mark_of_file(absolute(_text(each))) for each in _list(content["exported"])]
        else:
            documents, exports = _saved_documents(content, absolute), _list(content["exports"])
        return cls(
            path,
            tuple(Root(_text(each["name"]), absolute(_text(each["path"]))) for each in _list(content["sources"])),
            Settings().changed(**content["settings"]).with_paths(absolute),
            tuple(map(_text, _list(content["where"]))),
            tuple(filter(None, map(_text, exports))),
            documents,
            _text(content["index"]),
        )


def relative(path: str, workspace: Path) -> str:
    """Return a path as a workspace holds it: from its folder, so that both can move together."""
    path = os.path.abspath(expand_home(path))
    real, folder = os.path.realpath(path), os.path.dirname(os.path.realpath(workspace))
    # Either may have been named through a link. Of the ways that lead to the same file, the one that climbs least wins.
    unlinked = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
    ways = []
    for end, start in ((path, os.path.abspath(workspace.parent)), (path, folder), (unlinked, folder), (real, folder)):
        with suppress(ValueError):  # It is on another drive.
            ways.append(os.path.relpath(end, start).replace(os.sep, "/"))
    ways.sort(key=lambda way: way.split("/").count(".."))
    return next((way for way in ways if os.path.realpath(os.path.normpath(os.path.join(folder, way))) == real), path)


def relative_to(workspace: Path) -> Callable[[str], str]:
    """Return a quick `relative` for many files, which looks at each of their folders once."""
    of_folder = cache(lambda folder: relative(folder, workspace))
    return lambda path: f"{of_folder(os.path.dirname(path))}/{os.path.basename(path)}".removeprefix("./")


def absolute_from(workspace: Path) -> Callable[[str], str]:
    folder = os.path.dirname(os.path.realpath(workspace))
    return lambda path: os.path.normpath(os.path.join(folder, path))


def _saved_documents(content: dict[str, Any], absolute: Callable[[str], str]) -> SavedDocuments:
    fingerprints = base64.b64decode(_text(content["fingerprints"]), validate=True)
    count = len(fingerprints) // _FINGERPRINT_BYTES
    origins = [
        (absolute(_text(path)), _text(member), _number(size, -1, 2**62), _number(documents, 1, count), presence)
        for path, member, size, documents, presence in _list(content["origins"])
    ]
    if sum(origin[3] for origin in origins) * _FINGERPRINT_BYTES != len(fingerprints):
        raise ValueError("its origins and its fingerprints do not agree")
    if any(origin[4] not in _PRESENCES for origin in origins):
        raise ValueError(f"an origin should be {', '.join(_PRESENCES)}")

    def runs(value: object) -> Runs:
        return [(_number(first, 1, count), _number(last, first, count)) for first, last in _list(value)]

    sets = {name: runs(members) for name, members in content["sets"].items()}
    notes = {_number(int(document), 1, count): _text(note) for document, note in content["notes"].items()}
    return SavedDocuments(origins, fingerprints, runs(content["continues"]), runs(content["ticked"]), sets, notes)


def _names(value: object) -> list[str]:
    """Return format 1's names, in which `["t.csv#", 3, 40]` stands for a run of rows."""
    names: list[str] = []
    for each in _list(value):
        if isinstance(each, str):
            names.append(each)
        else:
            stem, first, last = _text(each[0]), int(each[1]), int(each[2])
            if len(names) + last - first > _MOST_DOCUMENTS:
                raise ValueError(f"it lists more than {_MOST_DOCUMENTS:,} documents")
            names += (f"{stem}{number}" for number in range(first, last + 1))
    return names


def _text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise TypeError(f"{str(value)[:40]} should be text")
    return value


def _number(value: object, least: int, most: int) -> int:
    if not isinstance(value, int) or not least <= value <= most:
        raise ValueError(f"{str(value)[:40]} should be a whole number from {least} to {most}")
    return value


def _list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError(f"{str(value)[:40]} should be a list")
    return value
