import json
from html import escape

import pytest
from parts_support import asides, own_texts, own_words
from reading_support import part_of, zipped

BOOK = "Chapter 1\n\nAn owl sat in the café.\n\nChapter 2\n\nIt flew."
WORDS = " ".join(BOOK.split())
LICENCE = "Donations are welcome at the office of the foundation, on any day of the week but Sunday.\n\n" * 30
START, END = (f"*** {edge} OF THE PROJECT GUTENBERG EBOOK OWLS ***" for edge in ("START", "END"))
NEW = f"The Project Gutenberg eBook of Owls\n\nIt may be copied.\n\n{START}\n\n{BOOK}\n\n{END}\n\n{LICENCE}"
WORDINGS = {
    "new": NEW,
    "marker first": f"{START}\n\n{BOOK}\n\n{END}\n\nThank you.",
    "older": f"Project Gutenberg's Owls, by Ann Reed\n\nTitle: Owls\n\n***START OF THIS PROJECT GUTENBERG EBOOK OWLS\n"
    f"AND HENS***\n\nProduced by Bo Holt and\nhis friends\n\n{BOOK}\n\nEnd of Project Gutenberg's Owls, by Ann\n"
    f"Reed\n\n{END}\n\n{LICENCE}",
    "oldest": f"**The Project Gutenberg Etext of Owls**\n\n{LICENCE}*END*THE SMALL PRINT! FOR ETEXTS*Ver.1*END*\n\n"
    f"This etext was prepared by Bo Holt.\n\n{BOOK}\n\nEnd of the Project Gutenberg Etext of Owls\n",
    "no marker": f"{BOOK}\n\nThe Project Gutenberg EBook of Owls\n\nThis eBook is for the use of anyone anywhere.\n\n"
    "Title: Owls\n\nRelease Date: 2001\n\nProduced by Bo Holt\n",
    "only the credit": f"Produced by Bo Holt and the Online\nDistributed Proofreading Team\n\n{BOOK}",
    "only the licence": f"{BOOK}\n\n{END}\n\nSee the Project Gutenberg License.\n\n{LICENCE}",
}


def paragraphs(text):
    return "".join(f"<p>{escape(each)}</p>" for each in text.split("\n\n"))


def epub(text):
    package = """<package xmlns="http://www.idpf.org/2007/opf" version="3.0"><metadata/><manifest>
    <item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>
    <spine><itemref idref="a"/></spine></package>"""
    container = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
    <rootfile full-path="a.opf" media-type="application/oebps-package+xml"/></rootfiles></container>"""
    page = f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{paragraphs(text)}</body></html>'
    members = {"META-INF/container.xml": container, "a.opf": package, "a.xhtml": page}
    return zipped({"mimetype": "application/epub+zip", **members})


FORMATS = {
    "a.txt": str,
    "windows.txt": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "a.html": paragraphs,
    "spaces.html": lambda text: paragraphs(text).replace(" GUTENBERG ", "&nbsp;GUTENBERG&nbsp;"),
    "a.epub": epub,
}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("wording", WORDINGS)
def test_only_the_book_is_counted(name, wording):
    part = part_of(name, FORMATS[name](WORDINGS[wording]))
    assert own_words(part) == WORDS
    assert {kind for _, kind in asides(part)} == {"imprint"}


def test_a_licence_in_a_footer_is_imprint_and_not_navigation():
    top, bottom = map(paragraphs, NEW.split(BOOK))
    book = paragraphs("An owl sat in the café all through the night, and did not stir.\n\n" * 200)
    part = part_of("a.html", f"<title>Owls | Project Gutenberg</title>{top}{book}<footer>{bottom}</footer>")
    assert [kind for _, kind in asides(part)] == ["imprint", "imprint"]
    assert "Gutenberg" not in own_words(part)


def test_books_one_after_another():
    assert own_words(part_of("a.txt", NEW + WORDINGS["older"] + NEW)) == " ".join([WORDS] * 3)


def test_books_in_the_rows_of_a_table():
    assert own_texts(part_of("a.json", json.dumps([{"text": NEW + LICENCE}] * 2))) == [WORDS] * 2


def test_the_ends_of_a_long_book():
    book = "An owl sat. " * 20_000
    assert own_words(part_of("a.txt", NEW.replace(BOOK, book))) == book.strip()


def test_the_parts_of_a_split_book():
    chapters = [f"Chapter {number}\n\n{'An owl sat. ' * 50}" for number in (1, 2)]
    part = part_of("a.txt", NEW.replace(BOOK, "\n\n".join(chapters)), split="chapter")
    assert (own_texts(part), part.front_matter) == (["", *(" ".join(each.split()) for each in chapters)], [0])
    part = part_of("a.txt", NEW, split="paragraph")
    assert [text for index, text in enumerate(own_texts(part)) if index not in part.front_matter] == BOOK.split("\n\n")


def test_a_text_about_gutenberg_keeps_its_words():
    essay = f"Project Gutenberg's books start with\n\n{START}\n\nand end with\n\n{END}\n\nas a rule."
    assert own_words(part_of("a.txt", essay)) == "Project Gutenberg's books start with and end with as a rule."
    assert not part_of("a.txt", "Produced by Ann Reed\n\nA film on Project Gutenberg.").asides
