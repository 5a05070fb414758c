"""Every loaded document, in columns, beside the files that they came from."""

import os
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array, Ragged, joined, offsets_of, ranges, row_at
from tfidf_tui.arrays.strings import STRING, Strings, concatenated, decoded, positions_in, strings, to_numpy
from tfidf_tui.display import encodable
from tfidf_tui.reading.causes import Cause
from tfidf_tui.reading.parts import Numbered
from tfidf_tui.reading.source import File, Part, Source
from tfidf_tui.reading.tables.columns import columns_of
from tfidf_tui.runtime import progress

_EDITS = count()


class PartNote(NamedTuple):
    """What is left to say of a `Part` once its documents are in the corpus."""

    member: str
    how: str
    skipped: Cause | None
    documents: int
    # Of a table.
    columns: Sequence[str] = ()

    @classmethod
    def of(cls, part: Part) -> "PartNote":
        return cls(part.member, part.how, part.skipped, len(part.sizes), list(columns_of(part)))


class LoadedFile(NamedTuple):
    file: File
    parts: tuple[PartNote, ...]

    @property
    def documents(self) -> int:
        return sum(part.documents for part in self.parts)

    @property
    def holds_several(self) -> bool:
        """Whether it has rows or members, read or skipped, rather than being one document."""
        return self.documents > 1 or len(self.parts) > 1


class Skipped(NamedTuple):
    name: str
    cause: str


