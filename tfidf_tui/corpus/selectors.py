"""Picking documents: by name, range of rows, file or folder, glob, or `FIELD OP VALUE`."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
import pyarrow.compute as pc

from tfidf_tui.arrays.ragged import Array
from tfidf_tui.arrays.strings import Labels, Strings, indices_in, strings, to_numpy
from tfidf_tui.corpus.comparing import compare
from tfidf_tui.corpus.corpus import Corpus
from tfidf_tui.corpus.fields import Fields
from tfidf_tui.corpus.name_search import NameSearch
from tfidf_tui.corpus.spelling import composed
from tfidf_tui.display import encodable, listed
from tfidf_tui.errors import UsageError
from tfidf_tui.paths import expand_home

_COMPARISON = re.compile(r"([^<>=!]+?)\s*(<=|>=|!=|==|=|<|>)\s*(.*)", re.DOTALL)


def select(fields: Fields, selector: str) -> Array:
    """Return the mask of the documents that a selector picks. The most literal reading that picks any is used."""
    chosen = np.zeros(len(fields.corpus), bool)
    if selector:
        named = _search(fields, _as_name(selector), NameSearch.by_name)
        chosen[named if len(named) else _other_than_by_name(fields, selector)] = True
    return chosen


def select_any(fields: Fields, selectors: Iterable[str]) -> Array:
    """Return the mask of the documents that any of the selectors picks. Raise `UsageError` if one picks nothing.

    All the names among them are looked up together, and so are all the ranges.
    """
    wanted = list(selectors)
    names = list(map(_as_name, wanted))
    named = indices_in(fields.corpus.names, strings(names))
    if (named < 0).any() and not all(map(str.isascii, names)):
        in_normal_form = indices_in(fields.composed_names.names, strings(list(map(composed, names))))
        named = np.where(named < 0, in_normal_form, named)
    chosen = np.zeros(len(fields.corpus), bool)
    chosen[named[named >= 0]] = True
    for selector in (wanted[place] for place in np.flatnonzero(named < 0)):
        if not selector or not len(picked := _other_than_by_name(fields, selector)):
            raise UsageError(f"no document matches {selector}")
        chosen[picked] = True
    return chosen


def select_one(fields: Fields, name: str) -> int:
    """Return the number of the only document that a selector picks."""
    found = np.flatnonzero(select(fields, name))
    if len(found) == 1:
        return int(found[0])
    if len(found):
        some = Labels(found[:3], fields.corpus.names).tolist()
        raise UsageError(f"{name} is {len(found):,} documents; name one, such as {listed(some)}")
    wanted = composed(_as_name(name))
    causes = [skipped.cause for skipped in fields.corpus.skipped if composed(skipped.name) == wanted]
    raise UsageError(f"{name} was skipped: {causes[0]}" if causes else f"no document is called {name}")


def selectors_for(corpus: Corpus, chosen: Array) -> list[str]:
    """Return a few selectors that together pick just the documents of the mask `chosen`."""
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
    """Return the names, with each run of consecutively numbered ones as a tuple such as `("t.csv#", 3, 40)`."""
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


def _as_name(selector: str) -> str:
    return encodable(selector).replace(os.sep, "/").removeprefix("./") or "."


def _other_than_by_name(fields: Fields, selector: str) -> Array:
    """Return the numbers of the documents that a selector picks, if it is no document's name."""
    name = _as_name(selector)
    search = partial(_search, fields, name)
    if len(found := search(NameSearch.by_range, NameSearch.by_prefix)):
        return found
    comparison = _COMPARISON.fullmatch(selector.strip())
    if comparison and comparison[1] in fields:
        return np.flatnonzero(compare(fields[comparison[1]], comparison[2], comparison[3].strip().strip("\"'")))
    if len(found := _by_path(fields.corpus, name)) or len(found := search(NameSearch.by_glob, NameSearch.by_ending)):
        return found
    if comparison:
        fields[comparison[1]]  # this raises an error that lists the fields
    return found


def _search(fields: Fields, name: str, *readings: Callable[[NameSearch, str], Array]) -> Array:
    """Try each way of reading `name` in turn, and return the documents found by the first that finds any.

    Each reading is tried on the names as written, and then on the names in Unicode normal form.
    """
    for reading in readings:
        found = reading(fields.written_names, name)
        if not len(found) and not name.isascii():
            found = reading(fields.composed_names, composed(name))
        if len(found):
            break
    return found


def _by_path(corpus: Corpus, name: str) -> Array:
    path = expand_home(name)
    for spelled in dict.fromkeys([path, composed(path), unicodedata.normalize("NFD", path)]):
        if os.path.exists(spelled) and (files := corpus.files_at(os.path.abspath(spelled))).any():
            return np.flatnonzero(corpus.documents_in_files(files))
    return np.empty(0, np.int64)
