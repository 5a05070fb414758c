"""Every loaded document, in columns, beside the files that they came from."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array, Ragged, joined, offsets_of, ranges, row_at
from tfidf_tui.arrays.strings import STRING, Strings, concatenated, decoded, strings, to_numpy
from tfidf_tui.corpus.annotations import Annotations
from tfidf_tui.corpus.identities import Identities, Origin, fingerprints_of, new_ids, places_of
from tfidf_tui.corpus.recognising import recognised
from tfidf_tui.display import encodable, listed
from tfidf_tui.paths import Move
from tfidf_tui.reading.causes import Cause
from tfidf_tui.reading.parts import Numbered
from tfidf_tui.reading.source import File, Part, Source
from tfidf_tui.reading.tables.columns import columns_of


class PartNote(NamedTuple):
    """What is kept of a `Part` once its documents are in the corpus."""

    member: str
    how: str
    skipped: Cause | None
    documents: int
    # The column names, if the part is a table.
    columns: Sequence[str] = ()
    doubts: Sequence[str] = ()
    changes_with_whole_text: bool = False
    is_attachment: bool = False

    @classmethod
    def of(cls, part: Part) -> "PartNote":
        more = list(columns_of(part)), part.doubts, part.changes_with_whole_text, part.is_attachment
        return cls(part.member, part.how, part.skipped, len(part.sizes), *more)


class LoadedFile(NamedTuple):
    file: File
    parts: tuple[PartNote, ...]

    @property
    def documents(self) -> int:
        return sum(part.documents for part in self.parts)

    @property
    def holds_several(self) -> bool:
        """Whether the file has several rows or members, read or skipped, rather than being one document."""
        return self.documents > 1 or len(self.parts) > 1


class Skipped(NamedTuple):
    name: str
    cause: str


@dataclass(frozen=True, eq=False)
class Corpus:
    """The texts, names and fields of the loaded documents. Documents are numbered from 0, file by file."""

    files: Sequence[LoadedFile]
    texts: Ragged
    # The documents' names as they were read, which may repeat. `names` makes them unique.
    given_names: Strings
    # Each field's value for every document, or null where a document lacks the field.
    fields: Mapping[str, Strings]
    annotations: Annotations
    # As in `Identities`, with shape (n_documents,).
    ids: Array
    # Fingerprints are worked out only when they are needed, and are then passed to any corpus made from this one.
    known_fingerprints: Array | None = None
    # Documents that used to be here, and may come back.
    gone: Identities = field(default_factory=Identities.of_all)

    @classmethod
    def of(cls, sources: Sequence[Source]) -> "Corpus":
        files = [LoadedFile(file, tuple(map(PartNote.of, parts))) for file, parts in sources]
        parts = [part for source in sources for part in source.parts if part.sizes]
        utf8 = [np.frombuffer(part.text, np.uint8) for part in parts]
        sizes = joined((np.asarray(part.sizes) for part in parts), np.int64)
        bases = strings([source.file.name + part.member for source in sources for part in source.parts if part.sizes])
        part_of = np.repeat(np.arange(len(parts)), [len(part.sizes) for part in parts])
        suffixes = _suffixes(parts)
        names = pc.binary_join_element_wise(bases.take(part_of), suffixes, strings([""])[0])
        texts = Ragged.of_sizes(utf8[0] if len(utf8) == 1 else joined(utf8, np.uint8), sizes)
        return cls(files, texts, names, _fields(parts, len(names)), Annotations.of(parts, texts), new_ids(len(names)))

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def names(self) -> Strings:
        return _made_unique(self.given_names)

    @cached_property
    def fingerprints(self) -> Array:
        return fingerprints_of(self.texts, self.fields) if self.known_fingerprints is None else self.known_fingerprints

    @cached_property
    def identities(self) -> Identities:
        """The identities of the documents that are here, followed by those of the documents that have gone."""
        return Identities.of_all(self._present, self.gone)

    @cached_property
    def known_ids(self) -> Array:
        """The same as `identities.ids`, but found without working out fingerprints."""
        return np.concatenate([self.ids, self.gone.ids])

    @property
    def _present(self) -> Identities:
        origins = [
            Origin(file.path, part.member, file.stamp[0], part.documents)
            for file, part in self.parts()
            if part.documents
        ]
        return Identities(origins, self.ids, self.fingerprints, self.annotations.is_later_piece)

    @cached_property
    def file_offsets(self) -> Array:
        """The number of each file's first document, and then the number of documents, shape (n_files + 1,)."""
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

    @cached_property
    def doubts(self) -> list[str]:
        """What the user should know about close choices in reading, each with the files that it is about."""
        names: dict[str, list[str]] = {}
        for file, part in self.parts():
            for doubt in part.doubts:
                names.setdefault(doubt, []).append(file.name + part.member)
        return [f"{listed(files)}: {doubt}" for doubt, files in names.items()]

    def paths_that_change_with_whole_text(self) -> set[str]:
        return {file.path for file, part in self.parts() if part.changes_with_whole_text}

    def parts(self) -> Iterator[tuple[File, PartNote]]:
        return ((loaded.file, part) for loaded in self.files for part in loaded.parts)

    def name(self, document: int) -> str:
        name: str = self.names[document].as_py()
        return name

    def text(self, document: int) -> str:
        return decoded(self.texts.row(document))

    def file_of(self, documents: Array) -> Array:
        """Return the number of the file that holds each given document."""
        return row_at(self.file_offsets, documents)

    def documents_of(self, file: int) -> range:
        return range(self.file_offsets[file], self.file_offsets[file + 1])

    def part_of(self, document: int) -> PartNote:
        file = int(self.file_of(np.array([document]))[0])
        parts = self.files[file].parts
        within = np.array([document - self.file_offsets[file]])
        return parts[int(row_at(offsets_of([part.documents for part in parts]), within)[0])]

    def same_documents(self, other: "Corpus", documents: Array) -> Array:
        """Return the number in this corpus of each given document of `other`, or -1 if it is not here."""
        return documents if other is self else places_of(other.ids[documents], self.ids)

    def mask_of(self, documents: Array | int) -> Array:
        """Return a mask of just these documents. A -1 among them is passed over."""
        chosen = np.zeros(len(self) + 1, bool)
        chosen[documents] = True
        return chosen[:-1]

    def documents_in_files(self, chosen: Array) -> Array:
        """Return the mask of the documents in some files. `chosen` has a boolean for each file."""
        return np.repeat(chosen, np.diff(self.file_offsets))

    def files_under(self, path: str) -> Array:
        """Return whether each file is at this absolute path or inside that folder, shape (n_files,)."""
        chosen = to_numpy(pc.starts_with(self._paths, encodable(os.path.join(path, "")))).copy()
        if path in self.file_numbers:
            chosen[self.file_numbers[path]] = True
        return chosen

    def files_at(self, path: str) -> Array:
        """Return what `files_under` does, but resolve symbolic links if that finds no file."""
        chosen = self.files_under(path)
        if chosen.any():
            return chosen
        real = os.path.join(os.path.realpath(path), "")
        return np.array([os.path.join(os.path.realpath(f.file.path), "").startswith(real) for f in self.files], bool)

    def files_at_any(self, paths: Iterable[str]) -> Array:
        """Return whether each file is at one of these paths or inside one of these folders, shape (n_files,)."""
        chosen = np.zeros(len(self.files), bool)
        for path in paths:
            if path in self.file_numbers:
                chosen[self.file_numbers[path]] = True
            else:
                chosen |= self.files_at(path)
        return chosen

    @cached_property
    def _paths(self) -> Strings:
        return strings([loaded.file.path for loaded in self.files])

    def holds(self, file: File) -> bool:
        """Return whether the file is loaded and has not changed since it was read."""
        return file.path in self.file_numbers and self.files[self.file_numbers[file.path]].file == file

    def table_columns(self, files: Iterable[File]) -> Iterator[Sequence[str]]:
        """Yield the column names of each table in some loaded files."""
        parts = (part for file in files for part in self.files[self.file_numbers[file.path]].parts)
        return (part.columns for part in parts if part.columns)

    def updated(self, files: Sequence[File], read: Sequence[Source]) -> tuple["Corpus", Array]:
        """Build the corpus of `files`, reusing the documents of those that were not just `read`.

        Also return each document's old number, which is -1 for one that was read.
        """
        more = Corpus.of(read)
        if len(read) == len(files):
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
            self.annotations.merged(more.annotations, rows),
            new_ids(len(rows)),
            np.concatenate([self.fingerprints, more.fingerprints])[rows],
        )
        return corpus, np.where(rows < len(self), rows, -1)

    def recognising(self, known: Identities) -> "Corpus":
        """Return this corpus with its known documents given their old ids.

        Known documents that it lacks go in `gone`.
        """
        if not len(known):
            return self
        ids, gone = recognised(known, self._present)
        return replace(self, ids=ids, gone=gone, known_fingerprints=self.fingerprints)

    def unrecognised(self) -> "Corpus":
        """Return this corpus as if its documents had never been seen before."""
        return replace(self, ids=new_ids(len(self)), gone=Identities.of_all())

    def moved(self, move: Move) -> "Corpus":
        """Return this corpus with `move` applied to the path of every file."""
        files = [LoadedFile(file._replace(path=move(file.path)), parts) for file, parts in self.files]
        return replace(self, files=files, gone=self.gone.moved(move))

    def _field(self, name: str) -> Strings:
        spelled = _first_spellings(list(self.fields)).get(name.casefold())
        return pa.nulls(len(self), STRING) if spelled is None else self.fields[spelled]


def _suffixes(parts: Sequence[Part]) -> Strings:
    """Return the end of each document's name, such as "#3". Long runs of numbers are written by Arrow."""
    blocks = []
    for is_long, run in groupby(parts, lambda part: isinstance(part.suffixes, Numbered) and len(part.suffixes) > 1000):
        if is_long:
            counts = pa.array(joined((np.arange(1, len(part.suffixes) + 1) for part in run), np.int64)).cast(STRING)
            blocks.append(pc.binary_replace_slice(counts, 0, 0, "#"))
        else:
            blocks.append(strings([suffix for part in run for suffix in part.suffixes]))
    return concatenated(blocks)


def _first_spellings(names: Sequence[str]) -> dict[str, str]:
    """Return a mapping from each case-folded name to the first spelling of it."""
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
    """Return the names with "~2", "~3" and so on added to repeats."""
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
