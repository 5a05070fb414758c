import os
import shutil
import subprocess

import pytest

from tfidf_tui.exporting.command_line import command_line
from tfidf_tui.reports.search import SearchRequest
from tfidf_tui.session.opening import Opening
from tfidf_tui.session.starting import start


@pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("query", ["it's $HOME", "owl\x1b[201~\r; echo run\n", "\\n \u202e 'é' \x03"])
def test_the_shell_gets_back_what_was_typed_and_the_terminal_gets_no_control(pets, query):
    line = command_line(SearchRequest(query), start(Opening.of(["pets"], {})))
    echoed = subprocess.run(["bash", "-c", f'tfidf-tui() {{ printf %s "$2"; }}; {line}'], capture_output=True)
    assert line.isprintable() and echoed.stdout.decode() == query


@pytest.mark.parametrize(
    ("query", "quoted"),
    [("owl", "owl"), ("a&b $c it's", "'a&b $c it''s'"), ("$a\t", '"`$a$([char]::ConvertFromUtf32(9))"')],
)
def test_on_windows_it_is_quoted_for_powershell(pets, query, quoted):
    line = command_line(SearchRequest(query), start(Opening.of(["pets"], {})), is_windows=True)
    assert line == f"tfidf-tui search {quoted} pets --preset standard -n10"
