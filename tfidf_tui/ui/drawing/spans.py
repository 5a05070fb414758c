"""Lines of styled text. Everything on screen goes through `span`, so nothing is markup or commands the terminal."""

import re
from collections.abc import Iterable
from typing import Literal

from rich.cells import cell_len, set_cell_size

from tfidf_tui.display import visible

# A span is some text and the name of its tone (its style).
Span = tuple[str, str]
Line = list[Span]
Align = Literal["left", "right"]

_FINAL_NUMBER = re.compile("#?[0-9][0-9#._-]*$")
_EIGHTHS = " ▏▎▍▌▋▊▉"


def span(text: str, tone: str = "") -> Span:
    """Return text with a tone, with any character that could command a terminal written as an escape."""
    return (text if text.isprintable() else visible(text)), tone


def sentence(message: str) -> str:
    """Return an error's message with a full stop at its end, so that it can stand by itself."""
    return message if message.endswith((".", "…")) else f"{message}."


def _cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(line: Line) -> int:
    return _cells(line[0][0]) if len(line) == 1 else sum(_cells(text) for text, _ in line)


def plain(line: Line) -> str:
    return "".join(text for text, _ in line)


def dotted(parts: Iterable[Line]) -> Line:
    """Return one line of the parts that have any text, with a dot between them."""
    return [each for part in parts if plain(part) for each in (span(" · ", "dim"), *part)][1:]


def fitted(line: Line, width: int, align: Align = "left") -> Line:
    """Return the line padded or cut to `width`. A cut puts an ellipsis at the end that the line is not aligned to."""
    padding = width - width_of(line)
    if padding < 0:
        return _cut(line, width) if align == "left" else _cut_start(line, width)
    if not padding:
        return line
    return [*line, (" " * padding, "")] if align == "left" else [(" " * padding, ""), *line]


def _cut(line: Line, width: int) -> Line:
    kept: Line = []
    for text, tone in line if width > 0 else ():
        if _cells(text) >= width:
            return [*kept, (set_cell_size(text, width - 1) + "…", tone)]
        kept.append((text, tone))
        width -= _cells(text)
    return kept


def _cut_start(line: Line, width: int) -> Line:
    return _backwards(_cut(_backwards(line), width))


def _backwards(line: Line) -> Line:
    return [(text[::-1], tone) for text, tone in reversed(line)]


def shortened(name: str, width: int) -> str:
    """Return a name cut to `width`, dropping first its extension and then its end.

    A final number is kept, because it often tells names apart.
    """
    name, _ = span(name)
    stem, _, extension = name.rpartition(".")
    if _cells(name) > width and stem and extension.isalpha() and len(extension) <= 5:
        name = stem
    if _cells(name) <= width:
        return name
    numbered = _FINAL_NUMBER.search(name[-max(width - 3, 1) :])
    ending = numbered[0] if numbered and width > 3 else ""
    return plain(_cut([(name, "")], width - len(ending))) + ending


def wrapped(line: Line, width: int) -> list[Line]:
    """Return the line wrapped to `width`, breaking after spaces where possible. Every character is kept."""
    text, pending, start = plain(line), line[::-1], 0
    lines: list[Line] = []
    while start < len(text) or not lines:
        size = _next_break(text[start : start + 2 * width + 2], max(width, 2))
        start += size
        lines.append(current := Line())
        while size and pending:
            part, tone = pending.pop()
            current.append((part[:size], tone))
            if len(part) > size:
                pending.append((part[size:], tone))
            size = max(size - len(part), 0)
    return lines


def _next_break(text: str, width: int) -> int:
    """Return how many characters of `text` go on the next line."""
    if _cells(text) <= width:
        return len(text)
    fits = width if text.isascii() else len(set_cell_size(text, width))
    space = text.rfind(" ", fits // 2, fits + 1)
    return space + 1 if space >= 0 else fits - (_cells(text[:fits]) > width)


def bar(share: float, width: int, align: Align = "left") -> str:
    """Return a bar that fills `share` of the width.

    A right-aligned bar is coarser, as its characters come in halves.
    """
    whole, eighths = divmod(round(min(max(share, 0), 1) * width * 8), 8)
    if align == "right":
        return ("▐" if eighths >= 4 else "▕" if eighths else "") + "█" * whole
    return "█" * whole + _EIGHTHS[eighths].strip()
