"""Reading many files: here when the job is small and plain, otherwise in worker processes."""

import contextvars
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain

from tfidf_tui.reading import causes, formats, limits
from tfidf_tui.reading.causes import Cause, Fault, Unreadable
from tfidf_tui.reading.dispatch import Item, NeedsWorker, head_of, read_batch, read_file
from tfidf_tui.reading.recognition import extension_by_content
from tfidf_tui.reading.source import File, Part, Root, Source
from tfidf_tui.reading.streams import read_stream
from tfidf_tui.reading.tables.columns import check_named_columns, columns_of
from tfidf_tui.reading.walk import is_stream
from tfidf_tui.runtime import progress
from tfidf_tui.runtime.processes import Job, Outcome, Pool, WorkerLost
from tfidf_tui.runtime.tuning import CORES
from tfidf_tui.settings.options import Settings

# Up to here, starting workers costs more than it gains, and no single step holds the GIL for long.
IN_PROCESS_FILES = 600
IN_PROCESS_BYTES = 12 * limits.MB
IN_PROCESS_BYTES_TO_SPLIT = limits.MB // 2
_BATCH_FILES = 200
_BATCH_BYTES = 2 * limits.MB
_BATCHES_A_CORE = 4
_TEXT_BYTES_A_WORKER = 32 * limits.MB
_FILES_TO_LOOK_INTO = 8


def read_files(
    files: Sequence[File], settings: Settings, other_tables: Iterable[Sequence[str]] = (), named: Collection[Root] = ()
) -> list[Source]:
    """Return one source for each file, in order. `named` holds the paths that the user gave.

    Raises `UsageError` for a named column that no table has, here or among the columns of `other_tables`.
    """
    may_be_tables = {root.path for root in named} if _describes_table(settings) else set()
    sources = _Reading(files, settings, may_be_tables).run()
    if prose := [source.file for source in sources if source.file.path in may_be_tables and _is_prose(source)]:
        again = {source.file: source for source in _Reading(prose, settings, set()).run()}
        sources = [again.get(source.file, source) for source in sources]
    tables = (columns_of(part) for source in sources for part in source.parts)
    check_named_columns(chain(other_tables, tables), settings)
    return sources


