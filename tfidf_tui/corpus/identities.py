"""What tells one document from another, so that it is recognised after an edit, after a rename, and in a later run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from hashlib import blake2b
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array, Ragged, joined, offsets_of
from tfidf_tui.arrays.strings import Strings, as_utf8, strings
from tfidf_tui.runtime import progress

# A document's fingerprint is a hash of its text and a hash of its fields. Either is 0 where there is nothing to hash.
FINGERPRINT = np.dtype([("text", "<u8"), ("fields", "<u8")])
# The size of a file of which only the names of its documents are known. They are then recognised by their order.
UNKNOWN_SIZE = -1
_HASHED_AT_ONCE = 4096
_ID_BLOCKS = count()


def new_ids(amount: int) -> Array:
    """Return ids that no other document in this process has."""
    return np.arange(amount) + (next(_ID_BLOCKS) << 32)


def fingerprints_of(texts: Ragged, fields: Mapping[str, Strings]) -> Array:
    """Return each document's fingerprint. Workspaces hold these, so the recipe must never change."""
    fingerprints = np.zeros(len(texts), FINGERPRINT)
    fingerprints["text"] = _hashes(texts)
    if fields:
        columns = [fields[name] for name in sorted(fields, key=str.casefold)]
        nothing, separator = strings(["", "\x1f"])
        cells = pc.binary_join_element_wise(nothing, *columns, separator, null_handling="skip")
        fingerprints["fields"] = _hashes(as_utf8(cells))
    return fingerprints


def _hashes(rows: Ragged) -> Array:
    data, digests = rows.values.data, bytearray()
    for first in range(0, len(rows), _HASHED_AT_ONCE):
        progress.report("Identifying documents", first, len(rows))
        bounds = pairwise(rows.offsets[first : first + _HASHED_AT_ONCE + 1].tolist())
        digests += b"".join([blake2b(data[start:end], digest_size=8).digest() for start, end in bounds])
    return np.where(rows.sizes > 0, np.frombuffer(digests, "<u8"), np.uint64(0))


class Presence(StrEnum):
    PRESENT = auto()
    # The file or member has gone, or has no documents for now. These were all that it last had.
    MISSING = auto()
    # These were deleted from the file or member, or are what edited documents used to be.
    DELETED = auto()


class Origin(NamedTuple):
    """The file, or the member of one, that some consecutive documents come from."""

    path: str
    member: str
    file_size: int
    documents: int
    presence: Presence = Presence.PRESENT

    @property
    def place(self) -> str:
        return self.path + self.member


@dataclass(frozen=True, eq=False)
class Identities:
    """The identities of some documents. Each array has one value for each document, origin after origin."""

    origins: Sequence[Origin]
    # Ticks, sets and notes are tied to these numbers. They hold within one run, and are not saved.
    ids: Array
    fingerprints: Array
    # Whether `--split` cut the document from the same whole as the document before it.
    is_later_piece: Array

    @classmethod
    def of_all(cls, *several: "Identities") -> "Identities":
        return cls(
            [origin for each in several for origin in each.origins],
            joined((each.ids for each in several), np.int64),
            joined((each.fingerprints for each in several), FINGERPRINT),
            joined((each.is_later_piece for each in several), bool),
        )

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def offsets(self) -> Array:
        """The first document of each origin, and the total at the end."""
        return offsets_of([origin.documents for origin in self.origins])

    @cached_property
    def origin_of(self) -> Array:
        return np.repeat(np.arange(len(self.origins)), np.diff(self.offsets))

    @property
    def whole_of(self) -> Array:
        """For each document, the number of the row or text that it is, or was cut from, among all the origins."""
        wholes: Array = np.cumsum(~self.is_later_piece) - 1
        return wholes

    def are(self, presence: Presence) -> Array:
        """Return a mask of the documents that have this presence."""
        mask: Array = np.array([origin.presence is presence for origin in self.origins], bool)[self.origin_of]
        return mask

    def only(self, chosen: Array) -> "Identities":
        """Return the documents in a mask."""
        counts = np.bincount(self.origin_of[chosen], minlength=len(self.origins)).tolist()
        origins = [origin._replace(documents=left) for origin, left in zip(self.origins, counts, strict=True) if left]
        return Identities(origins, self.ids[chosen], self.fingerprints[chosen], self.is_later_piece[chosen])

    def moved(self, new_path: Callable[[str], str]) -> "Identities":
        return replace(self, origins=[origin._replace(path=new_path(origin.path)) for origin in self.origins])


def places_of(wanted: Array, among: Array) -> Array:
    """Return where each of some ids first stands among others, or -1."""
    if len(wanted) == 1:  # The explorer asks for its open document after every change.
        return np.append(np.flatnonzero(among == wanted[0]), -1)[:1]
    places: Array = pc.index_in(wanted, value_set=pc.cast(among, "int64")).fill_null(-1).to_numpy()
    return places
