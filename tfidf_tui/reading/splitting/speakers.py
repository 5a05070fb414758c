"""Cutting transcripts, plays and chat logs into turns. Each style of naming the speaker is a pattern."""

import re
from collections import Counter
from collections.abc import Sequence

from tfidf_tui.reading.asides import AsideKind
from tfidf_tui.reading.splitting.cutters import labelled_cuts
from tfidf_tui.reading.splitting.documents import Cuts, Document

Labels = list[re.Match[str]]

# In the patterns of the styles, each of these words stands for its own pattern.
_PARTS = {
    "SPACE": r"[^\S\n]",
    "CAPITALS": "A-ZÀ-ÖØ-ÞŒА-ЯЁ",
    "DAY": r"(?P<date> \d{1,4} [./-] \ ? \d{1,2} [./-] \ ? \d{1,4} ) \.? ,?",
    "CLOCK": r"\d{1,2} (?: [:.] \d{1,2} ){1,2} (?: [.,] \d{1,3} )? (?: [^\S\n]? (?i: [ap] \.? [^\S\n]? m \.? ) )?",
    # Up to five words, none of which is only punctuation.
    "NAME": r"(?P<speaker> [^\W\d_] [\w.'’-]{0,30}+ (?: ,? \ [\w&] [\w.'’-]{0,30}+ ){0,4}? )",
    # A user's name in a chat can be anything, also a telephone number.
    "USER": r"(?P<speaker> [^\s:] [^:\n]{0,59}? )",
    # WhatsApp puts these where there was a picture or a call.
    "NO_WORDS": r"(?: < [^<>\n]{1,40} > $ | \u200e .* )?",
}


def _styles(*patterns: str) -> list[re.Pattern[str]]:
    parts = re.compile("|".join(_PARTS))
    expanded = (parts.sub(lambda name: _PARTS[name[0]], pattern) for pattern in patterns)
    return [re.compile(rf"^ [^\S\n]*+ \u200e? (?:{pattern})", re.MULTILINE | re.VERBOSE) for pattern in expanded]


# Programs write these, so every match counts. A match without a speaker is a line that the program wrote itself.
_LOGS = _styles(
    # WhatsApp on Android: 3/4/24, 9:10 AM - Ann: …
    r"DAY SPACE CLOCK \ [-–]\  (?: USER :\  NO_WORDS | .* )",
    # WhatsApp on iOS: [04/03/2024, 09:10:11] Ann: …
    r"\[ DAY SPACE CLOCK \]\  (?: (?!<) USER : (?:\ |$) NO_WORDS | \u200e .* )",
    # WhatsApp, copied from the screen: [9:10, 04/03/2024] Ann: …
    r"\[ CLOCK ,\  DAY \]\  USER :\ ",
    # IRC: [09:10] <ann> …, or * ann waves
    r"""(?: \[? (?: DAY [\ T] )? CLOCK Z? \]? SPACE+ )?
    (?: (?: < [\ @+%~&]? (?= [^\s<>]{1,32} > \s ) | (?<= [\d\]]\  ) \ ? \*\  ) (?P<speaker> [^\s<>]{1,32} ) >?
    | (?: \*\*\* | -!- | === | --> | <-- ) \  .* | ---\ (?:Log|Day)\ .* )""",
    # Zoom's chat: 09:10:11 From Ann to Everyone: …
    r"(?: DAY \ )? CLOCK SPACE+ (?:From|Von|De|Da|Van) SPACE+ USER (?: SPACE+ (?i:to|an|à|a|para|aan)\ [^:\n]+ )? \ ?:",
    # Zoom's captions: [Ann] 09:10:11
    r"\[ USER \]\  CLOCK SPACE* $",
    # Teams, older: the times on one line, and Ann on the next
    r"CLOCK \ -->\  CLOCK \n USER $",
    # WeeChat: 2024-03-04 09:10:11, ann and the words, with tabs between them
    r"DAY \  CLOCK \t (?: (?: <?-->? | \ \* ) \t .* | [@+]? (?P<speaker> \S{1,32} ) \t )",
)
# People type these, and prose can have the same form, so the names are checked.
_TRANSCRIPTS = _styles(
    # Ann: …, or **Ann:** …, or [00:01:02] Ann (host): …
    r"""(?: [\[(]? (?: DAY \ )? CLOCK [\])]? SPACE+ (?:[-–]\ )? )? [*_]{0,2} NAME
    (?: \ ? [\[(] [^\])\n]{1,40} [\])] )? [*_]{0,2} SPACE? (?: : [*_]{0,2} (?=\s|\Z) | ： )""",
    # Teams and other transcribers: Ann   0:03
    r"NAME (?: \ \( [^)\n]{1,40} \) )? SPACE+ [\[(]? (?=\d+:) CLOCK [\])]? SPACE* $",
    # Teams' chat: [9:10 AM] Ann
    r"\[ (?: DAY \ )? CLOCK \]\  NAME SPACE* $",
)
_PLAYS = _styles(
    # ANN. …, or ANN on a line of its own, or Q. and A. in a hearing
    r"""_? (?P<speaker> (?: (?:MRS?|MS|DR|ST|MME) \.\  )?
    [CAPITALS]{1,30}+ (?: [\ '’-] [CAPITALS\d]{1,30}+ ){0,3} )
    (?: \.? _? (?= SPACE* \n ) | \. _? (?=\ ) | (?=\t) | (?= ,?\ [(\[] ) )""",
    # _Ann._ …
    r"_ (?P<speaker> [CAPITALS] [^_\n]{0,40}? ) (?: \._ | _\. ) (?=\s)",
    # Ann. on a line of its own, after a blank one
    r"(?<![^\n]\n) (?=[CAPITALS]) NAME (?<=\.) (?=\n.)",
)
# A reader that knows the speaker, as that of subtitles does, has labelled the name already.
_LABELLED = re.compile(r"(?P<speaker>[^<\n].{0,99}): ")
_NOT_SPEAKERS = frozenset(
    """note notes nb ps date time location place duration title subject project topic transcript file source example
    warning re participants present act scene chapter part enter exit exeunt curtain end
    datum ort dauer titel akt szene aufzug auftritt lieu durée titre acte scène fecha lugar acto escena
    atto scena ato cena bedrijf""".split()  # noqa: SIM905
)
_PARTICLES = frozenset("de del della da di do dos du la le van von der den ter bin al el of the and".split())  # noqa: SIM905
_ROMAN_NUMERAL = re.compile(r"[IVX]+\.?")
# A line of these lengths may have been wrapped.
_WRAPPED_WIDTHS = range(55, 101)
_AROUND_A_NAME = " ~\u00a0\u202f\u200e\u202a\u202c\u2068\u2069"


