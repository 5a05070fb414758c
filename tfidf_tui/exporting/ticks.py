"""The options with which a command ticks the same documents as a session has ticked."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from tfidf_tui.arrays.ragged import Array, ranges
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.selectors import select, selectors_for
from tfidf_tui.errors import TfidfError
from tfidf_tui.query.query import Query
from tfidf_tui.session.session import Session


def options_for_ticks(session: Session) -> dict[str, list[str]]:
    """Use each query and condition that all the ticked documents still meet, and name documents only for the rest."""
    working, corpus = session.working, session.corpus
    ticked, is_front_matter = working.ticked, corpus.annotations.is_front_matter
    # Front matter arrives unticked, so it need not be excluded, and it is ticked only by selectors of its own.
    left = ~is_front_matter | ticked

    def narrowing(candidates: Sequence[str], picks: Callable[[str], Array]) -> list[str]:
        used = []
        for candidate in candidates:
            with suppress(TfidfError):
                if (picked := picks(candidate))[ticked].all() and not picked[left].all():
                    left[~picked] = False
                    used.append(candidate)
        return used

    options = {
        "--where": narrowing(session.admission.where, lambda selector: select(working.fields, selector)),
        "--matching": narrowing(session.queries[::-1], lambda query: Query.of(working.index, query).documents()),
    }
    is_free = ~left & ~is_front_matter
    only = selectors_for(corpus, _widened(corpus, ticked, is_free) & ~is_front_matter)
    if ticked[is_front_matter].any():
        return options | {"--only": only + selectors_for(corpus, ticked & is_front_matter)}
    exclude = selectors_for(corpus, _widened(corpus, left & ~ticked, is_free))
    return options | ({"--only": only} if only and len(only) < len(exclude) else {"--exclude": exclude})


def _widened(corpus: Corpus, chosen: Array, is_free: Array) -> Array:
    """Return `chosen` with the free documents that lie between two of its documents in one file, so that runs join."""
    fixed = np.flatnonzero(~is_free)
    files = corpus.file_of(fixed)
    is_bridged = chosen[fixed[:-1]] & chosen[fixed[1:]] & (files[:-1] == files[1:])
    widened = chosen.copy()
    widened[ranges(fixed[:-1][is_bridged], np.diff(fixed)[is_bridged])] = True
    return widened
