"""What the user has put on documents: ticks, named sets and notes."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.identities import Identities, Presence, places_of
from tfidf_tui.corpus.recognising import wholes_in
from tfidf_tui.paths import is_under, paths_up

# The named sets that are compared unless others are chosen.
SIDES = ("A", "B")


@dataclass(frozen=True, eq=False)
class Marks:
    """Each mask has a value for each of `ids`: first the documents that are present, then those that have gone."""

    ids: Array = field(default_factory=lambda: np.empty(0, np.int64))
    present: int = 0
    all_ticks: Array = field(default_factory=lambda: np.empty(0, bool))
    all_sets: Mapping[str, Array] = field(default_factory=dict)
    # By the document's id.
    notes: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, corpus: Corpus, ticked: Array) -> "Marks":
        """Return the first marks of a corpus, from which no document has gone yet."""
        return cls(corpus.known_ids, len(corpus), ticked)

    @cached_property
    def ticked(self) -> Array:
        return self.all_ticks[: self.present]

    @cached_property
    def sets(self) -> Mapping[str, Array]:
        return {name: members[: self.present] for name, members in self.all_sets.items()}

    def with_ticks(self, ticked: Array) -> "Marks":
        return replace(self, all_ticks=np.concatenate([ticked, self.all_ticks[self.present :]]))

    def with_sets(self, changed: Mapping[str, Array]) -> "Marks":
        """Return these marks with new members for some sets. A set that is given none ceases to exist."""
        sets = dict(self.all_sets)
        for name, members in changed.items():
            gone = sets.pop(name, np.zeros(len(self.ids), bool))[self.present :]
            if members.any():
                sets[name] = np.concatenate([members, gone])
        return replace(self, all_sets=sets)

    def with_note(self, document: int, note: str) -> "Marks":
        notes = {**self.notes, int(self.ids[document]): note}
        return replace(self, notes={id: text for id, text in notes.items() if text})

    def carried_to(self, corpus: Corpus, roots: Collection[str], may_join: Array) -> "Marks":
        """Return these marks on another corpus. A new document is in no set, and is ticked like its relatives.

        `roots` are the paths under which new files are wanted. `may_join` masks the documents that may be ticked
        without the user picking them.
        """
        place = places_of(corpus.known_ids, self.ids)
        ticks = np.append(self.all_ticks, False)[place]
        if (is_new := place < 0).any():
            may_join = np.append(may_join, np.ones(len(corpus.gone), bool))
            ticks[is_new] = _like_relatives(corpus.identities, ticks, is_new, roots, may_join)[is_new]
        sets = {name: np.append(members, False)[place] for name, members in self.all_sets.items()}
        return Marks(corpus.known_ids, len(corpus), ticks, sets, self.notes)

    def split_anew(self, old: Corpus, new: Corpus, roots: Collection[str], may_join: Array) -> "Marks":
        """Return these marks on the same files split another way. Each piece takes the marks of its whole."""
        old_whole, whole = old.identities.whole_of[: len(old)], wholes_in(old.identities, new.identities)[: len(new)]
        carried = self.carried_to(new, roots, may_join)

        def of_wholes(marked: Array, otherwise: Array) -> Array:
            has_marked_piece = np.bincount(old_whole, marked[: len(old)], len(old) + 1) > 0
            return np.append(np.where(whole < 0, otherwise[: len(new)], has_marked_piece[whole]), otherwise[len(new) :])

        notes = dict(self.notes)
        for document in np.flatnonzero(np.isin(old.ids, list(self.notes))).tolist():
            for id in new.ids[whole == old_whole[document]][:1].tolist():
                notes[id] = "\n".join(filter(None, [notes.get(id), notes.pop(int(old.ids[document]))]))
        sets = {name: of_wholes(members, carried.all_sets[name]) for name, members in self.all_sets.items()}
        ticks = of_wholes(self.all_ticks, carried.all_ticks)
        ticks[: len(new)] &= ~new.annotations.is_front_matter
        return replace(carried, all_ticks=ticks, all_sets=sets, notes=notes)

    def worth_saving(self, identities: Identities, roots: Collection[str]) -> Array:
        """Return a mask that leaves out the documents that have gone and would get the same marks if they were new."""
        is_gone = ~identities.are(Presence.PRESENT)
        if not is_gone.any():
            return ~is_gone
        as_new = _like_relatives(identities, self.all_ticks, is_gone, roots, is_gone)
        is_special = np.any([as_new != self.all_ticks, np.isin(self.ids, list(self.notes)), *self.all_sets.values()], 0)
        # The rows of a missing table stay together, since they are recognised by their order too.
        has_special = np.bincount(identities.origin_of, is_special)[identities.origin_of] > 0
        is_first_with_its_id = places_of(self.ids, self.ids) == np.arange(len(self.ids))
        worth: Array = ~is_gone | is_first_with_its_id & (is_special | has_special & identities.are(Presence.MISSING))
        return worth


# What the known documents of a whole, a file or a folder say about a new one. The highest of these is followed.
_UNKNOWN, _GONE_UNTICKED, _GONE_TICKED, _UNTICKED, _TICKED = range(5)


def _like_relatives(
    identities: Identities, ticks: Array, is_new: Array, roots: Collection[str], may_join: Array
) -> Array:
    """Return whether each new document is ticked: like the rest of its whole, or else of its file or its folder."""
    says = np.where(is_new, _UNKNOWN, np.where(identities.are(Presence.PRESENT), _UNTICKED, _GONE_UNTICKED) + ticks)

    def highest(groups: Array, count: int) -> Array:
        result = np.zeros(count, says.dtype)
        np.maximum.at(result, groups, says)
        return result

    # Each file speaks for itself and for the folders above it.
    by_path: dict[str, int] = {}
    for origin, said in zip(identities.origins, highest(identities.origin_of, len(identities.origins)), strict=True):
        path = origin.path
        while said > by_path.get(path, _UNKNOWN):
            by_path[path], path = said, os.path.dirname(path)
    joins = np.zeros(len(identities.origins), bool)
    for number in np.unique(identities.origin_of[is_new]).tolist():
        joins[number] = _is_wanted(identities.origins[number].path, by_path, roots)
    by_whole = highest(identities.whole_of, len(identities))[identities.whole_of]
    return np.where(by_whole >= _UNTICKED, by_whole == _TICKED, joins[identities.origin_of] & may_join)


def _is_wanted(file: str, by_path: Mapping[str, int], roots: Collection[str]) -> bool:
    """Return whether a file's new documents are ticked, by the nearest path up to its root that has known ones."""
    for path in paths_up(file):
        if path in by_path:
            return by_path[path] in (_TICKED, _GONE_TICKED) and (path == file or is_under(path, roots))
        if path in roots:
            return True
    return False
