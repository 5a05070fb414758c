import base64
import email
import email.policy
import random
from email.message import EmailMessage

import pytest
from mail_support import ENVELOPE, HEAD, by_kind, outlook, raw, with_attachments
from reading_support import part_of, parts_of, texts, zipped

from tfidf_tui.reading import limits
from tfidf_tui.reading.causes import Fault
from tfidf_tui.reading.mail.mime import Entity

FRENCH = "Le théâtre était fermé; l’été, les élèves répètent à côté du château."


def multipart(subtype, *parts):
    body = "".join(f"--{subtype}\n{part}\n" for part in parts)
    return f"Content-Type: multipart/{subtype}; boundary={subtype}\n\n{body}--{subtype}--"


def documents(parts):
    return {
        part.member + suffix: text for part in parts for suffix, text in zip(part.suffixes, texts(part), strict=True)
    }


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_fields(line_end):
    message = """From: =?iso-8859-1?q?Reed=2C_Zo=EB?= <Z@Example.org>
To: a@example.org,
 b@example.org
CC: c@example.org
List-Id: Roofs and walls <Roofs.example.org>
Subject: =?utf-8?b?Y2Fmw6k=?= and
 tea
Date: Mon, 1 Jan 2001 10:00:00 +0100

owl
"""
    part = part_of("a.eml", message.replace("\n", line_end))
    assert (texts(part), part.how) == (["café and tea\n\nowl"], "e-mail")
    assert {name: value for name, (value,) in part.fields.items()} == {
        "from": "Reed, Zoë <Z@Example.org>",
        "subject": "café and tea",
        "date": "2001-01-01T10:00:00+01:00",
        "sender": "z@example.org",
        "to": "a@example.org, b@example.org",
        "cc": "c@example.org",
        "list": "roofs.example.org",
    }


@pytest.mark.parametrize("written", ["Z@x.org", "Z@x.org (Zoe)", "Reed, Zoe <Z@x.org>", '"a@b.org" <Z@x.org>'])
def test_the_sender_is_the_address(written):
    assert part_of("a.eml", f"From: {written}\n\nowl").fields["sender"] == ["z@x.org"]


def test_a_list_without_an_id_is_named_by_its_address():
    assert part_of("a.eml", "List-Post: <mailto:Roofs@x.org>\n\nowl").fields["list"] == ["roofs@x.org"]


@pytest.mark.parametrize(
    ("text", "real", "declared"),
    [
        ("кот", "koi8-r", "koi8-r"),
        ("łódź", "iso8859-2", "iso-8859-2"),
        ("谢谢", "gbk", "gb2312"),  # these bytes are valid UTF-8 too
        ("東京", "iso2022_jp", "iso-2022-jp"),
        ("café", "utf-16", "utf-16"),
        ("owl\1 sat\2 here\3 café", "latin-1", "nonsense"),
        *((FRENCH, "utf-8", each) for each in ("iso-8859-1", "us-ascii", "base64")),
        *((FRENCH, "cp1252", each) for each in ("iso-8859-1", "utf-8", "nonsense", "utf-16")),
    ],
)
def test_a_body_whatever_it_declares(text, real, declared):
    head = f"Content-Type: text/plain; charset={declared}\nContent-Transfer-Encoding: base64\n\n"
    assert texts(part_of("a.eml", head.encode() + base64.b64encode(text.encode(real)))) == [text]


def test_flowed_text_is_joined_and_keeps_its_marks():
    part = part_of("a.eml", "Content-Type: text/plain; format=flowed; delsp=yes\n\n> hen \n> sat\nher \non\n-- \nAnn")
    assert by_kind(part) == {"own": "heron", "quoted": "> hen > sat", "signature": "-- Ann"}


def test_html_that_is_declared_plain():
    assert texts(part_of("a.eml", raw("<html><td width=3>owl</td></html>", "Roof"))) == ["Roof\n\nowl"]


