"""Matches against the computer. Its turns take the same path as anyone's."""

from bot.club import limits, matches, new_matches, servers
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.coach.levels import Level
from bot.store import due, players
from bot.store.matches import MatchRecord
from bot.store.players import Member
from bot.store.terms import Terms, Venue
from engine.color import ByColor, Color


async def start(club: Club, venue: Venue, member: Member, level: Level, terms: Terms, *, thread: bool) -> MatchRecord:
    if club.coach.unavailable:
        raise Refusal(club.coach.unavailable)
    async with club.db.transaction() as tx:
        pair = ByColor(await players.enrol(tx, member), await players.computer(tx, member.guild_id, level.value))
        await limits.check_room(tx, pair.white)
        thread = await servers.needs_thread(tx, venue, asked=thread)
        return await new_matches.create(tx, club, pair, terms, venue, thread=thread)


async def act(club: Club, record: MatchRecord) -> MatchRecord:
    """Make the computer's next decision. The coach is given the state alone, which holds no seed."""
    level = Level(record.players.red.level)
    action = await club.coach.decide(record.state, Color.RED, level, member=record.players.white.user_id or 0)
    return await matches.act(club, record, action or matches.next_roll(club, record, Color.RED))


async def due_matches(club: Club) -> list[int]:
    return await due.computer_turns(club.db, club.shards)
