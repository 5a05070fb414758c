"""The index file beside a workspace, which holds the texts and counts as Arrow arrays.

It is read into memory and never mapped, so that it may be replaced or copied over while it is open. It only saves time:
if anything is wrong with it, the sources are read instead.
"""

import json
import mmap
import unicodedata
import zlib
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from tfidf_tui.analysis.analysis import Analysis
from tfidf_tui.arrays.ragged import Ragged
from tfidf_tui.arrays.spans import SPAN
from tfidf_tui.arrays.strings import to_numpy
from tfidf_tui.corpus.annotations import Annotations
from tfidf_tui.corpus.corpus import Corpus, LoadedFile, PartNote
from tfidf_tui.corpus.identities import FINGERPRINT, new_ids
from tfidf_tui.index.index import Index
from tfidf_tui.index.tokens import Tokens
from tfidf_tui.reading.causes import Cause, Fault
from tfidf_tui.reading.source import INDEX_SIGNATURE, INDEX_SUFFIX, WORKSPACE_SUFFIX, File
from tfidf_tui.runtime import threads
from tfidf_tui.settings.options import Settings
from tfidf_tui.storage.atomic import replacing
from tfidf_tui.storage.workspace import Workspace, absolute_from, relative_to
from tfidf_tui.version import VERSION

# Raise this with any change to the layout, to a reader, or to how tokens are found.
LAYOUT = 3
_LIBRARIES = """bibtexparser chardet firecrawl-anydoc ftfy icu4py pyarrow pylatexenc pypdfium2 pyromark PyStemmer
python-calamine python-oxmsg regex rispy selectolax webencodings webvtt-py"""
# The size of the header, which holds the signature and a checksum and is padded so that the arrays stay aligned.
_HEAD = 64
_CHECKED_AT_ONCE = 1 << 23


def index_path(workspace: Path) -> Path:
    return workspace.with_name(workspace.name.removesuffix(WORKSPACE_SUFFIX) + INDEX_SUFFIX)


def sources_checksum(corpus: Corpus) -> str:
    """Return a checksum of the source files' names and stamps, which changes when any source does."""
    return f"{zlib.crc32(ascii([(each.file.name, each.file.stamp) for each in corpus.files]).encode()):08x}"


def _conditions(workspace: Workspace, settings: Settings) -> str:
    """Return, as JSON, everything that must be unchanged for the saved texts and tokens to match a fresh reading."""
    versions = [LAYOUT, VERSION, unicodedata.unidata_version, *map(version, _LIBRARIES.split())]
    return json.dumps([versions, workspace.index, settings.of_stage("reading")])


def _head(payload: memoryview) -> bytes:
    """Return the file's header: the signature, and the length and checksum of `payload`."""
    starts = range(0, len(payload), _CHECKED_AT_ONCE)
    sums = threads.map_in_threads(
        lambda at: zlib.crc32(payload[at : at + _CHECKED_AT_ONCE]), starts, "Checking the index"
    )
    return (INDEX_SIGNATURE + b"%d %x" % (len(payload), zlib.crc32(str(list(sums)).encode()))).ljust(_HEAD)


def _saved_files(corpus: Corpus, workspace: Path) -> list[LoadedFile]:
    """Return the files with relative paths.

    A file skipped for a cause that may pass gets a stamp of zeros, so that it is read again.
    """
    relative, files = relative_to(workspace), []
    for file, parts in corpus.files:
        stamp = (0, 0, 0) if any(part.skipped and part.skipped.may_pass for part in parts) else file.stamp
        files.append(LoadedFile(File(file.name, relative(file.path), stamp, file.problem), parts))
    return files


