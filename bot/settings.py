"""What the host can set, read from the environment and from a .env file."""

from __future__ import annotations

import locale
import logging
import os
import re
from collections.abc import Callable, Iterable, Mapping
from configparser import ConfigParser
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes
from dotenv import dotenv_values

from bot.model.errors import StoreError
from bot.store.postgres import urls
from bot.store.shards import Shards

_MOST_SHARDS = 4096


class SettingsError(Exception):
    """A setting is missing or wrong. The message is one line that says how to put it right."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    database: Path | str = field(default="backgammon.db", repr=False)
    """An SQLite file's path, or a PostgreSQL URL."""
    token: str | None = field(default=None, repr=False)
    log_level: str = "INFO"
    background_analysis: bool = True
    play_anywhere: bool = True
    """Whether the bot also serves its DMs, and chats where it is only in someone's account."""
    shards: Shards = field(default_factory=Shards)
    home: Path = Path()

    @classmethod
    def load(cls, environment: Mapping[str, str] = os.environ, folder: Path = Path()) -> Settings:
        """The environment wins over `folder`'s .env file. Quotes around a value are dropped, and an empty one is unset.

        BACKGAMMON_HOME, if set, takes the place of `folder`, and a relative database path starts there.
        """
        home = _home(environment)
        sources = (_read_env_file(home or folder), environment)
        values = _merged(sources, _unquoted)
        as_written = _merged(sources, str.strip)
        log_level = values.get("BACKGAMMON_LOG_LEVEL", cls.log_level).upper()
        if log_level not in logging.getLevelNamesMapping():
            raise SettingsError("BACKGAMMON_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
        return cls(
            database=_misnamed_database(as_written.get("BACKGAMMON_DATABASE", ""), home)
            or _database(values.get("BACKGAMMON_DATABASE", str(cls.database)), home),
            token=values.get("DISCORD_TOKEN", "").strip("\"'") or None,
            log_level=log_level,
            background_analysis=_switch(values, "BACKGAMMON_BACKGROUND_ANALYSIS", default=cls.background_analysis),
            play_anywhere=_switch(values, "BACKGAMMON_PLAY_ANYWHERE", default=cls.play_anywhere),
            shards=_shards(values),
            home=home or cls.home,
        )

    @property
    def starts_path(self) -> Path:
        """Where recent starts are listed. Processes that share a folder each have their own."""
        if urls.is_url(self.database):
            return self.home / f"backgammon-shard-{self.shards.ids[0]}.starts"
        return Path(f"{Path(self.database).expanduser().resolve()}.starts")

    @property
    def database_note(self) -> str | None:
        """What the host should know of a database that is in use under a name that they did not mean."""
        if urls.is_url(self.database) or not re.search(r"""(?:^|[/\\])(["']).*\1$""", str(self.database)):
            return None
        return (
            f"An earlier version took the quotes around BACKGAMMON_DATABASE for part of the path, and made its "
            f"database at {Path(self.database).absolute()}, which stays in use. To move it, stop the bot, "
            "`backgammon backup` to the path that you meant, and then take the quotes off the setting."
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


def _merged(sources: Iterable[Mapping[str, str | None]], clean: Callable[[str], str]) -> dict[str, str]:
    return {name: text for source in sources for name, value in source.items() if (text := clean(value or ""))}


def _unquoted(value: str) -> str:
    """Docker's --env-file and Windows' `set` keep the quotes around a value."""
    found = re.fullmatch(r"""\s*(["'])(.*)\1\s*""", value, re.DOTALL)
    return (found[2] if found else value).strip()


def _home(environment: Mapping[str, str]) -> Path | None:
    if not (text := _unquoted(environment.get("BACKGAMMON_HOME", ""))):
        return None
    home = Path(_checked_path("BACKGAMMON_HOME", text)).expanduser()
    if not home.is_dir():
        raise SettingsError(f"BACKGAMMON_HOME must be a folder that exists, and {home} is not.")
    return home


def _misnamed_database(written: str, home: Path | None) -> Path | str | None:
    """The file that version 1.0 made by misreading this setting, if it did: a club may have played on it since."""

    def existing(text: str) -> Path | str | None:
        with suppress(SettingsError, OSError):
            location = _database(text, home)
            if not urls.is_url(location) and Path(location).expanduser().is_file():
                return location
        return None

    if written != _unquoted(written):
        return existing(written)
    if written.isascii() or existing(written):
        return None
    # It took every .env for UTF-8, where that is the system's encoding.
    return existing(written.encode("latin-1", "replace").decode("utf-8", "replace"))


def _database(text: str, home: Path | None) -> Path | str:
    if not urls.is_url(text):
        path = _checked_path("BACKGAMMON_DATABASE", text)
        return home / Path(path).expanduser() if home else path
    url = text.strip("\"'")
    try:
        urls.public_name(url)
    except StoreError as error:
        raise SettingsError(f"BACKGAMMON_DATABASE cannot be read: {error}.") from None
    return url


def _shards(values: Mapping[str, str]) -> Shards:
    text = values.get("BACKGAMMON_SHARD_COUNT", "1")
    if not re.fullmatch(r"[0-9]{1,9}", text) or not 1 <= (count := int(text)) <= _MOST_SHARDS:
        raise SettingsError(f"BACKGAMMON_SHARD_COUNT must be a number from 1 to {_MOST_SHARDS}.")
    ids: set[int] = set()
    for part in values.get("BACKGAMMON_SHARD_IDS", f"0-{count - 1}").split(","):
        found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part.strip())
        if not found or not (first := int(found[1])) <= (last := int(found[2] or first)) < count:
            raise SettingsError(
                f"BACKGAMMON_SHARD_IDS must be numbers or ranges, like 0,2-3, below BACKGAMMON_SHARD_COUNT ({count})."
            )
        ids.update(range(first, last + 1))
    return Shards(count, tuple(sorted(ids)))


def _checked_path(name: str, path: str) -> str:
    if any(character < " " for character in path):
        raise SettingsError(f"{name} holds a control character: write a Windows path without quotes.")
    try:
        Path(path).expanduser()
    except RuntimeError:
        raise SettingsError(f"{name} starts with an unknown home folder: give the full path.") from None
    return path


def _switch(values: Mapping[str, str], name: str, *, default: bool) -> bool:
    try:
        return ConfigParser.BOOLEAN_STATES[values.get(name, str(default)).lower()]
    except KeyError:
        raise SettingsError(f"{name} must be on or off.") from None


def _read_env_file(folder: Path) -> dict[str, str | None]:
    """Notepad may add ".txt" to the name."""
    path = next((each for each in (folder / ".env", folder / ".env.txt") if each.is_file()), None)
    if not path:
        return {}
    try:
        data = path.read_bytes()
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from error
    # Notepad saves as UTF-8, as UTF-16 or in the system's code page; Latin-1 takes any other bytes. Settings are no
    # prose, and judged as prose they are misread. With so small a sample, the first encoding that fits wins.
    encodings = ["utf_8", "utf_16", locale.getencoding(), "latin_1"]
    found = from_bytes(data, cp_isolation=encodings, steps=1, chunk_size=1, threshold=inf, preemptive_behaviour=False)
    return dotenv_values(stream=StringIO(str(found.best()), newline=None), interpolate=False)
