"""TF-IDF over a working set of documents. `Collection` is the way in from Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from tfidf_tui.errors import NothingToReport, OutputError, TfidfError, UsageError
from tfidf_tui.version import VERSION

if TYPE_CHECKING:
    from tfidf_tui.api import Collection, Matrix, Table

__version__ = VERSION
__all__ = ["Collection", "Matrix", "NothingToReport", "OutputError", "Table", "TfidfError", "UsageError"]


def __getattr__(name: str) -> object:
    """The engine is imported on first use, so that `--help`, the first frame and workers do not wait for NumPy."""
    if name in __all__:
        return getattr(import_module("tfidf_tui.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
