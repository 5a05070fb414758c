"""The readers. Each is a module with `read(content) -> list[Part]`, imported when it is first needed."""

from collections.abc import Callable
from importlib import import_module

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.source import Part

EXTENSIONS = {
    "text": "txt",
    "delimited": "csv tsv tab",
    "json_records": "json jsonl ndjson",
    "spreadsheet": "xlsx xlsm xlsb xls ods",
    "parquet": "parquet",
    "markdown": "md markdown mdown mkd",
    "html": "html htm xhtml",
    "xml": "xml",
    "pdf": "pdf",
    "office": "docx docm doc odt rtf epub pptx ppt odp",
    "message": "eml",
    "mailbox": "mbox mbx",
    "outlook": "msg",
    "subtitles": "srt vtt",
    "notebook": "ipynb",
    "latex": "tex",
    "ris": "ris nbib ciw isi",
    "bibtex": "bib",
    "compressed": "gz dz bz2 xz tgz",
    "zip": "zip",
    "tar": "tar",
}
_FORMATS = {extension: format for format, extensions in EXTENSIONS.items() for extension in extensions.split()}

# These work in short steps, and no input crashes or hangs them, so they may run in the calling process.
PLAIN = ("text", "delimited")
# These hold other files.
CONTAINERS = ("compressed", "zip", "tar")


def extension_of(name: str) -> str:
    _, dot, extension = name.rpartition("/")[2].rpartition(".")
    return extension.lower() if dot else ""


def format_of(name: str) -> str:
    """Return the format that a name's extension stands for. It is "text" where the extension says nothing."""
    return _FORMATS.get(extension_of(name), "text")


def reader(format: str) -> Callable[[Content], list[Part]]:
    read: Callable[[Content], list[Part]] = import_module(f"{__name__}.{format}").read
    return read
