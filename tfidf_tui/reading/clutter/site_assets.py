"""The scripts, styles, pictures and fonts of a saved web site. They are known by their names and those beside them."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache

from tfidf_tui.reading.clutter.system_files import is_system_file

# A folder is given by the names that lead to it.
Folder = tuple[str, ...]
# This returns the names in a folder, and for each whether it is a folder itself.
Lister = Callable[[Folder], Mapping[str, bool]]

# Browsers and mirroring programs add to a name, as in `menu.js.download` and `style.css?ver=2`. The patterns look at
# many names at once, each with a slash after it.
_ADDITION = r"(?:\.gz|\.map|\.download|(?:[?@]|%3f)[^/]*)?/"
_PAGE = re.compile(rf"\.[sx]?html?{_ADDITION}")
_ASSET = re.compile(
    rf"\.(?:m?js|css|wasm|png|jpe?g|gif|svgz?|webp|avif|bmp|ico|woff2?|[ot]tf|eot|webmanifest){_ADDITION}"
)
_FOR_MACHINES = frozenset(("objects.inv", "robots.txt", "sitemap.xml", "sitemap.xml.gz", "search_index.json"))
# A browser names the folder after the page, and adds "files" in its own language.
_SAVED_WITH_PAGE = re.compile(
    r"(.+)[-_.](?:files?|dateien|fichiers|archivos|arquivos|ficheiros|bestanden|filer|pliki|soubory|tiedostot)"
)
# Site generators fill these. Sphinx's `_sources` holds the text of every page once more.
_GENERATED_FOLDERS = frozenset(("_static", "_images", "_sources", "_next", "site_libs", "wp-includes"))
# These hold a site's assets, but may also hold documents, such as a report to download.
_ASSET_FOLDERS = frozenset(
    """asset assets css dist figures font fonts icons image images img imgs javascript javascripts js media pics
    resources script script-dir scripts search static style styles stylesheets theme themes
    wp-content""".split()  # noqa: SIM905
)
# The scripts beside this file are a program's source code.
_PROJECT_FILE = "package.json"


class SiteAssets:
    """Finds the assets in a tree of folders, on disk or in an archive."""

    def __init__(self, lister: Lister) -> None:
        self._list = cache(lister)
        self._has_documents = cache(self._search_for_documents)
        self._is_site = cache(lambda folder: _is_site(self._list(folder)))

    def among(self, folder: Folder, names: Collection[str]) -> set[str]:
        """Return those of a folder's names that are assets, or folders of nothing else."""
        if _is_site(names):
            pages = {name.lower().rpartition(".")[0] for name in names if _PAGE.search(_joined([name]))}
            return {
                name
                for name, is_folder in self._list(folder).items()
                if (self._is_asset_folder((*folder, name), pages) if is_folder else _is_asset(name))
            }
        if _ASSET.search(_joined(names)) and self._is_among_assets_and_documents(folder):
            return {name for name, is_folder in self._list(folder).items() if not is_folder and _is_asset(name)}
        return set()

    def _is_asset_folder(self, folder: Folder, pages: Collection[str]) -> bool:
        name = folder[-1].lower()
        if saved := _SAVED_WITH_PAGE.fullmatch(name):
            return saved[1] in pages
        return name in _GENERATED_FOLDERS or (name in _ASSET_FOLDERS and not self._has_documents(folder))

    def _is_among_assets_and_documents(self, folder: Folder) -> bool:
        """Return whether the folder lies in an asset folder that is walked for the sake of its documents."""
        depths = (depth for depth, name in enumerate(folder) if name.lower() in _ASSET_FOLDERS)
        return any(self._is_site(folder[:depth]) and self._has_documents(folder[: depth + 1]) for depth in depths)

    def _search_for_documents(self, folder: Folder) -> bool:
        waiting = [folder]
        while waiting:
            inner = waiting.pop()
            for name, is_folder in self._list(inner).items():
                if is_system_file(name):
                    continue
                if is_folder:
                    waiting.append((*inner, name))
                elif not _is_asset(name):
                    return True
        return False


def _is_site(names: Collection[str]) -> bool:
    return bool(_PAGE.search(_joined(names))) and _PROJECT_FILE not in names


def _is_asset(name: str) -> bool:
    return name in _FOR_MACHINES or bool(_ASSET.search(text := _joined([name])) and not _PAGE.search(text))


def _joined(names: Collection[str]) -> str:
    return "/".join(names).lower() + "/"