class _Reading:
    def __init__(self, files: Sequence[File], settings: Settings, may_be_tables: set[str]) -> None:
        self._files = files
        self._may_be_tables = may_be_tables
        self._settings = settings
        self._parts: dict[File, list[Part]] = {}
        self._failures: dict[str, Cause] = {}
        # The name and size that a file is read under, where they are not its own.
        self._stand_ins: dict[File, File] = {}

    def run(self) -> list[Source]:
        self._report()
        items = list(self._readable_items())
        if self._is_light(items):
            items = self._read_here(items)
        if items:
            self._read_in_workers(items)
        progress.report("Reading", len(self._files), len(self._files))
        return [Source(file, self._parts[self._stand_ins.get(file, file)]) for file in self._files]

    def _report(self) -> None:
        progress.report("Reading", len(self._parts), len(self._files))

    def _readable_items(self) -> Iterator[Item]:
        for file in self._files:
            if file.problem:
                self._parts[file] = [Part(skipped=file.problem)]
            elif not is_stream(file):
                yield self._item(file, None)
            else:
                try:
                    data = read_stream(file, self._report)
                except Unreadable as error:
                    self._parts[file] = [Part(skipped=error.cause)]
                else:
                    yield self._item(file, data)

    def _item(self, file: File, data: bytes | None) -> Item:
        """Give a stream its size, and the name of a table to a file that only the options can show to be one."""
        stand_in = file if data is None else file._replace(stamp=(len(data), 0, 0))
        may_be_table = file.path in self._may_be_tables or (data is not None and _describes_table(self._settings))
        if may_be_table and _is_text((file, data)):
            stand_in = stand_in._replace(name=file.name + ".csv")
        if stand_in is not file:
            self._stand_ins[file] = stand_in
        return stand_in, data

    def _is_light(self, items: Sequence[Item]) -> bool:
        most_bytes = IN_PROCESS_BYTES_TO_SPLIT if self._settings.split else IN_PROCESS_BYTES
        return (
            len(items) <= IN_PROCESS_FILES
            and sum(map(_size, items)) <= most_bytes
            and all(map(_is_plain, items))
            and not self._settings.split.startswith("regex")  # a pattern can run for ever
        )

    def _read_here(self, items: Sequence[Item]) -> list[Item]:
        """Read the items that are as plain as their names suggest, and return the others."""
        others = []
        caller = contextvars.copy_context()
        # The readers' own reports are signs of life; the caller is told how many files are done.
        with progress.observed_by(lambda *_: caller.run(self._report)):
            for item in items:
                progress.report("")
                try:
                    self._parts[item[0]] = read_file(item, self._settings, {}, plain_only=True)
                except NeedsWorker:
                    others.append(item)
        return others

    def _read_in_workers(self, items: Sequence[Item]) -> None:
        with Pool(self._workers_for(items)) as pool:
            for batch in self._batches(items):
                pool.submit(self._job(batch))
            for outcome in pool.outcomes(self._report):
                if outcome.error:
                    for retry in self._after_failure(outcome, outcome.error):
                        pool.submit(self._job(retry))
                else:
                    self._parts.update(zip((file for file, _ in outcome.job.args[0]), outcome.result, strict=True))

    def _workers_for(self, items: Sequence[Item]) -> int:
        """Return how many workers to start. Each takes up to 50 MB, and plain text gains little from a second."""
        for_text = max(len(items) // _BATCH_FILES, sum(map(_size, items)) // _TEXT_BYTES_A_WORKER, 1)
        if for_text >= CORES or self._settings.split or self._settings.read_as not in ("auto", "text"):
            return CORES
        is_named_as_text = all(formats.format_of(file.name) == "text" for file, _ in items)
        sample = items[:: len(items) // _FILES_TO_LOOK_INTO + 1]
        return for_text if is_named_as_text and all(map(_is_text, sample)) else CORES

    def _batches(self, items: Sequence[Item]) -> list[list[Item]]:
        """Put the largest files first, so that no core is left with a big one at the end."""
        most_files = min(_BATCH_FILES, len(items) // (CORES * _BATCHES_A_CORE) + 1)
        batches: list[list[Item]] = []
        room = 0
        for item in sorted(items, key=_size, reverse=True):
            if room <= 0 or len(batches[-1]) == most_files:
                self._report()
                batches.append([])
                room = _BATCH_BYTES
            batches[-1].append(item)
            room -= _size(item)
        return batches

    def _job(self, batch: Sequence[Item]) -> Job:
        patience = limits.patience(sum(map(_size, batch)))
        return Job(read_batch, (batch, self._settings, dict(self._failures)), patience)

    def _after_failure(self, outcome: Outcome, error: Exception) -> list[Sequence[Item]]:
        """Return the batches to try again, once the file or member at fault is known or can be narrowed down."""
        batch, _, known = outcome.job.args
        place = outcome.last_report[0]
        cause = Cause(Fault.WORKER_LOST, str(error)) if isinstance(error, WorkerLost) else causes.of_error(error)
        if place and place not in known:
            self._failures[place] = cause
            return [batch]
        if len(batch) > 1:
            return [[item] for item in batch]
        self._parts[batch[0][0]] = [Part(skipped=cause)]
        return []


def _size(item: Item) -> int:
    return item[0].stamp[0]


def _is_plain(item: Item) -> bool:
    return formats.format_of(item[0].name) in formats.PLAIN


def _is_text(item: Item) -> bool:
    """Return whether neither the file's name nor its first bytes tell of a format."""
    name = item[0].name
    return formats.format_of(name) == "text" and not extension_by_content(name, head_of(item))


def _describes_table(given: Settings) -> bool:
    has_table_option = given.text_column or given.name_column or given.delimiter or given.header is not None
    return bool(has_table_option) and given.read_as == "auto"


def _is_prose(source: Source) -> bool:
    """Return whether a file that was tried as a table failed, and has no columns to speak of."""
    has_failed = all(part.skipped and len(columns_of(part)) <= 1 for part in source.parts)
    return has_failed and formats.format_of(source.file.name) == "text"
