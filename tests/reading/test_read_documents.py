import gzip
import io
import lzma
import tarfile

import pytest
from reading_support import docx, part_of, parts_of, pdf, texts, words, zipped

from tfidf_tui.reading import formats, limits
from tfidf_tui.reading.source import WORKSPACE_SIGNATURE

FRENCH = "Le théâtre était fermé; l’été, les élèves répètent à côté du château.\n"
RUSSIAN = "В гимназии он не был в числе первых учеников, исключение составляли математика и латынь.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((FRENCH, each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        *((RUSSIAN, each) for each in ("cp1251", "koi8-r", "cp866", "mac-cyrillic")),
        ("東京は雨です。明日は晴れるでしょう。\n", "cp932"),
        pytest.param("plain words here. " * 20_000 + "the café closed", "cp1252", id="one late accent"),
    ],
)
def test_text_in_common_encodings(text, encoding):
    assert texts(part_of("a.txt", text.replace("\n", "\r\n").encode(encoding))) == [text]


def test_a_given_encoding_is_used_or_refused():
    assert texts(part_of("a", "кот".encode("koi8-r"), encoding="koi8-r")) == ["кот"]
    assert texts(part_of("a", "\ufeffa\rb", encoding="UTF8")) == ["a\nb"]
    assert "not valid utf-8" in str(part_of("a", b"caf\xe9 ", encoding="utf-8").skipped)


def test_an_empty_text_is_a_document_and_binary_is_not():
    assert texts(part_of("a.txt", b"")) == [""]
    assert str(part_of("a.dat", b"\x89PNG\r\n\x1a\n" + bytes(range(256))).skipped) == "binary (image/png)"
    assert "export it as mbox" in str(part_of("a.pst", bytes(range(256))).skipped)


@pytest.mark.parametrize(
    "extension",
    ["pdf", "docx", "doc", "odt", "epub", "pptx", "xlsx", "xls", "parquet", "json", "zip", "gz", "xz", "tar"],
)
def test_a_damaged_or_empty_file_is_skipped(extension):
    assert part_of(f"a.{extension}", b"PK\x03\x04" + bytes(range(200))).skipped
    assert part_of(f"a.{extension}", b"").skipped


def test_every_registered_format_has_a_reader():
    assert all(callable(formats.reader(format)) for format in formats.EXTENSIONS)


def test_html_as_a_reader_sees_it():
    page = """<title>Birds</title><style>p{color:red}</style><!-- note --><p><b>H</b>eron <del>not</del></p>
        <p>r&eacute;ed<br>
        bed

        here</p><ul><li>one<li>two</ul><table><tr><td>a<td>b</table><script>var x</script>"""
    assert texts(part_of("a.html", page)) == ["Birds\n\nHeron\n\nréed\nbed\nhere\n\none\n\ntwo\n\na\n\nb"]
    assert words("a.xhtml", '<?xml version="1.0"?><html><script src="a"/><p>owl</p></html>') == ["owl"]


def test_markdown_without_targets_or_marks():
    text = "# Heron\n\nSee [the marsh](http://x/a_(b)) and [reeds][r][^1] **n**ow.\n\n[r]: http://y\n"
    assert words("a.md", text + "[^1]: Wet\n") == [
        "Heron",
        "See",
        "the",
        "marsh",
        "and",
        "reeds",
        "now",
        "Wet",
    ]


def test_front_matter_becomes_fields():
    part = part_of("a.md", '---\ntitle: "Owls"\ndate: 2020-01-02\ntags:\n  - a\n  - b\n---\nThey sat.\n')
    assert texts(part) == ["Owls\n\nThey sat."]
    assert part.fields == {"title": ["Owls"], "date": ["2020-01-02"], "tags": ["a, b"]}
    assert words("a.md", "---\nNote: owls\nsat here\n---\n") == ["Note", "owls", "sat", "here"]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('<a xmlns="u" k="v"><b>one</b><c>two</c></a>', "one two"),
        ('<p xmlns="u">H<hi>er</hi>on<note>wet</note>sat<lb/>here <del>not</del></p>', "Heron wet sat here"),
        ("<p>caf&eacute;&nbsp;owl</p>", "café owl"),
        ("<item><d><![CDATA[<p>owl <a href='x'>sat</a></p>]]></d></item>", "owl sat"),
        ("<r><style>owl</style><style>p {color: red}</style></r>", "owl"),
        ("<r><x>owl & hen</x><y>sat</y>", "owl hen sat"),
    ],
)
def test_xml(markup, expected):
    assert words("a.xml", markup) == expected.split()


def test_xml_whose_entities_explode_is_refused():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    assert "limit" in str(part_of("a.xml", f'<!DOCTYPE a [<!ENTITY e0 "owl">{entities}]><a>&e9;</a>').skipped)


def test_pdf_joins_hyphens_and_counts_empty_pages():
    part = part_of("a.pdf", pdf(["the her-", "on sat", "still"], [], ["again"]))
    assert (texts(part), part.how) == (["the heron sat\nstill\n\nagain"], "PDF, 3 pages, 1 without text")
    assert "no text" in str(part_of("a.pdf", pdf([])).skipped)


