"""Telling earlier exports from documents. Nothing is remembered between runs, so their columns must tell."""

import csv
import json
import os
import re
from contextlib import suppress
from pathlib import Path

from tfidf_tui.arrays.strings import positions_in, strings
from tfidf_tui.reading.source import File
from tfidf_tui.storage.formats import EXTENSIONS, LABELS_SUFFIX, SPARSE
from tfidf_tui.working.session import Loaded

_HEADERS = [
    header.split()
    for header in (
        "document rank term count tf df idf tfidf",
        "group rank term tfidf",
        "document status reason tokens types top_term tied read_as",
        "document position written term",
        "term count df df_share ratio idf",
        "term count df df_share ratio idf df_smoothed",
        "document term rank_before rank_after df_before df_after tfidf_before tfidf_after",
        "term count_a count_b docs_a docs_b g2 g2_docs log_ratio",
        "group term count documents tfidf",
        "document other similarity shared",
        "step left right similarity size",
        "preset formula count length df n tf idf tfidf",
        "document line before match after",
        "document score snippet",
    )
]
_FIRST_COLUMNS = "|".join(sorted({header[0] for header in _HEADERS}))
_START = re.compile(rf'[\s|\[{{"]*(?:{_FIRST_COLUMNS}|╷)'.encode())
_START_BYTES = 32
_LONGEST_LINE = 1 << 25
_NUMBER = re.compile(r"[0-9][0-9.,e+-]*")


def earlier_exports(loaded: Loaded) -> list[File]:
    """Those that were found in a folder. A file that the user named is a source, whatever it holds."""
    corpus, named = loaded.fields.corpus, {root.path for root in loaded.roots}
    found, text, starts = [], corpus.texts.values.data, corpus.texts.offsets[corpus.file_offsets].tolist()
    for (file, parts), start, stop in zip(corpus.files, starts, starts[1:], strict=False):
        if file.problem or not parts or file.path in named:
            continue
        format = EXTENSIONS.get(file.path[file.path.rfind(".") :].lower())
        # Prose comes in thousands of files, and its text is at hand: most need not be opened again.
        is_prose = format in ("table", "markdown") and parts[0].documents
        if file.stamp[0] and (
            not format or (is_prose and not _START.match(text, start, min(start + _START_BYTES, stop)))
        ):
            continue
        with suppress(OSError, ValueError, LookupError, RecursionError, csv.Error):
            if _is_export(file.path, format, loaded) if file.stamp[0] else _is_standard_output(file.path):
                found.append(file)
    return found


def _is_standard_output(path: str) -> bool:
    """With `> folder/out.txt`, the shell has made the file before the folder is walked."""
    return os.path.samestat(os.stat(path), os.fstat(1))


def _is_export(path: str, format: str | None, loaded: Loaded) -> bool:
    if format is None:
        return False
    if format in SPARSE or path.endswith(LABELS_SUFFIX):
        labels = Path(path).with_suffix(LABELS_SUFFIX) if format in SPARSE else Path(path)
        return bool(list(json.loads(labels.read_bytes())) == ["documents", "terms"])
    header, *rows = _parquet_top(path) if format == "parquet" else _text_top(path, format)
    is_dendrogram = header[0].startswith("╷") and header[-1].endswith("cosine")
    return header in _HEADERS or is_dendrogram or _is_by_document(header, rows[0], loaded)


def _is_by_document(header: list[str], row: list[str], loaded: Loaded) -> bool:
    """A matrix or the clusters. Anyone's table may start with `document`, so it must be about these documents."""
    names = loaded.fields.corpus.names
    if header[0] != "document" or not all(map(_NUMBER.fullmatch, row[1:])):
        return False
    name, *columns = (re.sub("^'(?=[-=+@])|(?<=^document)_+$", "", cell) for cell in (row[0], *header[1:]))
    known = (loaded.index.find(columns) >= 0) | (positions_in(names, strings(columns)) >= 0)
    are_columns_ours = columns == ["cluster"] or (len(columns) > 1 and known.all())
    return bool(are_columns_ours and positions_in(names, strings([name]))[0] >= 0)


def _text_top(path: str, format: str) -> list[list[str]]:
    """The header and the first row."""
    with open(path, "rb") as stream:
        if not _START.match(stream.read(_START_BYTES)):
            return []
        stream.seek(0)
        lines = [stream.readline(_LONGEST_LINE).decode().rstrip("\r\n") for _ in range(3)]
    if format == "json":
        record = dict(json.loads(lines[1].removesuffix(","))) if lines[1].startswith("{") else {}
        return [list(record), [*map(str, record.values())]]
    if format == "markdown":
        return [[re.sub(r"\\(.)", r"\1", cell) for cell in line[2:-2].split(" | ")] for line in lines[::2]]
    if format == "table":
        return [re.split("  +", line.strip()) for line in lines]
    return list(csv.reader(lines[:2], delimiter="," if format == "csv" else "\t"))


def _parquet_top(path: str) -> list[list[str]]:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetFile(path) as file:
        header = file.schema_arrow.names
        first = next(file.iter_batches(1), None) if header[0] == "document" else None
        return [header, *([*map(str, row.values())] for row in (first.to_pylist() if first else ()))]
