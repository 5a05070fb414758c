"""The file pane's tree as a flat list: the folders and files on show, and the documents inside unfolded files."""

import os
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tfidf_tui.arrays.ragged import Array, offsets_of, row_at
from tfidf_tui.arrays.strings import containing
from tfidf_tui.corpus.corpus import Corpus, LoadedFile, PartNote
from tfidf_tui.corpus.fields import Fields
from tfidf_tui.corpus.selectors import select
from tfidf_tui.errors import UsageError
from tfidf_tui.paths import paths_up
from tfidf_tui.reading.source import OUR_SUFFIXES, File, Root
from tfidf_tui.reading.walk import describe, list_folder
from tfidf_tui.runtime import progress
from tfidf_tui.ui.state.snapshot import Bookmark

_NONE = np.empty(0, np.int64)
SKIPPED = "skipped"


class Node(NamedTuple):
    """A line for a file or folder, followed by a line for each of `documents`.

    The node that holds a filter's matches has no file.
    """

    file: File | None
    depth: int = 0
    label: str = ""
    is_unfolded: bool = False
    documents: Array = _NONE


class OutlineRow(NamedTuple):
    """One line of the outline: either a node's own line, or the line of one of its documents."""

    node: Node
    document: int = -1


def top_level(roots: Sequence[Root]) -> list[Root]:
    """Return the roots that lie in none of the others."""
    by_path = {root.path: root for root in roots}
    return [root for path, root in by_path.items() if not any(each in by_path for each in paths_up(path)[1:])]


