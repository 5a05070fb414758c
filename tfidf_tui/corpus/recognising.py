"""Recognising known documents among those that have just been read.

First each file is paired with the one that it was, and then each document within it. The result depends on the
identities alone, so it is the same in a running explorer and on opening a workspace, with or without its index.
"""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from tfidf_tui.arrays.ordering import run_starts
from tfidf_tui.arrays.ragged import Array, reduce_rows
from tfidf_tui.corpus.identities import UNKNOWN_SIZE, Identities, Origin, Presence, places_of
from tfidf_tui.runtime import progress

# Documents that have gone are remembered, since they may come back. Past this many, the earliest are forgotten.
MOST_GONE = 2_000_000
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def recognised(known: Identities, read: Identities) -> tuple[Array, Identities]:
    """Return the id of each document that was `read`, and the known documents that are not among them."""
    progress.report("Recognising documents")
    if known.origins == read.origins and np.array_equal(known.fingerprints, read.fingerprints):
        return known.ids, Identities.of_all()
    successor = _successors(known, read)
    was, is_edited = _paired_documents(known, read, successor)
    ids = np.where(was < 0, read.ids, np.append(known.ids, 0)[was])
    # A row that seemed edited was not, if its earlier text comes back. This happens while a table is half written.
    by_age = np.argsort(-was, kind="stable")
    mistaken = by_age[places_of(ids[by_age], ids[by_age]) != np.arange(len(ids))]
    ids[mistaken] = read.ids[mistaken]

    is_gone = np.ones(len(known), bool)
    is_gone[was[(was >= 0) & ~is_edited]] = False
    return ids, _remembered(known, is_gone, read, successor)


def _remembered(known: Identities, is_gone: Array, read: Identities, successor: Array) -> Identities:
    """Return the documents that have gone, the latest first, each under the present name of its file."""

    def now(origin: Origin, number: int) -> Origin:
        if number >= 0:
            return read.origins[number]._replace(documents=origin.documents, presence=Presence.DELETED)
        return origin._replace(presence=Presence.MISSING) if origin.presence is Presence.PRESENT else origin

    just_gone = np.count_nonzero(is_gone & known.are(Presence.PRESENT))
    is_kept = is_gone & (np.cumsum(is_gone) <= max(MOST_GONE, just_gone))
    numbers = successor[np.unique(known.origin_of[is_kept])].tolist()
    gone = known.only(is_kept)
    return replace(gone, origins=[*map(now, gone.origins, numbers)])


def _successors(known: Identities, read: Identities) -> Array:
    """Return, for each known origin, the number of the origin that it has become, or -1."""
    old = {number: origin for number, origin in enumerate(known.origins) if origin.presence is not Presence.DELETED}
    new = dict(enumerate(read.origins))
    old_contents, new_contents = _contents(known), _contents(read)
    became: dict[int, int] = {}

    def pair_by(key: Callable[[Origin, int], Hashable]) -> None:
        """Pair the remaining origins that have the same key. A key that is false pairs none."""
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for number, origin in old.items() if new else ():
            waiting[key(origin, old_contents[number])].append(number)
        for number, origin in list(new.items()) if old else ():
            if (found := key(origin, new_contents[number])) and waiting[found]:
                pair(waiting[found].popleft(), number)

    def pair(earlier: int, later: int) -> None:
        became[earlier] = later
        del old[earlier], new[later]

    pair_by(lambda origin, _: origin.presence is Presence.PRESENT and origin.place)
    pair_by(lambda origin, content: (origin.place, content))
    pair_by(lambda origin, content: (os.path.basename(origin.path), origin.member, content))
    pair_by(lambda _, content: content)
    pair_by(lambda origin, _: origin.place)
    if old and new:
        # These were both renamed and edited: with their folder, or as tables that keep most of their rows.
        moves = ((known.origins[earlier].path, read.origins[later].path) for earlier, later in became.items())
        folders = {os.path.dirname(start): os.path.dirname(end) for start, end in moves if start != end}

        def moved_place(origin: Origin, _: int) -> Hashable:
            folder, name = os.path.split(origin.path)
            return folders.get(folder, folder), name, origin.member

        pair_by(moved_place)
        owners = {text: number for number in old for text in _texts(known, number)}
        for later in list(new):
            for earlier, shared in Counter(map(owners.get, _texts(read, later) & owners.keys())).most_common(1):
                if earlier in old and 2 * shared > old[earlier].documents:
                    pair(earlier, later)

    # Deleted documents go with their file, in case they come back.
    by_place = {origin.place: became.get(number, -1) for number, origin in reversed([*enumerate(known.origins)])}
    return np.array(
        [
            by_place[origin.place] if origin.presence is Presence.DELETED else became.get(number, -1)
            for number, origin in enumerate(known.origins)
        ],
        np.int64,
    )


