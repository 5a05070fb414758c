"""One compressed file, which is read as the file inside it: `a.csv.gz` as `a.csv`."""

import io
from importlib import import_module

from tfidf_tui.reading.archives import unpack
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.dispatch import read_content
from tfidf_tui.reading.formats import extension_of
from tfidf_tui.reading.source import Part

_MODULES = {"bz2": "bz2", "xz": "lzma"}


def read(content: Content) -> list[Part]:
    if not content.data:  # gzip would take it for an empty text
        raise EOFError
    extension = extension_of(content.name)
    name = content.name[: -len(extension) - 1] + (".tar" if extension == "tgz" else "")
    with import_module(_MODULES.get(extension, "gzip")).open(io.BytesIO(content.data)) as stream:
        data = unpack(stream, content.allowance)
    parts = read_content(content._replace(name=name, data=data, depth=content.depth + 1))
    for part in parts:
        if part.how:
            part.how += f", unpacked from {extension}"
    return parts
