"""The views. A new one is a file here and a name in `TABS`."""

from tfidf_tui.ui.views.compare import CompareView
from tfidf_tui.ui.views.groups import GroupsView
from tfidf_tui.ui.views.heat_map import HeatMapView
from tfidf_tui.ui.views.matrix import MatrixView
from tfidf_tui.ui.views.search import SearchView
from tfidf_tui.ui.views.similar import NeighboursView
from tfidf_tui.ui.views.terms import TermsView
from tfidf_tui.ui.views.tree import TreeView
from tfidf_tui.ui.views.view import View
from tfidf_tui.ui.views.vocabulary import VocabularyView

# `v` goes round the views of one tab.
TABS: dict[str, list[type[View]]] = {
    "Terms": [TermsView, VocabularyView],
    "Compare": [CompareView],
    "Groups": [GroupsView],
    "Similar": [NeighboursView, HeatMapView, TreeView],
    "Matrix": [MatrixView],
    "Search": [SearchView],
}
