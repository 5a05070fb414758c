"""Stretches of texts that each have a label, such as asides with their kinds."""

import numpy as np

from tfidf_tui.arrays.ragged import Array, Ragged

# The start and the end are byte offsets within the span's own text.
SPAN = np.dtype([("start", "<u4"), ("end", "<u4"), ("label", "<u4")])


def spans_in(texts: Ragged, starts: Array, ends: Array, labels: Array) -> Ragged:
    """Return a row of spans for each text, from rising offsets into `texts.values`."""
    offsets = np.searchsorted(starts, texts.offsets)
    spans, text_starts = np.empty(offsets[-1], SPAN), np.repeat(texts.offsets[:-1], np.diff(offsets))
    spans["start"], spans["end"], spans["label"] = starts - text_starts, ends - text_starts, labels
    return Ragged(spans, offsets)


def no_spans(texts: Ragged) -> Ragged:
    return Ragged(np.empty(0, SPAN), np.zeros(len(texts) + 1, np.int64))


def bounds_of(spans: Ragged, texts: Ragged) -> tuple[Array, Array]:
    """Return where each span starts and ends in `texts.values`."""
    text_starts = np.repeat(texts.offsets[:-1], spans.sizes)
    return spans.values["start"] + text_starts, spans.values["end"] + text_starts


def bytes_of(spans: Ragged, texts: Ragged) -> Ragged:
    """Return a row of bytes for each span."""
    bounds = np.column_stack(bounds_of(spans, texts)).ravel()
    return Ragged(texts.values, bounds if len(bounds) else np.zeros(1, np.int64)).take(np.arange(0, len(bounds), 2))
