"""The lines of text around the panes: the tabs, what changed, what is in force, and the keys that matter here."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from tfidf_tui.display import counted
from tfidf_tui.reports.notes import formula
from tfidf_tui.ui.drawing.spans import Line, dotted, span, width_of
from tfidf_tui.ui.keys import Key
from tfidf_tui.ui.scene import Scene

# The formula shows these.
_IN_THE_FORMULA = ("tf", "idf", "log", "norm")


def tabs(names: Sequence[str], current: int, trail: Sequence[str], workspace: str, width: int) -> Line:
    line = [span(label, "chosen" if tab == current else "") for tab, label in enumerate(_labels(names))]
    room = width - width_of(line)
    way = [span(f" › {name}", "key") for name in trail]
    way = way if width_of(way) <= room else way[-1:]
    end = [span(workspace + " ", "dim")]
    gap = room - width_of(way) - width_of(end)
    return [*line, *way, *([span(" " * gap), *end] if gap > 0 else [])]


def _labels(names: Sequence[str]) -> list[str]:
    return [f" {number} {name} " for number, name in enumerate(names, 1)]


def tab_at(names: Sequence[str], x: int) -> int | None:
    return next((tab for tab, end in enumerate(accumulate(map(len, _labels(names)))) if x < end), None)


def news(scene: Scene, cause: str, remark: str, room: int) -> Line:
    """What changed, and a remark on the cursor's row. Short of room, there is only the remark."""
    before, after = scene.previous.n, scene.working.n
    sizes = f": N {before:,} → {after:,}" if cause and before != after else ""
    split = scene.working.settings.split
    if split not in ("", scene.previous.settings.split) and len(scene.corpus) == len(scene.previous.corpus):
        sizes = ": it finds nowhere to cut. S offers other ways"
    line = dotted([[span(cause + sizes, "accent")], [span(remark)]])
    return line if width_of(line) <= room or not remark else [span(remark)]


def status(scene: Scene, is_watching: bool, is_out_of_date: bool) -> Line:
    settings, corpus = scene.working.settings, scene.corpus
    others = [settings.in_words(name) for name in settings.overrides() if name not in _IN_THE_FORMULA]
    return dotted(
        [
            [span(f"{scene.working.n:,} of {counted(len(corpus), 'document')}", "strong")],
            [span("out of date: F5 reads the changes" if is_out_of_date else "", "error")],
            [span(f"{len(corpus.skipped):,} skipped" if corpus.skipped else "", "warning")],
            [span(f"{settings.preset}: ", "accent"), span(formula(settings))],
            [span(", ".join(others))],
            [span("" if is_watching else "not watching", "dim")],
        ]
    )


def hints(keys: Iterable[Key], last: Sequence[Key], width: int) -> Line:
    """As many of the keys as fit before those that are always there."""

    def hint(key: Key) -> Line:
        return [span(key.labels[0], "key"), span(f" {key.hint}  ", "dim")]

    line, ending = Line(), [each for key in last for each in hint(key)]
    for key in keys:
        if key not in last and width_of(line + hint(key) + ending) <= width + 2:
            line += hint(key)
    return [*line, *ending[:-1], span(ending[-1][0].rstrip(), "dim")] if ending else line