def test_word_files_keep_notes_and_drop_deletions():
    body = (
        "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>H</w:t></w:r><w:r><w:t>eron</w:t></w:r>"
        '<w:r><w:footnoteReference w:id="2"/></w:r>'
        "<w:del><w:r><w:delText>gone</w:delText></w:r></w:del></w:p>"
        "<w:tbl><w:tr><w:tc><w:p><w:r><w:t>cell</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
    )
    assert words("a.docx", docx(body, "wet")) == ["Heron", "cell", "wet"]
    assert words("a.doc", rb"{\rtf1\ansi caf\'e9 {\b o}wl\par}") == ["café", "owl"]


def test_an_encrypted_office_file_names_the_password():
    data = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
    assert str(part_of("a.xlsx", data).skipped) == str(part_of("a.docx", data).skipped) == "locked by a password"


def test_a_compressed_file_is_read_as_what_it_holds():
    assert texts(part_of("a.csv.gz", gzip.compress(b"id,text\n1,owl\n"))) == ["owl"]
    assert texts(part_of("a.XZ", lzma.compress(b"owl"))) == ["owl"]


def test_members_are_read_like_a_folder():
    members = {"b.txt": "owl", "a/in.zip": zipped({"é.md": "*hen*"}), "bad.pdf": "?", "a/": "", ".x/y": ""}
    parts = parts_of("a.zip", zipped(members | {"__MACOSX/b": "", "saved": WORKSPACE_SIGNATURE}))
    assert [(part.member, bytes(part.text), bool(part.skipped)) for part in parts] == [
        ("/a/in.zip/é.md", b"hen", False),
        ("/b.txt", b"owl", False),
        ("/bad.pdf", b"", True),
    ]


def test_a_locked_member():
    data = bytearray(zipped({"a.txt": "owl"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    assert str(part_of("a.zip", bytes(data)).skipped) == "locked by a password"


def test_tar():
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        entry = tarfile.TarInfo("./d/a.txt")
        entry.size = 3
        archive.addfile(entry, io.BytesIO(b"owl"))
    part = part_of("a.tgz", stream.getvalue())
    assert (part.member, texts(part)) == ("/d/a.txt", ["owl"])


def test_limits_on_archives(monkeypatch):
    nested = b"owl"
    for name in ["a.txt", *["a.zip"] * limits.NESTING]:
        nested = zipped({name: nested})
    assert "limit of 5 archives" in str(part_of("a.zip", nested).skipped)
    monkeypatch.setattr(limits, "UNPACKED_BYTES_AT_ANY_RATIO", limits.MB)
    bomb = b"a" * 4 * limits.MB
    assert "limit of 1 MB" in str(part_of("a.gz", gzip.compress(bomb)).skipped)
    large, small = parts_of("a.zip", zipped({"a": bomb, "b": "owl"}))
    assert ("limit of 1 MB" in str(large.skipped), texts(small)) == (True, ["owl"])
    monkeypatch.setattr(limits, "MEMBERS", 1)
    assert "members" in str(part_of("a.zip", zipped({"a": "", "b": ""})).skipped)


@pytest.mark.parametrize(
    ("how", "text", "pieces"),
    [
        ("paragraph", "\nowl\r\nsat\r\n \r\n\r\nhen\n", ["owl\nsat", "hen"]),
        ("line", "owl\n\nhen\rfox", ["owl", "hen", "fox"]),
        ("words:2", " one two — three\nfour, five", ["one two —", "three\nfour,", "five"]),
        ("words:2", "𐌲 我们在北京学习", ["𐌲 我们", "在北京", "学习"]),
        (
            "regex:^(Chapter) ",
            "Preface\nChapter 1\na Chapter b\nChapter 2",
            ["Preface", "Chapter 1\na Chapter b", "Chapter 2"],
        ),
        ("regex:^Chapter", "owl", ["owl"]),
        ("line", "", [""]),
    ],
)
def test_split(how, text, pieces):
    part = part_of("a.txt", text, split=how)
    assert (texts(part), part.suffixes[-1]) == (pieces, f"#{len(pieces)}")


@pytest.mark.parametrize("heading", ["Chapter {}", "CHAPTER {}. The Owl", " {}", "{}.", "{}. THE OWL", "第{}章 梟"])
@pytest.mark.parametrize("numerals", ["1 2 3", "I II III"])
def test_split_into_chapters_passes_over_the_contents(heading, numerals):
    headings = [heading.format(numeral) for numeral in numerals.split()]
    prose = "I saw the owl.\n12\nPart 2 of it flew off, and the rest stayed.\n\n" * 6
    book = "Contents\n\n" + "\n\n".join(headings) + "".join(f"\n\n{each}\n\n{prose}" for each in headings)
    starts = [text.partition("\n")[0] for text in texts(part_of("a.txt", book, split="chapter"))]
    assert starts == ["Contents", *map(str.strip, headings)]


def test_split_rows_keep_their_fields():
    part = part_of("a.csv", 'id,text\n7,"owl\nsat"\n8,hen\n', split="line")
    assert (part.suffixes, part.fields) == (["#1#1", "#1#2", "#2#1"], {"id": ["7", "7", "8"]})
