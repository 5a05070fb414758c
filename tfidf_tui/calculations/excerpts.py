"""The text around some tokens, as written."""

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import decoded
from tfidf_tui.calculations.lazy_table import TableColumn, text_column
from tfidf_tui.display import one_line
from tfidf_tui.index.tokens import Tokens
from tfidf_tui.working.working_set import WorkingSet


def excerpts(working: WorkingSet, first: Array, last: Array, documents: Array, reach: int) -> dict[str, TableColumn]:
    """Return the text around each run of tokens from position `first[i]` to position `last[i]`.

    A run that ends before it starts stands for the start of its document.
    The columns `before`, `match` and `after` are each on one line, with up to `reach` characters on either side of the
    match. The column `offset` is the byte at which the match starts in `tokens.texts.values`.
    """
    tokens = working.index.tokens
    text, is_run = tokens.texts.values, first <= last
    starts, ends = tokens.texts.offsets[documents], tokens.texts.offsets[documents]
    token_starts, token_ends = tokens.locate(np.concatenate([first[is_run], last[is_run]]))
    starts[is_run], ends[is_run] = np.split(token_starts, 2)[0], np.split(token_ends, 2)[1]
    lows = np.maximum(starts - 3 * reach, tokens.texts.offsets[documents])
    highs = np.minimum(ends + 3 * reach, tokens.texts.offsets[documents + 1])
    before, match, after = [], [], []
    for low, start, end, high in zip(lows.tolist(), starts.tolist(), ends.tolist(), highs.tolist(), strict=True):
        before.append(_whole_words(one_line(decoded(text[low:start]))[::-1], reach)[::-1])
        match.append(one_line(decoded(text[start:end])))
        after.append(_whole_words(one_line(decoded(text[end:high])), reach))
    return {
        "before": text_column(before),
        "match": text_column(match),
        "after": text_column(after),
        "offset": starts,
        "page": working.corpus.annotations.pages_at(documents, starts - tokens.texts.offsets[documents]),
    }


def _whole_words(text: str, reach: int) -> str:
    """Return `text` cut to at most `reach` characters, at a space if there is one near the end."""
    if len(text) <= reach:
        return text.rstrip()
    space = text.rfind(" ", reach // 2, reach + 1)
    return text[: space if space > 0 else reach]


def line_numbers(tokens: Tokens, documents: Array, offsets: Array) -> Array:
    """Return the line number, within its document, of each byte offset. Each document is gone through only once."""
    lines, text = np.empty(len(offsets), np.int64), tokens.texts.values
    document = at = line = -1
    for row in np.argsort(offsets).tolist():
        if documents[row] != document:
            document = documents[row]
            at, line = tokens.texts.offsets[document], 1
        line += int(np.count_nonzero(text[at : offsets[row]] == ord("\n")))
        lines[row], at = line, offsets[row]
    return lines
