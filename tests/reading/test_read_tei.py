import pytest
from parts_support import asides, own_words
from reading_support import part_of, texts


def edition(body, header=""):
    markup = f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text>{body}</text></TEI>'
    return part_of("a.xml", markup)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('govern<lb break="no"/>ment cap<ex>tain</ex>', "government captain"),
        ('govern-\n   <pb n="2"/>\n <lb break="no"/>\n ment<lb/>fell', "government\nfell"),
        ("<choice>\n<sic>harbuor</sic>\n<corr>harbour</corr>\n</choice>s", "harbours"),
        ("lo<choice><orig>u</orig><reg>v</reg></choice>e <sic>teh</sic>", "love teh"),
        ("<choice><abbr>Dr</abbr><expan>D<am>.</am><ex>octo</ex>r</expan></choice>", "Doctor"),
        ("<choice><unclear>owl</unclear><unclear>awl</unclear></choice>", "owl"),
        ("<app><rdg>hen</rdg><lem>heron</lem></app> s<subst><del>i</del><add>a</add></subst>t", "heron sat"),
        ("<s><w>An</w><w>owl</w></s><note>Or two.</note>", "An owl Or two."),
        ('harbour<hi rend="superscript">12</hi> y<hi rend="sup">e</hi>', "harbour 12 ye"),
        ("<lg><l>An owl</l> <l>sat</l></lg>Then", "An owl\nsat\n\nThen"),
    ],
)
def test_words_are_whole_and_in_one_form(markup, expected):
    assert texts(edition(f"<p>{markup}</p>")) == [expected]


def test_the_header_and_running_heads_are_asides():
    part = edition('<p>govern<fw>Of Owls 2</fw><pb break="no"/>ment</p>', "<title>Owls</title><p>Free to copy.</p>")
    assert own_words(part) == "government"
    assert asides(part) == [("Owls\n\nFree to copy.", "imprint"), ("Of Owls 2", "running head")]


def test_each_header_of_a_corpus_is_an_aside():
    member = "<TEI><teiHeader>Licence</teiHeader><text>owl</text></TEI>"
    assert own_words(part_of("a.xml", f"<teiCorpus>{member * 2}</teiCorpus>")) == "owl owl"
