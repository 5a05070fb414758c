"""Bringing what has been read and counted in line with the disk and the settings."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.fields import Fields
from tfidf_tui.errors import UsageError
from tfidf_tui.index.index import Index
from tfidf_tui.paths import paths_up
from tfidf_tui.reading.load import read_files
from tfidf_tui.reading.source import File, Root, Source
from tfidf_tui.reading.walk import list_folder, walk
from tfidf_tui.runtime.tuning import release_freed_memory
from tfidf_tui.settings.options import Settings

# This stands for texts that were given as strings. It is the first file, if it is there at all.
IN_MEMORY = File("", "")


@dataclass(frozen=True, eq=False)
class Loaded:
    """What has been read from `roots` and counted, under these settings."""

    roots: tuple[Root, ...]
    settings: Settings
    fields: Fields
    index: Index

    @classmethod
    def of(
        cls, roots: Sequence[Root], settings: Settings, analysis: Analysis, corpus: Corpus, index: Index | None = None
    ) -> "Loaded":
        """Count a corpus, unless an index of its texts is given."""
        release_freed_memory()
        asides = corpus.annotations.asides
        index = Index.of(corpus.texts, analysis, asides) if index is None else index.reanalysed(analysis, asides)
        return cls(tuple(roots), settings, Fields(corpus, **settings.of_stage("fields")), index)

    @property
    def corpus(self) -> Corpus:
        return self.fields.corpus

    def with_corpus(self, corpus: Corpus) -> "Loaded":
        """Return this with other identities or paths for the very same texts."""
        return replace(self, fields=Fields(corpus, **self.settings.of_stage("fields")))

    def recounted(self, settings: Settings, analysis: Analysis) -> "Loaded":
        """Return the same files under settings with the same reading options."""
        if settings.whole_text != self.settings.whole_text and (
            paths := self.corpus.paths_that_change_with_whole_text()
        ):
            return replace(self, settings=settings).refreshed(self.roots, analysis, paths)
        loaded = replace(self, settings=settings, index=self.index.reanalysed(analysis, self.corpus.annotations.asides))
        same_fields = settings.of_stage("fields") == self.settings.of_stage("fields")
        return loaded if same_fields else loaded.with_corpus(self.corpus)

    def refreshed(self, roots: Sequence[Root], analysis: Analysis, changed_paths: Collection[str] = ()) -> "Loaded":
        """Return what `roots` hold now. Only files that are new, differ, or are said to have changed are read."""
        corpus, old_numbers = self.current_corpus(roots, changed_paths)
        if old_numbers is None:
            return replace(self.recounted(self.settings, analysis), roots=tuple(roots))
        release_freed_memory()
        is_reusable = analysis == self.index.analysis
        index = self.index.updated(corpus.texts, corpus.annotations.asides, old_numbers) if is_reusable else None
        return Loaded.of(roots, self.settings, analysis, corpus, index)

    def current_corpus(self, roots: Sequence[Root], changed_paths: Collection[str] = ()) -> tuple[Corpus, Array | None]:
        """Return the corpus as the disk now has it, and each document's old number unless nothing has changed."""
        old = self.corpus
        files = [file for file, _ in old.files[:1] if file == IN_MEMORY] + walk(roots)
        stale = [file for file in files if not old.holds(file) or file.path in changed_paths]
        if not stale and files == [file for file, _ in old.files]:
            return old, None
        unchanged = (file for file in files if old.holds(file) and file.path not in changed_paths)
        read = read_files(stale, self.settings, old.table_columns(unchanged), roots)
        corpus, old_numbers = old.updated(files, read)
        return corpus.recognising(old.identities), old_numbers

    def read_anew(self, settings: Settings) -> Corpus:
        """Return every file read under other settings. Its documents are yet to be recognised."""
        if self.corpus.files and self.corpus.files[0].file == IN_MEMORY:
            raise UsageError("the reading options are for files, and these texts came from memory")
        return Corpus.of(read_all(self.roots, settings))


def read_all(roots: Sequence[Root], settings: Settings) -> list[Source]:
    return read_files(walk(roots), settings, (), roots)


def combined_roots(roots: Sequence[Root], more: Sequence[Root]) -> tuple[Root, ...]:
    """Return both in order, without those of `roots` that a new folder takes in under the same name."""
    folders = {root.name for root in more}

    @cache
    def listed_in(folder: File) -> set[str]:
        return {each.name for each in list_folder(folder)}

    def is_taken_in(root: Root) -> bool:
        # A walk passes over hidden entries and a site's assets, and never goes up through `..`.
        steps = list(zip(paths_up(root.name), paths_up(root.path), strict=False))
        top = next((depth for depth, (name, _) in enumerate(steps) if depth and name in folders), 0)
        way = pairwise(steps[: top + 1]) if os.path.lexists(root.path) else ()
        return top > 0 and all(name in listed_in(File(*folder)) for (name, _), folder in way)

    return tuple(dict.fromkeys([*(root for root in roots if not is_taken_in(root)), *more]))
