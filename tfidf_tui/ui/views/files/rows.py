"""How the file pane's lines look: tick box, side, name and top term."""

import os
from collections.abc import Collection, Iterable
from typing import Any

import numpy as np

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.calculations.changes import has_new_top_term
from tfidf_tui.calculations.docs import top_terms
from tfidf_tui.calculations.lazy_table import text_column
from tfidf_tui.display import last_part
from tfidf_tui.paths import is_under
from tfidf_tui.reading.source import File, Root
from tfidf_tui.ui.drawing.names import mail_title, preview
from tfidf_tui.ui.drawing.rows import Page, Rows
from tfidf_tui.ui.drawing.spans import Line, fitted, shortened, span, width_of
from tfidf_tui.ui.state.snapshot import Bookmark, Snapshot
from tfidf_tui.ui.views.files.outline import Outline, OutlineRow
from tfidf_tui.working.marks import SIDES

_DEEPEST_INDENT = 4


class FileRows(Rows):
    def __init__(self, outline: Outline, snapshot: Snapshot, read_paths: Collection[str]) -> None:
        """Set up the rows. `read_paths` holds the files and folders that have been read completely."""
        self.outline, self.snapshot, self._read_paths = outline, snapshot, read_paths

    def __len__(self) -> int:
        return len(self.outline)

    def is_read(self, file: File) -> bool:
        return is_under(file.path, self._read_paths)

    def unread(self, files: Iterable[File]) -> list[Root]:
        """Return the roots that must be read before these files can be ticked."""
        return [Root(file.name, file.path) for file in files if not file.problem and not self.is_read(file)]

    def anchor(self, row: int) -> object:
        ((node, document),) = self.outline.rows(row, row + 1)
        return Bookmark.of(self.snapshot.corpus, document) if document >= 0 or not node.file else node.file.path

    def find(self, anchor: Any) -> int | None:
        return anchor if isinstance(anchor, int) else self.outline.row_of(anchor)

    def page(self, start: int, stop: int, width: int) -> Page:
        rows, working = self.outline.rows(start, stop), self.snapshot.working
        shown = np.array([row.document for row in rows], np.int64)
        ticked = shown[shown >= 0][working.ticked[shown[shown >= 0]]]
        top = working.terms(top_terms(working, ticked).term).tolist()
        changed = has_new_top_term(self.snapshot.session.previous, working, ticked, top)
        notes = {
            document: [span(term or "no terms", "match" if is_new else "dim"), span("•" if is_new else " ", "match")]
            for document, term, is_new in zip(ticked.tolist(), top, changed.tolist(), strict=True)
        }
        lines = [self._line(row, notes.get(row.document), width) for row in rows]
        names = [self.name(row) for row in rows]
        return Page(lines, columns={"name": text_column(names)})

    def name(self, row: OutlineRow) -> str:
        file = row.node.file
        return file.name if file and row.document < 0 else self.snapshot.corpus.name(row.document)

    def box_column(self, row: OutlineRow) -> int:
        """Return the column at which the row's tick box is drawn."""
        node = row.node
        is_inside = row.document >= 0 and len(node.documents) > 0
        folds = node.file is not None and not is_inside and self.outline.can_unfold(node.file)
        return 2 * min(node.depth + is_inside, _DEEPEST_INDENT) + 2 * folds

    def _line(self, row: OutlineRow, note: Line | None, width: int) -> Line:
        node, document = row
        file, indent = node.file, self.box_column(row)
        lead, start = [span(" " * indent)], ""
        if document >= 0:
            documents: Array | slice = slice(document, document + 1)
        else:
            assert file
            documents = self.outline.documents_under(file)
        ticked, is_whole = self.snapshot.working.ticked[documents], document >= 0 or (file and self.is_read(file))
        ticks = int(np.count_nonzero(ticked))
        if len(node.documents) and document >= 0:
            corpus = self.snapshot.corpus
            name, holder = corpus.name(document), file or (corpus.files[0].file if len(corpus.files) == 1 else None)
            label = name.removeprefix(holder.name).lstrip("/") if holder else ""
            label = label or last_part(name)
            start = preview(corpus, document) if "#" in label else ""
        else:
            assert file
            label = node.label or os.path.basename(file.path)
            if self.outline.can_unfold(file):
                lead = [span(" " * (indent - 2) + ("▾ " if node.is_unfolded else "▸ "), "dim")]
                share = f"{ticks:,} " if ticks == len(ticked) else f"{ticks:,}/{len(ticked):,} "
                note = [span(share, "dim")] if len(ticked) else None
            elif self.outline.why_skipped(file):
                return _spread([*lead, span("✗ ", "error")], label, "dim", "", [span("skipped ", "warning")], width)
        box = span("☐", "dim") if not ticks else span("☑" if ticks == len(ticked) and is_whole else "◩", "good")
        if document >= 0 and (title := mail_title(self.snapshot.corpus, document)):
            label, start = title, ""
        is_open = document == self.snapshot.document >= 0
        lead += [box, *self._side(documents, len(ticked)), span("›" if is_open else " ", "key")]
        return _spread(lead, label, "key" if is_open else "" if ticks else "dim", start, note or [], width)

    def _side(self, documents: Array | slice, count: int) -> Line:
        """Return the side's letter: a capital if it holds all these documents, small if only some, ± for both."""
        sets = self.snapshot.working.sets
        if sets.keys().isdisjoint(SIDES):
            return []
        a, b = (int(np.count_nonzero(sets[side][documents])) if side in sets else 0 for side in SIDES)
        side = "A" if a else "B"
        return [span("±" if a and b else " " if not a + b else side if a + b == count else side.lower(), side)]


def _spread(lead: Line, label: str, tone: str, start: str, note: Line, width: int) -> Line:
    """Return a line with the name on the left and the note on the right. If they do not fit, both are shortened."""
    room = width - width_of(lead)
    if note:
        most = max(room - min(width_of([span(f"{label} {start[:4]}".rstrip())]) + 1, room * 3 // 5), 3)
        note = note if width_of(note) <= most else [*fitted(note[:1], most - width_of(note[1:])), *note[1:]]
        room -= width_of(note) + 1
    name = [span(shortened(label, room), tone), span(f" {start}" if start else "", "dim")]
    return [*lead, *fitted(name if width_of(name[:1]) + 3 < room else name[:1], room), span(" "), *note]