def write_index(workspace: Workspace, corpus: Corpus, index: Index) -> None:
    tokens, annotations = index.tokens, corpus.annotations
    spans = {"asides": annotations.asides, "pages": annotations.pages, "set_aside": tokens.asides}
    ragged = {
        **{name: rows.with_values(rows.values.view(np.uint32)) for name, rows in spans.items()},
        "texts": corpus.texts,
        "stream": tokens.stream,
        "passage_bytes": tokens.passage_bytes,
        "passage_tokens": tokens.passage_tokens,
        "entries": index.entries,
        "counts": index.counts,
    }
    arrays = {
        **{name: pa.array(rows.values) for name, rows in ragged.items()},
        **{f"{name} offsets": pa.array(rows.offsets) for name, rows in ragged.items()},
        **{f"field {number}": values for number, values in enumerate(corpus.fields.values())},
        "names": corpus.given_names,
        "is_front_matter": pa.array(annotations.is_front_matter),
        "is_later_piece": pa.array(annotations.is_later_piece),
        "fingerprints": pa.array(corpus.fingerprints.view(np.uint64)),
        "forms": tokens.forms,
        "terms": index.terms,
        "word_of_form": pa.array(index.word_of_form),
        "fate_of_form": pa.array(index.fate_of_form),
    }
    about = {
        "conditions": _conditions(workspace, workspace.settings),
        "terms": workspace.settings.of_stage("terms") | {"stop_words": [], "stop": []},
        "stop_list": sorted(index.analysis.stop_list),
        "leftovers": index.leftovers,
        "fields": list(corpus.fields),
        "files": _saved_files(corpus, workspace.path),
    }
    columns = {name: pa.LargeListArray.from_arrays([0, len(values)], values) for name, values in arrays.items()}
    batch = pa.record_batch(columns, metadata={"about": json.dumps(about, default=asdict)})
    with replacing(index_path(workspace.path), private=True) as stream:
        stream.write(INDEX_SIGNATURE.ljust(_HEAD))
        with pa.ipc.new_stream(stream, batch.schema) as writer:
            writer.write_batch(batch)
        stream.flush()
        with (
            mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as written,
            memoryview(written)[_HEAD:] as payload,
        ):
            head = _head(payload)
        stream.seek(0)
        stream.write(head)


def read_index(workspace: Workspace, settings: Settings) -> tuple[Corpus, Index] | None:
    """Return the saved corpus and index, or None if the file is missing, damaged or does not match `settings`."""
    try:
        data = pa.py_buffer(np.fromfile(index_path(workspace.path), np.uint8))
        if len(data) <= _HEAD or data[:_HEAD].to_pybytes() != _head(memoryview(data)[_HEAD:]):
            return None
        batch = pa.ipc.open_stream(data[_HEAD:]).read_next_batch()
        about = json.loads(batch.schema.metadata[b"about"], object_hook=_with_causes)
        if about["conditions"] != _conditions(workspace, settings):
            return None
    except (OSError, ValueError, LookupError):
        return None
    return _unpacked(workspace, about, {name: batch[name].values for name in batch.schema.names})


def _with_causes(values: dict[str, Any]) -> Any:
    return Cause(Fault(values["fault"]), values["detail"]) if "fault" in values else values


def _unpacked(workspace: Workspace, about: dict[str, Any], arrays: dict[str, Any]) -> tuple[Corpus, Index]:
    def ragged(name: str) -> Ragged:
        return Ragged(to_numpy(arrays[name]), to_numpy(arrays[f"{name} offsets"]))

    def spans(name: str) -> Ragged:
        return ragged(name).with_values(to_numpy(arrays[name]).view(SPAN))

    absolute = absolute_from(workspace.path)
    files = [
        LoadedFile(
            File(name, absolute(path), tuple(stamp), problem),
            tuple(map(PartNote._make, parts)),
        )
        for (name, path, stamp, problem, _), parts in about["files"]
    ]
    fields = {name: arrays[f"field {number}"] for number, name in enumerate(about["fields"])}
    texts, fingerprints = ragged("texts"), to_numpy(arrays["fingerprints"]).view(FINGERPRINT)
    masks = to_numpy(arrays["is_front_matter"]), to_numpy(arrays["is_later_piece"])
    annotations = Annotations(spans("asides"), spans("pages"), *masks)
    corpus = Corpus(files, texts, arrays["names"], fields, annotations, new_ids(len(texts)), fingerprints)
    analysis = replace(Analysis.of(Settings().changed(**about["terms"])), stop_list=frozenset(about["stop_list"]))
    passages = ragged("passage_bytes"), ragged("passage_tokens")
    tokens = Tokens(analysis.scanner, texts, spans("set_aside"), arrays["forms"], ragged("stream"), *passages)
    words = to_numpy(arrays["word_of_form"]), to_numpy(arrays["fate_of_form"])
    index = Index(analysis, tokens, arrays["terms"], *words, ragged("entries"), ragged("counts"), about["leftovers"])
    return corpus, index
