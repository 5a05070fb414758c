import random

import pytest
from mail_support import body_by_kind

OWN = "I will ring the builder."


def flat(text):
    return " ".join(text.split())


QUOTATIONS = [
    "> The boiler leaks.\n>\n> > Does it?",
    "On Mon, 4 Mar 2024, The Office wrote:\n> The boiler leaks.",
    "On Mon, Mar 4, 2024 at 9:00 AM The Office <\noffice@example.org> wrote:\n\n> The boiler leaks.",
    "Am 04.03.2024 um 09:00 schrieb Das Büro:\n> Der Kessel leckt.",
    "Le 4 mars 2024 à 09:00, Le Bureau a écrit :\n> La chaudière fuit.",
    "El lun, 4 mar 2024 a las 9:00, Oficina (<o@example.org>) escribió:\n> La caldera gotea.",
    "пн, 4 мар. 2024 г. в 09:00, Контора <o@example.org>:\n> Котёл течёт.",
    "2024年3月4日(月) 9:00 事務所 <o@example.org>:\n> 水漏れです。",
    "Quoting The Office:\n> The boiler leaks.",
    "Bo Lind wrote:\n| The boiler leaks.",
    "Bo Lind wrote:\n\nBL> The boiler leaks.",
    '>>>>> "Bo" == Bo Lind writes:\n\n    Bo> The boiler leaks.',
]
EARLIER_MESSAGES = [
    "-----Original Message-----\nFrom: Office\nSent: Monday\nSubject: Roof\n\nThe boiler leaks.\n\n-- \nOffice",
    "________________________________\nFrom: Office\nSent: Monday\nTo: a@x.org;\nb@x.org\nSubject: Roof\n\nIt leaks.",
    "*Von:* Büro\n*Gesendet:* Montag\n*An:* Ann\n*Betreff:* Dach\n\nDer Kessel leckt.",
    "De : Bureau\nEnvoyé : lundi\nÀ : Ann\nObjet : Toit\n\nLa chaudière fuit.",
    "发件人：办公室\n发送时间：2024年3月4日\n收件人：安\n\n锅炉漏水。",
    "On 4 Mar 2024 09:00, Office <o@example.org> wrote:\nThe boiler leaks.",
    "----- Original Message -----\nSee this.\n---------- Forwarded message ----------\nThe boiler leaks.",
]
SIGNATURES = [
    "-- \nA Clerk, Harbour Board\nall that floats is not a boat",
    "Kind regards,\n\nA. Clerk\nHarbour Board\n+44 1234 567890",
    "Mit freundlichen Grüßen\nAnn Reed\nHafenamt",
    "Thanks!\nAnn",
    "Ann Reed | Clerk\nwww.example.org",
    "==========\nAnn Reed\nall that floats is not a boat",
    "Sent from my iPhone",
    "Von meinem iPad gesendet",
    "Ann\n\n____________________\nRoofs mailing list\nhttps://example.org/listinfo/roofs",
    "To unsubscribe, write to leave@example.org.",
    "This e-mail is confidential. If you are not the\nintended recipient, delete it.",
    "-----BEGIN PGP SIGNATURE-----\n\nabcd\n-----END PGP SIGNATURE-----",
]


@pytest.mark.parametrize("quoted", QUOTATIONS + EARLIER_MESSAGES)
def test_what_stands_under_a_reply_is_quoted(quoted):
    assert body_by_kind(f"{OWN}\n\n{quoted}") == {"own": OWN, "quoted": flat(quoted)}


@pytest.mark.parametrize("quoted", QUOTATIONS)
def test_an_answer_under_a_quotation_is_kept(quoted):
    assert body_by_kind(f"{quoted}\nyes\n\n{quoted}\n\n{OWN}")["own"] == f"yes {OWN}"


@pytest.mark.parametrize("signature", SIGNATURES)
@pytest.mark.parametrize("below", ["", "\n\n" + QUOTATIONS[1], "\n\n" + EARLIER_MESSAGES[0]])
def test_signatures(signature, below):
    words = body_by_kind(f"{OWN}\n\n{signature}{below}")
    assert (words["own"], words["signature"]) == (OWN, flat(signature))


