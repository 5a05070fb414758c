"""What undo and redo restore."""

from dataclasses import dataclass, replace

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.corpus.identities import Identities
from tfidf_tui.paths import Move
from tfidf_tui.reading.source import Root
from tfidf_tui.settings.options import Settings
from tfidf_tui.working.marks import Marks

UNDO_STEPS = 200


@dataclass(frozen=True, eq=False)
class Choices:
    """Everything that the user has chosen."""

    settings: Settings
    analysis: Analysis
    marks: Marks
    # New files under these are ticked.
    roots: tuple[Root, ...] = ()
    # What the user did to get here.
    action: str = ""
    # The documents that the marks belong to, if the files have since been split another way.
    identities: Identities | None = None

    def moved(self, move: Move) -> "Choices":
        return replace(
            self,
            settings=self.settings.with_paths(move),
            roots=tuple(Root(root.name, move(root.path)) for root in self.roots),
            identities=self.identities and self.identities.moved(move),
        )


@dataclass(frozen=True, eq=False)
class History:
    """The choices in force, with those that undo leads back to and those that redo leads on to, the nearest last."""

    now: Choices
    past: tuple[Choices, ...] = ()
    future: tuple[Choices, ...] = ()

    def then(self, choices: Choices) -> "History":
        return History(choices, (*self.past, self.now)[-UNDO_STEPS:])

    def undone(self) -> "History":
        return History(self.past[-1], self.past[:-1], (*self.future, self.now))

    def redone(self) -> "History":
        return History(self.future[-1], (*self.past, self.now), self.future[:-1])

    def amended(self, **changes: object) -> "History":
        """Return this history with the present choices changed, in a way that cannot be undone."""
        return replace(self, now=replace(self.now, **changes))  # type: ignore[arg-type]

    def moved(self, move: Move) -> "History":
        past, future = (tuple(each.moved(move) for each in steps) for steps in (self.past, self.future))
        return History(self.now.moved(move), past, future)
