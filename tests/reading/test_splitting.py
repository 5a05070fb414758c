from bisect import bisect_right

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from parts_support import asides, own_texts, spans
from reading_support import part_of, texts

from tfidf_tui.reading.asides import AsideKind
from tfidf_tui.reading.parts import document_with_asides
from tfidf_tui.reading.source import PageStart
from tfidf_tui.reading.splitting import split

HEAD = AsideKind.RUNNING_HEAD
PROSE = "The owl sat by the weir for a long while, and the heron stood in the reeds.\n" * 4


def paged(*pages):
    """A document with these stretches on each page."""
    part = document_with_asides([stretch for page in pages for stretch in page], "PDF")
    sizes = [sum(len(text.encode()) for text, _ in page) for page in pages]
    part.pages = [PageStart(sum(sizes[:index]), index + 1) for index in range(len(pages))]
    return part


def described(part):
    """Each byte that is not white space, with its kind of aside and its page."""
    kinds = {offset: aside.kind for aside in part.asides for offset in range(aside.start, aside.end)}
    offsets = [page.offset for page in part.pages]
    return [
        (byte, kinds.get(offset), part.pages[bisect_right(offsets, offset) - 1].number)
        for offset, byte in enumerate(part.text)
        if byte not in b" \n"
    ]


stretch = st.tuples(
    st.sampled_from(["owl ", "café", "東京 ", "\n", "\n\n", " ", "\n\nChapter 1\n\n", "\n\nChapter 2\n\n"]),
    st.sampled_from([None, None, HEAD, AsideKind.QUOTED]),
)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    pages=st.lists(st.lists(stretch, max_size=6), min_size=1, max_size=5),
    how=st.sampled_from(["paragraph", "line", "words:2", "page", "chapter", "speaker", "regex:f"]),
)
def test_every_character_keeps_its_aside_and_its_page(pages, how):
    whole = paged(*pages)
    part = split(whole, how)
    assert described(part) == described(whole)
    assert {start for start, _ in spans(part)} <= {page.offset for page in part.pages}
    assert all(any(start <= aside.start < aside.end <= end for start, end in spans(part)) for aside in part.asides)


def test_asides_stay_with_their_rows():
    part = part_of("t.csv", 'text\n"é<br>owl\nsat"\nplain\n"<i>hen\nran</i>"\n', split="line")
    assert own_texts(part) == ["é owl", "sat", "plain", "hen", "ran"]


def test_pages_keep_their_numbers():
    part = split(paged([("owl\n\n", None)], [], [("Head\n", HEAD), ("hen", None)], []), "page")
    assert (own_texts(part), part.suffixes) == (["owl", "", "hen", ""], ["#1", "#2", "#3", "#4"])
    assert [page.number for page in part.pages] == [1, 2, 3, 4]


def test_without_pages_form_feeds_cut():
    assert texts(part_of("a.txt", "an owl sat\n\non a post", split="page")) == ["an owl sat\n\non a post"]
    assert texts(split(document_with_asides([("owl\f\fhen\f\n", None)], ""), "page")) == ["owl", "", "hen"]


def test_a_piece_of_nothing_but_asides_is_not_ticked():
    whole = document_with_asides([("Licence\n\n", AsideKind.IMPRINT), ("owl\n\n* * *", None)], "text")
    assert (split(whole, "paragraph").front_matter, split(whole, "paragraph", True).front_matter) == ([0], [])
    assert split(document_with_asides([("all\nquoted", AsideKind.QUOTED)], ""), "line").front_matter == []


def test_named_groups_become_fields():
    data = 'day,text\nsome,"Log\n== Monday!\nowl\n== Tuesday\nhen"\n'
    part = part_of("t.csv", data, split=r"regex:^== (?P<Day>\w+)(?P<mark>!)?")
    assert own_texts(part) == ["Log", "owl", "hen"]
    assert part.fields == {"day": ["some", "Monday", "Tuesday"], "mark": ["", "!", ""]}
    assert asides(part) == [("== Monday!", "markup"), ("== Tuesday", "markup")]


def first_lines(part):
    return [text.partition("\n")[0] for text in texts(part)]


