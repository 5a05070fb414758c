"""Each format's reader beside its bare library, in one process and on the same bytes.

The bare side makes only the library calls that turn the bytes into UTF-8 text, encoding detection included.
It is told the delimiter and the text column, and keeps no names or fields.

    python tests/bench/formats.py FOLDER
"""

import csv
import email
import gzip
import io
import json
import mailbox
import random
import sys
import tempfile
import time
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import anydoc
import bibtexparser
import chardet
import pyarrow as pa
import pyarrow.parquet as pq
import pypdfium2
import pyromark
import rispy
import webvtt
from pylatexenc.latex2text import LatexNodes2Text
from python_calamine import CalamineWorkbook
from selectolax.lexbor import LexborHTMLParser

from tfidf_tui.reading.content import Content
from tfidf_tui.reading.dispatch import read_content
from tfidf_tui.reading.formats import extension_of
from tfidf_tui.reading.limits import Allowance
from tfidf_tui.settings.options import Settings

ROWS = 20_000
BYTES_A_FORMAT = 8 << 20
LEAST_ROUNDS = 3
SECONDS_A_FORMAT = 0.3
INLINE_TAGS = [
    "a",
    "abbr",
    "b",
    "cite",
    "code",
    "em",
    "font",
    "i",
    "small",
    "span",
    "strong",
    "sub",
    "sup",
    "u",
]


def decoded(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    return data.decode(encoding or "utf-8", "replace")


def html_text(markup: str) -> str:
    tree = LexborHTMLParser(markup)
    tree.strip_tags(["script", "style"])
    tree.unwrap_tags(INLINE_TAGS)
    tree.merge_text_nodes()
    return tree.text(separator=" ")


def delimited(data: bytes, delimiter: str) -> list[str]:
    return [row[-1] for row in csv.reader(io.StringIO(decoded(data), newline=""), delimiter=delimiter)]


def sheets(data: bytes) -> list[str]:
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    tables = (workbook.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in workbook.sheet_names)
    return [str(row[-1]) for table in tables for row in table]


def pdf(data: bytes) -> list[str]:
    with pypdfium2.PdfDocument(data) as document:
        return [page.get_textpage().get_text_range() for page in document]


def office(data: bytes) -> list[str]:
    document = anydoc.to_document(data)
    return list(block_texts([*document.blocks, *(block for note in document.notes for block in note.blocks)]))


def block_texts(blocks: Iterable[anydoc.Block]) -> Iterator[str]:
    for block in blocks:
        if content := block.content:
            yield "".join([inline.text or "" for inline in content])
        elif listing := block.list:
            yield from block_texts(inner for item in listing.items for inner in item.blocks)
        elif table := block.table:
            cells = (slot.cell for row in table.grid for slot in row)
            yield from block_texts(inner for cell in cells if cell for inner in cell.blocks)
        else:
            yield from block_texts(block.blocks or ())


def message_texts(message: email.message.Message) -> list[str]:
    bodies = [part for part in message.walk() if part.get_content_maintype() == "text"]
    return [str(message["subject"]), *(decoded(part.get_payload(decode=True)) for part in bodies)]


def mbox(data: bytes) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:  # `mailbox` reads only from a path
        path = Path(scratch, "mail")
        path.write_bytes(data)
        box = mailbox.mbox(path)
        texts = [text for message in box for text in message_texts(message)]
        box.close()
    return texts


def zip_members(data: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        return [text for name in names for text in bare(name, archive.read(name))]


BARE: dict[str, Callable[[bytes], list[str]]] = {
    "txt": lambda data: [decoded(data)],
    "csv": lambda data: delimited(data, ","),
    "tsv": lambda data: delimited(data, "\t"),
    "json": lambda data: [record["text"] for record in json.loads(decoded(data))],
    "jsonl": lambda data: [json.loads(line)["text"] for line in decoded(data).splitlines()],
    "parquet": lambda data: pq.read_table(pa.BufferReader(data), use_threads=False).to_pydict()["text"],
    "md": lambda data: [html_text(pyromark.html(decoded(data), options=pyromark.Options.ENABLE_TABLES))],
    "html": lambda data: [html_text(decoded(data))],
    "xml": lambda data: [" ".join(ElementTree.fromstring(decoded(data)).itertext())],
    "pdf": pdf,
    "srt": lambda data: [cue.text for cue in webvtt.from_string(decoded(data), format="srt").captions],
    "vtt": lambda data: [cue.text for cue in webvtt.from_string(decoded(data)).captions],
    "ipynb": lambda data: ["".join(cell["source"]) for cell in json.loads(data)["cells"]],
    "tex": lambda data: [LatexNodes2Text().latex_to_text(decoded(data))],
    "ris": lambda data: [record.get("abstract", "") for record in rispy.loads(decoded(data))],
    "bib": lambda data: [str(entry.get("title")) for entry in bibtexparser.parse_string(decoded(data)).entries],
    "eml": lambda data: message_texts(email.message_from_bytes(data)),
    "mbox": mbox,
    "zip": zip_members,
    **dict.fromkeys(("xlsx", "xls", "ods"), sheets),
    **dict.fromkeys(("docx", "doc", "odt", "epub", "rtf", "pptx", "ppt", "odp"), office),
}


def bare(name: str, data: bytes) -> list[str]:
    if extension_of(name) == "gz":
        return bare(name[:-3], gzip.decompress(data))
    return BARE.get(extension_of(name), BARE["txt"])(data)


def read_bare(name: str, data: bytes) -> object:
    return [text.encode(errors="replace") for text in bare(name, data)]


def read_ours(name: str, data: bytes, settings: Settings = Settings()) -> list:  # noqa: B008
    return read_content(Content(name, data, settings, Allowance(len(data))))


def generated() -> dict[str, bytes]:
    """Return one table in each table format, and its texts as Markdown and XML."""
    chance = random.Random(1)
    words = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(2, 9))) for _ in range(5000)] + ["café,"]
    header = ["year", "author", "text"]
    rows = [[1900 + n % 120, chance.choice(words), " ".join(chance.choices(words, k=50))] for n in range(ROWS)]
    records = [dict(zip(header, row, strict=True)) for row in rows]
    samples = {
        "json": json.dumps(records),
        "jsonl": "\n".join(map(json.dumps, records)),
        "md": "".join(f"## {year}\n\n[{by}](https://example.org) *{text}*\n\n" for year, by, text in rows),
        "xml": f"<all>{''.join(f'<entry><by>{by}</by><p>{text}</p></entry>' for _, by, text in rows)}</all>",
    }
    for extension, delimiter in (("csv", ","), ("tsv", "\t")):
        stream = io.StringIO()
        csv.writer(stream, delimiter=delimiter).writerows([header, *rows])
        samples[extension] = stream.getvalue()
    parquet = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records), parquet)
    binary = {"parquet": parquet.getvalue(), "ods": ods([header, *rows]), "xlsx": xlsx([header, *rows])}
    binary["gz"] = gzip.compress("\n".join(text for _, _, text in rows).encode())
    return {extension: text.encode() for extension, text in samples.items()} | binary


