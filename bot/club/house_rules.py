"""A server's own rules: where to play, and in which time zone."""

from collections.abc import Callable
from datetime import date, datetime, tzinfo

from bot.club.context import Club
from bot.club.errors import Refusal, WrongChannel
from bot.club.time_zones import zone_of
from bot.model.servers import Rules
from bot.model.terms import Venue
from bot.store.database import Reader
from bot.store.tables import matches, servers
from engine.text import (
    plural,
    say,
)

MOST_CHANNELS = 50


async def of_server(club: Club, home_id: int) -> Rules:
    return await servers.rules(club.db, home_id)


async def check_allowed(db: Reader, venue: Venue) -> Rules:
    rules = await servers.rules(db, venue.home_id)
    if rules.channels and not rules.channels & {venue.channel_id, venue.parent_id, venue.threads_in}:
        raise WrongChannel(rules.channels)
    return rules


async def needs_thread(db: Reader, venue: Venue, *, asked: bool) -> bool:
    """Whether a match arranged at `venue` goes into a new thread. Refuses if it can go nowhere."""
    rules = await check_allowed(db, venue)
    taken = await matches.live_in(db, venue.channel_id) is not None
    by_rule = rules.always_threads and venue.parent_id is None
    if taken and venue.threads_in is None:
        raise Refusal(say("This channel already has a match, and I cannot open a thread here. Try another channel."))
    if by_rule and venue.threads_in is None:
        raise Refusal(
            say("This server plays every match in a thread, and I cannot open a thread here. Try another channel.")
        )
    return asked or taken or by_rule


async def change_rules(club: Club, home_id: int, change: Callable[[Rules], Rules]) -> Rules:
    async with club.db.transaction() as tx:
        rules = change(await servers.rules(tx, home_id))
        if len(rules.channels) > MOST_CHANNELS:
            raise Refusal(
                plural(
                    "At most {count} channel can be listed.", "At most {count} channels can be listed.", MOST_CHANNELS
                )
            )
        await servers.save_rules(tx, home_id, rules)
    return rules


async def time_zone(db: Reader, home_id: int) -> tzinfo:
    return zone_of((await servers.rules(db, home_id)).time_zone)


async def today(club: Club, home_id: int) -> date:
    return datetime.fromtimestamp(club.now(), await time_zone(club.db, home_id)).date()
