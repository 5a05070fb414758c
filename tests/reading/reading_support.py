"""Reading in one line, files built in memory, and jobs for workers, which can import only from a module."""

import io
import os
import re
import time
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from parts_support import spans

from tfidf_tui.reading import dispatch, formats
from tfidf_tui.reading.load import read_files
from tfidf_tui.reading.source import File
from tfidf_tui.reading.walk import root, walk
from tfidf_tui.runtime import progress
from tfidf_tui.settings.options import Settings


def parts_of(name, data, **options):
    """Return the parts of a file with these bytes, read in this process."""
    data = data.encode() if isinstance(data, str) else data
    return dispatch.read_file((File(name, name), data), Settings().changed(**options), {})


def part_of(name, data, **options):
    (part,) = parts_of(name, data, **options)
    return part


def texts(part):
    assert not part.skipped
    assert len(part.suffixes) == len(part.sizes)
    assert all(len(values) == len(part.sizes) for values in part.fields.values())
    return [part.text[start:end].decode() for start, end in spans(part)]


def words(name, data):
    return re.findall(r"\w+", " ".join(texts(part_of(name, data))))


def read_paths(*paths, **options):
    return read_files(walk([root(path) for path in paths]), Settings().changed(**options))


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def pdf(*pages):
    """Return a PDF with these lines on each page."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for lines in pages:
        drawing = "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
        objects += [
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >> "
            f"/Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(drawing)} >>\nstream\n{drawing}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF".encode()


_RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def _relations(*targets):
    links = (f'<Relationship Id="r{n}" Type="{_RELATION}/{k}" Target="{t}"/>' for n, (k, t) in enumerate(targets))
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(links)}</Relationships>'


def docx(body, footnote):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    note = f'<w:footnote w:id="2"><w:p><w:r><w:t>{footnote}</w:t></w:r></w:p></w:footnote>'
    return zipped(
        {
            "_rels/.rels": _relations(("officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": _relations(("footnotes", "footnotes.xml")),
            "word/document.xml": f"<w:document {namespace}><w:body>{body}</w:body></w:document>",
            "word/footnotes.xml": f"<w:footnotes {namespace}>{note}</w:footnotes>",
        }
    )


def xlsx(**sheets):
    """Return a workbook. A cell is text, a number, or a tuple that holds a date's serial number."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c s="1"><v>{value[0]}</v></c>' if isinstance(value, tuple) else f"<c><v>{value}</v></c>"

    listed = "".join(f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets))
    members = {
        "_rels/.rels": _relations(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns:r="{_RELATION}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relations(*(("worksheet", f"worksheets/{each}.xml") for each in sheets)),
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    }
    for name, rows in sheets.items():
        data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        members[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
    return zipped(members)


def crash():
    os._exit(9)


def hang(pid_file=None):
    """Never end, and hold the GIL all the while, as a parser in C would."""
    if pid_file:
        Path(f"{pid_file}.new").write_text(str(os.getpid()))
        os.replace(f"{pid_file}.new", pid_file)
    sum(range(10**15))


def count_to(total):
    for done in range(total):
        progress.report("Counting", done, total)
    print("noise that must not reach the replies", flush=True)
    return os.getpid()


def read_batch_with_faulty_parser(*args):
    """Call `read_batch` with readers that crash on a file that says CRASH, and hang on one that says HANG."""

    def reader(format, real=formats.reader):
        def read(content):
            {b"CRASH": crash, b"HANG": hang}.get(content.data, int)()
            return real(format)(content)

        return read

    formats.reader = reader
    return dispatch.read_batch(*args)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")