@dataclass(frozen=True, eq=False)
class Corpus:
    files: Sequence[LoadedFile]
    texts: Ragged
    # As read, so perhaps with repeats.
    given_names: Strings
    # Null where a document lacks the field.
    fields: Mapping[str, Strings]
    # What a tick is tied to, where that is not the name: a row keeps its key when an edit renumbers it.
    inherited_keys: Strings | None = None

    @classmethod
    def of(cls, sources: Sequence[Source]) -> "Corpus":
        files = [LoadedFile(file, tuple(map(PartNote.of, parts))) for file, parts in sources]
        parts = [part for source in sources for part in source.parts if part.sizes]
        utf8 = [np.frombuffer(part.text, np.uint8) for part in parts]
        sizes = joined((np.asarray(part.sizes) for part in parts), np.int64)
        stems = strings([source.file.name + part.member for source in sources for part in source.parts if part.sizes])
        stem_of = np.repeat(np.arange(len(parts)), [len(part.sizes) for part in parts])
        suffixes = _suffixes(parts)
        names = pc.binary_join_element_wise(stems.take(stem_of), suffixes, strings([""])[0])
        texts = Ragged.of_sizes(utf8[0] if len(utf8) == 1 else joined(utf8, np.uint8), sizes)
        return cls(files, texts, names, _fields(parts, len(names)))

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def names(self) -> Strings:
        return _made_unique(self.given_names)

    @property
    def keys(self) -> Strings:
        return self.names if self.inherited_keys is None else self.inherited_keys

    @cached_property
    def file_offsets(self) -> Array:
        """The first document of each file."""
        return offsets_of([loaded.documents for loaded in self.files])

    @cached_property
    def file_numbers(self) -> dict[str, int]:
        return {loaded.file.path: number for number, loaded in enumerate(self.files)}

    @cached_property
    def file_names(self) -> Strings:
        return strings([loaded.file.name for loaded in self.files])

    @cached_property
    def skipped(self) -> list[Skipped]:
        return [Skipped(file.name + part.member, str(part.skipped)) for file, part in self.parts() if part.skipped]

    def parts(self) -> Iterator[tuple[File, PartNote]]:
        return ((loaded.file, part) for loaded in self.files for part in loaded.parts)

    def name(self, document: int) -> str:
        name: str = self.names[document].as_py()
        return name

    def text(self, document: int) -> str:
        return decoded(self.texts.row(document))

    def file_of(self, documents: Array) -> Array:
        return row_at(self.file_offsets, documents)

    def documents_of(self, file: int) -> range:
        return range(self.file_offsets[file], self.file_offsets[file + 1])

    def how_read(self, document: int) -> str:
        file = int(self.file_of(np.array([document]))[0])
        parts = self.files[file].parts
        within = np.array([document - self.file_offsets[file]])
        return parts[int(row_at(offsets_of([part.documents for part in parts]), within)[0])].how

    def same_documents(self, other: "Corpus", documents: Array) -> Array:
        """The numbers here of another corpus's documents, or -1."""
        return documents if other is self else positions_in(self.keys, other.keys.take(documents))

    def of_files(self, chosen: Array) -> Array:
        """From a mask of files to a mask of their documents."""
        return np.repeat(chosen, np.diff(self.file_offsets))

    def files_under(self, path: str) -> Array:
        """Which files are the one at this absolute path, or lie in that folder."""
        chosen = to_numpy(pc.starts_with(self._paths, encodable(os.path.join(path, "")))).copy()
        if path in self.file_numbers:
            chosen[self.file_numbers[path]] = True
        return chosen

    def files_at(self, path: str) -> Array:
        """As `files_under`, also where the files were reached by another way, through a link."""
        chosen = self.files_under(path)
        if chosen.any():
            return chosen
        real = os.path.join(os.path.realpath(path), "")
        return np.array([os.path.join(os.path.realpath(f.file.path), "").startswith(real) for f in self.files], bool)

    @cached_property
    def _paths(self) -> Strings:
        return strings([loaded.file.path for loaded in self.files])

    def holds(self, file: File) -> bool:
        """Whether the file is here just as it is now."""
        return file.path in self.file_numbers and self.files[self.file_numbers[file.path]].file == file

    def table_columns(self, files: Iterable[File]) -> Iterator[Sequence[str]]:
        """The columns of each table in some of the files that are here."""
        parts = (part for file in files for part in self.files[self.file_numbers[file.path]].parts)
        return (part.columns for part in parts if part.columns)

    def updated(self, files: Sequence[File], read: Sequence[Source]) -> tuple["Corpus", Array]:
        """The corpus of `files`, of which those not just `read` are here; and each document's number here, or -1."""
        more = Corpus.of(read)
        if len(read) == len(files) and not self.files:
            return more, np.full(len(more), -1)
        every_file = [*self.files, *more.files]
        number_of = self.file_numbers | {path: len(self.files) + n for path, n in more.file_numbers.items()}
        chosen = np.array([number_of[file.path] for file in files], np.int64)
        offsets = np.concatenate([self.file_offsets[:-1], more.file_offsets + len(self)])
        rows = ranges(offsets[chosen], offsets[chosen + 1] - offsets[chosen])
        fields = {
            name: concatenated([self._field(name), more._field(name)]).take(rows)
            for name in _first_spellings([*self.fields, *more.fields]).values()
        }
        corpus = Corpus(
            [every_file[number] for number in chosen.tolist()],
            self.texts.followed_by(more.texts).take(rows),
            concatenated([self.given_names, more.given_names]).take(rows),
            {name: values for name, values in fields.items() if values.null_count < len(values)},
        )
        origin = np.where(rows < len(self), rows, -1)
        return replace(corpus, inherited_keys=self._keys_for(corpus, origin, read)), origin

    def keyed_like(self, earlier: "Corpus") -> "Corpus":
        """For the same files read another way: a row, its parts or their whole keep the key that edits left it."""
        if earlier.keys.equals(earlier.names):
            return self
        key_of = dict(zip(earlier.names.to_pylist(), earlier.keys.to_pylist(), strict=True))
        of_whole = dict(zip(*(parents(each).to_pylist() for each in (earlier.names, earlier.keys)), strict=True))
        keys = [
            key_of.get(name) or of_whole.get(name) or key_of.get(whole, whole) + name[len(whole) :]
            for name, whole in zip(self.names.to_pylist(), parents(self.names).to_pylist(), strict=True)
        ]
        return replace(self, inherited_keys=_made_unique(strings(keys)))

    def _field(self, name: str) -> Strings:
        spelled = _first_spellings(list(self.fields)).get(name.casefold())
        return pa.nulls(len(self), STRING) if spelled is None else self.fields[spelled]

    def _keys_for(self, corpus: "Corpus", origin: Array, read: Sequence[Source]) -> Strings:
        keys = pc.coalesce(self.keys.take(pa.array(origin, mask=origin < 0)), corpus.names)
        edited = np.zeros(len(corpus), bool)
        inherited: dict[int, str] = {}
        for file, _ in read:
            if file.path in self.file_numbers and self.files[self.file_numbers[file.path]].file.name == file.name:
                old, new = (each.documents_of(each.file_numbers[file.path]) for each in (self, corpus))
                if old and new and (len(old) > 1 or corpus.name(new.start) != file.name):
                    edited[new.start : new.stop] = True
                    inherited |= zip(new, self._matched_keys(old, corpus, new, file), strict=True)
        return pc.replace_with_mask(keys, pa.array(edited), strings([inherited[row] for row in sorted(inherited)]))

    def _matched_keys(self, old: range, corpus: "Corpus", new: range, file: File) -> list[str]:
        """The keys for an edited file's rows: a row is the old one with its text, or else the one with its name."""
        old_keys = self.keys[old.start : old.stop].to_pylist()
        with_text: defaultdict[int, deque[str]] = defaultdict(deque)
        for row, key in zip(old, old_keys, strict=True):
            with_text[hash(self.texts.row(row).tobytes())].append(key)
        progress.report("Matching rows")
        same_text = [with_text[hash(corpus.texts.row(row).tobytes())] for row in new]
        keys = [candidates.popleft() if candidates else None for candidates in same_text]
        taken = set(keys)
        old_names = self.names[old.start : old.stop].to_pylist()
        with_name = {name: key for name, key in zip(old_names, old_keys, strict=True) if key not in taken}
        names = corpus.names[new.start : new.stop].to_pylist()
        edit = f"@{file.stamp[2]}.{next(_EDITS)}:"  # two edits may have one stamp

        def new_key(name: str) -> str:
            """Marked before the row's number, so that its parts are no kin to those of the row that had the number."""
            member, mark, row = name[len(file.name) :].partition("#")
            return file.name + member + mark + edit + row

        return [key or with_name.get(name) or new_key(name) for key, name in zip(keys, names, strict=True)]


