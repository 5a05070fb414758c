"""The base of every view. A view is an immutable value, and what it shows is a function of it and a snapshot.

A method that takes a `Snapshot` runs in the background. It can reach no widget, and may raise a `TfidfError` to have
its message shown. A method that takes a `Host` runs on the interface's thread, and must be quick.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar, NamedTuple, Self

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.errors import UsageError
from tfidf_tui.frozen import Frozen
from tfidf_tui.reports.request import Request
from tfidf_tui.ui.drawing import CursorRow, Line, Listing
from tfidf_tui.ui.drawing.figures import Figure
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base.host import Click, Host
from tfidf_tui.ui.views.base.question import Question

# The panel that every view has, and that has the focus at first.
MAIN = "main"
# In a view this tall, a plot has room beside the detail. In a shorter one, it takes the detail's place.
TALL = 32

Listings = Mapping[str, Listing]


class Detail(NamedTuple):
    """What is said about the row under the cursor."""

    title: str = ""
    lines: Sequence[Line] = ()
    # This joins the line that says what changed.
    remark: str = ""


class View(Frozen):
    title: ClassVar[str]
    # The ids of the keys that matter most here, for the footer.
    hints: ClassVar[str] = ""
    # The panels from top to bottom; those in one string stand side by side. All but "detail" and "plot" are grids.
    layout: ClassVar[Sequence[str]] = (MAIN, "detail")
    # Whether it takes the file pane's room too.
    is_wide: ClassVar[bool] = False

    def placed(self, snapshot: Snapshot) -> Self:
        """Return the view with its own positions made to fit. The result is drawn, and then takes its place."""
        return self

    def draw(self, snapshot: Snapshot) -> Listings:
        """Return what the grids show, by their names."""
        raise NotImplementedError

    def draw_extras(self, snapshot: Snapshot) -> Listings:
        """Return the grids that `draw` left out because they are slow. This runs once the others are painted."""
        return {}

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        return Detail()

    def figure(self, snapshot: Snapshot, row: CursorRow | None) -> Figure | None:
        return None

    def request_in(self, snapshot: Snapshot) -> Request:
        """Return the request for all that the view shows. Export runs it, and the copied command spells it out."""
        raise UsageError("this view has no table; a name ending in .svg saves the screen")

    def document(self, snapshot: Snapshot, row: CursorRow | None) -> int:
        return row.number_in("document", snapshot.corpus.names) if row and row.has("document") else -1

    def documents(self, snapshot: Snapshot, row: CursorRow | None) -> Array | None:
        """Return a mask of the documents that ticking or choosing a side applies to, with the cursor on this row."""
        document = self.document(snapshot, row)
        return snapshot.corpus.mask_of(document) if document >= 0 else None

    def term(self, row: CursorRow | None) -> str | None:
        return row("term") if row and row.has("term") else None

    def subject(self) -> str:
        """Return the query that a concordance or collocates opened from here are about, if there is any."""
        return ""

    @property
    def follows_document(self) -> bool:
        """Whether it is about the open document. If not, opening one goes to its terms."""
        return False

    @property
    def filter_text(self) -> str | None:
        """What the rows are filtered by, or None if they cannot be."""
        return getattr(self, "filter", None)

    @property
    def export_name(self) -> str:
        return self.title.lower().replace(" ", "-") + ".csv"

    def subtitle(self, *parts: str) -> str:
        return " · ".join(filter(None, [f"/{self.filter_text}" if self.filter_text else "", *parts]))

    def resumed(self, left: "View") -> Self:
        """Return the view as it should be when the user comes back from one that it led to."""
        return self

    def follow(self, host: Host, before: Snapshot) -> None:
        """React to a new snapshot."""
        is_another_document = self.follows_document and host.snapshot.document_id != before.document_id
        (host.show_from_top if is_another_document else host.show)(self)

    def chosen(self, host: Host) -> None:
        """React to the user going to its tab."""
        host.focus_panel()

    def scrolled(self, host: Host, rows_on_show: int) -> None:
        """React to the cursor or the rows having moved."""

    async def clicked(self, host: Host, click: Click) -> None:
        if click.is_double and not click.on_header:
            await host.shell.run_key("open")

    def set_filter(self, host: Host, text: str) -> None:
        host.show_from_top(self.changed(filter=text))

    def filter_advice(self, snapshot: Snapshot) -> str:
        return "Shows the rows that contain this. enter keeps it, esc clears it."

    @key("filter", "/", "Filter this pane as you type", hint="filter")
    def ask_filter(self, host: Host) -> None:
        if self.filter_text is None:
            raise UsageError("this view has no filter; to narrow it, untick documents in the file pane")

        def change(text: str) -> None:
            host.view.set_filter(host, text)

        advice = self.filter_advice(host.snapshot)
        host.shell.ask(Question("/", self.filter_text, changed=change, cancelled=partial(change, ""), advice=advice))
