"""Which views there are. The shell knows them only through this module."""

from tfidf_tui import reports
from tfidf_tui.session.opening import Opening
from tfidf_tui.ui.views import compare, document_terms, groups, heat_map, matrix, neighbours, search, tree, vocabulary
from tfidf_tui.ui.views.base import View
from tfidf_tui.ui.views.files.view import FilesView
from tfidf_tui.ui.views.settings import SettingsView

# Each tab's views as they start. `v` goes round the views of one tab. With `n=0`, a view has every row.
TABS: dict[str, list[View]] = {
    "Terms": [
        document_terms.TermsView(reports.terms.TermsRequest(n=0)),
        vocabulary.VocabularyView(reports.vocab.VocabRequest(n=0)),
    ],
    "Compare": [compare.CompareView(reports.compare.CompareRequest(n=0))],
    "Groups": [groups.GroupsView(reports.terms.GroupsRequest(by="", n=0))],
    "Similar": [
        neighbours.NeighboursView(reports.similar.SimilarRequest(n=0)),
        heat_map.HeatMapView(reports.similar.SimilarityMatrixRequest()),
        tree.TreeView(reports.cluster.ClusterRequest()),
    ],
    "Matrix": [matrix.MatrixView(reports.matrix.MatrixRequest(n=0))],
    "Search": [search.SearchView(reports.search.SearchRequest("", n=0))],
}


def side_views(opening: Opening) -> tuple[View, View]:
    """Return the two views that take turns on the left: the files and the settings."""
    return FilesView.of(opening), SettingsView()
