"""Noticing when the sources change on disk."""

import os
import threading
from collections.abc import Collection, Sequence
from functools import partial

from tfidf_tui.errors import TfidfError
from tfidf_tui.paths import paths_up
from tfidf_tui.reading.source import OUR_SUFFIXES
from tfidf_tui.ui.state.controller import Controller

# Changes are passed on after this much quiet, and during a burst at least this often.
_QUIET_MS = 100
_LONGEST_WAIT_MS = 500


class Watcher:
    """A watcher that refreshes the session when its sources or stop lists change on disk."""

    def __init__(self, controller: Controller, is_on: bool) -> None:
        self.is_on = is_on
        self._controller = controller
        self._paths: Sequence[str] = []
        self._stop = threading.Event()
        self._lock = threading.Lock()

    def follow(self) -> None:
        """Start watching the paths that the session now reads from, if they have changed."""
        session = self._controller.session
        paths = [*(root.path for root in session.loaded.roots), *session.settings.stop_files]
        if self.is_on and paths != self._paths:
            self._paths = paths
            self._restart(self._stop)

    def _give_up(self, cause: Exception) -> None:
        self.is_on = False
        self._controller.complain(TfidfError(f"cannot watch the files ({cause}); F5 reads those that changed"))

    def stop(self) -> None:
        self._stop.set()

    def _restart(self, running: threading.Event) -> None:
        with self._lock:
            if not running.is_set():
                running.set()
                self._stop = threading.Event()
                for recursive in (True, False):
                    threading.Thread(target=self._watch, args=(recursive, self._stop), daemon=True).start()

    def _watch(self, recursive: bool, stop: threading.Event) -> None:
        """Watch for changes until `stop` is set.

        If `recursive`, watch inside the folders. Otherwise watch the folder above each path, because an editor may save
        a file by replacing it.
        """
        import watchfiles

        named = {*self._paths, *(() if recursive else map(os.path.realpath, self._paths))}
        above = {folder for parent in set(map(os.path.dirname, named)) for folder in paths_up(parent)}
        inside = set(filter(os.path.isdir, named))

        def matters(_: object, path: str) -> bool:
            name = os.path.basename(path)
            is_ours = name.endswith(OUR_SUFFIXES)
            return path in named or path in above or (recursive and not name.startswith(".") and not is_ours)

        def is_replaced(path: str) -> bool:
            return path in above or path in inside or (path in named and os.path.isdir(path))

        if not (folders := inside if recursive else _around(named)):
            return
        try:
            bursts = watchfiles.watch(
                *folders,
                watch_filter=matters,
                debounce=_LONGEST_WAIT_MS,
                step=_QUIET_MS,
                stop_event=stop,
                rust_timeout=_LONGEST_WAIT_MS,
                yield_on_timeout=True,
                recursive=recursive,
                ignore_permission_denied=True,
            )
            for number, burst in enumerate(bursts):
                # The first burst is passed on even if it is empty, to catch changes made before the watch began.
                if burst or not number:
                    self._controller.jobs.post(partial(self._controller.refresh, {path for _, path in burst}))
                has_moved = not number and not recursive and folders != _around(named)
                if has_moved or any(kind.name != "modified" and is_replaced(path) for kind, path in burst):
                    self._restart(stop)
        except (OSError, RuntimeError, UnicodeError) as error:
            # A watch ends if a folder has gone since it was seen, or if a file's name is not UTF-8.
            if not all(map(os.path.isdir, folders)) or "Unable to decode path" in str(error):
                self._restart(stop)
            elif not stop.is_set():
                self._controller.jobs.post(partial(self._give_up, error))


def _around(paths: Collection[str]) -> set[str]:
    """Return the nearest existing folder above each path."""
    parents = set(map(os.path.dirname, paths))
    return {next(filter(os.path.isdir, paths_up(parent)), parent) for parent in parents}
