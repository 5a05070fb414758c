"""How the open document's score for a query adds up."""

from tfidf_tui.reports.search import ScoreRequest
from tfidf_tui.ui.drawing import Listing, Sort, TableRows, columns, short_name
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Listings, ReportView


class ScoreView(ReportView[ScoreRequest]):
    title = "Score"
    hints = "open next_document"
    layout = (MAIN,)

    def draw(self, snapshot: Snapshot) -> Listings:
        table = self.table(snapshot)
        weighs_query = (table.values("query") != 1).any()
        weights = {"weight": "Document", "query": "Query"} if weighs_query else {}
        shown = [
            columns.text("term", "Term", 7),
            columns.numbers("count", "Count", drop_order=1),
            columns.numbers("df", "DF", drop_order=2),
            columns.numbers("tf", "TF", drop_order=3, few_digits=3),
            columns.numbers("idf", "IDF", drop_order=3, few_digits=3),
            *(columns.numbers(name, heading, few_digits=3) for name, heading in weights.items()),
            columns.numbers("score", "Adds", tone="strong"),
            columns.bars(table, "score"),
        ]
        title = f"{short_name(snapshot.corpus, snapshot.document)} for {self.request.query}"
        return {MAIN: Listing(title, TableRows(table, shown, Sort("score"), "term"), "\n".join(map(str, table.notes)))}
