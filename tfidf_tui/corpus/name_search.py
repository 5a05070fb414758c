"""Finding documents by their names: whole, by range of rows, by folder, by glob or by ending."""

import fnmatch
import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array, joined
from tfidf_tui.arrays.strings import Strings, encode, to_numpy
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.spelling import all_composed, composed

_GLOB = re.compile(r"[*?\[]")
_RANGE = re.compile(r"(.*)#([0-9]{1,9})-([0-9]{1,9})", re.DOTALL)
_NUMBER_BITS = 32
_NONE = np.empty(0, np.int64)


class NameSearch:
    """Searches a corpus's names in one spelling. Each method returns the numbers of the documents that it finds."""

    def __init__(self, corpus: Corpus, respell: Callable[[Strings], Strings] = lambda names: names) -> None:
        self._corpus = corpus
        self.names = respell(corpus.names)
        self._file_names = respell(corpus.file_names)

    def by_name(self, name: str) -> Array:
        return np.flatnonzero(to_numpy(pc.equal(self.names, name)))

    def by_range(self, name: str) -> Array:
        """Find `t.csv#3-10`, with or without the folders above it. Only the first call looks at every name."""
        rows = _RANGE.fullmatch(name)
        return self._numbered.between(rows[1], int(rows[2]), int(rows[3])) if rows else _NONE

    def by_prefix(self, name: str) -> Array:
        """Find what is in a folder or file."""
        stem = name.rstrip("/")
        inside = pc.or_(pc.starts_with(self.names, stem + "/"), pc.starts_with(self.names, stem + "#"))
        return np.flatnonzero(to_numpy(inside))

    def by_glob(self, name: str) -> Array:
        if not _GLOB.search(name):
            return _NONE
        # In normal form, so that `?` is one letter with its accent, and `*` finds names in either form.
        matches = re.compile(fnmatch.translate(composed(name))).match

        def matching(names: Strings) -> Array:
            return np.array([matches(each) is not None for each in all_composed(names).to_pylist()], bool)

        return np.flatnonzero(self._corpus.documents_in_files(matching(self._file_names)) | matching(self.names))

    def by_ending(self, name: str) -> Array:
        """Find a name, a folder or a glob without the folders above it."""
        files = to_numpy(pc.ends_with(self._file_names, "/" + name))
        if not files.any() and name.strip("/"):
            files = to_numpy(pc.match_substring(self._file_names, f"/{name.strip('/')}/"))
        found = np.flatnonzero(to_numpy(pc.ends_with(self.names, "/" + name)) | self._corpus.documents_in_files(files))
        return found if len(found) or not _GLOB.search(name) else self.by_glob("*/" + name)

    @cached_property
    def _numbered(self) -> "_NumberedNames":
        return _NumberedNames(self.names)


class _NumberedNames:
    """The names that end in `#` and a number, sorted by what stands before it (the stem) and then by the number."""

    def __init__(self, names: Strings) -> None:
        before = pc.ascii_rtrim(names, "0123456789")
        digits = to_numpy(pc.subtract(pc.binary_length(names), pc.binary_length(before)))
        documents = np.flatnonzero(to_numpy(pc.ends_with(before, "#")) & (digits >= 1) & (digits <= 9))
        halves = pc.split_pattern(names.take(documents), "#", max_splits=1, reverse=True)
        stems = encode(pc.list_element(halves, 0))
        keys = stems.ids.astype(np.int64) << _NUMBER_BITS | to_numpy(pc.list_element(halves, 1).cast("int64"))
        order = np.argsort(keys, kind="stable")
        self._keys, self._documents = keys[order], documents[order]
        self._number_of_stem: dict[str, int] = {stem: n for n, stem in enumerate(stems.strings.to_pylist())}

    def between(self, stem: str, first: int, last: int) -> Array:
        """Return the documents in a range of this stem, or else of every stem that ends in it."""
        stems = [self._number_of_stem[stem]] if stem in self._number_of_stem else self._stems_by_ending.get(stem, [])
        bases = np.array(stems, np.int64) << _NUMBER_BITS
        starts, ends = self._keys.searchsorted(bases + first), self._keys.searchsorted(bases + last, "right")
        return joined((self._documents[start:end] for start, end in zip(starts, ends, strict=True)), np.int64)

    @cached_property
    def _stems_by_ending(self) -> dict[str, list[int]]:
        stems = defaultdict(list)
        for stem, number in self._number_of_stem.items():
            while stem := stem.partition("/")[2]:
                stems[stem].append(number)
        return stems
