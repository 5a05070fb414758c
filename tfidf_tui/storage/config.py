"""Personal defaults, from `config.toml` in the platform's usual place."""

import os
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_config_path

from tfidf_tui.errors import UsageError
from tfidf_tui.settings.options import Settings

_KEYS = ("theme", "preset", "language")


class Config(NamedTuple):
    settings: Settings
    theme: str = ""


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
        theme = str(values.pop("theme", ""))
        return Config(Settings().changed(**values), theme)
    except (OSError, ValueError, UsageError) as error:
        raise UsageError(f"{path}: {error}") from None
