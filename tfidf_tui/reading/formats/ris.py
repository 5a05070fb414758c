"""RIS, and the similar tagged exports of Web of Science and PubMed: a document for each record."""

import re
from typing import NamedTuple

from rispy import RisParser, WokParser

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.bibliography import year_in
from tfidf_tui.reading.tables.records import publications_part


class _PubMedParser(RisParser):  # type: ignore[misc]
    """Reads PubMed's tags, which have up to four letters."""

    START_TAG = "PMID"

    def parse_line(self, line: str) -> tuple[str | None, str]:
        return (line[:4].strip(), line[5:].strip()) if line[4:5] == "-" else (None, line.strip())


class _Dialect(NamedTuple):
    name: str
    parser: type[RisParser]
    # This matches the start of a line with a tag, however it is spaced, and `layout` writes it as the parser expects.
    tag: re.Pattern[str]
    layout: str
    # Each column has the tags that can give it. The first that a record has is used.
    columns: dict[str, str]
    # These columns have an item on each line. In the others, a further line only goes on with the text.
    lists: tuple[str, ...]


_RIS = _Dialect(
    "RIS",
    RisParser,
    re.compile(r"^[ \t\ufeff]*([A-Z][A-Z0-9])[^\S\n]{1,3}[-–—](?:[^\S\n]|$)", re.MULTILINE),
    "{}  - ",
    {
        "type": "TY",
        "title": "TI T1 CT BT",
        "abstract": "AB N2",
        "authors": "AU A1",
        "year": "PY Y1 DA",
        "journal": "JF T2 JO JA J2",
        "keywords": "KW",
        "doi": "DO",
        "url": "UR",
        "publisher": "PB",
        "volume": "VL",
        "language": "LA",
        "id": "ID",
        "address": "AD",
        "notes": "N1",
    },
    ("authors", "keywords", "url", "address"),
)
_WEB_OF_SCIENCE = _Dialect(
    "Web of Science",
    WokParser,
    re.compile(r"^\ufeff?([A-Z][A-Z0-9])(?:[^\S\n]|$)", re.MULTILINE),
    "{} ",
    {
        "type": "DT PT",
        "title": "TI",
        "abstract": "AB",
        "authors": "AF AU",
        "year": "PY EA",
        "journal": "SO",
        "keywords": "DE ID",
        "doi": "DI",
        "publisher": "PU",
        "volume": "VL",
        "language": "LA",
        "id": "UT",
        "address": "C1",
    },
    ("authors", "address"),
)
_PUBMED = _Dialect(
    "PubMed",
    _PubMedParser,
    re.compile(r"^\ufeff?([A-Z]{2,4})[^\S\n]{0,3}[-–—](?:[^\S\n]|$)", re.MULTILINE),
    "{:4}- ",
    {
        "type": "PT",
        "title": "TI BTI",
        "abstract": "AB OAB",
        "authors": "FAU AU",
        "year": "DP",
        "journal": "JT TA",
        "keywords": "OT MH",
        "doi": "AID LID",
        "publisher": "PB",
        "volume": "VI",
        "language": "LA",
        "id": "PMID",
        "address": "AD",
    },
    ("type", "authors", "keywords"),
)
_FIRST_RECORD = re.compile(r"^[ \t\ufeff]*(?:(?P<pubmed>PMID ?-)|(?P<science>PT [A-Z]\s)|TY\s+[-–—])", re.MULTILINE)
# PubMed lists a record's identifiers under one tag, each with its kind.
_LABELLED_DOI = re.compile(r"(\S+) \[doi\]")


def read(content: Content) -> list[Part]:
    text, encoding = decode(content.data, content.settings.encoding)
    first = _FIRST_RECORD.search(text)
    dialect = {"pubmed": _PUBMED, "science": _WEB_OF_SCIENCE}.get(str(first and first.lastgroup), _RIS)
    records = [record for entry in _entries(text, dialect) if any((record := _record(entry, dialect)).values())]
    if not records:
        raise Unreadable(Fault.NO_TEXT, "no RIS records; if it is plain text, give --read-as text")
    return [publications_part(records, f"{dialect.name}, {encoding}", content.settings)]


def _entries(text: str, dialect: _Dialect) -> list[str]:
    """Return each record with its first and last line, so that losing one of those never joins two or drops one."""
    start, end = (dialect.layout.format(tag) for tag in (dialect.parser.START_TAG, dialect.parser.END_TAG))
    tidy = dialect.tag.sub(lambda tag: dialect.layout.format(tag[1]), text)
    entries = filter(dialect.tag.search, re.split(f"(?m)^(?={start})|^{end}.*", tidy))
    return [(entry if entry.startswith(start) else f"{start}\n{entry}") + f"\n{end}\n" for entry in entries]


def _record(entry: str, dialect: _Dialect) -> dict[str, str]:
    tags = " ".join(dialect.columns.values()).split()
    mapping = {tag: tag for tag in tags}
    parser = dialect.parser(mapping=mapping, list_tags=tags, delimiter_tags_mapping={}, skip_unknown_tags=True)
    (found,) = parser.parse("\n".join(filter(str.strip, entry.split("\n"))))
    lines = {tag: list(filter(None, [value] if isinstance(value, str) else value)) for tag, value in found.items()}
    record = {
        column: ("; " if column in dialect.lists else " ").join(next(filter(None, map(lines.get, tags.split())), []))
        for column, tags in dialect.columns.items()
    }
    if dialect is _PUBMED:
        record["doi"] = doi[1] if (doi := _LABELLED_DOI.search(record["doi"])) else ""
    return record | {"year": year_in(record["year"])}
