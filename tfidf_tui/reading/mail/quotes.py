"""Finding what a message quotes: marked lines, the line that introduces them, and the earlier message below."""

import re
from bisect import bisect
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from tfidf_tui.reading.mail.headers import Heading

# Offsets in a body that starts and ends with a line break. A span runs from the break before its first line to the
# break after its last.
Span = tuple[int, int]


def any_of(*phrases: str) -> str:
    """Return a pattern for any of the phrases, which may be alternatives themselves."""
    return f"(?:{'|'.join(phrases)})"


_FORWARDED = any_of(
    "(?:begin |start of )?forwarded (?:message|by|text)|(?:anfang der )?weitergeleiteten? nachricht",
    "(?:début du )?message (?:transféré|réexpédié)|(?:inicio del )?mensaje reenviado|(?:inizio )?messaggio inoltrato",
    "(?:início da )?mensagem (?:re)?encaminhada|(?:begin )?doorgestuurd bericht|vidarebefordrat meddelande",
    "videresendt meddelelse|videresendt melding|пересылаемое сообщение|転送メッセージ|转发的?邮件",
)
_ORIGINAL = any_of(
    "(?:original|reply) ?message(?: follows)?|ursprüngliche nachricht|original-?nachricht|message d['’]origine",
    "(?:message|mail|courriel) original|mensaje original|messaggio originale|mensagem original|oorspronkelijk bericht",
    "ursprungligt meddelande|oprindelig meddelelse|opprinnelig melding|alkuperäinen viesti|wiadomość oryginalna",
    "původní zpráva|исходное сообщение|原始邮件|元のメッセージ|원본 메시지",
)
_FROM = any_of("from|von|de|da|van|från|fra|od|lähettäjä|kimden|от|发件人|寄件者|差出人|보낸 사람")
_SENT = any_of(
    "sent|gesendet|envoyé|enviado(?: el)?|enviada(?: em)?|inviato|verzonden|skickat|sendt|wysłano|odesláno",
    "lähetetty|gönderildi|отправлено|发送时间|寄件日期|送信日時|보낸 날짜",
)
_OTHER_LABEL = any_of(
    "date|datum|data|dato|fecha|дата|日期|to|an|à|a|para|aan|till|til|do|komu|кому|收件人|宛先|받는 사람",
    "b?cc|kopie|копия|抄送|reply-to|importance",
    "subject|betreff|objet|asunto|oggetto|assunto|onderwerp|ämne|emne|temat|aihe|předmět|konu|тема|主题|件名|제목",
)
_WROTE = any_of(
    "wrote|writes|schrieb|schreibt|a écrit|écrivait|escribió|ha scritto|escreveu|schreef|skrev|skriver|napisał",
    "pisze|napsal|kirjoitti|írta|yazdı|a scris|έγραψε|пишет|писал|написал|写道|寫道|書きました|작성",
)

