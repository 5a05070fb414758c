"""The open document's nearest neighbours."""

from dataclasses import replace

import numpy as np

from tfidf_tui.calculations.similar import contributions
from tfidf_tui.display import counted, number
from tfidf_tui.reports.similar import SimilarRequest
from tfidf_tui.ui.drawing import CursorRow, Listing, Sort, TableRows, columns, short_name, span
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Detail, Listings, ReportView
from tfidf_tui.working.working_set import WorkingSet

_TERMS_SHOWN = 40


def pair_detail(working: WorkingSet, one: int, other: int) -> Detail:
    """Return a cosine as the sum of what each shared term adds."""
    _, terms, shares = contributions(working, np.array([one]), np.array([other]))
    line = [
        span(f"cosine {number(float(shares.sum()), 4)}", "strong"),
        span("" if len(terms) else ": no weighty term is shared"),
    ]
    names = working.terms(terms[:_TERMS_SHOWN]).tolist()
    for place, (term, share) in enumerate(zip(names, shares.tolist(), strict=False)):
        line += [span(" + " if place else " = ", "dim"), span(term, "accent"), span(f"\u00a0{number(share, 2)}", "dim")]
    line.append(span(" + …" if len(terms) > _TERMS_SHOWN else "", "dim"))
    return Detail(" × ".join(short_name(working.corpus, each) for each in (one, other)), [line])


class NeighboursView(ReportView[SimilarRequest]):
    title = "Neighbours"
    hints = "open next_view next_document"

    def draw(self, snapshot: Snapshot) -> Listings:
        table = self.asking(filter="").table(snapshot).containing("other", self.request.filter)
        shown = [
            columns.documents(snapshot.corpus, "other", least=15),
            columns.numbers("similarity", "Cosine", digits=4),
            replace(columns.bars(table, "similarity", drop_order=1), stretch=12),
            columns.text("shared", "Shared terms", 20, columns.ALL_THE_ROOM, tone="dim"),
        ]
        note = "" if snapshot.working.ticked[snapshot.document] else "Not in the set: its neighbours if it were added."
        listing = Listing(
            f"Nearest to {short_name(snapshot.corpus, snapshot.document)}",
            TableRows(table, shown, Sort("similarity"), "other"),
            note if len(table) else "No name contains that.",
            self.subtitle(counted(len(table), "document")),
        )
        return {MAIN: listing}

    def document(self, snapshot: Snapshot, row: CursorRow | None) -> int:
        return row.number_in("other", snapshot.corpus.names) if row else -1

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        (working, document), other = snapshot.require_document(), self.document(snapshot, row)
        return pair_detail(working, document, other) if other >= 0 and working.ticked[other] else Detail()
