"""Jupyter notebooks: the prose and the code of their cells, without outputs."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tfidf_tui.display import counted
from tfidf_tui.reading.asides import AsideKind, Stretch, with_matches_aside
from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.formats import markdown
from tfidf_tui.reading.parts import document_with_asides, to_utf8
from tfidf_tui.reading.source import Part

# A formula in a line hugs its dollar signs, which tells it from prices and from a shell's variables.
_FORMULA = re.compile(
    r"""\$\$ [^$]++ \$\$
    | (?<![\w$]) \$ (?!\s) [^$\n]++ (?<!\s) \$ (?!\w)
    | \\begin\{ ([a-z]++\*?) \} (?: (?!\\begin\{\1\}) . )*? \\end\{ \1 \}""",
    re.VERBOSE | re.DOTALL,
)


def read(content: Content) -> list[Part]:
    text, _ = decode(content.data, content.settings.encoding or "utf-8")
    try:
        cells = _cells(json.loads(text, strict=False))
    except (ValueError, LookupError, TypeError):
        raise Unreadable(Fault.DAMAGED, "not a notebook") from None
    texts = [_cell_stretches(cell, content) for cell in cells]
    how = f"notebook, {counted(len(cells), 'cell')}"
    if damaged := texts.count(None):
        how += f", {damaged:,} damaged"
    return [document_with_asides(_with_blank_lines(list(filter(None, texts))), how)]


def _with_blank_lines(cells: list[list[Stretch]]) -> Iterator[Stretch]:
    for number, cell in enumerate(cells):
        yield "\n\n" * bool(number), None
        yield from cell


def _cells(notebook: Any) -> list[Any]:
    if "cells" in notebook:
        return list(notebook["cells"])
    return [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]  # before version 4


def _cell_stretches(cell: Any, content: Content) -> list[Stretch] | None:
    """Return the text of a cell with its formulas as asides, or None if the cell is damaged."""
    try:
        source = "".join(cell["source"] if "source" in cell else cell["input"])
    except (LookupError, TypeError):
        return None
    if not source.strip():
        return []
    if cell.get("cell_type") != "markdown":
        return [(source.strip(), None)]
    as_file = content._replace(data=to_utf8(source), settings=replace(content.settings, encoding="utf-8"))
    return list(with_matches_aside(_FORMULA, str(markdown.read(as_file)[0].text, "utf-8"), AsideKind.MARKUP))
