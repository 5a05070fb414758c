"""Personal defaults, from `config.toml` in the platform's usual place."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_config_path

from tfidf_tui.arguments import as_texts
from tfidf_tui.errors import UsageError
from tfidf_tui.settings.options import Settings

_KEYS = ("theme", "preset", "language", "keys")


class Config(NamedTuple):
    settings: Settings
    theme: str = ""
    # For the id of an action in the explorer, the keys that lead to it, with commas between them.
    keys: Mapping[str, str] = {}


def config_path() -> Path:
    return user_config_path("tfidf-tui", appauthor=False) / "config.toml"


def load_config() -> Config:
    path = config_path()
    if not os.path.isfile(path):  # unlike Path's, also false in a home folder that may not be entered
        return Config(Settings())
    import tomllib

    try:
        values = tomllib.loads(path.read_text("utf-8-sig"))
        if unknown := values.keys() - set(_KEYS):
            raise UsageError(f"unknown key {min(unknown)}; the keys are {', '.join(_KEYS)}")
        theme, keys = str(values.pop("theme", "")), values.pop("keys", {})
        if not isinstance(keys, dict):
            raise UsageError("keys should be a table, headed [keys]")
        return Config(Settings().changed(**values), theme, {id: ",".join(as_texts(id, keys[id])) for id in keys})
    except (OSError, ValueError, UsageError) as error:
        raise UsageError(f"{path}: {error}") from None
