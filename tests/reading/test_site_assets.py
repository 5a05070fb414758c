from pathlib import Path

import pytest
from reading_support import parts_of, zipped

from tfidf_tui.reading.walk import describe, list_folder, root, walk

# Each tree is given as the files that are documents, and those that are passed over.
TREES = {
    "saved pages": (
        "Owls.html Hühner.HTM notes.txt other_files/a.js",
        "Owls_files/menu.js.download Owls_files/saved_resource.html Owls_files/css2 Hühner-Dateien/a.png",
    ),
    "a generated manual": (
        "index.html api/owl.html _downloads/owl.py",
        "searchindex.js objects.inv style.css api/plan.svg _static/terms.json _images/a.png _sources/index.rst.txt",
    ),
    "a mirror": (
        "index.html wp-content/uploads/report.txt fonts/notes.txt",
        "robots.txt css/a.css@ver=2 js/lib/a.min.js wp-content/themes/a.css wp-content/uploads/a.jpg fonts/a.woff2",
    ),
    "source code": ("main.js style.css static/a.js _static/a.css logo.png", ""),
    "source code with a page": ("package.json index.html main.js js/a.js", ""),
    "source code beside a saved page": ("Owls.html program/main.js program/css/a.css", ""),
}
each_tree = pytest.mark.parametrize(
    ("documents", "assets"), [(sorted(kept.split()), rest.split()) for kept, rest in TREES.values()], ids=list(TREES)
)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("owl")


def walked(*paths):
    return sorted(file.name for file in walk([root(path) for path in paths]))


def listed(folder):
    return [name for each in list_folder(folder) for name in (listed(each) if each.is_folder else [each.name])]


@each_tree
def test_a_walk_and_a_listing_pass_over_the_same_files(documents, assets):
    write(documents + assets)
    assert walked(".") == sorted(listed(describe(root(".")))) == documents


@each_tree
def test_in_an_archive(documents, assets):
    parts = parts_of("a.zip", zipped({f"site/{name}": "owl" for name in documents + assets}))
    assert sorted(part.member.removeprefix("/site/") for part in parts) == documents


def test_what_is_named_is_read():
    write(["a.html", "a.css", "a_files/b.js", "js/lib/c.js"])
    assert walked(".", "a.css", "a_files", "js") == ["a.css", "a.html", "a_files/b.js", "js/lib/c.js"]
