"""What describes a document: its folder, its file, a table's other columns, and parts of its name."""

import os
import re
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.strings import Strings, concatenated, strings
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.field import Field
from tfidf_tui.corpus.name_search import NameSearch
from tfidf_tui.corpus.spelling import all_composed, caseless
from tfidf_tui.display import listed
from tfidf_tui.errors import UsageError
from tfidf_tui.runtime.patterns import named_groups, run_pattern

_NAMES_AT_ONCE = 100_000


class Fields:
    """The fields of a corpus, by name in any letter case. Each is made when it is first asked for."""

    def __init__(self, corpus: Corpus, name_pattern: str, date_order: str) -> None:
        self.corpus = corpus
        self._pattern = re.compile(name_pattern)
        self.pattern_names = list(self._pattern.groupindex)
        self._date_order = date_order
        self._made: dict[str, Field] = {}

    @cached_property
    def names(self) -> list[str]:
        """The fields' names. This runs no pattern, so the interface's thread may ask for it."""
        every = [*self.pattern_names, *self.corpus.fields, "folder", "file"]
        return list({caseless(name): name for name in every}.values())

    @cached_property
    def written_names(self) -> NameSearch:
        """A search of the documents' names. It is kept here, since selectors use it again and again."""
        return NameSearch(self.corpus)

    @cached_property
    def composed_names(self) -> NameSearch:
        """A search of the documents' names in Unicode's composed normal form."""
        return NameSearch(self.corpus, all_composed)

    def __contains__(self, name: str) -> bool:
        return any(caseless(name.strip()) == caseless(known) for known in self.names)

    def __getitem__(self, name: str) -> Field:
        key = caseless(name.strip())
        if key not in self._made:
            if name not in self:
                raise UsageError(f"no field {name}: the fields are {listed(self.names, 12)}")
            spelled = next(known for known in self.names if caseless(known) == key)
            self._made[key] = Field(spelled, pc.coalesce(*self._sources(key)), self._date_order)
        return self._made[key]

    def _sources(self, key: str) -> list[Strings]:
        """Return everything that gives this field, the most specific first."""
        found = [self._from_names(group) for group in self.pattern_names if caseless(group) == key]
        found += [values for name, values in self.corpus.fields.items() if caseless(name) == key]
        if key in ("folder", "file"):
            parts = list(self.corpus.parts())
            paths = [file.path + part.member for file, part in parts]
            names = strings([os.path.basename(path if key == "file" else os.path.dirname(path)) for path in paths])
            found.append(names.take(np.repeat(np.arange(len(parts)), [part.documents for _, part in parts])))
        return found

    def _from_names(self, group: str) -> Strings:
        names = self.corpus.names
        batches = (names[start : start + _NAMES_AT_ONCE].to_pylist() for start in range(0, len(names), _NAMES_AT_ONCE))
        found = (run_pattern("--name-pattern", 0, named_groups, self._pattern, group, batch) for batch in batches)
        return concatenated(list(map(strings, found)))
