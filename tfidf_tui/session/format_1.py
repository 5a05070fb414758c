"""Carrying the marks of a workspace in format 1 over to pieces that are now numbered differently.

That format knows a piece only by its number. So each whole is cut once more as version 0.1.0 cut it, and each of
today's pieces takes the marks of the old one with which it shares most text.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.display import listed
from tfidf_tui.reading.load import read_files
from tfidf_tui.runtime import progress
from tfidf_tui.settings.options import Settings
from tfidf_tui.storage.workspace import NamedDocuments, Workspace

# This is what 0.1.0 took for the heading of a chapter.
_HEADING = re.compile(
    r"""(?: \A | \n [^\S\n]* \n ) [^\S\n]*
    ( (?i: chapter | chapitre | kapitel | cap[ií]tulo | capitolo | hoofdstuk | глава | stave ) \ \w .{0,90}
    | (?i: letter | part | book | act ) \ (?: [0-9]+ | [IVXLC]+ ) \b (?: [.:—] .{0,80} )?
    | (?i: prologue | epilogue ) \.?
    | (?: [0-9]{1,3} | [IVXLC]{1,8} ) (?: \.? | \.\ [^a-z\n]{3,80} )
    | 第 .{1,6} [章回] .{0,40}
    ) [^\S\n]* $""",
    re.MULTILINE | re.VERBOSE,
)
_SHORTEST_CHAPTER = 200
_SHINGLE = 4
# Words that stand together in more pieces than this do not tell them apart.
_MOST_HOLDERS = 50


def renumbered(workspace: Workspace, corpus: Corpus) -> tuple[Workspace, list[str]]:
    """Return the workspace with today's names in it, and a note if some marks can be placed only by number."""
    saved = workspace.documents
    if not isinstance(saved, NamedDocuments):
        return workspace, []
    lists = list(map(set, saved))
    marks = {name: tuple(name in each for each in lists) for name in (*saved.ticked, *saved.unticked)}
    names = corpus.names.to_pylist()
    old, new, number_of = _by_whole([*marks]), _by_whole(names), {name: at for at, name in enumerate(names)}
    is_split, is_by_chapter = bool(workspace.settings.split), workspace.settings.split == "chapter"
    changed = [whole for whole in old if whole in new and (is_by_chapter or old[whole] != new[whole])]
    mixed = [whole for whole in changed if len({marks[name] for name in old[whole]}) > 1]
    firsts = [number_of[new[whole][0]] for whole in mixed]
    old_texts = _old_pieces(workspace, corpus, firsts, {whole: len(old[whole]) for whole in mixed}) if is_split else {}
    unsure = dict.fromkeys(whole for whole in mixed if whole not in old_texts)
    for whole in (each for each in changed if is_split and each not in unsure):
        progress.report("Placing marks")
        texts = (corpus.text(number_of[name]) for name in new[whole])
        origins = _origins(old_texts[whole], texts) if whole in old_texts else [0] * len(new[whole])
        old_marks = [marks.pop(name) for name in old[whole]]
        marks |= {name: old_marks[origin] for name, origin in zip(new[whole], origins, strict=True)}
    documents = NamedDocuments(*([name for name, has in marks.items() if has[at]] for at in range(len(saved))))
    note = f"check the marks in {listed([*unsure])}: the workspace knows them only by numbers, which may have changed"
    return replace(workspace, documents=documents), [note] if unsure else []


def _by_whole(names: Sequence[str]) -> dict[str, list[str]]:
    """Return the names that end in a number, in its order, under the name of what they are part of."""
    numbered = defaultdict(list)
    for name in names:
        whole, mark, number = name.rpartition("#")
        if mark and number.isdecimal():
            numbered[whole].append(name)
    return {whole: sorted(pieces, key=lambda name: (len(name), name)) for whole, pieces in numbered.items()}


def _old_pieces(
    workspace: Workspace, corpus: Corpus, documents: Sequence[int], sizes: Mapping[str, int]
) -> dict[str, list[str]]:
    """Return the old pieces of those wholes for which a reading gives as many as were saved.

    The files of `documents` are read as they are today, and as plain text, since 0.1.0 knew fewer formats.
    """
    files = [corpus.files[number].file for number in np.unique(corpus.file_of(np.array(documents, int))).tolist()]
    found: dict[str, list[str]] = {}
    for read_as in (workspace.settings.read_as, "text"):
        settings = replace(workspace.settings, read_as=read_as)
        if len(found) < len(sizes):
            pieces = _cut_as_before(Corpus.of(read_files(files, _for_reading(settings), (), workspace.roots)), settings)
            found = {whole: texts for whole, texts in pieces if len(texts) == sizes.get(whole)} | found
    return found


def _for_reading(settings: Settings) -> Settings:
    return replace(settings, split="") if settings.split == "chapter" else settings


def _cut_as_before(corpus: Corpus, settings: Settings) -> Iterator[tuple[str, list[str]]]:
    texts = {corpus.name(document): corpus.text(document) for document in range(len(corpus))}
    if settings.split != "chapter":
        yield from ((whole, [texts[name] for name in names]) for whole, names in _by_whole([*texts]).items())
        return
    for whole, text in texts.items():
        headings = [heading.start(1) for heading in _HEADING.finditer(text)]
        starts = [start for start, end in pairwise([*headings, len(text)]) if end - start >= _SHORTEST_CHAPTER]
        yield whole, [text[start:end] for start, end in pairwise([0, *starts, len(text)]) if text[start:end].strip()]


def _origins(old: Sequence[str], new: Iterator[str]) -> list[int]:
    """Return, for each new text, the number of the old one that has most of it. Ties go to the next one in order."""
    holders = defaultdict(list)
    for number, text in enumerate(old):
        for shingle in _shingles(text):
            holders[shingle].append(number)
    origins = [-1]
    for text in new:
        shared = Counter(each for key in _shingles(text) if len(holders[key]) <= _MOST_HOLDERS for each in holders[key])
        following = min(origins[-1] + 1, len(old) - 1)
        ranked = ((-count, (number - following) % len(old), number) for number, count in shared.items())
        origins.append(min(ranked, default=(0, 0, following))[-1])
    return origins[1:]


def _shingles(text: str) -> set[int]:
    """Return a hash of each run of a few words."""
    words = text.split()
    return {hash(tuple(words[at : at + _SHINGLE])) for at in range(max(len(words) - _SHINGLE + 1, 1))}
