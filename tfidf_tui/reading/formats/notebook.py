"""Jupyter notebooks: the prose and the code of their cells, without outputs."""

import json
from dataclasses import replace
from typing import Any

from tfidf_tui.display import counted
from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.formats import markdown
from tfidf_tui.reading.parts import single_document, to_utf8
from tfidf_tui.reading.source import Part


def read(content: Content) -> list[Part]:
    text, _ = decode(content.data, content.settings.encoding or "utf-8")
    try:
        cells = _cells(json.loads(text, strict=False))
    except (ValueError, LookupError, TypeError):
        raise Unreadable(Fault.DAMAGED, "not a notebook") from None
    texts = [_cell_text(cell, content) for cell in cells]
    how = f"notebook, {counted(len(cells), 'cell')}"
    if damaged := texts.count(None):
        how += f", {damaged:,} damaged"
    return [single_document("\n\n".join(filter(None, texts)), how)]


def _cells(notebook: Any) -> list[Any]:
    if "cells" in notebook:
        return list(notebook["cells"])
    return [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]  # before version 4


def _cell_text(cell: Any, content: Content) -> str | None:
    """Return the text of a cell, or None if the cell is damaged."""
    try:
        source = "".join(cell["source"] if "source" in cell else cell["input"])
    except (LookupError, TypeError):
        return None
    if cell.get("cell_type") != "markdown" or not source.strip():
        return source.strip()
    as_file = content._replace(data=to_utf8(source), settings=replace(content.settings, encoding="utf-8"))
    return str(markdown.read(as_file)[0].text, "utf-8")
