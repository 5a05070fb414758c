"""What the views of terms say about a term, and about a filter that finds none."""

from tfidf_tui.display import counted, last_part
from tfidf_tui.reports.explain import holders
from tfidf_tui.reports.lookup import as_term, why_missing
from tfidf_tui.reports.table import Table
from tfidf_tui.ui.drawing.spans import Line, sentence, span
from tfidf_tui.working.working_set import WorkingSet

_HOLDERS_NAMED = 30


def holders_line(working: WorkingSet, term: int) -> Line:
    """Which documents have a term, and how often."""
    table = holders(working, term)
    first = table.page(0, _HOLDERS_NAMED)
    line = [span(f"in {len(table):,} of {counted(working.n, 'document')}: ")]
    for name, count in zip(first["document"].tolist(), first["count"].tolist(), strict=True):
        line += [span(last_part(name), "accent"), span(f"\u00a0{count:,}×  ", "dim")]
    return [*line, span("…" if len(table) > _HOLDERS_NAMED else "", "dim")]


def filter_note(working: WorkingSet, shown: Table, typed: str, document: int | None = None) -> str:
    """Why the word in the filter has no row. Beside other rows, only a cause that is news is given."""
    if not typed.strip():
        return ""
    (term,) = working.index.find([as_term(working, typed)]).tolist()
    is_literal = as_term(working, typed) == typed.strip().lower()
    if len(shown) and (term < 0 or (is_literal and (shown.values("term") == term).any())):
        return ""
    cause = why_missing(working, typed, document)
    if len(shown):
        return "" if cause.endswith("has a row") or " is not in " in cause else sentence(cause)
    return "No term here contains that." if cause.endswith("has a row") else sentence(cause)
