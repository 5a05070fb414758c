"""BibTeX and BibLaTeX: a document for each entry."""

from bibtexparser.entrypoint import parse_string
from bibtexparser.library import Library
from bibtexparser.middlewares import default_parse_stack
from bibtexparser.model import Block, Entry, ParsingFailedBlock, String

from tfidf_tui.reading.causes import Cause, Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.prose.tex import field_text
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.bibliography import year_in
from tfidf_tui.reading.tables.records import publications_part

_NOT_LATEX = ("url", "doi", "file", "eprint")


def read(content: Content) -> list[Part]:
    text, encoding = decode(content.data, content.settings.encoding)
    blocks = [_usable(block) for block in parse_string(text, parse_stack=[]).blocks]
    entries = [block for block in blocks if isinstance(block, Entry)]
    damaged = [block for block in blocks if isinstance(block, ParsingFailedBlock)]
    if not entries and not damaged:
        raise Unreadable(Fault.NO_TEXT, "no BibTeX entries")
    cause = Cause(Fault.DAMAGED, "an entry that could not be read as BibTeX")
    skipped = [Part(member=f"/line {(block.start_line or 0) + 1}", skipped=cause) for block in damaged]
    if not entries:
        return skipped
    keys = [entry.key for entry in entries]
    strings = {block.key: block for block in blocks if isinstance(block, String)}
    records = map(_record, keys, _resolved(entries, list(strings.values())))
    return [publications_part(records, f"BibTeX, {encoding}", content.settings), *skipped]


def _usable(block: Block) -> Block:
    """Return the entry inside a block that failed only for repeating a key, as merged exports often do."""
    while isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
        block = block.ignore_error_block
    return block


def _resolved(entries: list[Entry], strings: list[String]) -> list[Entry]:
    """Return the entries with their `@string` names replaced, and without the braces around their values."""
    for number, entry in enumerate(entries):
        entry.key = str(number)  # a library takes each key only once
    library = Library([*strings, *entries])
    for step in default_parse_stack():
        library = step.transform(library)
    return list(library.entries)


def _record(key: str, entry: Entry) -> dict[str, str]:
    values = {field.key.lower(): str(field.value) for field in entry.fields}
    values = {name: value if name in _NOT_LATEX else field_text(value) for name, value in values.items()}
    record = {"title": "", "abstract": ""} | values | {"key": key, "type": entry.entry_type}
    return record | {
        "year": year_in(values.get("year") or values.get("date", "")),
        "journal": values.get("journal") or values.get("journaltitle") or values.get("booktitle", ""),
    }
