"""From the marks on a corpus to what a workspace holds, and back."""

import os
import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import indices_in, strings
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.identities import FINGERPRINT, UNKNOWN_SIZE, Identities, Origin, Presence, new_ids
from tfidf_tui.reading.source import Root
from tfidf_tui.storage.workspace import NamedDocuments, Runs, SavedDocuments, Workspace
from tfidf_tui.working.marks import Marks

_ROW_NUMBERS = re.compile(r"(?:#[0-9]+)*$")


def to_saved(corpus: Corpus, marks: Marks, roots: Sequence[Root]) -> SavedDocuments:
    kept = marks.worth_saving(corpus.identities, {root.path for root in roots})
    identities = corpus.identities if kept.all() else corpus.identities.only(kept)
    noted = np.flatnonzero(np.isin(identities.ids, list(marks.notes))).tolist()
    return SavedDocuments(
        identities.origins,
        identities.fingerprints.tobytes(),
        _runs(identities.is_later_piece),
        _runs(marks.all_ticks[kept]),
        {name: _runs(members[kept]) for name, members in marks.all_sets.items()},
        {document + 1: marks.notes[int(identities.ids[document])] for document in noted},
    )


def from_saved(workspace: Workspace, corpus: Corpus) -> tuple[Identities, Marks]:
    """Return the documents that a workspace knows, and their marks. `corpus` is what its sources now hold."""
    saved = workspace.documents
    if isinstance(saved, NamedDocuments):
        return _from_format_1(saved, workspace.roots, corpus)
    fingerprints = np.frombuffer(saved.fingerprints, FINGERPRINT)
    ids, count = new_ids(len(fingerprints)), len(fingerprints)
    origins = [Origin(*origin[:4], Presence(origin[4])) for origin in saved.origins]
    sets = {name: _mask(runs, count) for name, runs in saved.sets.items()}
    notes = {int(ids[document - 1]): note for document, note in saved.notes.items()}
    identities = Identities(origins, ids, fingerprints, _mask(saved.continues, count))
    return identities, Marks(ids, count, _mask(saved.ticked, count), sets, notes)


def _from_format_1(saved: NamedDocuments, roots: Sequence[Root], corpus: Corpus) -> tuple[Identities, Marks]:
    """A saved name stands for the document that has it now. The other names are those of missing files."""
    listed = [*saved.ticked, *saved.unticked]
    is_listed = indices_in(strings(listed), corpus.names) >= 0
    lacking = [listed[place] for place in np.flatnonzero(indices_in(corpus.names, strings(listed)) < 0)]
    lacking.sort(key=lambda name: (_file_name(name), [*map(int, re.findall("[0-9]+", name[len(_file_name(name)) :]))]))
    origins = [
        Origin(_path_of(name, roots), "", UNKNOWN_SIZE, len(list(documents)), Presence.MISSING)
        for name, documents in groupby(lacking, _file_name)
    ]
    missing = Identities(
        origins, new_ids(len(lacking)), np.zeros(len(lacking), FINGERPRINT), np.zeros(len(lacking), bool)
    )
    identities = Identities.of_all(corpus.identities.only(is_listed), missing)
    names = strings([*corpus.names.filter(is_listed).to_pylist(), *lacking])
    ticked, a, b = (indices_in(strings(chosen), names) >= 0 for chosen in (saved.ticked, saved.a, saved.b))
    return identities, Marks(identities.ids, len(identities), ticked).with_sets({"A": a, "B": b})


def _file_name(name: str) -> str:
    return _ROW_NUMBERS.sub("", name)


def _path_of(name: str, roots: Sequence[Root]) -> str:
    """Return the path that a document's name stands for, by the source whose name it starts with."""
    inside = (root for root in roots if root.name == "." or f"{name}/".startswith(root.name.rstrip("/") + "/"))
    root = max(inside, key=lambda root: len(root.name), default=None)
    return os.path.normpath(os.path.join(root.path, os.path.relpath(name, root.name))) if root else name


def _runs(mask: Array) -> Runs:
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
    runs: Runs = (edges + np.array([1, 0])).tolist()
    return runs


def _mask(runs: Runs, count: int) -> Array:
    first, last = np.array(runs, np.int64).reshape(-1, 2).T
    changes = np.bincount(first - 1, minlength=count + 1) - np.bincount(last, minlength=count + 1)
    mask: Array = np.cumsum(changes[:count]) > 0
    return mask
