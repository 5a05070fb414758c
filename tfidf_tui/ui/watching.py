"""Noticing when the sources change on disk."""

import os
import threading
from collections.abc import Callable, Collection, Sequence

from tfidf_tui.reading.source import INDEX_SUFFIX, WORKSPACE_SUFFIX, Root

# Changes are passed on after this much quiet, and during a burst at least this often.
_QUIET_MS = 100
_LONGEST_WAIT_MS = 500


class Watcher:
    """Both callbacks come from other threads."""

    def __init__(self, changed: Callable[[Collection[str]], object], failed: Callable[[str], object]) -> None:
        self._changed, self._failed = changed, failed
        self._roots: Sequence[Root] = ()
        self._stop = threading.Event()

    def follow(self, roots: Sequence[Root]) -> None:
        if roots != self._roots:
            self._roots = roots
            self._restart()

    def stop(self) -> None:
        self._stop.set()

    def _restart(self) -> None:
        self._stop.set()
        self._stop = threading.Event()
        for recursive in (True, False):
            threading.Thread(target=self._watch, args=(self._roots, recursive, self._stop), daemon=True).start()

    def _watch(self, roots: Sequence[Root], recursive: bool, stop: threading.Event) -> None:
        """Either inside the folders, or around every root: an editor's save replaces the very file that was named."""
        import watchfiles

        named = {root.path for root in roots}
        if recursive:
            folders = set(filter(os.path.isdir, named))
        else:
            named |= set(map(os.path.realpath, named))
            folders = set(filter(os.path.isdir, set(map(os.path.dirname, named))))

        def matters(_: object, path: str) -> bool:
            name = os.path.basename(path)
            is_ours = name.endswith((WORKSPACE_SUFFIX, INDEX_SUFFIX))
            return path in named or (recursive and not name.startswith(".") and not is_ours)

        if not folders:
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
                # The first, even if empty, catches up with what changed before the watch began.
                if burst or not number:
                    self._changed({path for _, path in burst})
                if not recursive and any(os.path.isdir(path) for kind, path in burst if kind.name == "added"):
                    self._restart()  # a watched folder was replaced
        except (OSError, RuntimeError) as error:
            if not stop.is_set():
                self._failed(str(error))
