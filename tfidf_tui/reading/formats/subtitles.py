"""SubRip and WebVTT subtitles: the spoken words, each once."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import webvtt

from tfidf_tui.display import counted
from tfidf_tui.reading.asides import AsideKind, Stretch, with_matches_aside
from tfidf_tui.reading.causes import Fault, Unreadable
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.decoding import decode
from tfidf_tui.reading.parts import document_with_asides
from tfidf_tui.reading.source import Part
from tfidf_tui.reading.splitting.speakers import typed_labels
from tfidf_tui.reading.tables.markup import with_entities_decoded

_TIMING = re.compile(r"^[ \t]*(?:\d+:)?\d+:\d+[.,]\d+[ \t]*-->[ \t]*(?:\d+:)?\d+:\d+(?P<mark>[.,])\d+", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]+([^<>]*)>")
# Ruby text only tells how to say the word before it.
_STYLING = re.compile(r"<rt>[^<>]*|</?[A-Za-z\d][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]*\]")
# A rolling caption follows the one before it within this many milliseconds.
_LONGEST_PAUSE_IN_A_ROLL = 100


class _Cue(NamedTuple):
    start: int
    end: int
    # Each line has its speaker, or "" if none is named, and its words.
    lines: list[tuple[str, list[str]]]


def read(content: Content) -> list[Part]:
    text, encoding = decode(content.data, content.settings.encoding)
    first = _TIMING.search(text)
    if not first:
        raise Unreadable(Fault.NO_TEXT, "no subtitles; if it is plain text, give --read-as text")
    # The parser refuses a whole file for a fault in its first lines, and those hold no words.
    is_vtt = first["mark"] == "." and (text.lstrip().startswith("WEBVTT") or content.name.lower().endswith(".vtt"))
    body = text[first.start() :].lstrip()
    parsed = webvtt.from_string(f"WEBVTT\n\n{body}" if is_vtt else f"1\n{body}", format="vtt" if is_vtt else "srt")
    cues = [_Cue(cue.start_in_milliseconds, cue.end_in_milliseconds, _lines(cue.raw_text)) for cue in parsed.captions]
    how = f"{'WebVTT' if is_vtt else 'SubRip'}, {encoding}, {counted(len(cues), 'cue')}"
    if (damaged := text.count("-->") - len(cues)) > 0:
        how += f", {damaged:,} damaged or empty"
    return [document_with_asides(_stretches(_with_typed_speakers(_each_line_once(cues))), how)]


def _lines(payload: str) -> list[tuple[str, list[str]]]:
    unvoiced, *voiced = _VOICE.split(payload)
    return [
        (" ".join(with_entities_decoded(speaker).split()), words)
        for speaker, speech in zip(["", *voiced[::2]], [unvoiced, *voiced[1::2]], strict=True)
        for line in with_entities_decoded(_STYLING.sub("", speech)).split("\n")
        if (words := line.split())
    ]


def _each_line_once(cues: Sequence[_Cue]) -> list[tuple[str, str]]:
    """Return the speaker and the text of each line. Only if the captions roll is a repeated line left out."""
    cues = [cue for cue in cues if cue.lines]
    carried = [0, *(_count_carried_words(before, cue) for before, cue in pairwise(cues))][: len(cues)]
    adds_to_a_line = any(0 < count < len(_words(cue.lines)) for cue, count in zip(cues, carried, strict=True))
    rolls = adds_to_a_line and 3 * sum(map(bool, carried)) >= len(cues)
    lines = []
    for cue, count in zip(cues, carried, strict=True):
        to_skip = count if rolls else 0
        for speaker, words in cue.lines:
            if new := words[to_skip:]:
                lines.append((speaker, " ".join(new)))
            to_skip = max(to_skip - len(words), 0)
    return lines


def _count_carried_words(before: _Cue, cue: _Cue) -> int:
    """Return how many of the cue's first words repeat the last lines of the cue before it."""
    if cue.start - before.end > _LONGEST_PAUSE_IN_A_ROLL:
        return 0
    words = _words(cue.lines)
    # A screen shows only a few lines.
    endings = (_words(before.lines[-count:]) for count in range(4, 0, -1))
    return next((len(ending) for ending in endings if words[: len(ending)] == ending), 0)


def _words(lines: Sequence[tuple[str, list[str]]]) -> list[str]:
    return [word for _, words in lines for word in words]


def _with_typed_speakers(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Take the speakers from the text where a file has no voices but writes `Ann: …`, as Zoom does."""
    if any(speaker for speaker, _ in lines):
        return lines
    labels = {label.start(): label for label in typed_labels("\n".join(text for _, text in lines))}
    named, start = [], 0
    for _, text in lines:
        label = labels.get(start)
        named.append((label["speaker"], text[len(label[0]) :].lstrip()) if label else ("", text))
        start += len(text) + 1
    return named


def _stretches(lines: Sequence[tuple[str, str]]) -> Iterator[Stretch]:
    """Yield the lines. A new speaker's name, and a sound such as `[Music]`, are asides."""
    speaking = ""
    for number, (speaker, text) in enumerate(lines):
        is_new_turn = speaker not in ("", speaking)
        if number:
            yield "\n\n" if is_new_turn else "\n", None
        if is_new_turn:
            speaking = speaker
            yield f"{speaker}: ", AsideKind.MARKUP
        yield from with_matches_aside(_SOUND, text, AsideKind.MARKUP)
