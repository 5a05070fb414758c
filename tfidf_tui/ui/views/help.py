"""Every key, from where it is declared."""

from collections.abc import Mapping

from tfidf_tui.ui.drawing import Line, Lines, Listing, span
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Snapshot
from tfidf_tui.ui.views.base import MAIN, Host, Listings, View

_MARKS = {
    "☑ ☐ ◩": "Ticked, not ticked, partly ticked",
    "›": "The open document",
    "•": "Its top term has just changed",
    "▲3 ▼1": "How far the latest change moved a term",
    "A B a b": "In a side; small if only some are",
    "✗": "Skipped; the box below says why",
    "!": "In Compare: most of its count is in one document",
}


class HelpView(View):
    title = "Help"
    layout = (MAIN,)
    is_wide = True

    # Under each heading, what each key does.
    sections: Mapping[str, Mapping[str, str]]
    filter: str = ""

    def draw(self, snapshot: Snapshot) -> Listings:
        lines: list[Line] = []
        for heading, keys in {**self.sections, "Marks": _MARKS}.items():
            found = [
                [span(f"{labels:>16}  ", "key"), span(help)]
                for labels, help in keys.items()
                if self.filter.casefold() in f"{heading} {labels} {help}".casefold()
            ]
            lines += [[span(f" {heading}", "strong")], *found, []] if found else []
        return {MAIN: Listing("Keys", Lines(lines), "" if lines else "No key does that.", self.subtitle())}

    @key("back", "escape", "Close the help, and leave long work running", hint="back")
    async def close(self, host: Host) -> None:
        await host.shell.go_back()