@pytest.mark.parametrize(
    "body",
    [
        "Try this:\n>>> len(owls)\n3",
        "So it goes.\n>From here on it is dry.",
        "The tides:\n| Monday | flood |\n| Tuesday | ebb |",
        "Hello Bo,\n\nThanks!\nApproved.",
        "Hello Bo,\n\nBest regards\nto your mother, and do come on Monday.",
        "Ann",
        "Who has the key?\nAnn Reed has it, or so they say.",
        "Hello.\n\nTo unsubscribe, what do I have to do?",
        "Hello.\n\nI sent this confidential e-mail in error, sorry.",
        "First point.\n--\n" + "The second point is long, and it goes on. " * 12,
        "The list is at\nhttps://example.org/listinfo/roofs\nand I think that it is open.",
        "Sent from my desk, the parcel should reach you on Monday.",
    ],
)
def test_an_authors_words_are_kept(body):
    assert body_by_kind(body) == {"own": flat(body)}


@pytest.mark.parametrize(
    ("body", "own"),
    [
        ("I disagree with what you wrote:\n> It leaks.", "I disagree with what you wrote:"),
        ("It does.\nhttps://example.org/listinfo/roofs", "It does."),
        ("Yes.\n-- \nAnn\n\nP.S. Bring slates.", "Yes. -- Ann P.S. Bring slates."),
        ("See my comments below.\n\n-----Original Message-----\nIt leaks. NO", "See my comments below. It leaks. NO"),
        ("-----Original Message-----\nFrom: Bo\nTo: Ann\n\nIt leaks.\n\nNo.", "It leaks. No."),
        ("Hi.\n\n-----Original Message-----\nFrom: Bo\nTo: Ann\n\n> It leaks.\n\nNo.", "Hi. No."),
    ],
)
def test_words_beside_an_aside_are_kept(body, own):
    assert body_by_kind(body)["own"] == own


@pytest.mark.parametrize(
    ("subject", "forwarded"),
    [
        ("Roof", "---------- Forwarded message ---------\nFrom: Bo\nDate: Monday\nTo: Ann\n\nIt leaks."),
        ("Re: Roof", "Begin forwarded message:\n\n> From: Bo\n>\n> It leaks."),
        ("FW: Roof", EARLIER_MESSAGES[1]),
        ("[roofs] WG: Dach", EARLIER_MESSAGES[2]),
        ("Fwd: Re: Roof", "> It leaks."),
    ],
)
def test_a_forwarded_message_is_text(subject, forwarded):
    assert body_by_kind(f"{OWN}\n\n{forwarded}", subject) == {"own": flat(f"{OWN} {forwarded}")}


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            '<div>Yes.</div><div class="gmail_signature">Harbour Board</div><div class="gmail_quote">'
            "<div>On Mon, Mar 4, 2024 Bo wrote:</div>"
            '<blockquote class="gmail_quote">It leaks.<blockquote>Why?</blockquote></blockquote>No.',
            {"own": "Yes. No.", "signature": "Harbour Board", "quoted": "On Mon, Mar 4, 2024 Bo wrote: It leaks. Why?"},
        ),
        ('<blockquote type="cite">Café?</blockquote>Yes.', {"own": "Yes.", "quoted": "Café?"}),
        ("Bo wrote:<blockquote>It leaks.</blockquote>No.", {"own": "No.", "quoted": "Bo wrote: It leaks."}),
        (
            "<p>Yes.<hr><div><b>From:</b> Bo<br><b>Sent:</b> Monday<br><b>To:</b> Ann</div><p>It leaks.",
            {"own": "Yes.", "quoted": "From: Bo Sent: Monday To: Ann It leaks."},
        ),
        ("The rule:<blockquote>No boats.</blockquote>", {"own": "The rule: No boats."}),
        ('<div id="Signature">Yes, do.</div>', {"own": "Yes, do."}),
        (
            'Begin forwarded message:<blockquote type="cite">It leaks.</blockquote>',
            {"own": "Begin forwarded message: It leaks."},
        ),
    ],
)
def test_html(markup, expected):
    assert body_by_kind(markup, subtype="html") == expected


@pytest.mark.parametrize("seed", range(60))
def test_labelling_loses_no_word_and_spans_never_overlap(seed):
    chance = random.Random(seed)
    pieces = chance.choices([OWN, "", "Begin forwarded message:", *QUOTATIONS, *EARLIER_MESSAGES, *SIGNATURES], k=6)
    body = chance.choice(["\n", "\n\n"]).join(pieces)
    labelled = body_by_kind(body, chance.choice(["Roof", "Re: Roof", "Fw: Roof"]))
    assert sorted(" ".join(labelled.values()).split()) == sorted(body.split())
