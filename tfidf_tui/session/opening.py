"""What to start from, checked as far as it can be without reading a document."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tfidf_tui.errors import UsageError
from tfidf_tui.paths import PathLike, user_path
from tfidf_tui.query.syntax import parse
from tfidf_tui.reading.source import WORKSPACE_SUFFIX, Root, Source
from tfidf_tui.reading.walk import root, walk
from tfidf_tui.settings.options import Settings
from tfidf_tui.storage.workspace import Workspace


@dataclass(frozen=True)
class Opening:
    # Besides the workspace's own.
    roots: tuple[Root, ...]
    settings: Settings
    workspace: Workspace | None = None
    # Waits for the roots' files, if they are being read already.
    sources: Callable[[], list[Source]] | None = None
    # Selectors: a document is ticked if all of `where` pick it, any of `only`, and none of `exclude`.
    where: Sequence[str] = ()
    only: Sequence[str] = ()
    exclude: Sequence[str] = ()
    # Queries, which it must all match.
    matching: Sequence[str] = ()

    def reading_ahead(self) -> "Opening":
        """Lets the files be read while the engine is imported. A workspace's index may spare the reading."""
        from tfidf_tui.reading.load import read_files
        from tfidf_tui.runtime import threads

        if self.workspace:
            return self
        files = walk(self.roots)  # here, since beside the import each of its system calls would wait for the GIL
        return replace(
            self, sources=threads.start_in_background(lambda: read_files(files, self.settings, (), self.roots))
        )

    @classmethod
    def of(
        cls,
        paths: Sequence[PathLike],
        options: Mapping[str, object],
        workspace: PathLike | None = None,
        defaults: Settings | None = None,
        **selectors: Sequence[str],
    ) -> "Opening":
        """A path that is named like a workspace is taken for one."""
        for query in selectors.get("matching", ()):
            parse(query)
        workspaces = [path for path in paths if os.fspath(path).endswith(WORKSPACE_SUFFIX) and os.path.isfile(path)]
        roots = tuple(dict.fromkeys(root(path) for path in paths if path not in workspaces))
        workspaces += [workspace] if workspace else []
        if len(workspaces) > 1:
            raise UsageError("only one workspace can be open at a time")
        saved = Workspace.read(user_path(workspaces[0])) if workspaces else None
        settings = saved.settings if saved else defaults or Settings()
        return cls(roots, settings.changed(**options), saved, None, **selectors)


def samples_folder() -> Path:
    """Inside an installed package, or beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "samples" if (package / "samples").is_dir() else package.parent / "samples"


def demo_roots() -> tuple[Root, ...]:
    return tuple(Root(name, str(samples_folder() / name)) for name in ("mysteries", "recipes", "gazette.csv"))
