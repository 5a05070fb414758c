"""What the user has put on each document, ticks and sides, and how that carries over when the documents change."""

import os
import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Strings, encode, positions_in, strings
from tfidf_tui.corpus.corpus import Corpus, parents
from tfidf_tui.reading.source import Root

TICKED, SIDE_A, SIDE_B = 1, 2, 4
SIDES = {"A": SIDE_A, "B": SIDE_B}


@dataclass(frozen=True, eq=False)
class Marks:
    keys: Strings = field(default_factory=lambda: strings([]))
    flags: Array = field(default_factory=lambda: np.empty(0, np.uint8))
    # The flags of documents that have gone and may come back, unless they were simply ticked.
    absent: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def all_ticked(cls, corpus: Corpus) -> "Marks":
        return cls(corpus.keys, np.full(len(corpus), TICKED, np.uint8))

    def has(self, flag: int) -> Array:
        chosen: Array = self.flags & flag != 0
        return chosen

    def with_flag(self, flag: int, chosen: Array) -> "Marks":
        """The flag on just the chosen documents."""
        return replace(self, flags=self.flags & ~np.uint8(flag) | chosen.view(np.uint8) * np.uint8(flag))

    def carried_to(self, corpus: Corpus, roots: Sequence[Root], may_join: Array) -> "Marks":
        """These marks on another corpus.

        A document that is new follows its relatives: the document it was split from or into, the other rows of its
        file, or the rest of its folder. Without any, it is ticked if it lies under `roots`. `may_join` has the last
        word on those that follow a file or a folder.
        """
        if corpus.keys is self.keys:
            return self
        place = positions_in(self.keys, corpus.keys)
        flags = np.append(self.flags.astype(np.int8), np.int8(-1))[place]
        new = np.flatnonzero(place < 0)
        if len(new):
            flags[new] = self._for_new(corpus, new, roots, may_join[new])
        gone = self.flags != TICKED
        gone[place[place >= 0]] = False
        absent = {
            **self.absent,
            **dict(zip(self.keys.filter(gone).to_pylist(), self.flags[gone].tolist(), strict=True)),
        }
        still_away = positions_in(corpus.keys, strings(list(absent))) < 0
        absent = {key: flag for (key, flag), away in zip(absent.items(), still_away, strict=True) if away}
        return Marks(corpus.keys, flags.astype(np.uint8), absent)

    def _for_new(self, corpus: Corpus, new: Array, roots: Sequence[Root], may_join: Array) -> Array:
        keys = corpus.keys.take(new)
        remembered = _looked_up(strings(list(self.absent)), np.array(list(self.absent.values())), keys)
        by_folder = self._by_folder(corpus, corpus.file_of(new), roots) & may_join
        if not len(self.keys):
            return np.where(remembered >= 0, remembered, by_folder)
        wholes, families = parents(keys), encode(parents(self.keys))
        any_ticked = np.bincount(families.ids, self.has(TICKED), len(families.strings)) > 0
        siblings = _looked_up(families.strings, any_ticked, wholes)
        choices = [
            _looked_up(self.keys, self.flags, wholes),
            _looked_up(families.strings, any_ticked, keys),
            remembered,
            np.where(may_join, siblings, 0),
        ]
        return np.select([choice >= 0 for choice in choices], choices, by_folder)

    def _by_folder(self, corpus: Corpus, files: Array, roots: Sequence[Root]) -> Array:
        """Whether the nearest folder with known documents has a ticked one, for each of these files."""
        folders = encode(pc.replace_substring_regex(self.keys, "(^|/)[^/]*$", ""))
        is_ticked: dict[str, bool] = {}
        ticks = np.bincount(folders.ids, self.has(TICKED), len(folders.strings)).tolist()
        for folder, ticked in zip(folders.strings.to_pylist(), ticks, strict=True):
            for each in (folder, *_folders_above(folder)):
                is_ticked[each] = is_ticked.get(each, False) or ticked > 0
        root_paths = {root.path for root in roots}

        @cache
        def folder_joins(name: str, path: str) -> bool:
            # Names and paths end alike, so they climb together until the root.
            for each_name, each_path in zip([name, *_folders_above(name), ""], paths_up(path), strict=False):
                known = is_ticked.get(each_name)
                if known is not None or each_path in root_paths:
                    return known is not False and not root_paths.isdisjoint(paths_up(each_path))
            return False

        def joins(number: int) -> bool:
            name, path, *_ = corpus.files[number].file
            return path in root_paths or folder_joins(posixpath.dirname(name), os.path.dirname(path))

        distinct, ids = np.unique(files, return_inverse=True)
        result: Array = np.array([joins(number) for number in distinct.tolist()], bool)[ids]
        return result


def _folders_above(name: str) -> list[str]:
    above = []
    while name not in ("", "/") and (parent := posixpath.dirname(name)) != name:
        above.append(name := parent)
    return above


def paths_up(path: str) -> list[str]:
    paths = [path]
    while (parent := os.path.dirname(paths[-1])) != paths[-1]:
        paths.append(parent)
    return paths


def _looked_up(keys: Strings, values: Array, wanted: Strings) -> Array:
    found: Array = np.append(values.astype(np.int8), np.int8(-1))[positions_in(keys, wanted)]
    return found