def at_speakers(document: Document) -> Cuts:
    text = document.without_furniture()
    labels = _labelled(document) or _in_the_likeliest_style(text)
    if not _count_turns(labels):
        return Cuts([], {"speaker": [], "date": []}, doubts=["a document names no speakers, so it was not split"])
    cuts = labelled_cuts(labels, ["speaker", "date"])
    speakers = [name.strip(_AROUND_A_NAME).removesuffix(".") for name in cuts.fields["speaker"]]
    return cuts._replace(fields={**cuts.fields, "speaker": speakers})


def typed_labels(text: str) -> Labels:
    """Return the labels of the form `Ann:` at the start of the text's lines."""
    return _naming_speakers(list(_TRANSCRIPTS[0].finditer(text)))


def _labelled(document: Document) -> Labels:
    markup = (aside for aside in document.asides if aside.kind is AsideKind.MARKUP)
    at_line_start = (aside for aside in markup if not aside.start or document.text[aside.start - 1] == "\n")
    return list(filter(None, (_LABELLED.match(document.text, aside.start, aside.end) for aside in at_line_start)))


def _in_the_likeliest_style(text: str) -> Labels:
    """Return the labels of the style that finds the most turns. A log's style needs only half as many."""
    logged = max((list(style.finditer(text)) for style in _LOGS), key=_count_turns)
    typed = max((_naming_speakers(list(style.finditer(text))) for style in (*_TRANSCRIPTS, *_PLAYS)), key=len)
    return logged if 2 * _count_turns(logged) >= len(typed) else typed


def _count_turns(labels: Labels) -> int:
    return sum(bool(label["speaker"]) for label in labels)


def _naming_speakers(labels: Sequence[re.Match[str]]) -> Labels:
    """Return the labels that name a speaker, and none unless someone speaks twice or labels open most lines."""
    turns = Counter(label["speaker"] for label in labels)
    kept = [label for label in labels if _is_speaker(label, turns[label["speaker"]])]
    if len(kept) < 2:
        return []
    lines = sum(1 for line in kept[0].string.split("\n") if line.strip())
    return kept if any(turns[label["speaker"]] > 1 for label in kept) or 2 * len(kept) > lines else []


def _is_speaker(label: re.Match[str], turns: int) -> bool:
    name = label["speaker"]
    first, *others = name.split()
    if first.casefold().rstrip(".") in _NOT_SPEAKERS or _ROMAN_NUMERAL.fullmatch(label[0].strip()):
        return False
    if any(word.islower() and word not in _PARTICLES for word in others):
        return False
    return turns > 1 or not (first.islower() or _continues_a_sentence(label))


def _continues_a_sentence(label: re.Match[str]) -> bool:
    """Return whether the label may be only a word that wrapping has brought to the start of a line."""
    above = label.string[max(label.start() - _WRAPPED_WIDTHS.stop - 1, 0) : label.start()].removesuffix("\n")
    line = above.rpartition("\n")[2]
    is_bare = label[0].startswith(label["speaker"])
    return is_bare and len(line) in _WRAPPED_WIDTHS and (line[-1].islower() or line[-1] == ",")