class Outline:
    def __init__(self, corpus: Corpus, nodes: Sequence[Node]) -> None:
        self.corpus, self.nodes = corpus, nodes
        self._offsets = offsets_of([len(node.documents) + (node.file is not None) for node in nodes])
        self._under: dict[str, Array | slice] = {}

    @classmethod
    def of(cls, corpus: Corpus, tops: Sequence[Root], unfolded: Collection[str]) -> "Outline":
        """Build the outline of the roots `tops`. Only unfolded folders are listed, and no file is read."""
        labels = [os.path.basename(top.path) or top.name for top in tops]
        uses = Counter(labels)
        nodes: list[Node] = []
        stack: list[Iterator[tuple[File, str]]] = [
            ((describe(top), label if uses[label] == 1 else top.name) for top, label in zip(tops, labels, strict=True))
        ]
        while stack:
            for file, label in stack[-1]:
                depth = len(stack) - 1
                if file.path not in unfolded:
                    nodes.append(Node(file, depth, label))
                elif file.is_folder:
                    progress.report("Listing")
                    nodes.append(Node(file, depth, label, True))
                    listed = list_folder(file)
                    stack.append((each, "") for each in listed if not each.name.endswith(OUR_SUFFIXES))
                    break
                else:
                    nodes += _unfolded_file(corpus, Node(file, depth, label))
            else:
                stack.pop()
        return cls(corpus, nodes)

    def filtered(self, fields: Fields, text: str) -> "Outline":
        """Return an outline of the documents that `text` selects or whose names contain it.

        Skipped and unread files whose names match are listed too.
        """
        corpus, wanted = self.corpus, text.strip().casefold()
        chosen = containing(corpus.names, text.strip())
        try:
            chosen = chosen | select(fields, text.strip())
        except UsageError:
            if not chosen.any():
                raise
        skipped = [
            _skipped(file, part)
            for file, part in (corpus.parts() if corpus.skipped else ())
            if part.skipped and (wanted == SKIPPED or wanted in (file.name + part.member).casefold())
        ]
        unread = [
            Node(file)
            for file in self._unread
            if wanted in os.path.basename(file.path).casefold() or fnmatchcase(file.name.casefold(), f"*{wanted}")
        ]
        return Outline(corpus, [Node(None, -1, documents=np.flatnonzero(chosen)), *skipped, *unread])

    @cached_property
    def _unread(self) -> list[File]:
        files = (node.file for node in self.nodes if node.file and not node.file.problem)
        return [file for file in files if not self.loaded(file) and not (file.is_folder and self.count_under(file))]

    def __len__(self) -> int:
        return int(self._offsets[-1])

    def rows(self, start: int, stop: int) -> list[OutlineRow]:
        rows = np.arange(start, min(stop, len(self)))
        found = []
        for row, number in zip(rows.tolist(), row_at(self._offsets, rows).tolist(), strict=True):
            node = self.nodes[number]
            within = row - int(self._offsets[number]) - (node.file is not None)
            found.append(OutlineRow(node, int(node.documents[within]) if within >= 0 else self._only_document(node)))
        return found

    def _only_document(self, node: Node) -> int:
        """Return the number of the document if the node's file is just one document, and otherwise -1."""
        loaded = self.loaded(node.file) if node.file else None
        if not loaded or loaded.documents != 1 or len(loaded.parts) != 1:
            return -1
        return self.corpus.documents_of(self.corpus.file_numbers[loaded.file.path]).start

    def loaded(self, file: File) -> LoadedFile | None:
        number = self.corpus.file_numbers.get(file.path)
        return None if number is None else self.corpus.files[number]

    def can_unfold(self, file: File) -> bool:
        loaded = self.loaded(file)
        return file.is_folder or bool(loaded and loaded.holds_several)

    def why_skipped(self, file: File) -> str:
        loaded = self.loaded(file)
        if loaded and not loaded.documents:
            return next((str(part.skipped) for part in loaded.parts if part.skipped), "a workspace, or its index")
        return str(file.problem or "")

    def documents_under(self, file: File) -> Array | slice:
        """Return the numbers of the loaded documents in a file or folder.

        Consecutive numbers come as a slice, which is far quicker to use.
        """
        corpus = self.corpus
        if not file.is_folder:
            number = corpus.file_numbers.get(file.path)
            return _NONE if number is None else slice(*corpus.file_offsets[number : number + 2].tolist())
        if file.path not in self._under:
            found = np.flatnonzero(corpus.documents_in_files(corpus.files_under(file.path)))
            is_run = len(found) and found[-1] - found[0] + 1 == len(found)
            self._under[file.path] = slice(int(found[0]), int(found[-1]) + 1) if is_run else found
        return self._under[file.path]

    def count_under(self, file: File) -> int:
        under = self.documents_under(file)
        return under.stop - under.start if isinstance(under, slice) else len(under)

    @cached_property
    def _numbers(self) -> dict[str | None, int]:
        return {node.file and node.file.path: number for number, node in enumerate(self.nodes)}

    def row_of(self, anchor: Bookmark | str) -> int | None:
        """Return the row of a path or a bookmarked document, or None.

        A document that is not on show gives its file's row.
        """
        path = anchor if isinstance(anchor, str) else anchor.path
        document = -1 if isinstance(anchor, str) else anchor.number_in(self.corpus)
        for number in (self._numbers.get(None), self._numbers.get(path)):
            if number is not None:
                node = self.nodes[number]
                at = int(np.searchsorted(node.documents, document))
                if at < len(node.documents) and node.documents[at] == document:
                    return int(self._offsets[number]) + (node.file is not None) + at
                if node.file:
                    return int(self._offsets[number])
        return None


def _skipped(file: File, part: PartNote, depth: int = 0) -> Node:
    return Node(File(file.name + part.member, file.path + part.member, problem=part.skipped), depth)


def _unfolded_file(corpus: Corpus, node: Node) -> list[Node]:
    assert node.file
    number = corpus.file_numbers.get(node.file.path)
    if number is None or not corpus.files[number].holds_several:
        return [node]
    (file, parts), documents = corpus.files[number], corpus.documents_of(number)
    skipped = [_skipped(file, part, node.depth + 1) for part in parts if part.skipped]
    return [node._replace(is_unfolded=True, documents=np.arange(documents.start, documents.stop)), *skipped]