_LABEL_END = r"\*? ?[:：]"
# HTML mail has a blank line between the labelled lines, and a long list of addresses goes on for some lines.
_NEXT_LABEL = rf"(?:\n(?=.*@).*+){{0,8}}?\n\n?[ \t]*\*?{any_of(_SENT, _OTHER_LABEL, _FROM)}{_LABEL_END}.*+"
_HEADERS = rf"[ \t]*\*?{_FROM}{_LABEL_END}.*+(?:{_NEXT_LABEL}){{2,8}}"
# One scan finds the lines that may matter, since the patterns that decide are too slow to try on every line.
_MARKER_CANDIDATE = re.compile(r"\n[ \t]*+(?:[-=_*]{2}|[^\n:：>]{1,36}+[:：])")
_FORWARD_MARKER = re.compile(rf"\n[ \t]*(?:[-=_*]{{2,}}+ *{_FORWARDED}|{_FORWARDED}.{{0,60}}[:：] *\n)", re.I)
_EARLIER_MESSAGE = re.compile(
    rf"\n(?:[ \t]*[-=_*]{{2,}}+ *(?P<marker>{_ORIGINAL}).*+(?:{_NEXT_LABEL}){{0,9}}|(?:[-_]{{8,}}+ *\n\n?)?{_HEADERS})",
    re.I,
)
_SENT_LABEL = re.compile(rf"\n[ \t]*\*?{_SENT}{_LABEL_END}", re.I)
# The first line is spelled out, since a pattern that starts with a plain character is found much faster.
_QUOTED_LINES = re.compile(r"\n[ \t]{0,8}+>.*+(?:\n[ \t]{0,8}+>.*+)*+")
# Other marks, such as "|" or "AB>", have other uses too. They count where a line such as "Ann wrote:" leads to them.
_OTHER_MARK = re.compile(r": *+(?P<gap>\n\s{0,9}?)(?P<mark>[^\W\d]{1,4}>|[-=]{1,2}[>\]]|[|:%}\]])")
# Emacs quotes with the writer's initials, after a line that says whose they are.
_INITIALS = re.compile(r'>>>>> "([^"\n]{1,20})" ==')
# An example typed at Python's prompt is no quotation.
_PROMPTS = re.compile(r"(?:\n[ \t]*>>> (?=.*[=(\[]|import |\S+(?:\n|$)).*+)++")
_ENDS_WITH_WROTE = re.compile(rf"(?<![a-z]){_WROTE}(?:\(?[aа]\)?)?(?:.{{0,90}}[:：]|[ .]*)\s*$", re.I)
_TIME_OR_ADDRESS = re.compile(r"\d[:.]\d\d|\w@\w|\b(?:19|20)\d\d\b|\d/\d\d?/\d")
_TIME_AND_DATE = re.compile(r"(?=.*\d:\d\d)(?=.*\b(?:19|20)\d\d\b)")
_ADDRESS_AT_END = re.compile(r"@[\w.-]+ ?[>)\]]? ?(?:said|says)? ?:$")
_STARTS_WITH_DATE = re.compile(r"(?:On|At|In|Am|Le|El|Il|Em|No dia|Op|Den|På|W dniu|Dne|在|\w{2,3},|\d)\b.*\d")
_NAME_AND_VERB = re.compile(
    rf"\W*(?:(?:Quoting|Zitat von|Citando|Selon) .{{1,80}}|(?:(?:(?!I |you )\S+ ){{1,7}}|\S+ ){_WROTE} ?"
    r"|(?:[^\Wa-z]\S* ){2,4}(?:said|says)):$"
)
_ANSWERS_BELOW = re.compile(
    r"\b(?:in-?line|(?:comments?|answers?|responses?|replies|notes) (?:are )?(?:below|in (?:red|blue|green|bold|caps)))"
    r"\b|antworten (?:unten|im text)|réponses (?:ci-dessous|dans le texte)|entre líneas",
    re.I,
)
_LONGEST_INTRODUCTION = 250
_MOST_MARKS = 10


class Quotes(NamedTuple):
    spans: list[Span]
    # Where a forwarded message starts, or else the end of the body.
    forward_start: int


def find_quotes(body: str, heading: Heading, marked: Sequence[Span] = ()) -> Quotes:
    """Return the quotations, in order and apart. `marked` holds those that the HTML declares, likewise."""
    if heading.is_forward:
        return Quotes([], next((start for start, _ in _markers(body)), len(body)))
    blocks = sorted([*marked, *_marked_lines(body, heading)])
    spans = [(_introduction_start(body, start), end) for start, end in blocks]
    block_starts = {start for start, _ in blocks}
    for start, earlier in _markers(body):
        if (before := bisect(marked, (start, len(body)))) and start < marked[before - 1][1]:
            continue  # it is part of a quotation
        if not earlier:
            return Quotes(joined([(first, min(last, start)) for first, last in spans if first < start]), start)
        if earlier["marker"] or heading.is_reply or _SENT_LABEL.search(earlier[0]):
            spans.append(_earlier_message(body, earlier.span(), block_starts))
            if spans[-1][1] == len(body) - 1:
                break
    if heading.is_reply and not spans:
        spans += _introduced_unmarked(body)
    return Quotes(joined(spans), len(body))


