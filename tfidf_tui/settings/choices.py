"""The ways in which each report can be asked for. The first of each is the default."""

from collections.abc import Sequence

from tfidf_tui.errors import UsageError

TERM_SORTS = ("tfidf", "tf", "idf", "count", "df", "term")
VOCAB_SORTS = ("count", "df", "idf", "term")
MATRIX_VALUES = ("tfidf", "tf", "count")
COMPARE_SORTS = ("g2", "g2_docs", "log_ratio", "count_a", "count_b", "docs_a", "docs_b", "term")
COMPARE_SUBSETS = ("all", "a", "b", "shared")
CONTEXT_SORTS = ("position", "left", "right")
LINKAGES = ("average", "single", "complete")


def checked(choice: str, among: Sequence[str]) -> str:
    if choice not in among:
        raise UsageError(f"{choice} should be one of {', '.join(among)}")
    return choice
