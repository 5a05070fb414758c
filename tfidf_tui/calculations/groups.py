"""Groups of documents: their terms, and one term across them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tfidf_tui.arrays.ordering import numbered, order_by, rounded_for_ties
from tfidf_tui.arrays.ragged import Array, Ragged, blocks, offsets_of, reduce_rows
from tfidf_tui.arrays.strings import Labels, Strings, indices_in, strings
from tfidf_tui.calculations.lazy_table import LazyTable, TableColumns, stacked_columns
from tfidf_tui.calculations.query_hits import Found
from tfidf_tui.corpus.grouping import group_of_each
from tfidf_tui.errors import UsageError
from tfidf_tui.runtime import progress
from tfidf_tui.working.working_set import Vectors, WorkingSet

_BLOCK = 1 << 19


@dataclass(frozen=True, eq=False)
class Groups:
    """The groups that have ticked documents, in rising order."""

    working: WorkingSet
    names: Strings
    members: Ragged
    # Each document's group, or -1 if the document is not ticked, shape (n_documents,).
    group_of: Array

    @classmethod
    def by(cls, working: WorkingSet, spec: str) -> "Groups":
        """Group the ticked documents by a field, given as `FIELD`, `FIELD:10` or `FIELD:year`."""
        return cls.labelled(working, group_of_each(working.fields, spec)[working.documents])

    @classmethod
    def labelled(cls, working: WorkingSet, labels: Labels) -> "Groups":
        """Group the ticked documents by `labels`, which has shape (n_ticked,)."""
        sizes = np.bincount(labels.ids, minlength=len(labels.strings))
        group_of = np.full(len(working.ticked), -1)
        group_of[working.documents] = (np.cumsum(sizes > 0) - 1)[labels.ids]
        members = Ragged.of_sizes(working.documents[order_by(labels.ids)], sizes[sizes > 0])
        return cls(working, labels.strings.filter(sizes > 0), members, group_of)

    def __len__(self) -> int:
        return len(self.members)

    def sizes(self) -> LazyTable:
        """Return a table of the number of documents and tokens in each group."""
        tokens = reduce_rows(np.add, self.working.index.lengths[self.members.values], self.members.offsets)
        return LazyTable.of({"group": self._labels(), "documents": self.members.sizes, "tokens": tokens})

    def number_of(self, name: str) -> int:
        (group,) = indices_in(self.names, strings([name])).tolist()
        if group < 0:
            raise UsageError(f"no document of the set is in a group called {name}")
        return int(group)

    def top_terms(
        self, groups: Sequence[int], n: int, sort: str = "tfidf", reverse: bool = False, text: str = ""
    ) -> list[list[str]]:
        """Return the terms that `terms` gives as text, in a list for each group."""
        table = self.terms(groups, n, sort, reverse, text)
        found: dict[int, list[str]] = {group: [] for group in groups}
        for group, term in zip(
            table.values("group").tolist(), self.working.terms(table.values("term")).tolist(), strict=True
        ):
            found[group].append(term)
        return list(found.values())

    def terms(
        self, groups: Sequence[int], n: int = 0, sort: str = "tfidf", reverse: bool = False, text: str = ""
    ) -> LazyTable:
        """Return a table of each given group's first `n` terms that contain `text`; all of them if `n` is 0.

        Terms are ranked by their TF-IDF summed over the group's documents, unless `sort` names another column.
        """
        members = self.members.take(np.array(groups, np.int64))
        entries = reduce_rows(np.add, self.working.index.entries.sizes_of(members.values), members.offsets)
        results = []
        for rows in blocks(offsets_of(entries), _BLOCK) or [slice(0, 0)]:
            progress.report("Adding up groups", rows.start, len(groups))
            table = self._ranked(members.block(rows).values).containing("term", text)
            results.append(
                table.head_of_each("group", n, None if sort == "tfidf" and not reverse else sort, reverse).whole()
            )
        return self._table(stacked_columns(results))

    def _ranked(self, documents: Array) -> LazyTable:
        def partial_sums(vectors: Vectors) -> tuple[Array, ...]:
            keys = self.group_of[vectors.documents][vectors.row] << 32 | vectors.terms
            return _summed_by(keys, vectors.tfidf, vectors.tf, vectors.count, np.ones(len(keys)))

        partial = list(self.working.in_blocks(partial_sums, documents, "Adding up groups"))
        keys, tfidf, tf, count, holders = _summed_by(*map(np.concatenate, zip(*partial, strict=True)))
        order = order_by(keys >> 32, -rounded_for_ties(tfidf), self.working.index.alphabetical(keys & 0xFFFFFFFF))
        group, term = keys[order] >> 32, keys[order] & 0xFFFFFFFF
        df = self.working.df[term]
        return self._table(
            {
                "group": Labels(group, self.names),
                "rank": np.arange(1, len(group) + 1) - np.searchsorted(group, group),
                "term": self.working.terms(term),
                "tfidf": tfidf[order],
                "tf": tf[order],
                "count": count[order].astype(np.int64),
                "documents": holders[order].astype(np.int64),
                "df": df,
                "idf": self.working.idf_of(df),
            }
        )

    def _table(self, columns: TableColumns) -> LazyTable:
        plain = LazyTable.of(columns)
        sort_keys = {
            "term": lambda: self.working.index.alphabetical(plain.values("term")),
            "rank": lambda: plain.values("rank"),
        }
        return LazyTable.of(columns, sort_keys=sort_keys)

    def trend(self, found: Found) -> LazyTable:
        """Return a table of a query's hits, number of documents and summed TF-IDF in every group.

        All its hits are weighed as one term.
        """
        working, (documents, counts) = self.working, found.hits.by_document
        weights = working.weights(documents, counts)
        group = self.group_of[documents]
        return LazyTable.of(
            {
                "group": self._labels(),
                "term": Labels(np.zeros(len(self), int), strings([found.query.name])),
                "count": np.bincount(group, counts, len(self)).astype(np.int64),
                "documents": np.bincount(group, minlength=len(self)),
                "tfidf": np.bincount(group, weights, len(self)).astype(np.float64),
            },
            sort_keys={"group": lambda: np.arange(len(self))},
        )

    def _labels(self) -> Labels:
        return Labels(np.arange(len(self)), self.names)


def _summed_by(keys: Array, *columns: Array) -> tuple[Array, ...]:
    """Return the distinct keys, followed by each column's sums for those keys."""
    ids, distinct = numbered(keys)
    return distinct, *(np.bincount(ids, column, len(distinct)).astype(np.float64, copy=False) for column in columns)
