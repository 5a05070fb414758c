"""A tree of merges drawn to scale, one document a line, with the root on the left."""

import numpy as np

from tfidf_tui.arrays.ragged import Array

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_BOX = np.array(list(" ╵╷│╴┘┐┤╶└┌├─┴┬┼"))


class Dendrogram:
    """The drawing of a SciPy linkage matrix, which has shape (n_documents - 1, 4)."""

    def __init__(self, merges: Array) -> None:
        n = len(merges) + 1
        children = merges[:, :2].astype(int).tolist()
        sizes = [1] * n + merges[:, 3].astype(int).tolist()
        # A branch runs along the line of its first document.
        line = [0] * (2 * n - 1)
        for step in reversed(range(n - 1)):
            upper, lower = sorted(children[step], key=lambda child: -sizes[child])
            line[upper], line[lower] = line[n + step], line[n + step] + sizes[upper]
        self._line_of = np.array(line)
        self._distances = merges[:, 2]
        self._top, self._bottom = self._line_of[n:], self._line_of[merges[:, :2].astype(int)].max(axis=1)
        # For each line, this is the merge at which its branch leaves a line above it.
        self._branch_of = np.full(n, n - 2)
        self._branch_of[self._bottom] = np.arange(n - 1)
        # Texts are seldom close, so the scale covers only the distances that occur.
        self._far = float(self._distances.max())
        self._near = max(float(self._distances.min()) - 0.05 * (float(np.ptp(self._distances)) or 1), 0)
        # The documents from top to bottom.
        self.leaves = np.argsort(self._line_of[:n])

    def columns(self, distances: Array, width: int) -> Array:
        """Return the column at which each distance is drawn, in a drawing of `width` columns."""
        scaled = (self._far - distances) / ((self._far - self._near) or 1) * (width - 1)
        columns: Array = np.minimum(np.rint(scaled).astype(int), width - 2)
        return columns

    def cut_column(self, k: int, width: int) -> int:
        """Return the last column with a merge that the cut into `k` clusters undoes, or -1 if there is none."""
        return int(self.columns(self._distances[[-(k - 1)]], width)[0]) if k > 1 else -1

    def lines(self, rows: Array, width: int) -> list[str]:
        """Return the lines of the drawing that are numbered in `rows`, each `width` characters long."""
        column = self.columns(self._distances, width)
        drawn = []
        for row in rows.tolist():
            cells = np.zeros(width, np.uint8)
            start = column[self._branch_of[row]]
            cells[start:] |= _RIGHT
            cells[start + 1 :] |= _LEFT
            cells[column[(self._top < row) & (row <= self._bottom)]] |= _UP
            cells[column[(self._top <= row) & (row < self._bottom)]] |= _DOWN
            drawn.append("".join(_BOX[cells].tolist()))
        return drawn

    def axis(self, width: int) -> str:
        """Return the axis as a line of text, with the cosine marked at some columns."""
        ticks = max(width // 12, 1)
        text = ""
        for column in np.linspace(0, width - 5, ticks + 1).astype(int).tolist() if width >= 12 else [0]:
            cosine = 1 - self._far + (self._far - self._near) * column / max(width - 1, 1)
            text = text.ljust(column) + f"╷{cosine:.2f}"
        return text.ljust(width)
