"""Reading many files: here when the job is small and plain, otherwise in worker processes."""

import contextvars
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from tfidf_tui.reading import causes, formats, limits
from tfidf_tui.reading.causes import Cause, Fault, Unreadable
from tfidf_tui.reading.dispatch import Item, read_batch, read_file
from tfidf_tui.reading.source import File, Part, Source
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


def read_files(files: Sequence[File], settings: Settings, other_tables: Iterable[Sequence[str]] = ()) -> list[Source]:
    """One source for each file, in order.

    Raises `UsageError` for a named column that no table has, here or among the columns of `other_tables`.
    """
    sources = _Reading(files, settings).run()
    tables = (columns_of(part) for source in sources for part in source.parts)
    check_named_columns(chain(other_tables, tables), settings)
    return sources


class _Reading:
    def __init__(self, files: Sequence[File], settings: Settings) -> None:
        self._files = files
        self._settings = settings
        self._parts: dict[File, list[Part]] = {}
        self._failures: dict[str, Cause] = {}
        self._streams: dict[File, File] = {}

    def run(self) -> list[Source]:
        self._report()
        items = list(self._readable_items())
        if self._is_light(items):
            self._read_here(items)
        else:
            self._read_in_workers(items)
        progress.report("Reading", len(self._files), len(self._files))
        return [Source(file, self._parts[self._streams.get(file, file)]) for file in self._files]

    def _report(self) -> None:
        progress.report("Reading", len(self._parts), len(self._files))

    def _readable_items(self) -> Iterator[Item]:
        for file in self._files:
            if file.problem:
                self._parts[file] = [Part(skipped=file.problem)]
            elif not is_stream(file):
                yield file, None
            else:
                try:
                    data = read_stream(file, self._report)
                except Unreadable as error:
                    self._parts[file] = [Part(skipped=error.cause)]
                else:
                    self._streams[file] = self._stand_in(file, len(data))
                    yield self._streams[file], data

    def _stand_in(self, stream: File, size: int) -> File:
        """A stream as a file. Without an extension, only the options can say that it is a table."""
        given = self._settings
        is_table = given.text_column or given.name_column or given.delimiter or given.header is not None
        extension = ".csv" if is_table and not formats.extension_of(stream.name) else ""
        return File(stream.name + extension, stream.path, (size, 0, 0))

    def _is_light(self, items: Sequence[Item]) -> bool:
        most_bytes = IN_PROCESS_BYTES_TO_SPLIT if self._settings.split else IN_PROCESS_BYTES
        return (
            len(items) <= IN_PROCESS_FILES
            and sum(map(_size, items)) <= most_bytes
            and all(map(_is_plain, items))
            and not self._settings.split.startswith("regex")  # a pattern can run for ever
        )

    def _read_here(self, items: Sequence[Item]) -> None:
        caller = contextvars.copy_context()
        # The readers' own reports are signs of life; the caller is told how many files are done.
        with progress.observed_by(lambda *_: caller.run(self._report)):
            for item in items:
                progress.report("")
                self._parts[item[0]] = read_file(item, self._settings, {})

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
        """Each takes up to 50 MB, and one reads a shelf of text files about as quickly as two."""
        for_text = max(len(items) // _BATCH_FILES, sum(map(_size, items)) // _TEXT_BYTES_A_WORKER, 1)
        is_text = (formats.format_of(file.name) == "text" for file, _ in items)
        return for_text if for_text < CORES and not self._settings.split and all(is_text) else CORES

    def _batches(self, items: Sequence[Item]) -> list[list[Item]]:
        """Largest first, so that no core is left with a big file at the end."""
        most_files = min(_BATCH_FILES, len(items) // (CORES * _BATCHES_A_CORE) + 1)
        batches: list[list[Item]] = []
        # Plain files do not report their place, so among others their crash would be blamed on a neighbour.
        groups: dict[bool, list[Item]] = {False: [], True: []}
        for count, item in enumerate(items):
            groups[_is_plain(item)].append(item)
            if count % 4096 == 0:
                self._report()
        for group in groups.values():
            room = 0
            for item in sorted(group, key=_size, reverse=True):
                if room <= 0 or len(batches[-1]) == most_files:
                    batches.append([])
                    room = _BATCH_BYTES
                batches[-1].append(item)
                room -= _size(item)
        return batches

    def _job(self, batch: Sequence[Item]) -> Job:
        patience = limits.patience(sum(map(_size, batch)))
        return Job(read_batch, (batch, self._settings, dict(self._failures)), patience)

    def _after_failure(self, outcome: Outcome, error: Exception) -> list[Sequence[Item]]:
        """The batches to try again, once the file or member at fault is known or can be narrowed down."""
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