def book(headings, front="The Harbour"):
    return front + "".join(f"\n\n{heading}\n\n{PROSE}" for heading in headings)


@pytest.mark.parametrize(
    "headings",
    [
        "Chapter One|Chapter Twenty-One: The Owl|CHAPTER THE LAST",
        "The First Chapter|Second Chapter.|Chapter 3 The Owl",
        "Erstes Kapitel|Zwölftes Capitel. Die Eule|21. Kapitel",
        "CHAPITRE PREMIER|Deuxième chapitre|Chapitre vingt et un",
        "Capítulo primero. Que trata del búho|CAPITULO II|Tercer capítulo",
        "Capitolo primo|CAPITOLO UNDICESIMO|Cap. XII.",
        "Capítulo primeiro|Capítulo décimo segundo|Último capítulo",
        "EERSTE HOOFDSTUK.|Hoofdstuk twee|Derde hoofdstuk",
        "Глава первая|ГЛАВА II|Эпилог",
        "第一章 梟|第二回|第十三章　鷺",
        "Prologue|Letter 1|Book the Second",
        "# Chapter 1|**Chapter 2**|_Chapter 3_",
        "I. The Owl|II. The Heron|IV. The Eel",
    ],
)
@pytest.mark.parametrize("between_entries", [None, "\n", "\n\n"])
def test_chapters_in_each_language(headings, between_entries):
    headings = headings.split("|")
    contents = "\n\n" + between_entries.join(headings) if between_entries else ""
    part = part_of("a.txt", book(headings, "The Harbour" + contents), split="chapter")
    assert first_lines(part) == ["The Harbour", *headings]
    assert (part.fields["chapter"], part.front_matter) == (["", "1", "2", "3"], [0])


@pytest.mark.parametrize("summary", ["", PROSE])
def test_contents_before_a_preface_or_at_the_end(summary):
    headings = ["Chapter 1", "Chapter 2", "Chapter 3"]
    contents = "".join(f"\n\n{heading}\n{summary}" for heading in headings) + "\n\nEpilogue\n\n"
    body = "".join(f"\n\n{heading}\n\n{PROSE * 20}" for heading in [*headings, "Epilogue"])
    for text in (f"Title{contents}Preface\n\n{PROSE}{body}", f"Title{body}{contents}"):
        assert first_lines(part_of("a.txt", text, split="chapter")) == ["Title", *headings, "Epilogue"]


@pytest.mark.parametrize(
    "line",
    ["Chapter 4 shows the owl", "Chapter and verse", "Part of it", "Chapter 4.2", "17", "Book a room", "2. Stir."],
)
def test_a_line_that_is_no_heading(line):
    part = part_of("a.txt", book([line]), split="chapter")
    assert (len(part.sizes), part.front_matter, part.fields) == (1, [], {"chapter": [""]})


def test_numbered_sections_are_not_chapters():
    for one, two in (("Chapter 1", "Chapter 2"), ("I. THE OWL", "II. THE HERON")):
        part = part_of("a.txt", book([one, "I.", "II.", two, "I.", "II."]), split="chapter")
        assert first_lines(part) == ["The Harbour", one, two]


def test_running_heads_start_no_chapter():
    def page(head, heading=""):
        return [(f"{head}\n", HEAD), (f"{heading}{PROSE}\n", None)]

    pages = page("1", "1 Owls\n"), page("Chapter 1: Owls"), page("Chapter 2: Eels"), page("4", "2 Eels\n")
    part = split(paged(*pages), "chapter")
    assert [text[:6] for text in own_texts(part)] == ["", "1 Owls", "2 Eels"]
    unlabelled = book(["Chapter 1", "Chapter 1", "Chapter 2", "Chapter 2"])
    assert first_lines(part_of("a.txt", unlabelled, split="chapter")) == ["The Harbour", "Chapter 1", "Chapter 2"]


def test_text_before_a_late_heading_stays_ticked():
    for text in (book(["Chapter 2", "Chapter 3"], PROSE), book(["Epilogue"], PROSE * 50)):
        part = part_of("a.txt", text, split="chapter")
        assert not part.front_matter and "stays ticked" in part.doubts[0]


