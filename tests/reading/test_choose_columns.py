import csv
import io
import json

import pytest
from parts_support import asides, own_texts
from reading_support import part_of, parts_of, texts, xlsx

PROSE = ["The otter came to the weir at dawn.", "We saw a heron take an eel there.", "The water was high all week."]
MORE = ["Parking by the mill is hard to find", "Please open the gate on Sundays", "The lift has been broken for ages"]
REFERENCES = "; ".join(f"Writer{n} A., Notes on the streams of the north, Waters, pp. 1-9, (199{n})" for n in range(8))


def table(*rows, delimiter=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    return stream.getvalue()


def columns(**cells):
    return table(cells, *zip(*cells.values(), strict=True))


@pytest.mark.parametrize(
    ("header", "delimiter"),
    [
        (["Authors", "Title", "Year", "Affiliations", "Abstract", "References"], ","),
        (["AU", "TI", "PY", "C1", "AB", "CR"], "\t"),
        (["Authors", "Article Title", "Publication Year", "Addresses", "Abstract", "Cited References"], ";"),
        (["Author", "Title", "Publication Year", "Place", "Abstract Note", "DOI"], ","),
    ],
)
def test_a_bibliographic_export_is_read_for_titles_and_abstracts(header, delimiter):
    place = "Department of Rivers and Lakes, University of the Marsh, Wexmoor, England"
    rows = [
        ["Roe J.; Doe K.", f"Study {n}", 2020 + n, place, text, f"{n} {REFERENCES}"] for n, text in enumerate(PROSE)
    ]
    part = part_of("t.csv", table(header, *rows, delimiter=delimiter))
    assert texts(part) == [f"Study {n}\n\n{text}" for n, text in enumerate(PROSE)]
    fields = {name.casefold(): values for name, values in part.fields.items()}
    assert (fields["year"], fields[header[1].casefold()][0]) == (["2020", "2021", "2022"], "Study 0")
    assert not part.doubts


def test_pubmed_has_only_titles():
    header = ["PMID", "Title", "Authors", "Citation", "Publication Year"]
    part = part_of("t.csv", table(header, [1, "Otters.", "Roe J, Doe K.", REFERENCES, 2021]))
    assert (texts(part), part.fields["year"], part.doubts) == (["Otters."], ["2021"], [])


def test_funding_is_not_the_text_of_an_export():
    funding = [3 * each for each in MORE]
    part = part_of("t.csv", columns(Authors=["Roe J."] * 3, Abstract=PROSE, **{"Funding Texts": funding}))
    assert (texts(part), part.doubts) == (PROSE, [])


def test_a_list_of_books_is_read_for_its_prose():
    part = part_of("t.csv", columns(title=["Otters", "Eels", "Floods"], authors=["Ann Roe"] * 3, blurb=PROSE))
    assert texts(part) == PROSE


def test_a_publishers_notice_is_an_imprint():
    abstracts = [
        f"{PROSE[0]} © 2020 Marsh Press. All rights reserved.",
        "[No abstract available]",
        f"© 2020 {PROSE[1]}",
    ]
    part = part_of("t.csv", columns(Title=["Otters", "Eels", "Herons"], Abstract=abstracts, DOI=["", "", ""]))
    assert own_texts(part) == [f"Otters {PROSE[0]}", "Eels", f"Herons © 2020 {PROSE[1]}"]
    assert {kind for _, kind in asides(part)} == {"imprint"}


def test_full_texts_are_not_passed_over_for_abstracts():
    part = part_of("t.csv", columns(doi=["1/a", "1/b", "1/c"], abstract=MORE, full_text=[3 * each for each in PROSE]))
    assert texts(part) == [3 * each for each in PROSE]
    assert '"abstract"' in part.doubts[0]


ANSWERS = [f"{one}\n\n{other}" for one, other in zip(PROSE, MORE, strict=True)]
TICKED = ["Story time for children, Help with a computer", "Help with a computer", "Story time for children"]


def test_every_free_answer_of_a_survey_is_text():
    header = [
        "Timestamp",
        "What is your name?",
        "What do you use?",
        "How was it?",
        "What did you see?",
        "Anything else",
    ]
    names, marks = ["Ann Roe", "Bo Doe", "Cy de Wit"], ["Very good", "Quite good", "Very good"]
    part = part_of("t.csv", table(header, *zip(["2024-03-01"] * 3, names, TICKED, marks, PROSE, MORE, strict=True)))
    assert (texts(part), list(part.fields), part.doubts) == (ANSWERS, header[:4], [])


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("title", [[], [["Library survey"]]])
@pytest.mark.parametrize("names", [["StartDate", "Q1", "Q2", "Q3"], ["StartDate", "uses", "seen", "wishes"]])
def test_qualtrics_header_rows(names, title, has_ids):
    questions = ["Start Date", "What do you use?", "What did you see?", "Tell us what we should change."]
    ids = [[json.dumps({"ImportId": name}) for name in names]] * has_ids
    rows = zip(["2024-03-01 09:00:00"] * 3, TICKED, PROSE, MORE, strict=True)
    data = table(*title, names, questions, *ids, *rows)
    part = part_of("t.csv", data)
    assert (texts(part), list(part.fields)) == (ANSWERS, names[:2])
    assert texts(part_of("t.csv", data, text_column=names[2])) == PROSE


def test_surveymonkey_header_rows():
    top = ["Respondent ID", "What do you use?", "", "What did you see?", "What should change?"]
    second = ["", "Story time for children", "Help with a computer", "Open-Ended Response", "Open-Ended Response"]
    rows = zip([1, 2, 3], [second[1], "", second[1]], ["", second[2], ""], PROSE, MORE, strict=True)
    part = part_of("t.csv", table(top, second, *rows))
    assert texts(part) == ANSWERS
    assert part.fields["What do you use? - Help with a computer"] == ["", "Help with a computer", ""]
    moved = table([top[3], top[0]], [second[3], ""], *zip(PROSE, [1, 2, 3], strict=True))
    assert texts(part_of("t.csv", moved)) == PROSE


def test_short_answers_under_a_plain_name_are_text():
    wishes = ["More cheap parking", "Open on Sundays", "Mend the lift"]
    part = part_of("t.csv", columns(**{"What did you see?": PROSE, "Wishes": wishes}))
    assert [text.split("\n\n")[1] for text in texts(part)] == wishes


def test_older_qualtrics_header_rows():
    rows = [["V1", "V8", "Q1", "Q2"], ["ResponseID", "StartDate", "Your age", "What did you see?"]]
    data = table(*rows, *(["R_1a", "2014-03-01", 40, text] for text in PROSE))
    assert texts(part_of("t.csv", data)) == PROSE


def test_rows_with_the_same_label_are_not_header_rows():
    answers = ["Ok lar", *MORE]
    assert texts(part_of("t.csv", table(*zip(["ham", "ham", "spam", "ham"], answers, strict=True)))) == answers


def test_a_first_answer_is_not_taken_for_a_header_row():
    answers = ["Why is the gate shut?", *MORE]
    assert texts(part_of("t.csv", columns(id=["", 2, 3, 4], Q1=answers))) == answers


@pytest.mark.parametrize(
    "beside",
    [
        {"region": ["North", "South", "North"]},
        {"title": ["An otter at the weir", "A heron and its eel", "High water all the week"]},
        {"url": [f"https://example.org/a/rather/long/path/that/goes/on/and/on/for/ever/{n}" for n in range(3)]},
        {"address": [f"{n} Long Mill Lane by the Water, Wexmoor on the Marsh" for n in range(3)]},
        {"references": [f"{n} {REFERENCES}" for n in range(3)]},
        {"product": ["Kettle of steel with a lid and a whistle, two litres"] * 3},
        {"notes": ["", "", ""]},
    ],
)
@pytest.mark.parametrize("name", ["text", "body"])
def test_an_ordinary_table_is_silent(name, beside):
    long = [f"{text} {more}." for text, more in zip(PROSE, MORE, strict=True)]
    part = part_of("t.csv", columns(id=[1, 2, 3], **beside, **{name: long}))
    assert (texts(part), part.doubts) == (long, [])


def test_prose_that_is_left_out_is_told_of():
    data = columns(id=[1, 2, 3], pros=[4 * each for each in PROSE], cons=MORE)
    (doubt,) = part_of("t.csv", data).doubts
    assert all(words in doubt for words in ('"pros"', '"cons"', "--text-column"))
    assert not part_of("t.csv", data, text_column="pros").doubts


def test_a_close_choice_among_labels_is_told_of():
    (doubt,) = part_of("t.csv", "id,bird,fish\n1,heron,eel\n2,tern,pike\n").doubts
    assert '"bird"' in doubt and '"fish"' in doubt


def test_an_empty_text_column_is_not_replaced_by_a_label():
    data = "id,region,comment\n" + "1,North,\n2,South,\n" * 600
    assert '"comment" is empty' in str(part_of("t.csv", data).skipped)
    assert texts(part_of("t.csv", data + "3,East,at last\n"))[-2:] == ["", "at last"]
    part = part_of("t.csv", columns(title=PROSE, body=["", "", ""]))
    assert texts(part) == PROSE and '"body"' in part.doubts[0]


def test_a_sheet_of_notes_arrives_unticked():
    data = [["id", "comment"], *enumerate(PROSE)]
    main, notes = parts_of("t.xlsx", xlsx(**{"Data": data, "Read me": [["Made by the office."], ["Ask for Ann."]]}))
    assert (list(main.front_matter), main.doubts, list(notes.front_matter)) == ([], [], [0, 1])
    assert '"Read me"' in notes.doubts[0]
    _, loose = parts_of("t.xlsx", xlsx(Data=data, Sheet2=[["Made by the office."]]))
    assert not loose.front_matter and '"Sheet2"' in loose.doubts[0]
    field_notes, _ = parts_of("t.xlsx", xlsx(Notes=data, Places=[["id", "place"], [1, "weir"]]))
    assert not field_notes.front_matter and not field_notes.doubts


@pytest.mark.parametrize(
    "fragments",
    [
        ["We saw the king", {"type": "bold", "text": "fisher"}, " there."],
        [{"type": "plain", "text": "We saw the "}, {"type": "bold", "text": "kingfisher there."}],
        [{"type": "link", "text": "We saw the kingfisher there."}],
        ["We saw the ", "kingfisher", " there", "."],
    ],
)
def test_a_text_in_fragments_is_joined(fragments):
    part = part_of("t.json", json.dumps([{"text": PROSE[0]}, {"text": fragments}]))
    assert (texts(part), part.fields) == ([PROSE[0], "We saw the kingfisher there."], {})


def test_tags_are_asides_and_entities_are_decoded():
    cells = ["Tea &amp; a caf&eacute;<br />was <B class='x'>good</B>", "It&#39;s&amp;nbsp;so<script>var a</script>"]
    data = columns(text=["plain"] * 1500 + cells)
    part = part_of("t.csv", data)
    assert own_texts(part)[-3:] == ["plain", "Tea & a café was good", "It's so"]
    assert [text for text, _ in asides(part)] == ["<br />", "<B class='x'>", "</B>", "<script>var a</script>"]
    literal = part_of("t.csv", data, whole_text=True)
    assert texts(literal)[-2:] == cells
    assert part.changes_with_whole_text and literal.changes_with_whole_text


@pytest.mark.parametrize("whole_text", [False, True])
def test_what_only_looks_like_markup_stays(whole_text):
    cells = ["3 < 4 and a<b and c>d", "<Ann> has a List<String>", "R&D; see ?a=1&copy=2 &nosuch;", "one<p>tag"]
    part = part_of("t.csv", columns(text=cells), whole_text=whole_text)
    assert (texts(part), asides(part), part.changes_with_whole_text) == (cells, [("<p>", "markup")], False)