def parents(keys: Strings) -> Strings:
    """The table of each row, or the whole of each part. Any other document stands for itself."""
    return pc.replace_substring_regex(keys, "#[^#/]*$", "")


def _suffixes(parts: Sequence[Part]) -> Strings:
    pieces = []
    for is_long, run in groupby(parts, lambda part: isinstance(part.suffixes, Numbered) and len(part.suffixes) > 1000):
        if is_long:
            counts = pa.array(joined((np.arange(1, len(part.suffixes) + 1) for part in run), np.int64)).cast(STRING)
            pieces.append(pc.binary_replace_slice(counts, 0, 0, "#"))
        else:
            pieces.append(strings([suffix for part in run for suffix in part.suffixes]))
    return concatenated(pieces)


def _first_spellings(names: Sequence[str]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(name.casefold(), name)
    return spellings


def _fields(parts: Sequence[Part], documents: int) -> dict[str, Strings]:
    spellings = _first_spellings([name for part in parts for name in part.fields])
    columns: dict[str, list[str | None]] = {name: [None] * documents for name in spellings.values()}
    start = 0
    for part in parts:
        for name, values in part.fields.items():
            columns[spellings[name.casefold()]][start : start + len(values)] = values
        start += len(part.sizes)
    return {name: strings(values) for name, values in columns.items()}


def _made_unique(names: Strings) -> Strings:
    if len(pc.unique(names)) == len(names):
        return names
    given: list[str] = names.to_pylist()
    taken, copies = set(given), dict.fromkeys(given, 0)
    for place, name in enumerate(given):
        copies[name] += 1
        if copies[name] > 1:
            while f"{name}~{copies[name]}" in taken:
                copies[name] += 1
            given[place] = f"{name}~{copies[name]}"
    return strings(given)
