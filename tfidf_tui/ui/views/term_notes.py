"""What the views of terms say about a term, and about a filter that finds none."""

from tfidf_tui.calculations.explain import holders
from tfidf_tui.calculations.lazy_table import LazyTable
from tfidf_tui.calculations.lookup import Reason, as_term, verdict_on
from tfidf_tui.display import counted
from tfidf_tui.ui.drawing import Line, document_title, sentence, shortened, span
from tfidf_tui.working.working_set import WorkingSet

_HOLDERS_NAMED = 30
_LONGEST_NAME = 40


def holders_line(working: WorkingSet, term: int) -> Line:
    """Return which documents have a term, and how often."""
    table = holders(working, term)
    first = table.page(0, _HOLDERS_NAMED)
    line = [span(f"in {len(table):,} of {counted(working.size, 'document')}: ")]
    for document, count in zip(
        table.values("document")[:_HOLDERS_NAMED].tolist(), first["count"].tolist(), strict=False
    ):
        line += [
            span(shortened(document_title(working.corpus, document), _LONGEST_NAME), "accent"),
            span(f"\u00a0{count:,}×  ", "dim"),
        ]
    return [*line, span("…" if len(table) > _HOLDERS_NAMED else "", "dim")]


def filter_note(working: WorkingSet, shown: LazyTable, typed: str, document: int | None = None) -> str:
    """Return why the word in the filter has no row. Beside other rows, only a cause that is news is given."""
    if not typed.strip():
        return ""
    (term,) = working.index.find([as_term(working, typed)]).tolist()
    is_literal = as_term(working, typed) == typed.strip().lower()
    if len(shown) and (term < 0 or (is_literal and (shown.values("term") == term).any())):
        return ""
    verdict = verdict_on(working, typed, document)
    has_row = verdict.reason is Reason.NONE and not verdict.is_respelled
    if len(shown):
        return "" if has_row or verdict.reason is Reason.NOT_IN_THE_DOCUMENT else sentence(verdict.message)
    return "No term here contains that." if has_row else sentence(verdict.message)
