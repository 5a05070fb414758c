"""The `table` format: columns that line up, and rounded numbers."""

import shutil
from typing import TextIO

import pyarrow as pa
from rich.cells import cell_len

from tfidf_tui.calculations.lazy_table import LazyTable
from tfidf_tui.display import aligned_numbers, visible
from tfidf_tui.exporting.writers import Escape


def write_aligned(table: LazyTable, stream: TextIO, _: Escape | None = None) -> None:
    if table.drawing:
        width = min(max(shutil.get_terminal_size().columns // 2, 30), 80)
        stream.writelines(visible(line) + "\n" for line in table.drawing(width))
        return
    widths = [0] * len(table.names)
    for number, batch in enumerate(table.batches()):
        columns = []
        for place, (name, values) in enumerate(zip(table.names, batch.columns, strict=True)):
            is_text = pa.types.is_large_string(values.type)
            cells = values.fill_null("").to_pylist() if is_text else aligned_numbers(values.to_pylist())
            cells = cells if number else [name, *cells]
            # Many cells repeat, so each distinct one is measured and padded once.
            shown = {cell: visible(cell) if is_text or cell == name else cell for cell in set(cells)}
            sizes = {cell: len(text) if text.isascii() else cell_len(text) for cell, text in shown.items()}
            # A column only ever widens, so rows can be printed before later ones are known.
            width = widths[place] = max(widths[place], *sizes.values())
            pad = str.ljust if is_text and name != "before" else str.rjust
            padded = {cell: pad(text, width + len(text) - sizes[cell]) for cell, text in shown.items()}
            columns.append(map(padded.__getitem__, cells))
        stream.write("\n".join(map(str.rstrip, map("  ".join, zip(*columns, strict=True)))) + "\n")
