"""Where a match is played, by Discord's account and not the bot's, and whether its terms fit there."""

from collections.abc import Iterator

from bot.model.matches import MatchRecord
from engine.clock import Pace
from harness.audit.kinds import MISPLACED, Problem
from harness.loopback.world import World


def is_outside(record: MatchRecord, discord: World) -> bool:
    """Outside its servers the bot only answers. It cannot look for a post, nor take it back later."""
    channel = discord.channels.get(record.channel_id) if record.channel_id else None
    return bool(channel and not channel.is_in_bots_server)


def check_terms(record: MatchRecord, discord: World) -> Iterator[Problem]:
    if is_outside(record, discord) and (record.terms.rated or record.terms.pace is not Pace.NONE):
        yield MISPLACED, f"its terms are {record.terms}"
