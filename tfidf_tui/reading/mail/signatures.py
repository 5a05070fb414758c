"""Finding what follows an author's words: signatures, list footers and disclaimers.

Each rule looks only at the end of a stretch of text, and only so far, so that a wrong guess costs little.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile, islice, takewhile
from operator import not_

from tfidf_tui.reading.mail.quotes import Span, any_of

_MOST_CHARACTERS = 2500
_MOST_FOOTER_LINES = 14
_MOST_SIGNATURE_LINES = 12
_MOST_SIGNATURE_CHARACTERS = 800
# Two hyphens without the space may also be the author's own divider.
_MOST_CHARACTERS_UNDER_BARE_DASHES = 400
_MOST_CONTACT_LINES = 8
_LONGEST_CONTACT_LINE = 100

# These patterns are for lower-case text.
_FOOTER_OPENINGS = any_of(
    r"(?:if you (?:wish|want|would like) )?to (?:unsubscribe|be removed from|stop receiving)",
    r"(?:click here to )?unsubscribe ?(?::|\||here|at |from this|<|\(?http|\.?$)|your use of yahoo! groups",
    r"you(?: are receiving|'re receiving| received| have received) this [\w -]{1,20} (?:because|as)\b",
    r"you are (?:currently )?subscribed (?:to|as)|https?://\S+/listinfo/\S+$|no virus found in this",
    r"this (?:e-?mail|message) (?:has been|was) (?:scanned|checked|swept)|outgoing mail is certified virus free",
    r"(?:please )?consider the environment before printing|(?:vom newsletter|hier) abmelden|newsletter abbestellen",
    r"pour (?:vous|se) (?:désabonner|désinscrire)|para darse de baja|per disiscriverti|uitschrijven:",
)
_FOOTER_LINE = re.compile(rf"\W*+{_FOOTER_OPENINGS}")
# Under a rule, less is needed to tell a footer.
_FOOTER = re.compile(
    any_of(
        _FOOTER_OPENINGS,
        r"unsubscri|un/subscri|/listinfo\b|yahoo! groups|do you yahoo|sponsored by|get your free .{0,20}mail",
    )
)
_SECRECY = re.compile("confiden[tcz]i|privileged|vertraulich|vertrouwelijk|riservat|конфиденциальн")
_WRONG_READER = re.compile(
    any_of(
        r"intended (?:recipient|solely|only|for the (?:use|sole|addressee|named))|addressee|in error|by mistake",
        r"irrtümlich|richtige adressat|par erreur|destinataire|por error|destinat[aá]rio|per errore|geadresseerde",
        r"по ошибке|адресат",
    )
)
_THIS_MESSAGE = re.compile(
    r"\b(?:this|diese|ce|cet|este|esta|questo|questa|dit|deze|это|данное)\b.{0,20}"
    r"(?:mail|messag|communica|transmi|nachricht|courriel|mensa[jg]e|correo|bericht|сообщени)"
)
_DEVICE = re.compile(
    any_of(
        r"(?:sent (?:from|via|with|using)|envoyé (?:de|depuis)|enviado (?:desde|do|de)|inviato da|skickat från"
        r"|(?:verstuurd|verzonden) (?:vanaf|met)|sendt fra|wysłane z|отправлено (?:с|из)|gesendet (?:von|mit)|发自我的)"
        r".{0,25}(?:phone|ipad|android|galaxy|samsung|blackberry|mobil|móvil|celular|outlook|mail|tablet|device).{0,40}",
        r"von meinem .{1,40} gesendet\.?|(?:get|télécharger|obtener) outlook (?:for|pour|para) .{1,60}|iphoneから送信",
    )
)
_CLOSING = re.compile(
    any_of(
        r"(?:(?:with )?(?:best|kind|kindest|warm|warmest|many) |thanks (?:and|&) (?:best )?)?(?:regards|wishes|thanks)",
        r"thank you|cheers|best|all the best|rgds|(?:yours )?(?:sincerely|faithfully|truly)(?: yours)?|yours",
        r"(?:mit )?(?:freundliche|beste|viele|liebe|herzliche|schöne)n? grü(?:ß|ss)en?|gru(?:ß|ss)|mfg",
        r"(?:bien )?cordialement|bien à vous|amicalement|(?:un |cordiales )?saludos?(?: cordiales)?|atentamente",
        r"(?:cordiali |distinti )?saluti|atenciosamente|cumprimentos|(?:met )?vriendelijke groet(?:en)?|groeten",
        r"med vänliga? hälsning(?:ar)?|med venn?lig hilsen|mvh|pozdrawiam|с уважением",
    )
    + r" ?[,.!]?"
)
_RULE = re.compile(r"--+$|[-_=*~+#. ]{8,}$|[-_=*~]{8}.*[-_=*~>]{4}$")
_POSTSCRIPT = re.compile(r"\W*(?:p\.? ?){1,3}s\b|\[\d\]")
_PERSONAL = re.compile(r"\b(?:i|my)\b(?!\.e)|\?(?: |$)")
_WORD = re.compile(r"\w+")
_NAME_AND_DETAILS = re.compile(r"\W*\w+(?: [\w.'-]+){1,2}(?:   |\t| ?[|<(]| - )")
_CONTACT = re.compile(r"@|www\.|https?:|\d{3}|\|")
_PGP = re.compile(
    r"\n-----BEGIN PGP (?:SIGNED MESSAGE-----(?:\nHash: .*)?|SIGNATURE-----\n(?:.{0,100}\n){1,100}?-----END PGP .*)"
)


def armour_spans(body: str) -> Iterator[Span]:
    """Yield the lines that PGP puts around a signed text."""
    return map(re.Match.span, _PGP.finditer(body) if "-----BEGIN PGP" in body else ())


def signature_span(body: str, stretch: Span, author: str) -> Span | None:
    """Return the span of the signature and footers at the end of a stretch of unquoted text."""
    start, end = stretch
    first_break = body.find("\n", max(start, end - _MOST_CHARACTERS), end)
    if first_break < 0:
        return None
    written = body[first_break + 1 : end].rstrip().split("\n")
    lines = list(map(str.strip, map(str.lower, written)))
    cut = len(lines)
    while (footer := _footer_start(lines, cut)) < cut:
        cut = _without_blank_end(lines, footer)
    names = set(_WORD.findall(author.lower()))
    cut = _without_blank_end(lines, _divider_start(written, lines, cut, names))
    cut = _sign_off_start(written, lines, cut, names)
    return (first_break + sum(map(len, written[:cut])) + cut, end) if any(lines[cut:]) else None


def _without_blank_end(lines: list[str], end: int) -> int:
    while end and not lines[end - 1]:
        end -= 1
    return end


def _last_lines(lines: list[str], end: int, most: int) -> Iterator[int]:
    """Yield the numbers of the last lines before `end` that are not blank, from the last one up."""
    return islice((number for number in range(end - 1, -1, -1) if lines[number]), most)


def _footer_start(lines: list[str], end: int) -> int:
    """Return the first line of the footer that ends at `end`, or `end` if there is none."""
    if end and _DEVICE.fullmatch(lines[end - 1]):
        return end - 1
    numbers = list(_last_lines(lines, end, _MOST_FOOTER_LINES))
    # Some footers close with a rule of their own, so the last line is passed over.
    rule = next((number for number in numbers[1:] if _RULE.match(lines[number])), None)
    if rule is not None and not any(map(_POSTSCRIPT.match, lines[rule:end])):
        opening = takewhile(bool, dropwhile(not_, lines[rule + 1 : end]))
        if _is_footer(" ".join([lines[rule], *opening])):
            return rule
    paragraph = next((number for number in numbers if number == rule or not number or not lines[number - 1]), end)
    text = " ".join(lines[paragraph:end])
    if _is_disclaimer(text) and not _PERSONAL.search(text):
        return paragraph
    # With no rule above it, a footer may follow the author's last line directly.
    for number in range(paragraph, end):
        if _FOOTER_LINE.match(lines[number]):
            return end if _PERSONAL.search(" ".join(lines[number:end])) else number
    return end


@lru_cache(maxsize=256)  # a list puts the same footer under every message
def _is_footer(text: str) -> bool:
    return bool(_FOOTER.search(text)) or _is_disclaimer(text)


def _is_disclaimer(text: str) -> bool:
    return bool(_SECRECY.search(text) and _WRONG_READER.search(text) and _THIS_MESSAGE.search(text))


def _divider_start(written: list[str], lines: list[str], end: int, names: set[str]) -> int:
    """Return the line that starts a signature, which is two hyphens or a rule above the author's name, or `end`."""
    for number in _last_lines(lines, end, _MOST_SIGNATURE_LINES + 1):
        line = lines[number]
        if line == "--":
            is_standard = written[number].endswith((" ", "\xa0"))
        elif line[0] in "-_=*~" and _RULE.match(line) and number + 1 < end and _is_name(lines[number + 1], names):
            is_standard = True
        else:
            continue
        below = lines[number + 1 : end]
        most = _MOST_SIGNATURE_CHARACTERS if is_standard else _MOST_CHARACTERS_UNDER_BARE_DASHES
        if len(" ".join(" ".join(below).split())) <= most and not any(map(_POSTSCRIPT.match, below)):
            return number
    return end


