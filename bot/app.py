"""Wiring: from settings to a client that is ready to start."""

from collections.abc import Callable
from pathlib import Path

from bot.chat.client import BackgammonBot, discord_now
from bot.club.context import Club, Roller
from bot.settings import Settings
from bot.store.sqlite import Sqlite
from engine import dice


def create_bot(
    settings: Settings, *, now: Callable[[], float] = discord_now, roll: Roller = dice.roll
) -> BackgammonBot:
    """Nothing is opened until the client logs in. `now` and `roll` let tests choose time and dice."""
    return BackgammonBot(Club(Sqlite(Path(settings.database).expanduser()), now, roll))
