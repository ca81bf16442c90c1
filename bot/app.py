"""Wiring: from settings to a client that is ready to start."""

from collections.abc import Callable

from bot.chat.client import BackgammonBot, discord_now
from bot.chat.timing import USUAL_TIMING, Timing
from bot.club.context import Club, Roller
from bot.club.study.analyst import Analyst
from bot.coach.coach import Coach
from bot.settings import Settings
from bot.store.backends import database_at
from bot.store.database import Database
from engine import dice


def create_bot(
    settings: Settings,
    *,
    now: Callable[[], float] = discord_now,
    roll: Roller = dice.roll,
    coach: Coach | None = None,
    db: Database | None = None,
    timing: Timing = USUAL_TIMING,
) -> BackgammonBot:
    """Nothing is opened until the client logs in. The keywords let tests choose time, dice, coach and database."""
    club = Club(
        db or database_at(settings.database), now, roll, coach or Coach(), settings.shards, settings.play_anywhere
    )
    return BackgammonBot(club, Analyst(club, enabled=settings.background_analysis), timing)