@pytest.mark.parametrize(
    ("form", "date"),
    [
        ("{}: {}\n\n", ""),
        ("{}:\n{}\n", ""),
        ("**{}:** {}\n", ""),
        ("[00:01:02] {} (guest): {}\n", ""),
        ("{}   0:03\n{}\n\n", ""),
        ("3/4/24, 9:10\u202fAM - {}: {}\n", "3/4/24"),
        ("04.03.24, 09:10 - {}: {}\n", "04.03.24"),
        ("4/3/2024 9:10 p. m. - {}: {}\n", "4/3/2024"),
        ("\u200e[04/03/2024, 09:10:11] ~\u202f{}: {}\n", "04/03/2024"),
        ("[9:10, 04/03/2024] {}: {}\n", "04/03/2024"),
        ("[09:10] <@{}> {}\n", ""),
        ("<{}> {}\n", ""),
        ("2024-03-04 09:10:11\t{}\t{}\n", "2024-03-04"),
        ("09:10:11 From {} to Everyone:\n\t{}\n", ""),
        ("09:10:11\t From  {} : {}\n", ""),
        ("00:10:11\t{}:\t{}\n", ""),
        ("[{}] 09:10:11\n{}\n\n", ""),
        ("0:0:1.20 --> 0:0:3.400\n{}\n{}\n", ""),
        ("[9:10 AM] {}\n{}\n", ""),
        ("{}.\n{}\n\n", ""),
        ("_{}._ {}\n\n", ""),
    ],
)
def test_turns_in_each_style(form, date):
    turns = [
        ("Ann", "Did it come? At 9:10, say"),
        ("Bo", "It did.\nNote: one thing is\nclear: it ate"),
        ("Ann", "Fine"),
    ]
    part = part_of("a.txt", "".join(form.format(*turn) for turn in turns), split="speaker")
    assert own_texts(part) == [" ".join(said.split()) for _, said in turns]
    assert (part.fields["speaker"], part.fields.get("date", [""] * 3)) == (["Ann", "Bo", "Ann"], [date] * 3)


@pytest.mark.parametrize("form", ["{}. {}\n\n", "{}\n{}\n\n", "{}.\n{}\n\n", "{}\t{}\n"])
def test_a_play(form):
    turns = [("MRS. ROE", "Who is it?"), ("FIRST GUARD", "I. It is I."), ("MRS. ROE", "Come in.")]
    part = part_of("a.txt", "ACT I.\n\n" + "".join(form.format(*turn) for turn in turns), split="speaker")
    assert own_texts(part) == ["ACT I.", *(said for _, said in turns)]
    assert part.fields["speaker"] == ["", *(name for name, _ in turns)]


def test_what_a_chat_program_wrote_is_not_ticked():
    lines = ["Messages are encrypted.", "+44 7700 900123: an owl", "Ann Roe: <Media omitted>", "Ann Roe: a hen"]
    part = part_of("a.txt", "".join(f"3/4/24, 9:10 - {line}\n" for line in lines), split="speaker")
    assert (own_texts(part), part.front_matter) == (["", "an owl", "", "a hen"], [0, 2])
    assert part.fields["speaker"] == ["", "+44 7700 900123", "Ann Roe", "Ann Roe"]
    irc = part_of("a.txt", "09:10 -!- ann has joined\n09:11 < ann> hello\n09:12  * bo waves\n", split="speaker")
    assert (own_texts(irc), irc.fields["speaker"]) == (["", "hello", "waves"], ["", "ann", "bo"])


def test_a_wrapped_sentence_names_no_speaker():
    said = "We drove for hours and hours, until we came at long last to\nWexmoor: a small place."
    part = part_of("a.txt", f"I: Where?\nP: {said}\nI: And then?\n", split="speaker")
    assert part.fields["speaker"] == ["I", "P", "I"]


def test_prose_has_no_speakers():
    part = part_of("a.txt", f"Date: today\nOwls: a study\n\n{PROSE}", split="speaker")
    assert (len(part.sizes), part.fields["speaker"], list(part.asides)) == (1, [""], [])
    assert "no speakers" in part.doubts[0]
