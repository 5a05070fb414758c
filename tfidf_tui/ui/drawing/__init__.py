"""From values to styled lines of text. Nothing here touches a widget, so it all may run in the background."""

from tfidf_tui.ui.drawing.names import document_title, mail_title, short_name, short_names
from tfidf_tui.ui.drawing.rows import CursorRow, DocumentRows, Lines, Listing, Page, Rows, Zone
from tfidf_tui.ui.drawing.spans import Line, dotted, fitted, sentence, shortened, span, width_of
from tfidf_tui.ui.drawing.table_rows import Sort, TableRows
