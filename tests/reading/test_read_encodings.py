import json

import pytest
from mail_support import by_kind, raw
from reading_support import part_of, parts_of, texts, zipped

from tfidf_tui.reading.causes import Fault
from tfidf_tui.reading.double_encoding import repair_double_encoding
from tfidf_tui.reading.source import PageStart, Part

FRENCH = "Le théâtre était fermé; les élèves répètent à côté du château. "
RUSSIAN = "Выдра пришла к плотине утром, а цапля весь день стояла в камышах. "


def twice(text, misread_as="latin-1"):
    return text.encode().decode(misread_as)


@pytest.mark.parametrize("text", [FRENCH, RUSSIAN])
@pytest.mark.parametrize("given", ["", "utf-8"])
@pytest.mark.parametrize(
    ("name", "frame"),
    [("a.txt", b"%b"), ("a.md", b"%b"), ("a.html", b"<p>%b"), ("a.csv", b'text\n"%b"'), ("a.eml", b"To: a\n\n%b")],
)
def test_a_damaged_byte_costs_only_itself_and_is_counted(text, given, name, frame):
    part = part_of(name, frame % (text.encode() + b"\xe9 owl"), encoding=given)
    assert texts(part) == [text + "\ufffd owl"]
    assert part.how.endswith(", 1 damaged byte")


def test_a_file_cut_inside_a_letter():
    assert texts(part_of("a.txt", "выдра".encode()[:-1])) == ["выдр\ufffd"]
    assert texts(part_of("a.txt", "выдра".encode("utf-16")[:-1])) == ["выдр\ufffd"]


def test_damage_is_counted_for_its_own_member():
    parts = parts_of("a.zip", zipped({"a.txt": "owl", "b.txt": FRENCH.encode() + b"\xff\xff", "c.txt": "é"}))
    assert [part.how for part in parts] == ["text, ascii", "text, utf-8, 2 damaged bytes", "text, utf-8"]


@pytest.mark.parametrize(
    ("text", "real", "given"),
    [
        (FRENCH, "cp1252", "utf-8"),
        (RUSSIAN, "cp1251", "utf-8"),
        (RUSSIAN, "utf-8", "cp1252"),
        (FRENCH, "utf-8", "ascii"),
    ],
)
def test_a_wholly_wrong_encoding_is_refused(text, real, given):
    assert part_of("a.txt", (text * 5).encode(real), encoding=given).skipped.fault == Fault.WRONG_ENCODING


def test_a_byte_order_mark_outranks_the_option():
    assert texts(part_of("a.txt", "кот".encode("utf-16"), encoding="koi8-r")) == ["кот"]


@pytest.mark.parametrize(
    ("name", "markup", "encoding", "text"),
    [
        ("a.html", '<meta charset="Shift_JIS"><script>' + "a;\n" * 9000 + "</script>{}", "shift_jis", "東京"),
        ("a.html", '<meta http-equiv="Content-Type" content="text/html; charset=koi8-r">{}', "koi8-r", "кот"),
        ("a.xml", '<?xml version="1.0" encoding="ISO-8859-9"?><p>{}</p>', "iso8859-9", "dağ"),
        ("a.html", '<meta charset="windows-1251">{}', "utf-8", "кот"),
        ("a.html", '<meta charset="utf-8">{}', "cp1251", RUSSIAN.strip()),
    ],
    ids=["meta", "http-equiv", "xml", "saved again as UTF-8", "wrongly declared UTF-8"],
)
def test_a_declared_charset(name, markup, encoding, text):
    assert texts(part_of(name, markup.format(text).encode(encoding))) == [text]


def test_a_damaged_byte_does_not_undo_a_declaration():
    part = part_of("a.html", '<meta charset="Shift_JIS"><p>東京は雨です。'.encode("shift_jis") + b"\x81 owl")
    assert (texts(part), part.how) == (["東京は雨です。\ufffd owl"], "HTML, cp932, 1 damaged byte")


def test_a_stray_null_does_not_hide_damaged_utf8():
    assert texts(part_of("a.log", RUSSIAN.encode() * 5 + b"\xd0\0")) == [RUSSIAN * 5 + "\ufffd\0"]


def test_damage_is_counted_in_a_large_file():
    part = part_of("a.txt", b"a" + RUSSIAN.encode() * 10_000 + b"\xff")
    assert (texts(part), part.how) == (["a" + RUSSIAN * 10_000 + "\ufffd"], "text, utf-8, 1 damaged byte")


@pytest.mark.parametrize("text", ["the café closed", "It’s late.", "£5 a day", "We met at the café"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_short_text_with_one_letter_beyond_ascii(text, encoding):
    assert texts(part_of("a.txt", text.encode(encoding))) == [text]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("plain words here. " * 2000 + RUSSIAN, "cp1251"),
        ("plain words here.\n" * 2000 + RUSSIAN, "koi8-r"),
        ("\x1b[31merror\x1b[0m disk\n", "ascii"),
        (f"\x1b[31m{FRENCH}\x1b[0m\n", "cp1252"),
        (FRENCH * 5 + "\0", "cp1252"),
        ("東京は雨です。", "iso2022_jp"),
    ],
    ids=["late", "late line", "colours", "legacy colours", "a null", "ISO 2022"],
)
def test_text_that_is_hard_to_tell(text, encoding):
    assert texts(part_of("a.log", text.encode(encoding))) == [text]


def test_double_encoding_is_repaired_in_texts_and_fields():
    records = [{"who": twice("Zoë"), "text": twice(RUSSIAN)}, {"who": "Léa", "text": FRENCH}]
    part = part_of("a.json", json.dumps(records))
    assert ([text.strip() for text in texts(part)], part.fields) == (
        [RUSSIAN.strip(), FRENCH.strip()],
        {"who": ["Zoë", "Léa"]},
    )
    assert part.how.endswith("double encoding repaired")


def test_asides_and_pages_move_with_a_repair():
    part = part_of("a.eml", raw(twice("It’s fermé.\n> Le café?\nOui.", "cp1252")))
    assert by_kind(part) == {"own": "Re: Roof It’s fermé. Oui.", "quoted": "> Le café?"}
    paged = Part(text=twice("café owl").encode(), sizes=[11], pages=[PageStart(0, 1), PageStart(8, 2)])
    repair_double_encoding(paged)
    assert (paged.text[paged.pages[1].offset :], paged.sizes) == (b"owl", [9])


@pytest.mark.parametrize("text", ["«\xa0Il est fermé\xa0»", "IRMÃ E MÃE", "„Der Fuß“ und das Maß…"])
def test_clean_text_is_left_alone(text):
    part = part_of("a.txt", text)
    assert (texts(part), part.how) == ([text], "text, utf-8")
