"""What reading hands on: files, and the documents that they hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tfidf_tui.reading.asides import Aside
from tfidf_tui.reading.causes import Cause

# A workspace and its index start with these, whatever they are called, so that neither is ever counted.
WORKSPACE_SIGNATURE = b'{\n  "tfidf-tui workspace":'
INDEX_SIGNATURE = b"tfidf-tui index\n"
# Walks pass over these names too, so that even a damaged one is not taken for a document.
WORKSPACE_SUFFIX = ".tfidf"
INDEX_SUFFIX = ".tfidf-index"
OUR_SUFFIXES = (WORKSPACE_SUFFIX, INDEX_SUFFIX)

STANDARD_INPUT = "-"


class Root(NamedTuple):
    """A file or folder that the user named."""

    # As given, with `/` between its parts and no leading `./`. The current folder is `.`.
    name: str
    # Absolute, or `STANDARD_INPUT`.
    path: str


class File(NamedTuple):
    """A file, or in a listing also a folder."""

    name: str
    path: str
    # Size, modification time and change time: when they are equal, so is the content.
    stamp: tuple[int, int, int] = (0, 0, 0)
    # Why it cannot even be opened: a broken link, a pipe, a folder that may not be listed.
    problem: Cause | None = None
    is_folder: bool = False


class PageStart(NamedTuple):
    """Where a page starts in the bytes of a `Part`'s text, and its number from 1."""

    offset: int
    number: int


@dataclass(slots=True)
class Part:
    """Documents that were read in one way: those of a file, of an archive's member or of a sheet."""

    # Follows the file's name: nothing, or for example `/inner/report.pdf`.
    member: str = ""
    # For example `text, utf-8` or `CSV, utf-8, delimiter ";", header, text in "body"`.
    how: str = ""
    # The cause, when the part could not be read. It then has no documents.
    skipped: Cause | None = None
    # Follows the member's name, for each document: nothing, `#1`, `#value` or `#2#1`.
    suffixes: Sequence[str] = ()
    # The documents' texts end to end, in valid UTF-8 with `\n` for every line break, and the size of each in bytes.
    text: bytes | bytearray | memoryview = b""
    sizes: Sequence[int] = ()
    # With `--split`, for each document the number of the row or text that it was cut from.
    cut_from: Sequence[int] = ()
    # For each field, a value for each document; empty where a document has none.
    fields: dict[str, list[str]] = field(default_factory=dict)
    # In the order of the text, and without overlap.
    asides: Sequence[Aside] = ()
    # In the order of the text. A document that has pages has one of these at its very start.
    pages: Sequence[PageStart] = ()
    # The documents, counted from 0, that are not ticked when they arrive, such as a book's front matter.
    front_matter: Sequence[int] = ()
    # What every command should tell the user about the way this part was read, such as a close choice of column.
    doubts: Sequence[str] = ()
    # Whether `--whole-text` would give other text, and not only count the asides.
    changes_with_whole_text: bool = False
    # Whether it was attached to a message, whose fields it then has.
    is_attachment: bool = False


class Source(NamedTuple):
    """A file as read. A workspace or an index has no parts."""

    file: File
    parts: list[Part]
