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
    if format := EXTENSIONS.get(path.suffix.lower(), fallback):
        return format
    raise UsageError(f"{path}: the extension picks the format, and should be one of {', '.join(EXTENSIONS)}")
