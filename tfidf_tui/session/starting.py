"""Starting a session: from paths, from a workspace, or from texts in memory."""

from collections.abc import Sequence
from dataclasses import replace

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.search import matching_documents
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.selectors import select, select_any
from tfidf_tui.errors import UsageError
from tfidf_tui.reading.source import Root, Source
from tfidf_tui.session.admission import Admission
from tfidf_tui.session.loading import Loaded, read_all
from tfidf_tui.session.opening import Opening
from tfidf_tui.session.session import Session
from tfidf_tui.settings.options import Settings
from tfidf_tui.storage.export_record import ExportRecord
from tfidf_tui.storage.workspace import Workspace
from tfidf_tui.working.marks import Marks


def start(opening: Opening) -> Session:
    """Read what is to be opened, and tick the documents that its selectors pick."""
    if opening.workspace:
        session = _resumed(opening, opening.workspace)
    else:
        files = opening.sources() if opening.sources else read_all(opening.roots, opening.settings)
        session = start_with(files, opening.settings, opening.roots, opening.where)
    fields, ticked = session.loaded.fields, session.working.ticked.copy()
    if len(ticked):
        for selector in opening.where if opening.workspace else ():
            ticked &= select(fields, selector)
        if opening.only:
            ticked = _only(session, ticked, opening.only)
        ticked &= ~select_any(fields, opening.exclude)
    notes = list(session.notes)
    for query in opening.matching if ticked.any() else ():
        ticked, more = matching_documents(session.working.of(ticked), query)
        notes += (f"--matching: {note}" for note in more)
    session = Session(session.loaded, session.marks.with_ticks(ticked), session.admission, notes)
    session.queries = tuple(opening.matching)
    return session


def start_with(
    sources: list[Source], settings: Settings, roots: Sequence[Root] = (), where: Sequence[str] = ()
) -> Session:
    """Start from files that have been read. The list is emptied, so that their texts are not held twice."""
    corpus, admission = Corpus.of(sources), Admission(tuple(where))
    sources.clear()
    loaded = Loaded.of(roots, settings, Analysis.of(settings), corpus)
    return Session(loaded, Marks.of(corpus, admission.allowed(loaded.fields, roots, is_first=True)), admission)


def _only(session: Session, ticked: Array, selectors: Sequence[str]) -> Array:
    """Narrow the ticks to what some selectors pick. One that picks nothing but front matter asks for that."""
    fields, is_front_matter = session.loaded.fields, session.corpus.annotations.is_front_matter
    ticked = ticked & (chosen := select_any(fields, selectors))
    for selector in selectors if (chosen & is_front_matter).any() else ():
        if is_front_matter[picked := select(fields, selector)].all():
            ticked |= picked
    return ticked


def _resumed(opening: Opening, workspace: Workspace) -> Session:
    """The marks are put on the documents as they were read at the save, and only then are they read another way."""
    reading = opening.settings.of_stage("reading")
    try:
        session = _as_saved(opening, workspace, replace(opening.settings, **workspace.settings.of_stage("reading")))
    except UsageError:  # The new options may be there just because the saved ones no longer fit the files.
        if reading == workspace.settings.of_stage("reading"):
            raise
        session = _as_saved(opening, workspace, replace(opening.settings, split=workspace.settings.split))
    session.prepare_settings(reading)()
    return session


def _as_saved(opening: Opening, workspace: Workspace, settings: Settings) -> Session:
    from tfidf_tui.session.format_1 import renumbered
    from tfidf_tui.storage.index_file import read_index
    from tfidf_tui.storage.saved_marks import from_saved

    roots, analysis = tuple(dict.fromkeys([*workspace.roots, *opening.roots])), Analysis.of(settings)
    corpus, index = read_index(workspace, settings) or (Corpus.of([]), None)
    as_indexed = analysis if index is None else index.analysis
    stale = corpus.paths_that_change_with_whole_text() if as_indexed.whole_text != analysis.whole_text else ()
    loaded = Loaded.of(roots, settings, as_indexed, corpus, index).refreshed(roots, analysis, stale)
    # Whatever the index has seen, only the workspace says which document is which.
    corpus = loaded.corpus.unrecognised()
    workspace, notes = renumbered(workspace, corpus)
    known, marks = from_saved(workspace, corpus)
    loaded = loaded.with_corpus(corpus.recognising(known))
    admission = Admission((*workspace.where, *opening.where), ExportRecord(workspace.exports))
    marks = marks.carried_to(loaded.corpus, {root.path for root in roots}, admission.allowed(loaded.fields, roots))
    return Session(loaded, marks, admission, notes)
