"""What views are built from."""

from tfidf_tui.ui.views.base.heat_view import HeatView
from tfidf_tui.ui.views.base.host import Click, Host, Shell
from tfidf_tui.ui.views.base.query_view import QueryView
from tfidf_tui.ui.views.base.question import Question, among, paths
from tfidf_tui.ui.views.base.report_view import ReportView
from tfidf_tui.ui.views.base.view import MAIN, TALL, Detail, Listings, View
