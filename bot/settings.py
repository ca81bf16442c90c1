"""What the host can set, read from the environment and from a .env file."""

from __future__ import annotations

import codecs
import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values


class SettingsError(Exception):
    """A setting is missing or wrong. The message is one line that says how to put it right."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    database: Path | str = "backgammon.db"
    token: str | None = field(default=None, repr=False)
    log_level: str = "INFO"

    @classmethod
    def load(cls, environment: Mapping[str, str] = os.environ, folder: Path = Path()) -> Settings:
        """The environment wins over `folder`'s .env file. An empty value counts as unset."""
        values = {
            name: value.strip()
            for source in (_read_env_file(folder), environment)
            for name, value in source.items()
            if value and value.strip()
        }
        log_level = values.get("BACKGAMMON_LOG_LEVEL", cls.log_level).upper()
        if log_level not in logging.getLevelNamesMapping():
            raise SettingsError("BACKGAMMON_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
        return cls(
            database=values.get("BACKGAMMON_DATABASE", cls.database),
            token=values.get("DISCORD_TOKEN"),
            log_level=log_level,
        )

    def require_token(self) -> str:
        if not self.token:
            raise SettingsError(
                "DISCORD_TOKEN is not set: put your bot's token in .env (see .env.example), "
                "or try `backgammon demo`, which needs none."
            )
        if not (self.token.isascii() and self.token.isprintable()) or " " in self.token:
            raise SettingsError("DISCORD_TOKEN holds spaces or odd characters: paste the token alone.")
        return self.token


def _read_env_file(folder: Path) -> dict[str, str | None]:
    """Notepad may add ".txt" to the name, and save as UTF-16 or with a byte order mark."""
    path = next((each for each in (folder / ".env", folder / ".env.txt") if each.is_file()), None)
    if not path:
        return {}
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from error
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    text = data.decode(encoding, errors="replace")
    return dotenv_values(stream=StringIO(text, newline=None), interpolate=False)
