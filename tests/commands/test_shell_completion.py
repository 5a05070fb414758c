import os
import shutil
import subprocess
import sysconfig

import pytest

from tfidf_tui.cli.main import main

FILES = "file"
CASES = {
    "te": ["terms"],
    "--pre": ["--preset"],
    "--ver": ["--version"],
    "--he": ["--header", "--help"],
    "--preset sk": ["sklearn"],
    "terms --group-": ["--group-by"],
    "terms pets --format ma": ["markdown"],
    "terms --language fr": ["french"],
    "pe": FILES,
    "--demo pe": FILES,
    "terms pe": FILES,
    "search word pe": FILES,
    "terms -o pe": FILES,
    "terms --doc pe": FILES,
    "compare -a pe": FILES,
    "terms --workspace pe": FILES,
}


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
@pytest.mark.parametrize("line", CASES)
def test_what_is_offered(monkeypatch, capsys, shell, line):
    words = line.split()
    monkeypatch.setenv("_TFIDF_TUI_COMPLETE", f"{shell}_complete")
    monkeypatch.setenv("COMP_WORDS", f"tfidf-tui {line}")
    monkeypatch.setenv("COMP_CWORD", words[-1] if shell == "fish" else str(len(words)))
    with pytest.raises(SystemExit):
        main([])
    lines = capsys.readouterr().out.splitlines()
    if shell == "zsh":
        offered = list(zip(lines[::3], lines[1::3], strict=True))
    else:
        offered = [tuple(each.partition("\t")[0].split(",")) for each in lines]
    assert offered == ([(FILES, "pe")] if CASES[line] == FILES else [("plain", word) for word in CASES[line]])


# Each loads the script as the manual says, completes `te` and a path, and prints what it found.
SCRIPTS = {
    "bash": """
        eval "$(_TFIDF_TUI_COMPLETE=bash_source tfidf-tui)"
        compopt() { [[ $2 == default ]] && compgen -f pe; }  # only readline can do this itself
        read -ra registered <<< "$(complete -p tfidf-tui)"
        COMP_CWORD=1
        for word in te pe; do COMP_WORDS=(tfidf-tui $word); "${registered[-2]}" tfidf-tui; echo "${COMPREPLY[@]}"; done
    """,
    "zsh": """
        zmodload zsh/zpty
        zpty shell zsh -f
        zpty -w shell 'autoload compinit; compinit -uD; eval "$(_TFIDF_TUI_COMPLETE=zsh_source tfidf-tui)"'
        zpty -w shell 'tfidf-tui() { print -r -- $@ > typed; exit }'
        zpty -w shell $'tfidf-tui te\\tpe\\t'
        zpty -r shell > /dev/null
        cat typed
    """,
    "fish": """
        _TFIDF_TUI_COMPLETE=fish_source tfidf-tui | source
        complete -C "tfidf-tui te" | cut -f1
        complete -C "tfidf-tui pe" | cut -f1
    """,
}


@pytest.mark.parametrize("shell", SCRIPTS)
def test_in_the_shell_itself(pets, tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "HOME": str(tmp_path), "TERM": "xterm"}
    done = subprocess.run([shell, "-c", SCRIPTS[shell]], env=env, capture_output=True, text=True, timeout=60)
    assert [word.rstrip("/") for word in done.stdout.split()] == ["terms", "pets"], done.stderr
