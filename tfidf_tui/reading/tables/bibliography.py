"""Tables of publications, as Scopus, Web of Science, PubMed and reference managers export them."""

import re
from collections.abc import Sequence

from tfidf_tui.reading.asides import AsideKind, Stretch

# The names of two letters are the tags of Web of Science.
_TITLES = ("title", "article title", "document title", "item title", "ti")
_ABSTRACTS = ("abstract", "abstract note", "ab")
_YEARS = ("year", "publication year", "pubyear", "py")
_ONLY_IN_BIBLIOGRAPHIES = (
    *("doi", "pmid", "eid", "issn", "authors", "journal", "source title", "references", "cited references"),
    *("pt", "au", "di", "ut"),
)
# This matches a copyright line after the abstract's last sentence, or what Scopus puts in place of an abstract.
_NOTICE = re.compile(
    r"(?<=[.?!)] )(?:Copyright:? ?)?(?:©|\([Cc]\)(?= ?\d{4})|Copyright \d{4}).{0,300}\Z|\[No abstract available\]\Z"
)
_LONGEST_NOTICE = 330
_YEAR = re.compile(r"\d{4}")


def title_and_abstract(columns: Sequence[str]) -> list[str]:
    """Return those two columns of a bibliography, or the one that it has, and nothing for any other table."""
    if not _column_called(_ONLY_IN_BIBLIOGRAPHIES, columns):
        return []
    return list(filter(None, (_column_called(_TITLES, columns), _column_called(_ABSTRACTS, columns))))


def bibliographic_fields(fields: dict[str, list[str]]) -> dict[str, list[str]]:
    """Return the fields with `year` among them, whatever the export calls it."""
    year = _column_called(_YEARS, list(fields))
    return fields | {"year": fields[year]} if year and year.casefold() != "year" else fields


def is_title(column: str) -> bool:
    return bool(_column_called(_TITLES, [column]))


def year_in(date: str) -> str:
    return found[0] if (found := _YEAR.search(date)) else ""


def with_notice_aside(text: str) -> list[Stretch]:
    """Return the text of a record with the publisher's notice at its end as an imprint."""
    notice = _NOTICE.search(text, max(len(text) - _LONGEST_NOTICE, 0))
    return [(text[: notice.start()], None), (notice[0], AsideKind.IMPRINT)] if notice else [(text, None)]


def _column_called(names: Sequence[str], columns: Sequence[str]) -> str | None:
    spelled = {column.casefold().replace("_", " "): column for column in columns}
    return next((spelled[name] for name in names if name in spelled), None)