def ods(rows: list[list]) -> bytes:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = ("".join(cell.format(escape(str(value))) for value in row) for row in rows)
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        package.writestr("content.xml", f'<body><table:table table:name="A">{table}</table:table></body>')
    return stream.getvalue()


def xlsx(rows: list[list]) -> bytes:
    cells = ("".join(f'<c t="inlineStr"><is><t>{escape(str(value))}</t></is></c>' for value in row) for row in rows)
    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    relation = f'<Relationships><Relationship Id="r" Type="{schema}/{{}}" Target="{{}}"/></Relationships>'
    sheets = f'<workbook xmlns:r="{schema}"><sheets><sheet name="A" sheetId="1" r:id="r"/></sheets></workbook>'
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("_rels/.rels", relation.format("officeDocument", "xl/workbook.xml"))
        package.writestr("xl/workbook.xml", sheets)
        package.writestr("xl/_rels/workbook.xml.rels", relation.format("worksheet", "worksheets/a.xml"))
        table = "".join(f"<row>{row}</row>" for row in cells)
        package.writestr("xl/worksheets/a.xml", f"<worksheet><sheetData>{table}</sheetData></worksheet>")
    return stream.getvalue()


def is_read_by_both(name: str, data: bytes) -> bool:
    try:
        read_bare(name, data)
    except Exception:
        return False
    return not any(part.skipped for part in read_ours(name, data))


def best_times(files: list[tuple[str, bytes]]) -> tuple[float, float]:
    """Return our time and the library's. They run in turns, so that a busy machine slows both."""
    times: dict[Callable[[str, bytes], object], list[float]] = {read_ours: [], read_bare: []}
    while len(times[read_ours]) < LEAST_ROUNDS or sum(times[read_ours]) < SECONDS_A_FORMAT:
        for read, taken in times.items():
            start = time.perf_counter()
            for name, data in files:
                read(name, data)
            taken.append(time.perf_counter() - start)
    return min(times[read_ours]), min(times[read_bare])


def measure(folder: Path) -> list[tuple[str, float, float]]:
    """Return the name, our seconds and the library's for each format under `folder` and each generated sample."""
    samples: dict[str, list[tuple[str, bytes]]] = defaultdict(list)
    sizes: dict[str, int] = defaultdict(int)
    for path in sorted(folder.rglob("*")):
        extension = extension_of(path.name)
        if (extension in BARE or extension == "gz") and path.is_file() and sizes[extension] < BYTES_A_FORMAT:
            data = path.read_bytes()
            if is_read_by_both(path.name, data):
                samples[extension].append((path.name, data))
                sizes[extension] += len(data)
    for extension, data in generated().items():
        if not is_read_by_both(f"sample.{extension}", data):  # a failure would look like speed
            raise RuntimeError(f"the generated {extension} sample was not read")
        samples[f"{extension} (generated)"].append((f"sample.{extension}", data))
    return [(format, *best_times(files)) for format, files in sorted(samples.items())]


if __name__ == "__main__":
    for format, ours, library in measure(Path(sys.argv[1])):
        print(f"{format:20} {ours * 1000:9.2f} ms {library * 1000:9.2f} ms {ours / library - 1:+6.0%}")
