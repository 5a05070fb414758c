"""How a change to the session is put into words."""

from collections.abc import Collection

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.display import counted, last_part
from tfidf_tui.reading.causes import Cause, Fault


def of_ticks(corpus: Corpus, before: Array, after: Array) -> str:
    changes = {"added": np.flatnonzero(after & ~before), "removed": np.flatnonzero(before & ~after)}
    return ", ".join(
        f"{verb} {counted(len(documents), 'document') if len(documents) > 1 else last_part(corpus.name(documents[0]))}"
        for verb, documents in changes.items()
        if len(documents)
    )


def documents_in_files(old: Corpus, new: Corpus, reread: Collection[str]) -> str:
    kinds: dict[str, list[str]] = {"appeared": [], "changed": [], "went": []}
    for file, _ in new.files:
        if not old.holds(file) or file.path in reread:
            kind = "changed" if file.path in old.file_numbers else "appeared"
            kinds["went" if file.problem == Cause(Fault.MISSING) else kind].append(file.name)
    kinds["went"] += [file.name for file, _ in old.files if file.path not in new.file_numbers]
    return ", ".join(
        f"{counted(len(names), 'file') if len(names) > 1 else last_part(names[0])} {verb}"
        for verb, names in kinds.items()
        if names
    )
