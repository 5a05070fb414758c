"""Which documents may be ticked as they arrive, without the user picking them."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.fields import Fields
from tfidf_tui.corpus.selectors import select
from tfidf_tui.errors import UsageError
from tfidf_tui.reading.source import File, Root
from tfidf_tui.storage.export_record import ExportRecord


@dataclass(frozen=True)
class Admission:
    # A document must match all of these selectors.
    where: tuple[str, ...] = ()
    record: ExportRecord = field(default_factory=ExportRecord)

    def allowed(self, fields: Fields, roots: Sequence[Root], is_first: bool = False) -> Array:
        """Return a mask of the documents that pass `where`, and are neither exports nor front matter.

        Among the first documents, a selector that cannot be applied is a wrong call. Later it only matches nothing,
        since its field may have gone with a source.
        """
        corpus = fields.corpus
        exports = self.exports(corpus, roots)
        allowed = corpus.documents_in_files(np.array([file not in exports for file, _ in corpus.files], bool))
        allowed &= ~corpus.annotations.is_front_matter
        for selector in self.where if len(corpus) else ():
            try:
                allowed &= select(fields, selector)
            except UsageError:
                if is_first:
                    raise
                allowed[:] = False
        return allowed

    def exports(self, corpus: Corpus, roots: Sequence[Root]) -> dict[File, str]:
        """Return the files that are this program's output, with their marks. A file that was named is never one."""
        named = {root.path for root in roots}
        found = [file for file, parts in corpus.files if parts and not file.problem and file.path not in named]
        redirected = {file: "" for file in found if not file.stamp[0] and _is_standard_output(file.path)}
        return self.record.exports_among(found) | redirected


def _is_standard_output(path: str) -> bool:
    """With `> folder/out.txt`, the shell has made the file before the folder is walked."""
    with suppress(OSError):
        return os.path.samestat(os.stat(path), os.fstat(1))
    return False
