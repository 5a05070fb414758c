import io
import zipfile

import pytest
from reading_support import docx, words, zipped

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
SUPERSCRIPT = '<w:vertAlign w:val="superscript"/>'
OPEN_DOCUMENT = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "style", "text")
)


def word_file(properties):
    runs = [("", "harbour"), (properties, "12"), ("", " 4"), (properties, "th"), ("", " mp"), ("<w:b/>", "3")]
    body = "".join(f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>' for style, text in runs)
    with zipfile.ZipFile(io.BytesIO(docx(f"<w:p>{body}</w:p>", ""))) as package:
        members = {name: package.read(name) for name in package.namelist()}
    style = f'<w:style w:type="character" w:styleId="Hoch"><w:rPr>{SUPERSCRIPT}</w:rPr></w:style>'
    return zipped(members | {"word/styles.xml": f"<w:styles {WORD}>{style}</w:styles>"})


def open_document():
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text">'
        f'<style:text-properties style:text-position="{position} 58%"/></style:style>'
        for name, position in (("T1", "super"), ("T2", "sub"))
    )
    text = 'harbour<text:span text:style-name="T1">12</text:span> 4th mp<text:span text:style-name="T2">3</text:span>'
    content = (
        f"<office:document-content {OPEN_DOCUMENT}><office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text><text:p>{text}</text:p></office:text></office:body></office:document-content>"
    )
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def book():
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="a.opf"/></rootfiles></container>',
            "a.opf": '<package><manifest><item id="c" href="c.xhtml" media-type="application/xhtml+xml"/></manifest>'
            '<spine><itemref idref="c"/></spine></package>',
            "c.xhtml": '<html><body><p>harbour<sup><a href="#n">12</a></sup> 4<sup>th</sup> mp3</p></body></html>',
        }
    )


def slides():
    office = "http://schemas.openxmlformats.org"
    names = (
        f'xmlns:p="{office}/presentationml/2006/main" xmlns:a="{office}/drawingml/2006/main" '
        f'xmlns:r="{office}/officeDocument/2006/relationships"'
    )

    def relation(kind, target):
        return (
            f'<Relationships xmlns="{office}/package/2006/relationships"><Relationship Id="r" Target="{target}" '
            f'Type="{office}/officeDocument/2006/relationships/{kind}"/></Relationships>'
        )

    runs = "".join(
        f'<a:r><a:rPr baseline="{rise}"/><a:t>{text}</a:t></a:r>'
        for rise, text in ((0, "harbour"), (30000, "12"), (0, " 4th mp"), (-25000, "3"))
    )
    shape = f"<p:sp><p:txBody><a:p>{runs}</a:p></p:txBody></p:sp>"
    listed = '<p:sldIdLst><p:sldId id="256" r:id="r"/></p:sldIdLst>'
    return zipped(
        {
            "_rels/.rels": relation("officeDocument", "ppt/presentation.xml"),
            "ppt/_rels/presentation.xml.rels": relation("slide", "slides/slide1.xml"),
            "ppt/presentation.xml": f"<p:presentation {names}>{listed}</p:presentation>",
            "ppt/slides/slide1.xml": f"<p:sld {names}><p:cSld><p:spTree>{shape}</p:spTree></p:cSld></p:sld>",
        }
    )


FILES = {
    "direct.docx": word_file(SUPERSCRIPT + '<w:lang w:val="en-GB"/>'),
    "styled.docx": word_file('<w:rStyle w:val="Hoch"/>'),
    "a.odt": open_document(),
    "a.epub": book(),
    "a.pptx": slides(),
    "groups.rtf": rb"{\rtf1\ansi harbour{\super\fs20 12} 4{\super th} mp{\b 3}\par}",
    "switches.rtf": rb"{\rtf1\ansi\uc0 harbour\super 12\nosupersub  4th mp3\par}",
    "a.xml": "<p>harbour<sup>12</sup> 4<sup>th</sup> mp<sub>3</sub></p>",
}


@pytest.mark.parametrize("name", FILES)
def test_a_raised_note_number_is_not_part_of_its_word(name):
    assert words(name, FILES[name]) == ["harbour", "12", "4th", "mp3"]