@pytest.mark.parametrize(
    ("plain", "expected"),
    [("", "html"), ("View this online.", "html"), ("An owl sat on the barn all night.", "plain")],
)
def test_of_alternatives_the_one_that_holds_the_message(plain, expected):
    html = "The owl sat on the barn all night."
    message = multipart("alternative", f"\n{plain}", f"Content-Type: text/html\n\n<p>{html}")
    assert texts(part_of("a.eml", message)) == [{"html": html, "plain": plain}[expected]]


def test_an_attachment_inside_the_alternative_that_is_not_chosen():
    rich = multipart("mixed", "Content-Type: text/html\n\n<p>owl", "Content-Type: text/plain; name=b.txt\n\nhen")
    assert documents(parts_of("a.eml", multipart("alternative", "\nowl", rich))) == {"": "owl", "/b.txt": "hen"}


def test_attachments_are_documents_with_the_fields_of_their_message():
    message = with_attachments(
        ("../Zoë’s.md", "application/octet-stream", b"*hen*"),
        ("t.csv", "text/csv", b"date,text\n1990,fox\n1991,cat\n"),
        ("z.zip", "application/zip", zipped({"in.txt": "eel"})),
        ("logo.png", "application/octet-stream", b"\x89PNG"),
        ("photo", "image/jpeg", b"\xff\xd8"),
        ("signature.asc", "application/pgp-signature", b"abc"),
        ("ann.vcf", "text/vcard", b"BEGIN:VCARD"),
    )
    parts = parts_of("a.eml", message, read_as="mail")
    assert documents(parts) == {
        "": "Roof\n\nSee the file.",
        "/Zoë’s.md": "hen",
        "/t.csv#1": "fox",
        "/t.csv#2": "cat",
        "/z.zip/in.txt": "eel",
    }
    assert (parts[2].fields["sender"], parts[2].fields["date"]) == (["ann@example.org"] * 2, ["1990", "1991"])


def test_an_attachment_has_its_declared_charset_and_an_encoded_name():
    attached = 'Content-Type: text/plain; charset=koi8-r; name="=?utf-8?b?Y2Fmw6k=?=.txt"\n\nкот'
    assert documents(parts_of("a.eml", multipart("mixed", "\nowl", attached).encode("koi8-r")))["/café.txt"] == "кот"


def test_a_bad_attachment_costs_only_itself():
    message, bad, good = parts_of("a.eml", with_attachments(("a.pdf", "text/x", b"junk"), ("b", "text/x", b"hen")))
    assert (message.skipped, bad.member, bad.skipped.fault, texts(good)) == (None, "/a.pdf", Fault.DAMAGED, ["hen"])


def test_an_encrypted_message_says_so():
    message, sealed = parts_of("a.eml", "Subject: Roof\n" + multipart("encrypted", "\nabc"))
    assert (texts(message), sealed.skipped.fault) == (["Roof"], Fault.UNSUPPORTED)


def test_an_enclosed_message_is_text():
    enclosed = "Content-Type: message/rfc822\n\nSubject: Re: Wall\n\nhen\n> fox"
    assert by_kind(part_of("a.eml", multipart("mixed", "\nowl", enclosed))) == {"own": "owl Re: Wall hen > fox"}


def test_limits_cover_attachments(monkeypatch):
    nested = b"owl"
    for _ in range(limits.NESTING + 1):
        nested = with_attachments(("a.eml", "application/octet-stream", nested))
    assert parts_of("a.eml", nested)[-1].skipped.fault == Fault.PAST_A_LIMIT
    assert part_of("a.eml", "Content-Type: message/rfc822\n\n" * 60).skipped.fault == Fault.PAST_A_LIMIT
    monkeypatch.setattr(limits, "MEMBERS", 1)
    *read, refused = parts_of("a.eml", with_attachments(("a", "text/x", b"owl"), ("b", "text/x", b"hen")))
    assert (len(documents(read)), refused.skipped.fault) == (2, Fault.PAST_A_LIMIT)


