"""What all archives share: unpacking within limits, and reading each member as a file of its own."""

import io
from collections.abc import Callable, Iterable

from tfidf_tui.reading import causes
from tfidf_tui.reading.causes import Cause, Fault
from tfidf_tui.reading.clutter import is_clutter
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.dispatch import read_content
from tfidf_tui.reading.limits import MB, Allowance
from tfidf_tui.reading.source import Part
from tfidf_tui.runtime import progress

# A member's name, and how to get its bytes.
Member = tuple[str, Callable[[], bytes]]

_TAR_MAGIC, _TAR_MAGIC_AT = b"ustar", 257


def unpack(stream: io.BufferedIOBase, allowance: Allowance) -> bytes:
    """Return all of a stream whose size is not known beforehand."""
    gathered = io.BytesIO()
    try:
        while chunk := stream.read1(MB):
            allowance.take_bytes(len(chunk))
            gathered.write(chunk)
    except EOFError:
        # The start of a tar archive is worth having, and its reader will say that it is cut off.
        if not gathered.getvalue().startswith(_TAR_MAGIC, _TAR_MAGIC_AT):
            raise
    return gathered.getvalue()


def read_members(archive: Content, members: Iterable[Member]) -> list[Part]:
    """Read the members that a walk of a folder would find, in the same order."""
    listed = [(_steps(name), load) for name, load in members]
    parts = []
    for steps, load in sorted(listed, key=lambda member: member[0]):
        if not any(is_clutter(step) and step != ".." for step in steps):
            parts += _read_member(archive, "/" + "/".join(steps), load)
    return parts or [Part(skipped=Cause(Fault.NO_TEXT, "an archive without files"))]


def _steps(name: str) -> list[str]:
    return [step for step in name.replace("\\", "/").split("/") if step not in ("", ".")]


def _read_member(archive: Content, name: str, load: Callable[[], bytes]) -> list[Part]:
    place = archive.place + name
    if place in archive.failures:
        return [Part(member=name, skipped=archive.failures[place])]
    progress.report(place)
    try:
        data = load()
    except Exception as error:  # each decompressor has errors of its own
        return [Part(member=name, skipped=causes.of_error(error))]
    parts = read_content(archive._replace(name=name, data=data, place=place, depth=archive.depth + 1))
    for part in parts:
        part.member = name + part.member
    return parts