def _contents(identities: Identities) -> list[int]:
    """Return a hash of each origin's texts, which is 0 if they are all empty."""
    contents: list[int] = reduce_rows(np.add, identities.fingerprints["text"], identities.offsets).tolist()
    return contents


def _texts(identities: Identities, origin: int) -> set[int]:
    return set(identities.fingerprints["text"][slice(*identities.offsets[origin : origin + 2])].tolist()) - {0}


def _paired_documents(known: Identities, read: Identities, successor: Array) -> tuple[Array, Array]:
    """Return, for each document that was read, the known one that it is or -1, and whether its text has changed."""
    was = np.full(len(read), -1)
    old_origin, old, new = successor[known.origin_of], known.fingerprints, read.fingerprints
    is_free, is_latest = old_origin >= 0, ~known.are(Presence.DELETED)

    def pair_by(old_key: Array, new_key: Array, old_allowed: Array | bool = True) -> None:
        """Pair the remaining documents of each origin that have the same key, the first with the first."""
        earlier, later = np.flatnonzero(is_free & old_allowed), np.flatnonzero(was < 0)
        old_keys = _numbered_repeats(_mixed(old_origin[earlier], old_key[earlier]))
        place = places_of(_numbered_repeats(_mixed(read.origin_of[later], new_key[later])), old_keys)
        was[later[place >= 0]] = earlier[place[place >= 0]]
        is_free[earlier[place[place >= 0]]] = False

    pair_by(_mixed(old["text"], old["fields"]), _mixed(new["text"], new["fields"]))
    pair_by(old["text"], new["text"])
    has_same_text = was >= 0
    if has_same_text.all() or not (is_free & is_latest).any():
        return was, np.zeros(len(read), bool)

    # Fields that no other row has, such as an id, identify a row whose text was edited.
    fields = _mixed(old_origin, old["fields"])
    distinct, uses = np.unique(fields[is_latest], return_counts=True)
    pair_by(old["fields"], new["fields"], is_latest & (old["fields"] != 0) & np.isin(fields, distinct[uses == 1]))

    # So does its place between recognised rows, if its fields are the same or the file is as large as it was.
    old_gaps = _gaps(np.where(is_free, -1, np.arange(len(known))), known)
    new_gaps = _gaps(was, read)
    pair_by(_mixed(old_gaps, old["fields"]), _mixed(new_gaps, new["fields"]), is_latest)
    old_sizes = _file_sizes(known)
    pair_by(_mixed(old_gaps, old_sizes), _mixed(new_gaps, _file_sizes(read)), is_latest)
    pair_by(old_gaps, new_gaps, is_latest & (old_sizes == UNKNOWN_SIZE))
    return was, (was >= 0) & ~has_same_text


def _gaps(paired: Array, identities: Identities) -> Array:
    """Return a key for each document that is -1 in `paired`, made of what precedes its run and of that run's length."""
    starts_run = paired >= 0
    starts_run[identities.offsets[:-1]] = True
    run = np.cumsum(starts_run) - 1
    return _mixed(paired[starts_run][run], np.bincount(run, paired < 0)[run])


def _file_sizes(identities: Identities) -> Array:
    """Return the size of each document's file, or 0 where the document is all that its origin has."""
    sizes = [0 if origin.documents == 1 else origin.file_size for origin in identities.origins]
    return np.array(sizes, np.int64)[identities.origin_of]


def _mixed(first: Array, second: Array) -> Array:
    """Return one 64-bit key for each pair of numbers."""
    key = first.astype(np.uint64) * _MIXER
    key ^= key >> np.uint64(29)
    mixed: Array = (key * _MIXER + second.astype(np.uint64)).view(np.int64)
    return mixed


def _numbered_repeats(keys: Array) -> Array:
    """Return keys that also tell how many equal ones come before, so that all differ."""
    order = np.argsort(keys, kind="stable")
    firsts = run_starts(keys[order])
    earlier = np.empty(len(keys), np.int64)
    earlier[order] = np.arange(len(keys)) - np.repeat(firsts, np.diff(firsts, append=len(keys)))
    return _mixed(keys, earlier)


def wholes_in(other: Identities, split_anew: Identities) -> Array:
    """Return, for each document of the same files split another way, the number of its whole in `other`, or -1."""
    old_wholes, new_wholes = other.whole_of, split_anew.whole_of
    present = {each.place: number for number, each in enumerate(other.origins) if each.presence is Presence.PRESENT}
    origin = np.array([present.get(each.place, -1) for each in split_anew.origins], np.int64)[split_anew.origin_of]
    row = new_wholes - new_wholes[split_anew.offsets[split_anew.origin_of]]
    first_whole = np.append(old_wholes, old_wholes[-1:] + 1 if len(other) else 0)[other.offsets]
    whole = first_whole[origin] + row
    return np.where((origin >= 0) & (whole < first_whole[origin + 1]), whole, -1)
