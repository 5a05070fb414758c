"""How the file pane's lines look: tick box, side, name and top term."""

import os
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from tfidf_tui.display import last_part
from tfidf_tui.reading.source import File, Root
from tfidf_tui.reports.changes import has_new_top_term
from tfidf_tui.reports.docs import top_terms
from tfidf_tui.reports.table import text_column
from tfidf_tui.ui.drawing.names import preview
from tfidf_tui.ui.drawing.rows import Page, Rows
from tfidf_tui.ui.drawing.spans import Line, fitted, shortened, span, width_of
from tfidf_tui.ui.panes.outline import Outline, Place, is_under
from tfidf_tui.ui.scene import Bookmark, Scene
from tfidf_tui.working.marks import SIDE_A, SIDE_B, TICKED

_DEEPEST_INDENT = 4


class FileRows(Rows):
    def __init__(self, outline: Outline, scene: Scene, read_paths: Collection[str]) -> None:
        """Everything under `read_paths` has been read."""
        self.outline, self.scene, self._read_paths = outline, scene, read_paths
        self._has_sides = bool(scene.marks.flags.max(initial=0) > TICKED)

    def __len__(self) -> int:
        return len(self.outline)

    def place(self, row: int) -> Place | None:
        return next(iter(self.outline.places(row, row + 1)), None)

    def is_read(self, file: File) -> bool:
        return is_under(file.path, self._read_paths)

    def unread(self, files: Iterable[File]) -> list[Root]:
        """What must be added before these can be ticked."""
        return [Root(file.name, file.path) for file in files if not file.problem and not self.is_read(file)]

    def mark(self, row: int) -> object:
        ((entry, document),) = self.outline.places(row, row + 1)
        return Bookmark.of(self.scene.corpus, document) if document >= 0 or not entry.file else entry.file.path

    def find(self, mark: Any) -> int | None:
        return mark if isinstance(mark, int) else self.outline.row_of(mark)

    def page(self, start: int, stop: int, width: int) -> Page:
        places, working = self.outline.places(start, stop), self.scene.working
        shown = np.array([place.document for place in places], np.int64)
        ticked = shown[shown >= 0][working.ticked[shown[shown >= 0]]]
        top = working.terms(top_terms(working, ticked).term).tolist()
        changed = has_new_top_term(self.scene.previous, working, ticked, top)
        notes = {
            document: [span(term or "no terms", "match" if is_new else "dim"), span("•" if is_new else " ", "match")]
            for document, term, is_new in zip(ticked.tolist(), top, changed.tolist(), strict=True)
        }
        lines = [self._line(place, notes.get(place.document), width) for place in places]
        names = [self.name(place) for place in places]
        return Page(lines, columns={"name": text_column(names), "row": np.arange(start, start + len(places))})

    def name(self, place: Place) -> str:
        file = place.entry.file
        return file.name if file and place.document < 0 else self.scene.corpus.name(place.document)

    def box_column(self, place: Place) -> int:
        """Where the tick box stands."""
        entry = place.entry
        is_inside = place.document >= 0 and len(entry.documents) > 0
        folds = entry.file is not None and not is_inside and self.outline.can_unfold(entry.file)
        return 2 * min(entry.depth + is_inside, _DEEPEST_INDENT) + 2 * folds

    def _line(self, place: Place, note: Line | None, width: int) -> Line:
        entry, document = place
        file, indent = entry.file, self.box_column(place)
        lead, start = [span(" " * indent)], ""
        if document >= 0:
            flags, is_whole = self.scene.marks.flags[document : document + 1], True
        else:
            assert file
            flags, is_whole = self.scene.marks.flags[self.outline.documents_under(file)], self.is_read(file)
        if len(entry.documents) and document >= 0:
            corpus = self.scene.corpus
            name, holder = corpus.name(document), file or (corpus.files[0].file if len(corpus.files) == 1 else None)
            label = name.removeprefix(holder.name).lstrip("/") if holder else ""
            label = label or last_part(name)
            start = preview(corpus, document) if "#" in label else ""
        else:
            assert file
            label = entry.label or os.path.basename(file.path)
            if self.outline.can_unfold(file):
                lead = [span(" " * (indent - 2) + ("▾ " if entry.is_unfolded else "▸ "), "dim")]
                note = [span(_share(flags) + " ", "dim")] if len(flags) else None
            elif self.outline.why_skipped(file):
                return _spread([*lead, span("✗ ", "error")], label, "dim", "", [span("skipped ", "warning")], width)
        ticks = int(np.count_nonzero(flags & TICKED))
        box = span("☐", "dim") if not ticks else span("☑" if ticks == len(flags) and is_whole else "◩", "rose")
        is_open = document == self.scene.document >= 0
        lead += [box, *self._side(flags), span("›" if is_open else " ", "key")]
        return _spread(lead, label, "key" if is_open else "" if ticks else "dim", start, note or [], width)

    def _side(self, flags: Any) -> Line:
        """A capital for a side that holds all of these documents, a small letter for one that holds some."""
        if not self._has_sides:
            return []
        a, b = (int(np.count_nonzero(flags & side)) for side in (SIDE_A, SIDE_B))
        side = "A" if a else "B"
        letter = "±" if a and b else " " if not a + b else side if a + b == len(flags) else side.lower()
        return [span(letter, side)]


def _share(flags: Any) -> str:
    ticks = int(np.count_nonzero(flags & TICKED))
    return f"{ticks:,}" if ticks == len(flags) else f"{ticks:,}/{len(flags):,}"


def _spread(lead: Line, label: str, tone: str, start: str, note: Line, width: int) -> Line:
    """The name on the left and the note on the right. When both cannot fit, each gives way."""
    room = width - width_of(lead)
    if note:
        most = max(room - min(width_of([span(f"{label} {start[:4]}".rstrip())]) + 1, room * 3 // 5), 3)
        note = note if width_of(note) <= most else [*fitted(note[:1], most - width_of(note[1:])), *note[1:]]
        room -= width_of(note) + 1
    name = [span(shortened(label, room), tone), span(f" {start}" if start else "", "dim")]
    return [*lead, *fitted(name if width_of(name[:1]) + 3 < room else name[:1], room), span(" "), *note]
