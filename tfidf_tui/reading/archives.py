"""What all archives share: unpacking within limits, and reading each member as a file of its own."""

import io
from collections.abc import Callable, Iterable

from tfidf_tui.reading import causes
from tfidf_tui.reading.causes import Cause, Fault
from tfidf_tui.reading.clutter.site_assets import Folder, SiteAssets
from tfidf_tui.reading.clutter.system_files import is_system_file
from tfidf_tui.reading.content import Content
from tfidf_tui.reading.dispatch import read_content
from tfidf_tui.reading.limits import MB, Allowance
from tfidf_tui.reading.source import Part
from tfidf_tui.runtime import progress

# A member's name, and how to get its bytes.
Member = tuple[str, Callable[[], bytes]]

_TAR_MAGIC, _TAR_MAGIC_AT = b"ustar", 257
# A member's name may have thousands of steps, and only this many are searched for assets.
_DEEPEST_SITE = 32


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
    listed = [(steps, load) for steps, load in listed if not any(map(_is_hidden, steps))]
    assets = _site_assets(steps for steps, _ in listed)
    parts = []
    for steps, load in sorted(listed, key=lambda member: member[0]):
        if not (assets and any(steps[: depth + 1] in assets for depth in range(len(steps[:_DEEPEST_SITE])))):
            parts += _read_member(archive, "/" + "/".join(steps), load)
    return parts or [Part(skipped=Cause(Fault.NO_TEXT, "an archive without files"))]


def _steps(name: str) -> tuple[str, ...]:
    return tuple(step for step in name.replace("\\", "/").split("/") if step not in ("", "."))


def _is_hidden(step: str) -> bool:
    return is_system_file(step) and step != ".."


def _site_assets(members: Iterable[tuple[str, ...]]) -> set[tuple[str, ...]]:
    """Return the steps that lead to each of a web site's assets, or to a folder of them."""
    folders: dict[Folder, dict[str, bool]] = {}
    for steps in members:
        for depth, step in enumerate(steps[:_DEEPEST_SITE]):
            folders.setdefault(steps[:depth], {})[step] = depth < len(steps) - 1
    assets = SiteAssets(lambda folder: folders.get(folder, {}))
    return {(*folder, name) for folder, names in folders.items() for name in assets.among(folder, names)}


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
