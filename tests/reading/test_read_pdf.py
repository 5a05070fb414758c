import pytest
from parts_support import asides, own_words
from reading_support import part_of, pdf, texts

BODIES = [f"The {animal} came by." for animal in ("otter", "heron", "vole", "stoat", "pike", "wren", "toad", "hare")]


def read(*pages):
    return part_of("a.pdf", pdf(*pages))


def raised(text):
    """Return what raises this text inside a line of `pdf`."""
    return f") Tj /F 8 Tf 4 Ts ({text}) Tj /F 12 Tf 0 Ts ("


def accented(accent, letter):
    """Return what prints an accent, given by its octal code, over a letter as TeX does."""
    return f") Tj [-110 (\\{accent}) 443 ({letter})] TJ ("


def test_every_page_has_a_start():
    part = read([], ["caf\\361"], [], [], ["hen"], [])
    assert texts(part) == ["cafæ\n\nhen"]
    assert part.pages == [(0, 1), (0, 2), (5, 3), (5, 4), (7, 5), (10, 6)]


def test_a_scan_names_a_tool():
    assert "ocrmypdf" in str(read([]).skipped)


@pytest.mark.parametrize(
    "margins",
    [
        lambda page: (["River Notes, Vol. 12"], [f"Page {page + 1} of 8"]),
        lambda page: ([], [f"- {page + 241} -"]),
        lambda page: ([["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"][page]], []),
        lambda page: (["River Notes", "Draft"], ["Not for sale", f"RN-{page + 100:06}"]),
        lambda page: (["Spring" if page < 3 else "Summer" if page < 5 else "Autumn"], []),
        lambda page: (["River Notes" if page % 2 else "Ann Reed"], []),
        lambda page: (["River Notes"] * (page % 2), []),
        lambda page: ([f"{'AAABCDDD'[page]} words {page + 7}"], []),
        lambda page: ([f"River Notes {page + 1}"], []) if page % 4 else ([], [f"{page + 1}"]),
    ],
)
def test_running_heads(margins):
    pages = [[*margins(page)[0], body, *margins(page)[1]] for page, body in enumerate(BODIES)]
    part = read(*pages)
    assert own_words(part) == " ".join(BODIES)
    assert texts(part) == ["\n\n".join(map("\n".join, pages))]
    assert {kind for _, kind in asides(part)} == {"running head"}


@pytest.mark.parametrize(
    "pages",
    [
        pytest.param([["Examples"] * (page in (2, 3)) + [body] for page, body in enumerate(BODIES)], id="by chance"),
        pytest.param([[body, f"{page + 1} See {body}"] for page, body in enumerate(BODIES)], id="a note a page"),
        pytest.param([[f"{page * 7} {page * 31}", body] for page, body in enumerate(BODIES)], id="rows of numbers"),
        pytest.param([["Visitors", *BODIES[:count]] for count in (1, 2, 3, 4)], id="a slide in stages"),
        pytest.param(
            [
                ["Usage", *(line for step in "abc" for line in (f"{step} {body}", f"{body} {step}", "Usage")), body]
                + [f"{step} {body} {step}" for step in "abc"]
                for body in BODIES
            ],
            id="a heading that is common inside pages",
        ),
        pytest.param([["Minutes 2024", "All were there."]], id="one page"),
    ],
)
def test_what_is_no_running_head(pages):
    assert not read(*pages).asides


@pytest.mark.parametrize(
    ("pages", "expected"),
    [
        ([["the govern-", "1"], ["ment fell", "2"]], "the government fell"),
        ([["Notes", "the govern-"], [], ["Notes", "ment, then"]], "the government, then"),
        ([["a long-", "term plan, Long-term"]], "a long-term plan, Long-term"),
        ([["a long-"], ["term plan, long-term"]], "a long-term plan, long-term"),
        ([["up-to-", "date, up-to-date"]], "up-to-date, up-to-date"),
        ([["UTF-", "8 by Reed-", "Jones, MAP-", "PING"]], "UTF-8 by Reed-Jones, MAPPING"),
        ([["harbour, har-", "1 A note."], ["bour wall"]], "harbour, harbour 1 A note. wall"),
        ([["harbour", "1 A har-"], ["wall stood", "bour, note"]], "harbour 1 A harbour, wall stood note"),
        ([["into it, in-"], ["ert, they said", "to go to"]], "into it, inert, they said to go to"),
        ([["and so-"], ["Next came"]], "and so- Next came"),
    ],
)
def test_broken_words(pages, expected):
    assert own_words(read(*pages)) == expected


def test_a_broken_word_belongs_to_the_page_where_it_starts():
    part = read(["the govern-", "1"], ["ment fell", "2"])
    assert part.text[part.pages[1].offset :] == b"fell\n2"


def test_a_raised_note_number_is_not_part_of_its_word():
    line = f"The harbour{raised(12)} has B12{raised(3)} and mp3 on 4 km{raised(2)} of {raised(5)}land"
    assert own_words(read([line])) == "The harbour 12 has B12 3 and mp3 on 4 km2 of 5 land"


def test_an_accent_joins_the_letter_that_it_stands_on():
    line = f"Br{accented(310, 'u')}cke ferm{accented(302, 'e')} l{accented(301, 'a')} it\\302s x^a"
    assert own_words(read([line])) == "Brücke fermé là it´s x^a"
