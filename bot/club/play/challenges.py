"""Arranging matches."""

from dataclasses import replace

from bot.club import house_rules, limits, new_matches
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.play import rematches
from bot.model.challenges import Challenge, Fate
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.model.terms import Terms, Venue
from bot.store.database import Transaction
from bot.store.tables import challenges, matches, players
from engine.color import ByColor

LIFETIME_SECONDS = 3600
_REMEMBERED_SECONDS = 600


async def issue(
    club: Club,
    venue: Venue,
    challenger: Member,
    opponent: Member | None,
    terms: Terms,
    *,
    thread: bool,
    is_rematch: bool = False,
) -> Challenge:
    if opponent and opponent.user_id == challenger.user_id:
        raise Refusal("You cannot challenge yourself. Name someone else, or nobody for an open challenge.")
    async with club.db.transaction() as tx:
        challenge = Challenge(
            id=0,
            venue=venue,
            message_id=None,
            challenger=await players.enrol(tx, challenger),
            opponent=await players.enrol(tx, opponent) if opponent else None,
            terms=terms,
            thread=thread,
            expires_at=club.now() + LIFETIME_SECONDS,
        )
        if is_rematch and challenge.opponent:
            series = await rematches.series_of(tx, ByColor(challenge.challenger, challenge.opponent))
            challenge = replace(challenge, series=series)
        await house_rules.check_allowed(tx, venue)
        await limits.check_room(tx, challenge.challenger)
        others = await challenges.open_by(tx, challenge.challenger.id, club.now())
        same = (venue.channel_id, challenge.opponent)
        if twin := next((each for each in others if (each.venue.channel_id, each.opponent) == same), None):
            if twin.message_id:
                raise Refusal("You already have that challenge open here. Cancel it to change its terms.")
            # A crash can leave a challenge with no known message, and perhaps with no Cancel button.
            await challenges.set_fate(tx, twin, Fate.CANCELLED)
            others.remove(twin)
        if len(others) >= limits.OPEN_CHALLENGES:
            raise Refusal(f"You have {limits.OPEN_CHALLENGES} challenges open, which is the limit. Cancel one first.")
        return replace(challenge, id=await challenges.insert(tx, challenge))


async def posted(club: Club, challenge: Challenge, message_id: int) -> None:
    async with club.db.transaction() as tx:
        await challenges.set_message(tx, challenge.id, message_id)


async def accept(club: Club, challenge_id: int, member: Member, venue: Venue) -> tuple[Challenge, MatchRecord]:
    async with club.db.transaction() as tx:
        challenge = await _open(tx, club, challenge_id, member)
        _check_addressed(challenge, member)
        pair = ByColor(challenge.challenger, await players.enrol(tx, member))
        if any(challenge.series.both):
            await rematches.refuse_if_under_way(tx, pair)
        await limits.check_room(tx, pair.white, is_caller=False)
        await limits.check_room(tx, pair.red)
        thread = await house_rules.needs_thread(tx, venue, asked=challenge.thread)
        record = await new_matches.create(
            tx, club, pair, challenge.terms, venue, thread=thread, series=challenge.series
        )
        return await challenges.set_fate(tx, challenge, Fate.ACCEPTED, record.id), record


async def decline(club: Club, challenge_id: int, member: Member) -> Challenge:
    async with club.db.transaction() as tx:
        challenge = await _open(tx, club, challenge_id, member)
        _check_addressed(challenge, member)
        if not challenge.opponent:
            raise Refusal("That challenge is open to everyone, so you can simply leave it.")
        return await challenges.set_fate(tx, challenge, Fate.DECLINED)


async def cancel(club: Club, challenge_id: int, member: Member) -> Challenge:
    async with club.db.transaction() as tx:
        challenge = await _open(tx, club, challenge_id, member)
        if challenge.challenger.user_id != member.user_id:
            raise Refusal("Only the challenger can cancel a challenge.")
        return await challenges.set_fate(tx, challenge, Fate.CANCELLED)


async def waiting_for(club: Club, member: Member, channel_id: int) -> list[Challenge]:
    """The challenges here that name the member, or failing those, the open ones of others."""
    others = [
        each
        for each in await challenges.open_in(club.db, channel_id, club.now())
        if each.challenger.user_id != member.user_id
    ]
    named = [each for each in others if each.opponent and each.opponent.user_id == member.user_id]
    return named or [each for each in others if not each.opponent]


async def ended(club: Club) -> list[int]:
    """Those that are answered or out of time, while their messages may still have buttons."""
    return await challenges.ended(club.db, club.shards, club.now())


async def with_fate(club: Club, challenge_id: int) -> Challenge | None:
    """One of those, unless it is past remembering. The transaction waits for an answer that came just in time."""
    async with club.db.transaction() as tx:
        await challenges.delete_if_past(tx, challenge_id, club.now())
        challenge = await challenges.get(tx, challenge_id)
    return challenge and replace(challenge, fate=challenge.fate or Fate.EXPIRED)


async def closed(club: Club, challenge: Challenge) -> None:
    """Its message says what became of it, or never can."""
    kept_until = max(club.now() + _REMEMBERED_SECONDS, challenge.expires_at if challenge.fate is Fate.CANCELLED else 0)
    async with club.db.transaction() as tx:
        await challenges.close(tx, challenge.id, challenge.fate or Fate.EXPIRED, kept_until)


async def lapsed_for(club: Club, member: Member, channel_id: int) -> list[Challenge]:
    """The recent challenges here that the member could have answered, but which ended without them."""
    found = []
    for each in await challenges.lapsed_in(club.db, channel_id):
        if each.opponent:
            is_lapsed = each.opponent.user_id == member.user_id and each.fate in (Fate.CANCELLED, Fate.EXPIRED)
        else:
            record = await matches.get(club.db, each.match_id or 0)
            is_lapsed = each.challenger.user_id != member.user_id and not (record and record.color_of(member.user_id))
        found += [each] * is_lapsed
    return found


async def _open(tx: Transaction, club: Club, challenge_id: int, member: Member) -> Challenge:
    challenge = await challenges.get(tx, challenge_id)
    if not challenge or challenge.fate or challenge.venue.guild_id != member.guild_id:
        raise Refusal("That challenge is no longer open. `/challenge` starts a new one.")
    if challenge.expires_at <= club.now():
        raise Refusal("That challenge has expired. `/challenge` starts a new one.")
    return challenge


def _check_addressed(challenge: Challenge, member: Member) -> None:
    if challenge.challenger.user_id == member.user_id:
        raise Refusal("That is your own challenge. Wait for an answer, or cancel it.")
    if challenge.opponent and challenge.opponent.user_id != member.user_id:
        raise Refusal("That challenge is for someone else. `/challenge` starts one of your own.")
