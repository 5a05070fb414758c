"""The manual's examples give what it says, and its links lead somewhere.

A page's `console` and `pycon` blocks run in order, in a folder that holds a copy of `samples/`.
"""

import doctest
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_console(block, cli):
    before, *examples = re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)
    assert examples and not before, "a console block starts with `$ `"
    for example in examples:
        line, _, expected = example.partition("\n")
        program, *arguments = shlex.split(line)
        assert program == "tfidf-tui", f"only tfidf-tui is run; put this into an sh block: {line}"
        status, out, err = cli(*arguments)
        assert (status, out.rstrip()) == (0, expected.rstrip()), f"{line}\n{err}"


@each_page
def test_examples(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    variables, failures = {}, []
    for indent, language, indented in BLOCK.findall(page.read_text("utf-8")):
        block = re.sub(f"(?m)^{indent}", "", indented)
        if language == "console":
            check_console(block, cli)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, variables, page.name, str(page), None)
            assert test.examples, "a pycon block has `>>>` lines"
            doctest.DocTestRunner(verbose=False).run(test, out=failures.append, clear_globs=False)
            variables = test.globs
    assert not failures, "".join(failures)


@each_page
def test_links(page):
    text = re.sub("`[^`]*`", "", prose(page))
    links = re.findall(r'(?:\]\(|(?:src|href)="|^\[[^\]]+\]: )([^)"\s]+)', text, re.MULTILINE)
    broken = []
    for link in (each for each in links if not re.match("[a-z]+:", each)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert not broken


def test_the_page_of_keys_is_up_to_date():
    keys_page = runpy.run_path(str(ROOT / "docs" / "regenerate.py"))["keys_page"]
    assert (ROOT / "docs" / "keys.md").read_text("utf-8") == keys_page(), "run docs/regenerate.py"
