"""Every key under its heading, for the help view and the manual."""

from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.exporting import Exporting
from tfidf_tui.ui.keys import Key, declared_by
from tfidf_tui.ui.panes.files import FilePane
from tfidf_tui.ui.panes.pane import Pane
from tfidf_tui.ui.panes.settings import SettingsPane
from tfidf_tui.ui.saving import Saving
from tfidf_tui.ui.selection import Selection
from tfidf_tui.ui.stage import Stage
from tfidf_tui.ui.views.view import View
from tfidf_tui.ui.widgets.grid import RowGrid


def sections(screen: type, first: str = "") -> dict[str, list[Key]]:
    owners: dict[str, list[type]] = {
        FilePane.NAME: [FilePane],
        "Any view": [View, Selection],
        "Everywhere": [Stage, Pane, Explorer, Exporting, screen, Saving],
        "Moving": [RowGrid],
        SettingsPane.NAME: [SettingsPane],
        **{view.NAME: [each for each in view.__mro__ if View in each.__mro__[1:]] for view in _views(View)},
    }
    keys = {heading: [key for owner in classes for key in declared_by(owner)] for heading, classes in owners.items()}
    return {heading: keys[heading] for heading in sorted(keys, key=lambda each: each != first) if keys[heading]}


def _views(base: type[View]) -> list[type[View]]:
    views = [view for kind in base.__subclasses__() for view in (_views(kind) or [kind])]
    return sorted(views, key=lambda view: view.NAME)
