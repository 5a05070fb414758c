"""Choosing a format: by `--read-as`, else by the extension, else by content that is unmistakable."""

import io
import re

from tfidf_tui.reading import formats
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.mail.framing import holds_several_messages, is_mail, unwrapped

HEAD_BYTES = 1 << 15
# People also quote these formats in notes, so a file that only looked like one is read as text after all.
WRITTEN_BY_HAND = ("xml", "srt", "vtt", "ipynb", "tex", "ris", "bib")

# The names of `--read-as` that are not extensions themselves.
_EXTENSION_OF_NAME = {"text": "txt", "latex": "tex", "bibtex": "bib"}
# Each group is named by the extension of the format that starts so.
_START = re.compile(
    rb"""(?P<pdf> %PDF-\d ) | (?P<rtf> \{\\rtf1 ) | (?P<parquet> PAR1 \x15 )
    | (?P<zip> PK\x03\x04 ) | (?P<ole> \xd0\xcf\x11\xe0 )
    | (?P<gz> \x1f\x8b\x08 ) | (?P<bz2> BZh[1-9]1AY&SY ) | (?P<xz> \xfd7zXZ\x00 )
    | \s*+ (?:
        (?P<html> (?: <\?xml [^>]*+ > \s*+ )? (?: (?> <!-- (?s:.*?) --> ) \s*+ )*+
                  (?i: <!doctype \s+ html | <html [\s>] | <head> | <body [\s>] ) )
      | (?P<xml> <\?xml \s+ version )
      | (?P<vtt> WEBVTT \s )
      | (?P<srt> \d++ \ *\r?\n \d\d:\d\d:\d\d,\d{3} \ --> )
      | (?P<ipynb> \{ \s*+ "cells": \s*+ \[ \s*+ \{ \s*+ "(?: cell_type | attachments )" )
      | (?P<ris> TY\ \ -\ [A-Z]+ \ *\r?\n [A-Z][A-Z0-9]\ \ -
        | PMID-\ \d++ \ *\r?\n [A-Z]{2,4}\ {0,2}-
        | (?: FN\ .*+ \s*+ VR\ 1\.0 \s*+ )? PT\ [A-Z] \ *\r?\n (?: AU | BE | CA | GP | PN | TI )\  )
      | (?: % .*+ \s*+ )*+ (?: (?P<tex> \\documentclass [\[{] ) | (?P<bib> @[A-Za-z]+ \{ [^\s,]+ , \s*+ \w+ \s*= ) )
    )""",
    re.VERBOSE,
)
_TAR_MARK = slice(257, 263)
# OpenDocument and EPUB files start with a member that gives their media type.
_FIRST_MEMBER_TYPE = re.compile(
    rb"(?s).{30}mimetype.{0,40}?application/[a-z.]*?(epub\+zip|text|spreadsheet|presentation)"
)
_OFFICE_MEMBERS = {
    "word/document.xml": "docx",
    "ppt/presentation.xml": "pptx",
    "xl/workbook.xml": "xlsx",
    "xl/workbook.bin": "xlsb",
}
_MEDIA_TYPES = {"epub+zip": "epub", "text": "odt", "spreadsheet": "ods", "presentation": "odp"}
# A message comes first, since it may hold any of the others.
_OLE_STREAMS = {"__substg1.0_": "msg", "PowerPoint Document": "ppt", "WordDocument": "doc", "Workbook": "xls"}
# These are packed like archives, but hold programs or drawings, or a document in a form that has no reader.
_NOT_ARCHIVES = (
    *("jar", "war", "aar", "apk", "ipa", "whl", "egg", "nupkg", "xpi", "vsix", "npz", "pt", "pth", "rda", "rds"),
    *("rdata", "kmz", "svgz", "odg", "key", "pages", "numbers", "olm"),
)


def with_format(content: Content) -> Content:
    """Return the content under a name whose extension picks the right reader."""
    format = formats.format_of(content.name)
    wanted = content.settings.read_as
    if wanted == "auto":
        if format == "text":
            extension = extension_by_content(content.name, content.data)
        elif format == "outlook" and content.data and _start_of(content.data) != "ole":
            extension = extension_by_content(content.name, content.data) or "txt"  # many programs write .msg files
        else:
            return content
        return content._replace(name=f"{content.name}.{extension}") if extension else content
    extension = _mail_extension(content) if wanted == "mail" else _EXTENSION_OF_NAME.get(wanted, wanted)
    if formats.format_of(f".{extension}") in formats.CONTAINERS:
        content = content._replace(settings=content.settings.changed(read_as="auto"))  # for the files inside
    elif format in formats.CONTAINERS:
        return content  # the option is meant for the files inside
    is_named_so = formats.extension_of(content.name) == extension
    return content if is_named_so else content._replace(name=f"{content.name}.{extension}")


def extension_by_content(name: str, data: bytes) -> str:
    """Return the extension of the format that the data is unmistakably in, or nothing."""
    head = unwrapped(data[:HEAD_BYTES])
    if is_mail(head):
        return "mbox" if holds_several_messages(data) else "eml"
    extension = "tar" if data[_TAR_MARK] in (b"ustar\0", b"ustar ") and b"\0" in data[:100] else _start_of(head)
    if extension in ("zip", "gz", "bz2", "xz") and formats.extension_of(name) in _NOT_ARCHIVES:
        return ""
    if extension == "ole":
        return next((each for stream, each in _OLE_STREAMS.items() if stream.encode("utf-16-le") in data), "")
    return _kind_of_zip(data) if extension == "zip" else extension


def _start_of(head: bytes) -> str:
    found = _START.match(head)
    return str(found.lastgroup) if found else ""


def _kind_of_zip(data: bytes) -> str:
    """Tell office files and e-books, which are zip files too, from archives."""
    import zipfile  # slow to import, and seldom needed

    if declared := _FIRST_MEMBER_TYPE.match(data):
        return _MEDIA_TYPES[declared[1].decode()]
    try:
        members = zipfile.ZipFile(io.BytesIO(data)).namelist()
    except Exception:  # the archive's reader will name the fault
        return "zip"
    return next((each for member, each in _OFFICE_MEMBERS.items() if member in members), "zip")


def _mail_extension(content: Content) -> str:
    if _start_of(content.data) == "ole":
        return "msg"
    is_mailbox = formats.format_of(content.name) == "mailbox" or holds_several_messages(content.data)
    return "mbox" if is_mailbox else "eml"
