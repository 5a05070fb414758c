"""From the paths that the user names to the files under them. Nothing here reads a file."""

import errno
import os
import stat
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePath

from tfidf_tui.errors import UsageError
from tfidf_tui.paths import expand_home
from tfidf_tui.reading.causes import Cause, Fault, of_os_error
from tfidf_tui.reading.clutter.site_assets import Folder, SiteAssets
from tfidf_tui.reading.clutter.system_files import is_system_file
from tfidf_tui.reading.source import OUR_SUFFIXES, STANDARD_INPUT, File, Root
from tfidf_tui.runtime import progress

# In place of a change time, this marks what can be read only once: standard input, or a pipe named as a root.
_STREAM = -1
_REPORT_EVERY = 256

_Identity = tuple[int, int] | str


def root(path: str | os.PathLike[str]) -> Root:
    given = os.fspath(path)
    if given == STANDARD_INPUT:
        return Root(given, given)
    if not os.path.lexists(given):
        given = expand_home(given)
    try:
        os.lstat(given)
    except PermissionError:
        pass  # it may well exist; the walk gives the cause
    except (OSError, ValueError):
        raise UsageError(f"{given or repr(given)}: no such file or folder") from None
    slashed = given.replace(os.sep, "/")
    slashes = len(slashed) - len(slashed.lstrip("/"))
    lead = "/" * min(slashes, 2 if os.name == "nt" else 1)
    steps = [step for step in slashed.split("/") if step not in ("", ".")]
    absolute = os.path.abspath(given)
    if ".." in steps and os.path.realpath(absolute) != os.path.realpath(given):
        absolute = os.path.realpath(given)  # `link/..` is not the folder that holds the link
    return Root(lead + "/".join(steps) or ".", absolute)


def is_stream(file: File) -> bool:
    return file.stamp[2] == _STREAM


def describe(root: Root) -> File:
    return _examine_root(root)[0]


def list_folder(folder: File) -> list[File]:
    """Return what a walk finds in one level of a folder. To spare a stat each, files have no stamps."""
    try:
        with os.scandir(folder.path) as found:
            entries = {each.name: each for each in found}
    except OSError:
        return []
    visible = map(entries.__getitem__, _without_clutter(folder, entries, SiteAssets(_entries)))
    prefix = _prefix(folder)
    return [
        File(prefix + each.name, each.path)
        if each.is_file(follow_symlinks=False)
        else _examine(prefix + each.name, each.path)[0]
        for each in visible
    ]


def walk(roots: Sequence[Root]) -> list[File]:
    """Return every file once, in the order of the roots and within a folder by name."""
    files: list[File] = []
    seen: set[_Identity] = set()
    assets = SiteAssets(_entries)
    # A stack takes the place of recursion, since folders may nest deeper than Python's calls.
    stack: list[Iterator[tuple[File, _Identity]]] = [map(_examine_root, roots)]
    while stack:
        for file, identity in stack[-1]:
            is_ours = len(stack) > 1 and not file.is_folder and file.name.endswith(OUR_SUFFIXES)
            if is_ours or identity in seen:
                continue
            if len(seen) % _REPORT_EVERY == 0:
                progress.report("Finding files", len(files))
            seen.add(identity)
            if file.is_folder:
                try:
                    stack.append(_children(file, assets))
                    break
                except OSError as error:
                    cause = Cause(Fault.REFUSED_BY_SYSTEM, f"cannot be listed: {of_os_error(error)}")
                    file = File(file.name, file.path, problem=cause)
            files.append(file)
        else:
            stack.pop()
    return files


def _children(folder: File, assets: SiteAssets) -> Iterator[tuple[File, _Identity]]:
    # Names alone are enough, since every entry needs a stat for its stamp anyway.
    names = _without_clutter(folder, os.listdir(folder.path), assets)
    prefix = _prefix(folder)
    parent = os.path.join(folder.path, "")
    return (_examine(prefix + name, parent + name) for name in names)


def _without_clutter(folder: File, names: Collection[str], assets: SiteAssets) -> list[str]:
    visible = [name for name in names if not is_system_file(name)]
    return sorted(set(visible) - assets.among(PurePath(folder.path).parts, visible))


def _entries(folder: Folder) -> dict[str, bool]:
    """Return the names in a folder, and whether each is a folder. A link is none, so that no search goes in circles."""
    try:
        with os.scandir(os.path.join(*folder)) as entries:
            return {each.name: each.is_dir(follow_symlinks=False) for each in entries}
    except OSError:
        return {}


def _prefix(folder: File) -> str:
    return "" if folder.name == "." else folder.name.removesuffix("/") + "/"


def _examine_root(root: Root) -> tuple[File, _Identity]:
    if root.path == STANDARD_INPUT:
        return File(root.name, root.path, (0, 0, _STREAM)), root.path
    return _examine(root.name, root.path, named=True)


def _examine(name: str, path: str, named: bool = False) -> tuple[File, _Identity]:
    try:
        status = os.stat(path)
    except OSError as error:
        return File(name, path, problem=_why_unreachable(path, error)), path
    mode = status.st_mode
    # Some network and removable file systems number no inodes.
    identity = (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)
    if stat.S_ISREG(mode):
        return File(name, path, (status.st_size, status.st_mtime_ns, status.st_ctime_ns)), identity
    if stat.S_ISDIR(mode):
        return File(name, path, (0, status.st_mtime_ns, status.st_ctime_ns), is_folder=True), identity
    if stat.S_ISFIFO(mode) and named:
        return File(name, path, (0, status.st_ino % 2**63, _STREAM)), identity
    kind = "pipe" if stat.S_ISFIFO(mode) else "socket" if stat.S_ISSOCK(mode) else "device"
    return File(name, path, problem=Cause(Fault.NOT_A_FILE, f"a {kind}")), identity


def _why_unreachable(path: str, error: OSError) -> Cause:
    if error.errno == errno.ELOOP:
        return Cause(Fault.REFUSED_BY_SYSTEM, "broken link: it leads in a circle")
    if error.errno in (errno.ENOENT, errno.ENOTDIR) and os.path.islink(path):
        return Cause(Fault.REFUSED_BY_SYSTEM, "broken link")
    return of_os_error(error)
