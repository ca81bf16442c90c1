"""The matches that a member may mean, for them to pick from. The newest come first."""

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import seats
from bot.club.questions import Answers, WhichMatch
from bot.model.matches import Meeting
from bot.model.players import Member
from bot.store.tables import matches, players
from bot.store.tables.ratings import results
from engine.text import say

MOST_LISTED = 100


async def with_results(club: Club, member: Member) -> list[Meeting]:
    """Between any of the server's members."""
    return await _meetings(club, await results.latest_in(club.db, member.home_id, MOST_LISTED))


async def in_progress(club: Club, member: Member) -> list[Meeting]:
    """Anywhere in the server."""
    return [Meeting.of(each) for each in reversed(await matches.live_in_server(club.db, member.home_id))]


async def played_by(club: Club, member: Member) -> list[Meeting]:
    own = (await players.in_sight(club.db, member)).values()
    match_ids = [key for player in own for key in await results.latest_played_by(club.db, player.id, MOST_LISTED)]
    return await _meetings(club, sorted(match_ids)[-MOST_LISTED:])


async def paused_of(club: Club, member: Member) -> list[Meeting]:
    meetings = (Meeting.of(seat.record) for seat in await seats.paused_of(club, member))
    return sorted(meetings, key=lambda each: -each.match_id)


async def pick_result(club: Club, member: Member, answers: Answers) -> int:
    if not (among := await with_results(club, member)):
        raise Refusal(say("This server has no result between members yet."))
    return answers.to(WhichMatch(among))


async def pick_in_progress(club: Club, member: Member, channel_id: int, answers: Answers) -> int:
    """The one in that channel, if there is one."""
    if here := await matches.live_in(club.db, channel_id):
        return answers.among(WhichMatch([]), [here.id])
    if not (among := await in_progress(club, member)):
        raise Refusal(say("There is no match in progress in this server."))
    return answers.to(WhichMatch(among))


async def _meetings(club: Club, match_ids: list[int]) -> list[Meeting]:
    return list(map(Meeting.of, await matches.newest_first(club.db, match_ids)))
