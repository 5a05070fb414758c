"""The file pane's view: a browser with a tick box on everything."""

import os
import posixpath
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.display import counted, last_part, listed, one_line
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.paths import paths_up
from tfidf_tui.reading.source import STANDARD_INPUT, WORKSPACE_SUFFIX, File, Root
from tfidf_tui.reading.walk import root
from tfidf_tui.session.opening import Opening
from tfidf_tui.ui.drawing import CursorRow, Listing, mail_title, sentence, span
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.state.snapshot import Bookmark, Snapshot
from tfidf_tui.ui.views.base import MAIN, Click, Detail, Host, Listings, Question, View, paths
from tfidf_tui.ui.views.files.outline import Outline, OutlineRow, top_level
from tfidf_tui.ui.views.files.rows import FileRows

_FIELD_LENGTH = 60


class FilesView(View):
    title = "Files"
    hints = "tick open"

    # These are shown whether or not they have been read.
    browsed: tuple[Root, ...]
    unfolded: frozenset[str]
    filter: str = ""
    # Whether the cursor is yet to be put on the first entry of the folder that is browsed.
    starts_inside: bool = False

    @classmethod
    def of(cls, opening: Opening) -> Self:
        named = (*(opening.workspace.roots if opening.workspace else ()), *opening.roots)
        browsed = named or (root("."),)
        return cls(browsed, frozenset(each.path for each in browsed if os.path.isdir(each.path)), "", not named)

    @property
    def is_filtered(self) -> bool:
        return bool(self.filter.strip())

    def draw(self, snapshot: Snapshot) -> Listings:
        roots, corpus = snapshot.session.loaded.roots, snapshot.corpus
        outline = snapshot.memo(_outline, corpus, (*self.browsed, *roots), self.unfolded)
        note, subtitle = "", f"{len(corpus.skipped):,} skipped: press !" if corpus.skipped else ""
        if self.is_filtered:
            outline = snapshot.memo(Outline.filtered, outline, snapshot.working.fields, self.filter)
            note, subtitle = (
                "" if len(outline) else "Nothing matches. esc clears the filter.",
                self.subtitle(f"{len(outline):,}"),
            )
        return {MAIN: Listing(self.title, FileRows(outline, snapshot, snapshot.memo(_paths_of, roots)), note, subtitle)}

    def document(self, snapshot: Snapshot, row: CursorRow | None) -> int:
        is_current = row and isinstance(row.rows, FileRows) and row.rows.snapshot.corpus is snapshot.corpus
        return _under_cursor(row)[1].document if is_current else -1

    def describe(self, snapshot: Snapshot, row: CursorRow) -> Detail:
        rows, place = _under_cursor(row)
        corpus, file, lines = rows.snapshot.corpus, place.node.file, []
        if place.document >= 0:
            values = ((name, column[place.document].as_py()) for name, column in corpus.fields.items())
            lines = [
                counted(int(rows.snapshot.working.index.lengths[place.document]), "token"),
                corpus.part_of(place.document).how,
                *(f"{name} {one_line(value[:_FIELD_LENGTH])}" for name, value in values if value),
            ]
        elif file and not rows.outline.can_unfold(file) and (cause := rows.outline.why_skipped(file)):
            return Detail(last_part(row("name")), [[span(f"skipped: {cause}", "warning")]])
        elif file:
            loaded, documents = rows.outline.loaded(file), rows.outline.count_under(file)
            lines = [counted(documents, "document")] if documents or rows.is_read(file) else []
            lines += [loaded.parts[0].how] if loaded else [] if rows.is_read(file) else ["space reads and ticks it"]
        name, title = row("name"), last_part(row("name"))
        doubts = corpus.part_of(place.document).doubts if place.document >= 0 else ()
        about = [*(span(f"{sentence(doubt)} ", "warning") for doubt in doubts), span(" · ".join(filter(None, lines)))]
        if place.document >= 0 and (heading := mail_title(corpus, place.document)):
            return Detail(heading, [about, [span(name, "dim")]])
        return Detail(title, [about] if name == title else [about, [span(f"in {name[: -len(title)]}", "dim")]])

    def follow(self, host: Host, before: Snapshot) -> None:
        """The cursor goes to the open document at the start, after a split, and when a view has opened another."""
        now, view = host.snapshot, self
        for move in now.session.moves[len(before.session.moves) :]:
            browsed = tuple(Root(each.name, move(each.path)) for each in view.browsed)
            view = view.changed(browsed=browsed, unfolded=frozenset(map(move, view.unfolded)))
        is_first = before.document < 0 and not host.is_cursor_placed
        is_split_anew = now.working.settings.split != before.working.settings.split
        is_from_a_view = host.shell.focused_pane is not host and now.document_id != before.document_id
        if now.document >= 0 and (is_first or is_split_anew or is_from_a_view):
            view.reveal(host, now.document)
        else:  # With the cursor on a folder that is only browsed, a first space would read all of it.
            host.show(view.changed(starts_inside=False), seek=1 if view.starts_inside else None)

    def filter_advice(self, snapshot: Snapshot) -> str:
        return f"A name, a glob, skipped, or FIELD>=VALUE with {listed(snapshot.working.fields.names, 8)}"

    def set_filter(self, host: Host, text: str) -> None:
        document = self.document(host.snapshot, host.row)
        super().set_filter(host, text)
        if not text and document >= 0:
            host.view.reveal(host, document)

    def reveal(self, host: Host, document: int) -> None:
        """Unfold whatever hides a document, and put the cursor on it."""
        corpus = host.snapshot.corpus
        bookmark = Bookmark.of(corpus, document)
        hiding = paths_up(bookmark.path)[0 if corpus.files[corpus.file_numbers[bookmark.path]].holds_several else 1 :]
        host.show(self.changed(unfolded=self.unfolded.union(hiding)), bookmark)

    def _choose(self, host: Host, act: Callable[[Array], None], whole_filter: bool) -> None:
        """Act on the documents under the cursor, or on all that a filter shows. What is unread is read and ticked."""
        rows, (node, document) = _here(host)
        is_whole, old = whole_filter and self.is_filtered, rows.snapshot.corpus
        if document >= 0 and not is_whole:
            act(old.mask_of(document))
            return
        nodes = rows.outline.nodes if is_whole else [node]
        files = [each.file for each in nodes if each.file]
        loose = np.concatenate([each.documents for each in nodes if not each.file] or [np.empty(0, np.int64)])

        def act_on_loaded() -> None:
            corpus = host.snapshot.corpus
            chosen = corpus.documents_in_files(_loaded_files(corpus, [file for file in files if not file.problem]))
            if (chosen := chosen | corpus.mask_of(corpus.same_documents(old, loose))).any():
                act(chosen)
            else:
                cause = rows.outline.why_skipped(files[0]) if files else ""
                host.controller.complain(NothingToReport(f"skipped: {cause}" if cause else "there is no document here"))

        if unread := rows.unread(files):  # Reading ticks them, which is all that `space` asks for.
            host.controller.add(unread, then=act_on_loaded if whole_filter else None)
        else:
            act_on_loaded()

    @key("tick", "space", "Tick or untick the document, file or folder", hint="tick")
    def tick(self, host: Host) -> None:
        self._choose(host, host.controller.toggle, whole_filter=False)

    @key("side_a", "a", "Put it, or all that the filter shows, into side A", "A", hint="side A")
    @key("side_b", "b", "Put it, or all that the filter shows, into side B", "B", hint="side B")
    def put_into(self, host: Host, side: str) -> None:
        self._choose(host, partial(host.controller.put_into, side), whole_filter=True)

    @key("tick_only", "O", "Tick only this, or only what the filter shows", hint="only these")
    def tick_only(self, host: Host) -> None:
        self._choose(host, host.controller.set_ticks, whole_filter=True)

    @key("open", "enter", "Open the document, or fold or unfold", hint="open")
    async def open(self, host: Host) -> None:
        rows, (node, document) = _here(host)
        if document >= 0:
            await host.shell.open_document(document)
        elif (file := node.file) and rows.outline.can_unfold(file):
            self._fold(host, file.path, unfold=not node.is_unfolded)
        elif file and (cause := rows.outline.why_skipped(file)):
            raise NothingToReport(f"skipped: {cause}")
        elif file:
            host.controller.add([Root(file.name, file.path)], tick=False, then=partial(_open_first, host, file.path))

    def _fold(self, host: Host, path: str, unfold: bool) -> None:
        unfolded = self.unfolded.union(paths_up(path) if self.is_filtered else [path])
        host.show(self.changed(filter="", unfolded=unfolded if unfold else unfolded - {path}), path)

    @key("right", "right l", "Unfold the folder or table")
    def unfold(self, host: Host) -> None:
        rows, (node, document) = _here(host)
        if node.file and document < 0 and rows.outline.can_unfold(node.file):
            self._fold(host, node.file.path, unfold=True)

    @key("left", "left h backspace", "Fold, or go to the folder above")
    def fold(self, host: Host) -> None:
        _, (node, document) = _here(host)
        if not (file := node.file) or self.is_filtered:
            return
        above = os.path.dirname(file.path)
        if node.is_unfolded and document < 0:
            self._fold(host, file.path, unfold=False)
        elif node.is_unfolded or node.depth or above == file.path:
            host.show(self, file.path if node.is_unfolded else above)
        else:
            browsed = (Root(posixpath.normpath(posixpath.join(file.name, "..")), above), *self.browsed)
            host.show(self.changed(browsed=browsed, unfolded=self.unfolded | {above}), file.path)

    @key("tick_all", "+", "Tick all that are shown", np.logical_or)
    @key("untick_all", "-", "Untick all that are shown", lambda ticked, shown: ticked & ~shown)
    @key("invert", "*", "Invert all that are shown", np.logical_xor)
    def tick_shown(self, host: Host, combine: Callable[[Array, Array], Array]) -> None:
        rows, _ = _here(host)
        corpus, nodes = host.snapshot.corpus, rows.outline.nodes
        shown = corpus.mask_of(nodes[0].documents) if self.is_filtered else np.ones(len(corpus), bool)
        host.controller.set_ticks(combine(host.snapshot.working.ticked, shown))
        if not combine(np.array(False), np.array(True)) or all(rows.is_read(File(*each)) for each in self.browsed):
            return
        if combine is np.logical_or and not self.is_filtered:
            files = [node.file for node in nodes if node.file and not node.depth]
        else:  # Reading a folder would tick again what has just been unticked in it.
            files = [node.file for node in nodes if node.file and not node.is_unfolded]
            files = [file for file in files if not (file.is_folder and rows.outline.count_under(file))]
        if unread := rows.unread(files):
            host.controller.add(unread)

    @key("next_document", "]", "Open the next ticked document", 1, hint="next")
    @key("previous_document", "[", "Open the previous ticked document", -1)
    def open_next(self, host: Host, step: int) -> None:
        snapshot = host.snapshot
        among = snapshot.working.documents if snapshot.working.size else np.arange(len(snapshot.corpus))
        among = _here(host)[0].outline.nodes[0].documents if self.is_filtered else among
        place = int(np.searchsorted(among, snapshot.document + (step > 0))) - (step < 0)
        if not 0 <= place < len(among):
            raise NothingToReport(f"there is no {'next' if step > 0 else 'previous'} document")
        _open(host, int(among[place]))

    @key("add", "o", "Add a file or folder by its path", hint="add")
    def ask_path(self, host: Host) -> None:
        host.shell.ask(Question("Add:", submitted=partial(_add, host), completions=paths, advice="A file or a folder."))

    async def clicked(self, host: Host, click: Click) -> None:
        rows, place = _here(host)
        if abs(click.x - rows.box_column(place) - 0.5) < 1:
            self.tick(host)
        elif not click.is_double:
            await self.open(host)