def test_a_mailbox():
    box = f"{ENVELOPE}Subject: Zoë\n\nowl\n>From here\n\nFrom there on\n\n{ENVELOPE}\nhen\n> fox\n"
    part = part_of("a.mbox", box.replace("\n", "\r\n"))
    assert documents([part]) == {"#1": "Zoë\n\nowl\nFrom here\n\nFrom there on", "#2": "hen\n> fox"}
    assert by_kind(part)["quoted"] == "> fox"


def test_attachments_and_a_bad_message_leave_the_numbers_of_a_mailbox_alone():
    messages = ["Content-Type: message/rfc822\n\n" * 60, with_attachments(("b.txt", "text/x", b"hen")).decode(), HEAD]
    box, bad, attached = parts_of("a.mbox", "".join(f"{ENVELOPE}{each}\n" for each in messages))
    assert (box.suffixes, bad.member, documents([attached])) == (["#2", "#3"], "#1", {"#2/b.txt": "hen"})


@pytest.mark.parametrize("seed", range(20))
def test_parts_are_cut_as_the_standard_parser_cuts_them(seed):
    chance = random.Random(seed)

    def built(depth):
        message = EmailMessage()
        if depth and chance.random() < 0.7:
            message.make_mixed(boundary="cut" + "x" * depth)  # each starts like those around it
            for _ in range(chance.randint(1, 3)):
                message.attach(built(depth - 1))
        else:
            text = "".join(chance.choices(["é", "owl ", "\n", "--", "=", "a: b", "\n--cutlet"], k=30))
            message.set_content(text, cte=chance.choice(["8bit", "base64", "quoted-printable"]))
        return message

    def bodies(entity):
        return [body for part in entity.parts() for body in bodies(part)] or [entity.body()]

    data = built(3).as_bytes(policy=chance.choice([email.policy.default, email.policy.SMTP]))
    leaves = [part for part in email.message_from_bytes(data).walk() if not part.is_multipart()]
    assert bodies(Entity(data)) == [part.get_payload(decode=True) for part in leaves]


@pytest.mark.parametrize("name", ["a.msg", "a"])
def test_an_outlook_message(name):
    saved = outlook(
        {0x37: "RE: Roof", 0x1000: "Café at noon.\r\n> Lunch?\r\n", 0xC1A: "Ann Reed", 0x5D01: "Ann@example.org"},
        recipients=[{0xC15: 1, 0x3001: "Bo", 0x39FE: "bo@example.org"}, {0xC15: 2, 0x3001: "Cy", 0x3003: "/O=X/CN=CY"}],
        attachments=[{0x3707: "b.txt", 0x3701: b"hen"}, {0x3707: "a.png", 0x3701: b"?"}, {0x3001: "c", 0x3705: 5}],
    )
    message, attached, item = parts_of(name, saved)
    assert by_kind(message) == {"own": "RE: Roof Café at noon.", "quoted": "> Lunch?"}
    assert [attached.fields[field] for field in ("sender", "to", "cc")] == [
        ["ann@example.org"],
        ["Bo <bo@example.org>"],
        ["Cy"],
    ]
    assert (documents([attached]), item.skipped.fault) == ({"/b.txt": "hen"}, Fault.UNSUPPORTED)


def test_an_outlook_message_with_headers_and_only_html():
    headers = "From: =?utf-8?q?Zo=C3=AB?= <z@example.org>\r\nDate: Mon, 1 Jan 2001 10:00:00 +0100\r\n"
    part = part_of("a.msg", outlook({0x7D: headers, 0x1013: "<p>кот".encode("cp1251"), 0x3FDE: 1251}))
    assert (texts(part), part.fields["from"]) == (["кот"], ["Zoë <z@example.org>"])
    assert part.fields["date"] == ["2001-01-01T10:00:00+01:00"]


def test_an_outlook_message_that_cannot_be_read_says_so():
    assert "RTF" in part_of("a.msg", outlook({0x37: "Roof", 0x1009: b"packed"})).doubts[0]
    assert part_of("a.msg", outlook({0x37: "Roof"})[:600]).skipped.fault == Fault.DAMAGED
