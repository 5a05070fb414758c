"""Picking documents: by name, range of rows, file or folder, glob, or `FIELD OP VALUE`."""

import fnmatch
import os
import re
from collections.abc import Iterable

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels, Strings, positions_in, strings, to_numpy
from tfidf_tui.corpus.comparing import compare
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.fields import Fields
from tfidf_tui.display import encodable, listed
from tfidf_tui.errors import UsageError

_COMPARISON = re.compile(r"([^<>=!]+?)\s*(<=|>=|!=|==|=|<|>)\s*(.*)", re.DOTALL)
_GLOB = re.compile(r"[*?\[]")
_ROWS = re.compile(r"(.*#)([0-9]{1,9})-([0-9]{1,9})", re.DOTALL)


def select(fields: Fields, selector: str) -> Array:
    """Which documents a selector picks. The most literal reading that picks any is the one meant."""
    corpus = fields.corpus
    if not selector:
        return np.zeros(len(corpus), bool)
    name = encodable(selector).replace(os.sep, "/").removeprefix("./") or "."
    comparison = _COMPARISON.fullmatch(selector.strip())
    if (exact := to_numpy(pc.equal(corpus.names, name))).any():
        return exact
    for reading in (_by_rows, _by_prefix):
        if (chosen := reading(corpus, name)).any():
            return chosen
    if comparison and comparison[1] in fields:
        return compare(fields[comparison[1]], comparison[2], comparison[3].strip().strip("\"'"))
    for reading in (_by_path, _by_glob, _by_ending):
        if (chosen := reading(corpus, name)).any():
            return chosen
    if comparison:
        fields[comparison[1]]  # raises, naming the fields that there are
    return exact


def select_any(fields: Fields, selectors: Iterable[str]) -> Array:
    """The documents that any of the selectors picks. One that picks nothing is a mistake."""
    wanted = list(selectors)
    chosen = np.zeros(len(fields.corpus), bool)
    named = positions_in(fields.corpus.names, strings(wanted))
    chosen[named[named >= 0]] = True
    for selector in (wanted[place] for place in np.flatnonzero(named < 0)):
        picked = select(fields, selector)
        if not picked.any():
            raise UsageError(f"no document matches {selector}")
        chosen |= picked
    return chosen


def select_one(fields: Fields, name: str) -> int:
    found = np.flatnonzero(select(fields, name))
    if len(found) == 1:
        return int(found[0])
    if len(found):
        some = Labels(found[:3], fields.corpus.names).tolist()
        raise UsageError(f"{name} is {len(found):,} documents; name one, such as {listed(some)}")
    causes = [skipped.cause for skipped in fields.corpus.skipped if skipped.name == name.removeprefix("./")]
    raise UsageError(f"{name} was skipped: {causes[0]}" if causes else f"no document is called {name}")


def selectors_for(corpus: Corpus, chosen: Array) -> list[str]:
    """Few selectors that together pick just these documents."""
    found: list[str] = []
    documents = np.flatnonzero(chosen)
    for file in np.unique(corpus.file_of(documents)).tolist():
        rows = corpus.documents_of(file)
        inside = chosen[rows.start : rows.stop]
        if len(rows) == 1:
            found.append(corpus.name(rows.start))
        elif inside.all() and corpus.files[file].file.name:
            found.append(corpus.files[file].file.name)
        else:
            runs = in_runs(corpus.names[rows.start : rows.stop].filter(inside))
            found += [run if isinstance(run, str) else "{}{}-{}".format(*run) for run in runs]
    return found


def in_runs(names: Strings) -> list[str | tuple[str, int, int]]:
    """The names, with those that are numbered in a row as one: `("t.csv#", 3, 40)`."""
    parts = pc.extract_regex(names, r"(?s)^(?P<stem>.*#)(?P<number>[1-9][0-9]{0,8})$")
    stems, number = (
        pc.struct_field(parts, "stem"),
        to_numpy(pc.struct_field(parts, "number").cast("int64").fill_null(-1)),
    )
    goes_on = to_numpy(pc.equal(stems[1:], stems[:-1]).fill_null(False)) & (np.diff(number) == 1)
    firsts = np.flatnonzero(np.append(True, ~goes_on)[: len(names)])
    lasts = np.append(firsts[1:], len(names))[: len(firsts)] - 1
    runs = zip(
        names.take(firsts).to_pylist(),
        stems.take(firsts).to_pylist(),
        number[firsts].tolist(),
        number[lasts].tolist(),
        strict=True,
    )
    return [name if first == last else (stem, first, last) for name, stem, first, last in runs]


def _by_rows(corpus: Corpus, name: str) -> Array:
    chosen = np.zeros(len(corpus), bool)
    if rows := _ROWS.fullmatch(name):
        inside = np.flatnonzero(to_numpy(pc.starts_with(corpus.names, rows[1])))
        number = pc.utf8_slice_codeunits(corpus.names.take(inside), len(rows[1]))
        whole = to_numpy(pc.if_else(pc.match_substring_regex(number, "^[0-9]{1,9}$"), number, "-1").cast("int64"))
        chosen[inside] = (int(rows[2]) <= whole) & (whole <= int(rows[3]))
    return chosen


def _by_prefix(corpus: Corpus, name: str) -> Array:
    stem = name.rstrip("/")
    return to_numpy(pc.or_(pc.starts_with(corpus.names, stem + "/"), pc.starts_with(corpus.names, stem + "#")))


def _by_path(corpus: Corpus, name: str) -> Array:
    if not os.path.exists(path := os.path.expanduser(name)):
        return np.zeros(len(corpus), bool)
    return corpus.of_files(corpus.files_at(os.path.abspath(path)))


def _by_glob(corpus: Corpus, name: str) -> Array:
    if not _GLOB.search(name):
        return np.zeros(len(corpus), bool)
    matches = re.compile(fnmatch.translate(name)).match

    def matching(names: Strings) -> Array:
        return np.array([matches(each) is not None for each in names.to_pylist()], bool)

    chosen: Array = corpus.of_files(matching(corpus.file_names)) | matching(corpus.names)
    return chosen


def _by_ending(corpus: Corpus, name: str) -> Array:
    """A name, a folder or a glob without the folders above it."""
    files = to_numpy(pc.ends_with(corpus.file_names, "/" + name))
    if not files.any() and name.strip("/"):
        files = to_numpy(pc.match_substring(corpus.file_names, f"/{name.strip('/')}/"))
    chosen: Array = to_numpy(pc.ends_with(corpus.names, "/" + name)) | corpus.of_files(files)
    return _by_glob(corpus, "*/" + name) if _GLOB.search(name) and not chosen.any() else chosen
