"""The open document's nearest neighbours."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tfidf_tui.display import counted, number
from tfidf_tui.reports.similar import contributions, similar
from tfidf_tui.reports.table import Table
from tfidf_tui.ui.drawing import columns
from tfidf_tui.ui.drawing.names import short_name
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.spans import span
from tfidf_tui.ui.drawing.table_rows import Sort, TableRows
from tfidf_tui.ui.panes.pane import Detail
from tfidf_tui.ui.scene import Scene
from tfidf_tui.ui.views.view import Command, View
from tfidf_tui.working.working_set import WorkingSet

_TERMS_SHOWN = 40


def pair_detail(working: WorkingSet, one: int, other: int) -> Detail:
    """A cosine as the sum of what each shared term adds."""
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


def _neighbours(working: WorkingSet, document: int) -> Table:
    return similar(working.including(document), np.array([document]))


class NeighboursView(View):
    NAME = "Neighbours"
    HINTS = "enter v ]"
    FOLLOWS_DOCUMENT = True

    def table(self, scene: Scene) -> Table:
        scene.require_document()
        return self.remembered(_neighbours, scene.working, scene.document).containing("other", self.filter)

    def command(self, scene: Scene) -> Command:
        return Command("similar", {"--doc": scene.corpus.name(scene.require_document()[1]), "--filter": self.filter})

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        table = self.table(scene)
        shown = [
            columns.documents(scene.corpus, "other", least=15),
            columns.numbers("similarity", "Cosine", digits=4),
            replace(columns.bars(table, "similarity", spare=1), stretch=12),
            columns.text("shared", "Shared terms", 20, columns.ALL_THE_ROOM, tone="dim"),
        ]
        note = "" if scene.working.ticked[scene.document] else "Not in the set: its neighbours if it were added."
        return [
            Sheet(
                f"Nearest to {short_name(scene.corpus, scene.document)}",
                TableRows(table, shown, Sort("similarity"), "other"),
                note if len(table) else "No name contains that.",
                self.subtitle(counted(len(table), "document")),
            )
        ]

    def document(self, scene: Scene, row: Row | None) -> int:
        return row.number_in("other", scene.corpus.names) if row else -1

    def describe(self, scene: Scene, row: Row) -> Detail:
        (working, document), other = scene.require_document(), self.document(scene, row)
        return pair_detail(working, document, other) if other >= 0 and working.ticked[other] else Detail()
