"""Which format a file name asks for."""

from pathlib import Path

from tfidf_tui.errors import UsageError

PRINTED = ("table", "csv", "tsv", "json", "markdown")
SPARSE = ("npz", "mtx")
EXTENSIONS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".parquet": "parquet",
    ".txt": "table",
    ".npz": "npz",
    ".mtx": "mtx",
}


def format_of(path: Path, fallback: str | None = None) -> str:
    """`fallback` serves where the extension names no format. That includes `.txt`, since any text may be called so."""
    if fallback and path.suffix.lower() == ".txt":
        return fallback
    if format := EXTENSIONS.get(path.suffix.lower(), fallback):
        return format
    raise UsageError(f"{path}: the extension picks the format, and should be one of {', '.join(EXTENSIONS)}")


def files_written(path: Path, format: str) -> list[Path]:
    """Return the file itself and, for a sparse matrix, the file of its labels."""
    return [path, path.with_suffix(".labels.json")] if format in SPARSE else [path]