def joined(spans: Sequence[Span]) -> list[Span]:
    """Return the spans in order, with those that touch made one."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = result[-1][0], max(end, result[-1][1])
        else:
            result.append((start, end))
    return result


def _markers(body: str) -> Iterator[tuple[int, re.Match[str] | None]]:
    """Yield where each other message starts, with the lines that head it, or with None if it is forwarded."""
    headed_until = 0
    for candidate in _MARKER_CANDIDATE.finditer(body):
        start = candidate.start()
        if start < headed_until:
            continue
        if _FORWARD_MARKER.match(body, start):
            yield start, None
        elif earlier := _EARLIER_MESSAGE.match(body, start):
            headed_until = earlier.end()
            yield start, earlier


def _marked_lines(body: str, heading: Heading) -> Iterator[Span]:
    for block in _QUOTED_LINES.finditer(body):
        is_escaped_from = block[0].startswith("\n>From ") and block[0].count("\n") == 1
        if not is_escaped_from and not _PROMPTS.fullmatch(block[0]):
            yield block.span()
    if not heading.is_reply:
        return
    marks = [initials + ">" for initials in _INITIALS.findall(body)]
    for found in _OTHER_MARK.finditer(body):
        if _introduction_start(body, found.start("gap")) < found.start("gap"):
            marks.append(found["mark"])
    if marks:
        any_mark = any_of(*map(re.escape, sorted(set(marks))[:_MOST_MARKS]))
        yield from map(re.Match.span, re.finditer(rf"(?:\n[ \t]*+{any_mark}.*+)++", body))


def if_introduced(body: str, blocks: list[Span]) -> list[Span]:
    """Return the blocks if a line such as "Ann wrote:" stands above the first, and otherwise none."""
    return blocks if blocks and _introduction_start(body, blocks[0][0]) < blocks[0][0] else []


def _introduction_start(body: str, quote_start: int) -> int:
    """Return the start of the line or two that introduce a quotation, or its own start if there are none."""
    window_start = max(quote_start - 2 * _LONGEST_INTRODUCTION, 0)
    before, _, last = body[window_start:quote_start].rstrip().rpartition("\n")
    earlier, line_break, previous = before.rpartition("\n")
    last, previous = last.strip(), previous.strip()
    is_wrapped = line_break and _STARTS_WITH_DATE.match(previous) and not _STARTS_WITH_DATE.match(last)
    if is_wrapped and not previous.endswith((".", "?", "!")) and _introduces(f"{previous} {last}"):
        return window_start + len(earlier)
    return window_start + len(before) if _introduces(last) else quote_start


def _introduces(line: str) -> bool:
    if len(line) > _LONGEST_INTRODUCTION:
        return False
    if _TIME_OR_ADDRESS.search(line):
        is_dated = line.endswith(":") and (_TIME_AND_DATE.match(line) or _ADDRESS_AT_END.search(line))
        if is_dated or _ENDS_WITH_WROTE.search(line):
            return True
    return line.endswith(":") and bool(_NAME_AND_VERB.match(line))


def _earlier_message(body: str, header: Span, block_starts: Container[int]) -> Span:
    """Return the rest of the body, or only the header if the author may have written below it."""
    start, end = header
    above = body[max(start - 2000, 0) : start]
    is_marked_by_lines = body[end : end + 20].lstrip().startswith(">") or end + 1 in block_starts
    if is_marked_by_lines or not above.strip() or _ANSWERS_BELOW.search(above):
        return header
    return start, len(body) - 1


def _introduced_unmarked(body: str) -> Iterator[Span]:
    """Yield the earlier message of programs that introduce it, but do not mark its lines."""
    for colon in re.finditer(r"[:：] *(?=\n)", body):
        start = _introduction_start(body, colon.end())
        introduction = body[start : colon.end()].replace("\n", " ")
        if _TIME_AND_DATE.match(introduction) and _ENDS_WITH_WROTE.search(introduction):
            yield _earlier_message(body, (start, colon.end()), ())
            return
