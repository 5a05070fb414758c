import pytest

from tfidf_tui import Collection
from tfidf_tui.storage.config import load_config


def test_it_gives_defaults_and_says_so(cli, pets, config_file):
    expected = cli("terms", "pets", "--preset", "sklearn").out, cli("terms", "pets", "--preset", "bm25").out
    config_file.write_text('preset = "sklearn"\nlanguage = "french"\ntheme = "nord"\n')
    status, out, err = cli("terms", "pets")
    assert (status, out, cli("terms", "pets", "--preset", "bm25").out) == (0, *expected)
    assert "preset sklearn, language french" in err and str(config_file) in err
    assert load_config().theme == "nord"


def test_workspaces_and_the_api_do_not_follow_it(cli, pets, config_file):
    before = cli("terms", "pets", "--save", "w.tfidf")
    config_file.write_text('preset = "sklearn"\n')
    assert cli("terms", "w.tfidf") == before
    assert Collection.open("pets").settings.preset == "standard"


@pytest.mark.parametrize("content", [b"preset = ", b'colour = "red"', b'preset = "best"', b"language = []", b"\xff"])
def test_a_wrong_one_is_named(cli, pets, config_file, content):
    config_file.write_bytes(content)
    status, out, err = cli("terms", "pets")
    assert (status, out, err.count("\n")) == (2, "", 1) and str(config_file) in err
