"""Every document of the set and every skipped file, with how it was read."""

import numpy as np

from tfidf_tui.arrays.ragged import Array, blanks
from tfidf_tui.arrays.strings import Labels, concatenated, strings
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns
from tfidf_tui.calculations.ranking import TopTerms, top_of_each
from tfidf_tui.calculations.tokens import tokens_set_aside
from tfidf_tui.working.working_set import WorkingSet


def top_terms(working: WorkingSet, documents: Array) -> TopTerms:
    """Return the top term of each of some ticked documents, and how many terms tie with it."""
    found = list(working.in_blocks(lambda vectors: top_of_each(working, vectors), documents, "Ranking"))
    return TopTerms(*(np.concatenate(column) for column in zip(*found, strict=True)))


def docs(working: WorkingSet, skipped_first: bool = False) -> LazyTable:
    """Return a table with a row for each ticked document and each skipped file."""
    corpus = working.corpus
    parts = [part for _, part in corpus.parts()]
    part_of = np.repeat(np.arange(len(parts)), [part.documents or bool(part.skipped) for part in parts])
    skipped = np.array([bool(part.skipped) for part in parts], bool)[part_of]
    name = np.where(skipped, len(corpus) + np.cumsum(skipped), np.cumsum(~skipped)) - 1
    names = concatenated([corpus.names, strings([each.name for each in corpus.skipped])])
    shown = np.append(working.ticked, np.ones(len(corpus.skipped), bool))[name]

    def computed(rows: Array) -> TableColumns:
        is_read = ~skipped[rows]
        documents = name[rows][is_read]

        def spread(values: Array) -> Array:
            column = blanks(len(rows), np.int64)
            column[is_read] = values
            return column

        top = top_terms(working, documents)
        return {
            "tokens": spread(working.index.lengths[documents]),
            "types": spread(working.types(documents)),
            "top_term": working.terms(np.ma.filled(spread(top.term), -1)),
            "tied": spread(top.tied),
            "asides": spread(tokens_set_aside(working.index, documents)),
        }

    stored: TableColumns = {
        "document": Labels(name, names),
        "status": Labels(skipped.astype(np.int8), strings(["ok", "skipped"])),
        "reason": Labels(part_of, strings([str(part.skipped or "") for part in parts])),
        "read_as": Labels(part_of, strings([part.how for part in parts])),
    }
    table = LazyTable((), len(name), stored, computed).take(shown)
    return table.sorted_by("status", reverse=True) if skipped_first else table
