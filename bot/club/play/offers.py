"""The challenges that are on show: whom they wait for, and what their messages are owed."""

from dataclasses import replace

from bot.club.context import Club
from bot.model.challenges import Challenge, Fate
from bot.model.players import Member
from bot.store.tables import challenges, matches, players

_REMEMBERED_SECONDS = 600


async def waiting_for(club: Club, member: Member, channel_id: int) -> list[Challenge]:
    """The challenges here that name the member, or failing those, the open ones of others."""
    others = [
        each
        for each in await challenges.open_in(club.db, channel_id, club.now())
        if each.challenger.user_id != member.user_id and each.venue.home == member.home
    ]
    named = [each for each in others if each.opponent and each.opponent.user_id == member.user_id]
    return named or [each for each in others if not each.opponent]


async def lapsed_for(club: Club, member: Member, channel_id: int) -> list[Challenge]:
    """The recent challenges here that the member could have answered, but which ended without them."""
    found = []
    for each in await challenges.lapsed_in(club.db, channel_id):
        if each.opponent:
            is_lapsed = each.opponent.user_id == member.user_id and each.fate in (Fate.CANCELLED, Fate.EXPIRED)
        else:
            record = await matches.get(club.db, each.match_id) if each.match_id else None
            is_lapsed = each.challenger.user_id != member.user_id and not (record and record.color_of(member.user_id))
        found += [each] * is_lapsed
    return found


async def concerning(club: Club, member: Member) -> list[Challenge]:
    """Those that the member has made, or may accept. From another home, none that is merely open to anyone."""
    found = []
    for home in {member.home: None, **await players.in_sight(club.db, member)}:
        for each in await challenges.open_to(club.db, home.id, member.user_id, club.now()):
            if home == member.home or each.opponent or each.challenger.user_id == member.user_id:
                found.append(each)
    return found


async def due(club: Club) -> list[int]:
    return await challenges.due(club.db, club.shards, club.now())


async def latest(club: Club, challenge_id: int) -> Challenge | None:
    """None if it is past remembering. The transaction waits for an answer that came just in time."""
    async with club.db.transaction() as tx:
        await challenges.delete_if_past(tx, challenge_id, club.now())
        challenge = await challenges.get(tx, challenge_id)
    if challenge and not challenge.fate and challenge.expires_at <= club.now():
        return replace(challenge, fate=Fate.EXPIRED)
    return challenge


async def shown(club: Club, challenge_id: int, message_id: int | None, *, has_suggested: bool = False) -> bool:
    """Record that it was posted or redrawn with its buttons. False if it has ended meanwhile."""
    async with club.db.transaction() as tx:
        await challenges.set_shown(tx, challenge_id, message_id)
        if has_suggested:
            await challenges.end_suggesting(tx, challenge_id)
        challenge = await challenges.get(tx, challenge_id)
    return bool(challenge and not challenge.fate)


async def closed(club: Club, challenge: Challenge) -> None:
    """Its message says what became of it, or never can."""
    kept_until = max(club.now() + _REMEMBERED_SECONDS, challenge.expires_at if challenge.fate is Fate.CANCELLED else 0)
    async with club.db.transaction() as tx:
        await challenges.close(tx, challenge, challenge.fate or Fate.EXPIRED, kept_until)
