"""A server's own rules on where to play, and what happens when the bot leaves it."""

from collections.abc import Callable
from collections.abc import Set as AbstractSet

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.store import matches, servers
from bot.store.database import Reader
from bot.store.servers import Rules
from bot.store.terms import Venue

KEPT_AFTER_LEAVING_SECONDS = 30 * 24 * 3600
MOST_CHANNELS = 50


async def check_allowed(db: Reader, venue: Venue) -> Rules:
    rules = await servers.rules(db, venue.guild_id)
    if rules.channels and not rules.channels & {venue.channel_id, venue.inside_id, venue.parent_id}:
        raise Refusal(f"In this server, backgammon is played in {channel_list(rules)}.")
    return rules


async def needs_thread(db: Reader, venue: Venue, *, asked: bool) -> bool:
    """Whether a match arranged at `venue` goes into a new thread. Refuses if it can go nowhere."""
    rules = await check_allowed(db, venue)
    taken = await matches.live_in(db, venue.channel_id) is not None
    by_rule = rules.always_threads and venue.inside_id is None
    if (taken or by_rule) and venue.parent_id is None:
        why = "This channel already has a match" if taken else "This server plays every match in a thread"
        raise Refusal(f"{why}, and I cannot open a thread here. Try another channel.")
    return asked or taken or by_rule


async def change_rules(club: Club, guild_id: int, change: Callable[[Rules], Rules]) -> Rules:
    async with club.db.transaction() as tx:
        rules = change(await servers.rules(tx, guild_id))
        if len(rules.channels) > MOST_CHANNELS:
            raise Refusal(f"At most {MOST_CHANNELS} channels can be listed.")
        await servers.save_rules(tx, guild_id, rules)
    return rules


def channel_list(rules: Rules) -> str:
    return ", ".join(f"<#{channel_id}>" for channel_id in sorted(rules.channels))


async def changes_while_away(club: Club, present: AbstractSet[int]) -> tuple[set[int], set[int]]:
    """The servers that removed the bot while it was not listening, and those that added it again."""
    left = await servers.left(club.db, club.shards, club.now())
    return await servers.known(club.db, club.shards) - left - present, left & set(present)


async def erase_departed(club: Club, is_member_of: Callable[[int], bool]) -> None:
    """A little at a time, so that no other server waits."""
    for guild_id in await servers.left(club.db, club.shards, club.now() - KEPT_AFTER_LEAVING_SECONDS):
        # This cannot be undone, so it does not rest on the stored mark alone.
        if not is_member_of(guild_id):
            async with club.db.transaction() as tx:
                await servers.erase_some(tx, guild_id)
