"""Matches against the computer. Its turns take the same path as anyone's."""

from bot.club import house_rules, limits, new_matches
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import matches, rematches
from bot.club.standings import skill
from bot.model.homes import Home
from bot.model.levels import Level
from bot.model.matches import MatchRecord
from bot.model.players import Member, Player
from bot.model.terms import Terms, Venue
from bot.store.tables import due, players
from bot.store.tables.ratings import results
from engine.color import ByColor, Color

_FEWEST_DECISIONS = 20


async def start(
    club: Club, venue: Venue, member: Member, level: Level, terms: Terms, *, thread: bool, is_rematch: bool = False
) -> MatchRecord:
    if club.coach.unavailable:
        raise Refusal(club.coach.unavailable)
    async with club.writing(venue.home) as tx:
        pair = ByColor(await players.enrol(tx, member), await players.computer(tx, member.home_id, level))
        series = await rematches.score_of(tx, venue.home, pair, is_rematch=is_rematch)
        await limits.check_room(tx, pair.white)
        thread = await house_rules.needs_thread(tx, venue, asked=thread)
        return await new_matches.create(tx, club, pair, terms.as_played_in(venue), venue, thread=thread, series=series)


async def act(club: Club, record: MatchRecord) -> MatchRecord:
    """Make the computer's next decision. The coach is given the state alone, which holds no seed."""
    level, user_id = record.players.red.level, record.players.white.user_id
    assert level and user_id
    action = await club.coach_in(record.home).decide(record.state, Color.RED, level, member=user_id)
    return await matches.act(club, record, action or matches.next_roll(club, record, Color.RED))


async def fitting_level(club: Club, home: Home, player: Player) -> Level | None:
    """The nearest to the player's recent PR, or without one, the weakest that they have not beaten."""
    if club.coach.unavailable:
        return None
    career = await results.career(club.db, home, player.id)
    graded = [each.result for each in career if each.result.decisions][: skill.RECENT_MATCHES]
    if (pr := skill.pr_over(graded, _FEWEST_DECISIONS)) is not None:
        return min(Level, key=lambda level: abs(level.measured_pr - pr))
    beaten = {each.opponent.level for each in career if each.result.won}
    return next((level for level in Level if level not in beaten), Level.WORLD_CLASS)


async def due_matches(club: Club) -> list[int]:
    return await due.computer_turns(club.db, club.shards)
