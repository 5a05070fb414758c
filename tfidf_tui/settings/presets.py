"""Named sets of options, each of which reproduces a well-known table or tool."""

from typing import Any, NamedTuple

SKLEARN_PATTERN = r"\b\w\w+\b"


class Preset(NamedTuple):
    """A set of option values, and the table or tool whose numbers it reproduces."""

    agrees_with: str
    values: dict[str, Any]


def _preset(agrees_with: str, **values: Any) -> Preset:
    """Every preset that changes anything promises another tool's numbers, and so counts the whole text."""
    return Preset(agrees_with, {"whole_text": bool(values), **values})


PRESETS = {
    "standard": _preset("Voyant's formula"),
    "classic": _preset("the usual course exercise", tokenizer="alnum"),
    "counts": _preset("school tables; quanteda's formula", tokenizer="whitespace", tf="count"),
    "smoothed": _preset("additive smoothing", tokenizer="clitics", idf="smooth"),
    "unit": _preset("gensim's formula", tokenizer="nopunct", tf="count", log="e", norm="l2"),
    "stemmed": _preset(
        "document profiles for clustering",
        tokenizer="alnum",
        stop_words=("builtin",),
        stem="porter",
        min_length="3",
        drop_shared=True,
        tf="count",
        log="e",
    ),
    "sklearn": _preset(
        "TfidfVectorizer()", token_pattern=SKLEARN_PATTERN, tf="count", idf="smooth+1", log="e", norm="l2"
    ),
    "tidytext": _preset("bind_tf_idf", tokenizer="unicode", log="e", count_empty=False),
    "bm25": _preset("Lucene's formula", tf="bm25", idf="bm25", log="e", count_empty=False),
}