def _sign_off_start(written: list[str], lines: list[str], end: int, names: set[str]) -> int:
    """Return the line with the closing or the author's name under which only contact details follow, or `end`."""
    start = end
    for number in _last_lines(lines, end, _MOST_CONTACT_LINES):
        line = lines[number]
        if len(line) > _LONGEST_CONTACT_LINE or _POSTSCRIPT.match(line):
            break
        if _CLOSING.fullmatch(line):
            # "Thanks!" may be the message itself, unless the name follows.
            if start < end or line.endswith(",") or "thank" not in line:
                start = number
            break
        if _is_name(line, names):
            start = number
        elif _is_sentence(written[number]):
            break
    # A message of a name or a thank-you alone has nothing to sign.
    return start if any(lines[:start]) else end


def _is_name(line: str, names: set[str]) -> bool:
    """Return whether a lower-case line is the author's name, or its short form as "Greg" is of "Gregory"."""
    words = _WORD.findall(line)
    if not words or line.endswith((",", ":", "?")):
        return False
    if len(words) == 1:
        return words[0] in names or (len(words[0]) > 2 and any(name.startswith(words[0]) for name in names))
    # A title or an address may follow the full name, but not a sentence about its bearer.
    return names.issuperset(words) or (words[0] in names and bool(_NAME_AND_DETAILS.match(line)))


@lru_cache(maxsize=1024)  # an author signs every message with the same lines
def _is_sentence(line: str) -> bool:
    """Tell running text from a line with a title, a firm or an address, in which few words are in lower case."""
    words = [word.strip(".,;!?。！？") for word in line.split()]
    lower = sum(word.isalpha() and not word[0].isupper() and len(word) > 1 for word in words)
    if _CONTACT.search(line):
        return lower > 3
    is_ended = line.rstrip().endswith((".", "?", "!"))
    return lower * 2 > len(words) or lower > 2 or (lower > 0 and is_ended) or "。" in line
