"""Options and presets."""

import pytest

from tfidf_tui.errors import UsageError
from tfidf_tui.settings.options import Settings, df_limit
from tfidf_tui.settings.presets import PRESETS


def test_a_given_option_replaces_the_preset_value():
    settings = Settings().changed(stem="none", stop_words="none", preset="stemmed")
    assert (settings.stem, settings.stop_words, settings.tokenizer) == ("none", (), "alnum")


def test_a_preset_resets_weights_but_not_what_describes_the_documents():
    settings = Settings().changed(norm="l1", language="french", stop="chat", split="line").changed(preset="classic")
    assert settings.overrides() == {"language": "french", "stop": ("chat",), "split": "line"}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_and_its_overrides_give_the_settings_back(preset):
    plain = Settings().changed(preset=preset)
    for changes in ({"tokenizer": "words"}, {"token_pattern": "x"}, {"stop_words": "none", "drop_shared": False}):
        for settings in (plain.changed(**changes), plain.changed(tokenizer="nopunct").changed(**changes)):
            assert Settings().changed(preset=preset, **settings.overrides()) == settings


@pytest.mark.parametrize(("text", "limit"), {"1": 1, "1.0": 100, "0.29": 29, "0,5": 50, "7%": 7}.items())
def test_a_df_limit_is_a_count_or_a_share(text, limit):
    assert df_limit(text, 100) == limit


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("tf", "raw"), ("ngrams", "5"), ("ngrams", "2-1"), ("min_df", "1.5"), ("max_df", "nan"), ("min_length", -1)],
        *[("token_pattern", "("), ("token_pattern", "(a)(b)"), ("name_pattern", "a"), ("keep_case", "yes")],
        *[("encoding", "hex"), ("delimiter", ";;"), ("split", "words:0"), ("split", "regex:[")],
    ],
)
def test_a_wrong_value_names_its_option(name, value):
    with pytest.raises(UsageError, match=f"^--{name.replace('_', '-')} "):
        Settings().changed(**{name: value})