def _outline(corpus: Corpus, roots: Sequence[Root], unfolded: frozenset[str]) -> Outline:
    return Outline.of(corpus, top_level(roots), unfolded)


def _under_cursor(row: CursorRow | None) -> tuple[FileRows, OutlineRow]:
    if not row or not isinstance(row.rows, FileRows):
        raise NothingToReport("there is no file here; o adds a path")
    return row.rows, row.rows.outline.rows(row.number, row.number + 1)[0]


def _here(host: Host) -> tuple[FileRows, OutlineRow]:
    rows, place = _under_cursor(host.row)
    if rows.snapshot.corpus is not host.snapshot.corpus:
        raise NothingToReport("the files have just changed; try again")
    return rows, place


def _open(host: Host, document: int) -> None:
    host.controller.open(document)
    host.view.reveal(host, document)


def _open_first(host: Host, path: str) -> None:
    corpus = host.snapshot.corpus
    for document in np.flatnonzero(corpus.documents_in_files(corpus.files_at(path)))[:1].tolist():
        _open(host, document)


def _add(host: Host, typed: str) -> None:
    if not typed.strip():
        return
    # A path that was dragged into the terminal comes quoted, or with its spaces escaped.
    added = root(typed if os.path.lexists(typed) else typed.strip().strip("'\"").replace("\\ ", " "))
    if added.path == STANDARD_INPUT:
        raise UsageError("the explorer needs standard input for the keyboard")
    if added.path.endswith(WORKSPACE_SUFFIX):
        raise UsageError(f"{added.name} is a workspace: start tfidf-tui with it to open it")
    browsed, unfolded = (*host.view.browsed, added), host.view.unfolded.union(paths_up(added.path))
    host.show(FilesView(browsed, unfolded), added.path)
    host.controller.add([added])


def _paths_of(roots: Sequence[Root]) -> frozenset[str]:
    return frozenset(each.path for each in roots)


def _loaded_files(corpus: Corpus, files: Sequence[File]) -> Array:
    """Return a mask of these files and of those in these folders. A lone one may be a link to a file that was read."""
    chosen = np.zeros(len(corpus.files), bool)
    for file in files:
        if file.path in corpus.file_numbers:
            chosen[corpus.file_numbers[file.path]] = True
        elif file.is_folder or len(files) == 1:
            chosen |= corpus.files_at(file.path) if os.path.islink(file.path) else corpus.files_under(file.path)
    return chosen
