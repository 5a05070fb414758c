"""What describes a document: its folder, its file, a table's other columns, and parts of its name."""

import os
import re
from collections.abc import Callable
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels, Strings, encode, strings
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.dates import periods, possible_orders
from tfidf_tui.corpus.numerals import numerals
from tfidf_tui.display import listed
from tfidf_tui.errors import UsageError


class Field:
    """One field of every document. Its distinct values are parsed once each, when first compared."""

    def __init__(self, name: str, values: Strings, date_order: str) -> None:
        self.name = name
        # A document that lacks the field has the empty value.
        self.values: Labels = encode(pc.utf8_trim_whitespace(values.fill_null("")))
        self._date_order = date_order
        self._periods: dict[bool, Array] = {}

    @cached_property
    def texts(self) -> list[str]:
        texts: list[str] = self.values.strings.to_pylist()
        return texts

    @cached_property
    def numbers(self) -> Array:
        return numerals(self.values.strings)

    def by_dates(self, answer: Callable[[Array, bool], Array], other: str = "") -> Array:
        """`answer(periods, day_first)` for the distinct values. It must not depend on a guess at day and month."""
        answers = []
        for day_first in possible_orders([*self.texts, other], self._date_order) if other else self._orders:
            if day_first not in self._periods:
                self._periods[day_first] = np.array(periods(self.texts, day_first), np.int64).reshape(-1, 2)
            answers.append(answer(self._periods[day_first], day_first))
        differs = np.flatnonzero(answers[0] != answers[-1])
        if len(differs):
            doubtful = self.texts[differs[0]] if len(self._orders) > 1 else other
            raise UsageError(
                f"{self.name}: {doubtful} is ambiguous, day first or month first; "
                "say which with --date-order dmy or mdy"
            )
        return answers[0]

    @cached_property
    def _orders(self) -> list[bool]:
        return possible_orders(self.texts, self._date_order)


class Fields:
    def __init__(self, corpus: Corpus, name_pattern: str, date_order: str) -> None:
        self.corpus = corpus
        self._pattern = re.compile(name_pattern)
        self._date_order = date_order
        self._made: dict[str, Field] = {}

    @cached_property
    def names(self) -> list[str]:
        every = [*self._pattern.groupindex, *self.corpus.fields, "folder", "file"]
        return list({name.casefold(): name for name in every}.values())

    def __contains__(self, name: str) -> bool:
        return any(name.strip().casefold() == known.casefold() for known in self.names)

    def __getitem__(self, name: str) -> Field:
        key = name.strip().casefold()
        if key not in self._made:
            if name not in self:
                raise UsageError(f"no field {name}: the fields are {listed(self.names, 12)}")
            spelled = next(known for known in self.names if known.casefold() == key)
            self._made[key] = Field(spelled, pc.coalesce(*self._sources(key)), self._date_order)
        return self._made[key]

    def _sources(self, key: str) -> list[Strings]:
        """Everything that gives this field, the most specific first."""
        found = [self._from_names(group) for group in self._pattern.groupindex if group.casefold() == key]
        found += [values for name, values in self.corpus.fields.items() if name.casefold() == key]
        if key in ("folder", "file"):
            parts = list(self.corpus.parts())
            paths = [file.path + part.member for file, part in parts]
            names = strings([os.path.basename(path if key == "file" else os.path.dirname(path)) for path in paths])
            found.append(names.take(np.repeat(np.arange(len(parts)), [part.documents for _, part in parts])))
        return found

    def _from_names(self, group: str) -> Strings:
        matches = map(self._pattern.search, self.corpus.names.to_pylist())
        return strings([match[group] if match else None for match in matches])
