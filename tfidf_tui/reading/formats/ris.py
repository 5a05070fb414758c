"""RIS, as reference managers and databases export it: a document for each record."""

import re

import rispy

from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.tables.bibliography import year_in
from tfidf_tui.reading.tables.records import publications_part

# The tags that give each column. The first that a record has is used.
_COLUMNS = {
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
}
_LISTS = ("authors", "keywords", "url", "address")
_TAGS = [tag for tags in _COLUMNS.values() for tag in tags.split()]
_LOOSE_TAG = re.compile(r"^[ \t\ufeff]*([A-Z][A-Z0-9])[^\S\n]{1,3}[-–—](?:[^\S\n]|$)", re.MULTILINE)
_BETWEEN_RECORDS = re.compile(r"^(?=TY  - )|^ER  - .*", re.MULTILINE)


def read(content: Content) -> list[Part]:
    text, encoding = decode(content.data, content.settings.encoding)
    # The parser sees one record at a time, so that a lost first or last line never joins two or drops one.
    entries = [entry for entry in _BETWEEN_RECORDS.split(_LOOSE_TAG.sub(r"\1  - ", text)) if _LOOSE_TAG.search(entry)]
    if not entries:
        raise Unreadable(Fault.NO_TEXT, "no RIS records; if it is plain text, give --read-as text")
    return [publications_part(map(_record, entries), f"RIS, {encoding}", content.settings)]


def _record(entry: str) -> dict[str, str]:
    whole = (entry if entry.startswith("TY  - ") else f"TY  - \n{entry}") + "\nER  - \n"
    mapping = {tag: tag for tag in _TAGS}
    (found,) = rispy.loads(whole, mapping=mapping, list_tags=_TAGS, delimiter_tags_mapping={}, skip_unknown_tags=True)
    lines = {tag: [value] if isinstance(value, str) else list(filter(None, value)) for tag, value in found.items()}
    record = {
        column: ("; " if column in _LISTS else " ").join(next(filter(None, map(lines.get, tags.split())), []))
        for column, tags in _COLUMNS.items()
    }
    return record | {"year": year_in(record["year"])}
