"""Wiring: from settings to a client that is ready to start."""

from collections.abc import Callable
from pathlib import Path

from bot.chat.client import BackgammonBot, discord_now
from bot.club.analyst import Analyst
from bot.club.context import Club, Roller
from bot.coach.coach import Coach
from bot.settings import Settings
from bot.store.shards import Shards
from bot.store.sqlite import Sqlite
from engine import dice


def create_bot(
    settings: Settings, *, now: Callable[[], float] = discord_now, roll: Roller = dice.roll, coach: Coach | None = None
) -> BackgammonBot:
    """Nothing is opened until the client logs in. The keywords let tests choose time, dice and coach."""
    club = Club(Sqlite(Path(settings.database).expanduser()), now, roll, coach or Coach(), Shards())
    return BackgammonBot(club, Analyst(club, enabled=settings.background_analysis))
