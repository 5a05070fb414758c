"""The lines around the panes: the tabs, what just changed, and what is in force."""

from collections.abc import Sequence
from itertools import accumulate

from tfidf_tui.calculations.notes import formula
from tfidf_tui.display import counted
from tfidf_tui.settings.options import FORMULA_OPTIONS
from tfidf_tui.ui.drawing import Line, dotted, span, width_of
from tfidf_tui.ui.state.controller import Controller
from tfidf_tui.ui.views.registry import TABS

_TAB_LABELS = [f" {number} {name} " for number, name in enumerate(TABS, 1)]


def tab_at(x: int) -> int | None:
    return next((tab for tab, end in enumerate(accumulate(map(len, _TAB_LABELS))) if x < end), None)


def tabs_line(current: int, trail: Sequence[str], workspace: str, width: int) -> Line:
    line = [span(label, "chosen" if tab == current else "") for tab, label in enumerate(_TAB_LABELS)]
    way = [span(f" › {name}", "key") for name in trail]
    line += way if width_of(line + way) <= width else way[-1:]
    gap = width - width_of([*line, span(workspace)])
    return [*line, span(" " * gap), span(workspace, "dim")] if gap > 0 else line


def news_line(controller: Controller, remark: str, is_fresh: bool, width: int) -> Line:
    """Return the progress, or what changed and a remark on the cursor's row. Short of room, old news gives way."""
    if slow := controller.jobs.slow():
        return [span(slow.get(controller) or next(iter(slow.values())), "match"), span("  esc cancels", "dim")]
    change, before, after = controller.session.latest_change, controller.session.previous, controller.session.working
    if after.settings.split not in ("", before.settings.split) and len(after.corpus) == len(before.corpus):
        change += ": it finds nowhere to cut. S offers other ways"
    elif change and before.n != after.n:
        change += f": N {before.n:,} → {after.n:,}"
    if after.settings.split != before.settings.split and (uncounted := after.corpus.annotations.is_front_matter.sum()):
        change += f"; {counted(uncounted, 'piece')} of front matter or asides, unticked"
    line = dotted([[span(change, "accent")], [span(remark)]])
    return line if is_fresh or width_of(line) <= width or not remark else [span(remark)]


def in_force_line(controller: Controller, is_watching: bool) -> Line:
    working = controller.session.working
    settings, corpus = working.settings, working.corpus
    others = [settings.in_words(name) for name in settings.overrides() if name not in FORMULA_OPTIONS]
    return dotted(
        [
            [span(f"{working.size:,} of {counted(len(corpus), 'document')}", "strong")],
            [span(f"N {working.n:,}" if working.n != working.size else "")],
            [span("out of date: F5 reads the changes" if controller.is_out_of_date else "", "error")],
            [span(f"{len(corpus.skipped):,} skipped" if corpus.skipped else "", "warning")],
            [span(f"{counted(len(corpus.doubts), 'doubt')}: press !" if corpus.doubts else "", "warning")],
            [span(f"{settings.preset}: ", "accent"), span(formula(settings))],
            [span(", ".join(others))],
            [span("" if is_watching else "not watching", "dim")],
        ]
    )
