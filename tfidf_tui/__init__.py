"""TF-IDF over a working set of documents. `Collection` is the way in from Python."""

__version__ = "0.1.0"
