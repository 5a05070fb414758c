"""The file pane: a browser with a tick box on everything."""

import os
import posixpath
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.display import counted, last_part, listed, one_line
from tfidf_tui.errors import NothingToReport, UsageError
from tfidf_tui.reading.source import STANDARD_INPUT, WORKSPACE_SUFFIX, File, Root
from tfidf_tui.reading.walk import root
from tfidf_tui.ui.drawing.rows import Row, Sheet
from tfidf_tui.ui.drawing.spans import span
from tfidf_tui.ui.explorer import Explorer
from tfidf_tui.ui.keys import key
from tfidf_tui.ui.panes.file_rows import FileRows
from tfidf_tui.ui.panes.outline import Outline, Place, top_level
from tfidf_tui.ui.panes.pane import Detail, Pane
from tfidf_tui.ui.scene import Bookmark, Scene
from tfidf_tui.ui.widgets.grid import Click, RowGrid
from tfidf_tui.ui.widgets.prompt import Question, paths
from tfidf_tui.working.marks import paths_up

_FIELD_LENGTH = 60


class FilePane(Pane):
    NAME = "Files"
    HINTS = "space enter"

    def __init__(self, explorer: Explorer) -> None:
        super().__init__(explorer)
        opening = explorer.opening
        named = (*(opening.workspace.roots if opening.workspace else ()), *opening.roots)
        # Shown whether or not they have been read.
        self._browsed = named or (root("."),)
        self._unfolded = frozenset(each.path for each in self._browsed if os.path.isdir(each.path))
        self._listings, self._followed = 0, explorer.scene
        if not named:
            self.grid.seek(1)  # on the folder itself, a first space would read all of it

    def follow(self) -> None:
        """The cursor goes to the open document at the start, after a split, and when a view has opened another."""
        scene, last, self._followed = self.explorer.scene, self._followed, self.explorer.scene
        is_first = last.document < 0 and not self.grid.is_placed
        is_split_anew = scene.working.settings.split != last.working.settings.split
        is_from_a_view = self.host.pane is not self and scene.document_key != last.document_key
        if scene.document >= 0 and (is_first or is_split_anew or is_from_a_view):
            self.reveal(scene.document)
        else:
            super().follow()

    def sheets(self, scene: Scene) -> Sequence[Sheet]:
        roots, fields = self.explorer.session.loaded.roots, scene.working.fields
        outline = self.remembered(self._outline, scene.corpus, (*self._browsed, *roots), self._unfolded, self._listings)
        note = ""
        if self.filter.strip():
            outline = self.remembered(Outline.filtered, outline, fields, self.filter)
            note = "" if len(outline) else "Nothing matches. esc clears the filter."
        skipped = f"{len(scene.corpus.skipped):,} skipped: press !" if scene.corpus.skipped else ""
        found = f"/{self.filter} · {len(outline):,}" if self.filter.strip() else ""
        rows = FileRows(outline, scene, self.remembered(_paths_of, roots))
        return [Sheet(self.NAME, rows, note, found or skipped)]

    @staticmethod
    def _outline(corpus: Corpus, roots: Sequence[Root], unfolded: frozenset[str], _listing: int) -> Outline:
        return Outline.of(corpus, top_level(roots), unfolded)

    def list_again(self) -> None:
        self._listings += 1
        self.follow()

    def filter_advice(self) -> str:
        fields = self.explorer.scene.working.fields.names
        return f"A name, a glob, skipped, or FIELD>=VALUE with {listed(fields, 8)}"

    def set_filter(self, text: str) -> None:
        document = self.document(self.explorer.scene, self.grid.row)
        self.filter = text
        self.start_over()
        if not text and document >= 0:
            self.reveal(document)

    def reveal(self, document: int) -> None:
        """Unfolds whatever hides a document, and puts the cursor on it."""
        corpus = self.explorer.scene.corpus
        bookmark = Bookmark.of(corpus, document)
        loaded = corpus.files[corpus.file_numbers[bookmark.path]]
        self._unfolded |= frozenset(paths_up(bookmark.path)[0 if loaded.holds_several else 1 :])
        self.grid.seek(bookmark)
        self.follow()

    def _here(self) -> tuple[FileRows, Place]:
        rows = self.grid.sheet.rows
        if not isinstance(rows, FileRows) or not (place := rows.place(self.grid.cursor)):
            raise NothingToReport("there is no file here; o adds a path")
        if rows.scene.corpus is not self.explorer.scene.corpus:
            raise NothingToReport("the files have just changed; try again")
        return rows, place

    def document(self, scene: Scene, row: Row | None) -> int:
        rows = self.grid.sheet.rows
        place = (
            rows.place(self.grid.cursor) if isinstance(rows, FileRows) and rows.scene.corpus is scene.corpus else None
        )
        return place.document if place else -1

    def describe(self, scene: Scene, row: Row) -> Detail:
        rows = self.grid.sheet.rows
        if not isinstance(rows, FileRows) or not (place := rows.place(row("row"))):
            return Detail()
        corpus, file, lines = rows.scene.corpus, place.entry.file, []
        if place.document >= 0:
            values = ((name, column[place.document].as_py()) for name, column in corpus.fields.items())
            lines = [
                counted(int(rows.scene.working.index.lengths[place.document]), "token"),
                corpus.how_read(place.document),
                *(f"{name} {one_line(value[:_FIELD_LENGTH])}" for name, value in values if value),
            ]
        elif file and not rows.outline.can_unfold(file) and (cause := rows.outline.why_skipped(file)):
            return Detail(last_part(row("name")), [[span(f"skipped: {cause}", "warning")]])
        elif file:
            loaded, documents = rows.outline.loaded(file), rows.outline.count_under(file)
            lines = [counted(documents, "document")] if documents or rows.is_read(file) else []
            lines += [loaded.parts[0].how] if loaded else [] if rows.is_read(file) else ["space reads and ticks it"]
        name, title = row("name"), last_part(row("name"))
        about = [span(" · ".join(filter(None, lines)))]
        return Detail(title, [about] if name == title else [about, [span(f"in {name[: -len(title)]}", "dim")]])

    def _choose(self, whole_filter: bool, act: Callable[[Array], None], after_reading: bool) -> None:
        """Acts on the documents under the cursor, or on all that a filter shows. What is unread is read and ticked."""
        rows, (entry, document) = self._here()
        entries = rows.outline.entries if whole_filter and self.filter.strip() else [entry]
        if document >= 0 and not (whole_filter and self.filter.strip()):
            act(rows.scene.only(document))
            return
        files = [each.file for each in entries if each.file]
        unread = rows.unread(files)
        loose = np.concatenate([each.documents for each in entries if not each.file] or [np.empty(0, np.int64)])
        kept = rows.scene.corpus, loose

        def act_on_loaded() -> None:
            scene = self.explorer.scene
            numbers = scene.corpus.same_documents(*kept)
            chosen = scene.only(numbers[numbers >= 0])
            chosen |= scene.corpus.of_files(_loaded_files(scene.corpus, [file for file in files if not file.problem]))
            if not chosen.any():
                cause = rows.outline.why_skipped(files[0]) if files else ""
                self.explorer.complain(NothingToReport(f"skipped: {cause}" if cause else "there is no document here"))
            else:
                act(chosen)

        if unread:
            self.explorer.add(unread, then=act_on_loaded if after_reading else None)
        else:
            act_on_loaded()

    @key("space", "Tick or untick the document, file or folder", hint="tick")
    def tick(self) -> None:
        self._choose(False, self.explorer.toggle, after_reading=False)

    @key("a", "Put it, or all that the filter shows, into side A", "A", hint="side A")
    @key("b", "Put it, or all that the filter shows, into side B", "B", hint="side B")
    def put_into(self, side: str) -> None:
        self._choose(True, partial(self.explorer.put_into, side), after_reading=True)

    @key("O", "Tick only this, or only what the filter shows", hint="only these")
    def tick_only(self) -> None:
        self._choose(True, self.explorer.set_ticks, after_reading=True)

    @key("enter", "Open the document, or fold or unfold", hint="open")
    async def open(self) -> None:
        rows, (entry, document) = self._here()
        if document >= 0:
            await self.host.open_document(document)
        elif (file := entry.file) and rows.outline.can_unfold(file):
            self._fold(file, unfold=not entry.is_unfolded)
        elif file and (cause := rows.outline.why_skipped(file)):
            raise NothingToReport(f"skipped: {cause}")
        elif file:
            self.explorer.add([Root(file.name, file.path)], tick=False, then=partial(self._open_first, file.path))

    def _open_first(self, path: str) -> None:
        corpus = self.explorer.scene.corpus
        for document in np.flatnonzero(corpus.of_files(corpus.files_at(path)))[:1].tolist():
            self.explorer.open(document)
            self.reveal(document)

    def _fold(self, file: File, unfold: bool) -> None:
        if self.filter.strip():
            self.filter, self._unfolded = "", self._unfolded | frozenset(paths_up(file.path))
        self._unfolded = self._unfolded | {file.path} if unfold else self._unfolded - {file.path}
        self.grid.seek(file.path)
        self.follow()

    @key("right l", "Unfold the folder or table")
    def unfold(self) -> None:
        rows, (entry, document) = self._here()
        if entry.file and document < 0 and rows.outline.can_unfold(entry.file):
            self._fold(entry.file, unfold=True)

    @key("left h backspace", "Fold, or go to the folder above")
    def fold(self) -> None:
        _, (entry, document) = self._here()
        if not (file := entry.file) or self.filter.strip():
            return
        if entry.is_unfolded and document < 0:
            self._fold(file, unfold=False)
            return
        above = file.path if entry.is_unfolded else os.path.dirname(file.path)
        if not entry.depth and not entry.is_unfolded and above != file.path:
            name = posixpath.normpath(posixpath.join(file.name, ".."))
            self._browsed = (Root(name, above), *self._browsed)
            self._unfolded |= {above}
            above = file.path
        self.grid.seek(above)
        self.follow()

    @key("+", "Tick all that are shown", np.logical_or)
    @key("-", "Untick all that are shown", lambda ticked, shown: ticked & ~shown)
    @key("*", "Invert all that are shown", np.logical_xor)
    def tick_shown(self, combine: Callable[[Array, Array], Array]) -> None:
        rows, _ = self._here()
        scene, entries, is_filtered = self.explorer.scene, rows.outline.entries, bool(self.filter.strip())
        shown = scene.only(entries[0].documents) if is_filtered else np.ones(len(scene.corpus), bool)
        self.explorer.set_ticks(combine(scene.working.ticked, shown))
        if not combine(np.array(False), np.array(True)) or all(rows.is_read(File(*each)) for each in self._browsed):
            return
        if combine is np.logical_or and not is_filtered:
            files = [entry.file for entry in entries if entry.file and not entry.depth]
        else:  # reading a folder would tick again what has just been unticked in it
            files = [entry.file for entry in entries if entry.file and not entry.is_unfolded]
            files = [file for file in files if not (file.is_folder and rows.outline.count_under(file))]
        if unread := rows.unread(files):
            self.explorer.add(unread)

    @key("]", "Open the next ticked document", 1, hint="next")
    @key("[", "Open the previous ticked document", -1)
    def open_next(self, step: int) -> None:
        scene, rows = self.explorer.scene, self.grid.sheet.rows
        among = scene.working.documents if scene.working.n else np.arange(len(scene.corpus))
        if self.filter.strip() and isinstance(rows, FileRows) and rows.scene.corpus is scene.corpus:
            among = rows.outline.entries[0].documents
        place = int(np.searchsorted(among, scene.document + (step > 0))) - (step < 0)
        if not 0 <= place < len(among):
            raise NothingToReport(f"there is no {'next' if step > 0 else 'previous'} document")
        self.explorer.open(int(among[place]))
        self.reveal(int(among[place]))

    @key("o", "Add a file or folder by its path", hint="add")
    def ask_path(self) -> None:
        self.host.ask(Question("Add:", submitted=self._add, completions=paths, advice="A file or a folder."))

    def _add(self, typed: str) -> None:
        if not typed.strip():
            return
        # A path that was dragged into the terminal comes quoted, or with its spaces escaped.
        added = root(typed if os.path.lexists(typed) else typed.strip().strip("'\"").replace("\\ ", " "))
        if added.path == STANDARD_INPUT:
            raise UsageError("the explorer needs standard input for the keyboard")
        if added.path.endswith(WORKSPACE_SUFFIX):
            raise UsageError(f"{added.name} is a workspace: start tfidf-tui with it to open it")
        self._browsed, self.filter = (*self._browsed, added), ""
        self._fold(File(*added), unfold=True)
        self._unfolded |= frozenset(paths_up(added.path))
        self.explorer.add([added])

    async def clicked(self, grid: RowGrid, click: Click) -> None:
        self.host.activate(grid)
        rows, place = self._here()
        if abs(click.x - rows.box_column(place) - 0.5) < 1:
            self.tick()
        elif not click.is_double:
            await self.open()


def _paths_of(roots: Sequence[Root]) -> frozenset[str]:
    return frozenset(each.path for each in roots)


def _loaded_files(corpus: Corpus, files: Sequence[File]) -> Array:
    """A mask of these files and of those in these folders. A lone one may be a link to a file that was read."""
    chosen = np.zeros(len(corpus.files), bool)
    for file in files:
        if file.path in corpus.file_numbers:
            chosen[corpus.file_numbers[file.path]] = True
        elif file.is_folder or len(files) == 1:
            chosen |= corpus.files_at(file.path) if os.path.islink(file.path) else corpus.files_under(file.path)
    return chosen
