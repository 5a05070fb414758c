"""The lines around the panes: the tabs, what just changed, what is in force, and the keys that matter here."""

from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

from tfidf_tui.display import counted
from tfidf_tui.reports.notes import formula
from tfidf_tui.ui.drawing.spans import Line, dotted, span, width_of
from tfidf_tui.ui.views import TABS
from tfidf_tui.ui.widgets.caption import Caption

if TYPE_CHECKING:
    from tfidf_tui.ui.screen import MainScreen

_TAB_LABELS = [f" {number} {name} " for number, name in enumerate(TABS, 1)]
_IN_THE_FORMULA = ("tf", "idf", "log", "norm")
# After a pane's and a view's own hints, as far as there is room.
_GENERAL_HINTS = ("/", "u", "s", "tab", "e", "o")
_PROGRESS_SECONDS = 0.1


def tab_at(x: int) -> int | None:
    return next((tab for tab, end in enumerate(accumulate(map(len, _TAB_LABELS))) if x < end), None)


class Status:
    def __init__(self, screen: "MainScreen") -> None:
        self._screen = screen
        self.tabs, self.news, self.in_force, self.hints = map(Caption, ("tabs", "news", "status", "hints"))
        # Whether no key has been pressed since the latest change.
        self.is_fresh = False
        self._message: Line = []
        self._is_timing = False

    def say(self, message: str, tone: str) -> None:
        self._message = [span(message, tone or "rose")]
        self.show()

    def forget_message(self) -> None:
        self._message, self.is_fresh = [], False

    def show(self) -> None:
        screen = self._screen
        width = screen.app.size.width - 1
        advice = screen.prompt.advice() if screen.prompt.question else []
        self.tabs.show(self._tabs(width))
        self.news.show(self._message or advice or self._news(width), most_lines=3 if self._message else 1)
        self.in_force.show(self._in_force(), most_lines=2)
        self.hints.show(self._hints(width))

    def follow_progress(self) -> None:
        """The timer runs only while there is work."""
        if not self._is_timing:
            self._is_timing = True
            self._screen.set_timer(_PROGRESS_SECONDS, self._show_progress)

    def _show_progress(self) -> None:
        screen, self._is_timing = self._screen, False
        for pane in {screen.side_pane, screen.stage.view} & screen.jobs.slow().keys():
            for grid in pane.grids:
                grid.dim()
        screen.show_status()
        if screen.jobs.is_busy():
            self.follow_progress()

    def _tabs(self, width: int) -> Line:
        stage = self._screen.stage
        line = [span(label, "chosen" if tab == stage.tab else "") for tab, label in enumerate(_TAB_LABELS)]
        way, workspace = [span(f" › {name}", "key") for name in stage.trail], span(self._screen.saving.label, "dim")
        line += way if width_of(line + way) <= width else way[-1:]
        gap = width - width_of([*line, workspace])
        return [*line, span(" " * gap), workspace] if gap > 0 else line

    def _news(self, width: int) -> Line:
        """Progress; or what changed, and a remark on the cursor's row. Short of room, the remark soon stands alone."""
        explorer, remark = self._screen.explorer, self._screen.stage.view.remark
        if slow := explorer.jobs.slow():
            return [span(slow.get(explorer) or next(iter(slow.values())), "match"), span("  esc cancels", "dim")]
        cause, before, after = explorer.session.cause, explorer.scene.previous, explorer.scene.working
        if after.settings.split not in ("", before.settings.split) and len(after.corpus) == len(before.corpus):
            cause += ": it finds nowhere to cut. S offers other ways"
        elif cause and before.n != after.n:
            cause += f": N {before.n:,} → {after.n:,}"
        line = dotted([[span(cause, "accent")], [span(remark)]])
        return line if self.is_fresh or width_of(line) <= width or not remark else [span(remark)]

    def _in_force(self) -> Line:
        explorer = self._screen.explorer
        working = explorer.scene.working
        settings, corpus = working.settings, working.corpus
        others = [settings.in_words(name) for name in settings.overrides() if name not in _IN_THE_FORMULA]
        return dotted(
            [
                [span(f"{working.n:,} of {counted(len(corpus), 'document')}", "strong")],
                [span("out of date: F5 reads the changes" if explorer.is_out_of_date else "", "error")],
                [span(f"{len(corpus.skipped):,} skipped" if corpus.skipped else "", "warning")],
                [span(f"{settings.preset}: ", "accent"), span(formula(settings))],
                [span(", ".join(others))],
                [span("" if self._screen.watcher.is_on else "not watching", "dim")],
            ]
        )

    def _hints(self, width: int) -> Line:
        """As many as fit before help and quit, which are always there."""
        line, last = Line(), [span("?", "key"), span(" help  ", "dim"), span("q", "key"), span(" quit", "dim")]
        for label, word in self._hinted():
            hint = [span(label, "key"), span(f" {word}  ", "dim")]
            line += hint if width_of(line + hint + last) <= width else []
        return line + last

    def _hinted(self) -> Iterator[tuple[str, str]]:
        screen, keys = self._screen, self._screen.keyboard.keys()
        if screen.stage.trail or screen.pane is screen.settings:
            yield "esc", "back"
        for name in dict.fromkeys([*screen.pane.HINTS.split(), *screen.stage.view.HINTS.split(), *_GENERAL_HINTS]):
            key = keys[name][0]
            if name != "/" or not getattr(screen.pane, "WHY_NO_FILTER", ""):
                word = screen.stage.next_view_hint() if key.method == "next_view" else key.hint
                yield key.labels[key.names.index(name)], word
