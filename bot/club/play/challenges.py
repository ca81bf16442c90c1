"""Arranging matches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.club import house_rules, limits, new_matches
from bot.club.context import Club
from bot.club.errors import JustPaired, NotYours, Refusal, Stale
from bot.club.fixtures import rounds
from bot.club.play import rematches
from bot.club.play.matches import load
from bot.model.challenges import Challenge, Fate
from bot.model.matches import MatchRecord
from bot.model.players import Member, Player
from bot.model.terms import Terms, Venue
from bot.store.database import Transaction
from bot.store.tables import challenges, matches, players
from engine.clock import Pace
from engine.color import ByColor
from engine.text import (
    Typed,
    plural,
    say,
)

SLOW_SECONDS, NAMED_SECONDS, BRIEF_SECONDS = 3 * 24 * 3600, 3600, 600
"""How long a challenge lasts: on a slow clock, or else to one member, or else to anyone."""
SUGGESTING_SECONDS = 120
_ALERTING_SECONDS = 3600
_MOST_ALERTED = 50
_JUST_PAIRED_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Issued:
    challenge: Challenge
    """The new one, or the equal one that it met."""
    match: MatchRecord | None = None
    """If it met one."""
    alerted: Sequence[int] = ()
    """The users who asked to be told of it."""
    replaced: Challenge | None = None
    """The challenger's older one that had to make way for it."""


async def issue(
    club: Club,
    venue: Venue,
    challenger: Member,
    opponent: Member | Player | None,
    terms: Terms,
    *,
    thread: bool,
    is_rematch: bool = False,
    tournament_id: int | None = None,
) -> Issued:
    if opponent and opponent.user_id == challenger.user_id:
        raise Refusal(say("You cannot challenge yourself. Name someone else, or nobody for an open challenge."))
    terms = terms.as_played_in(venue)
    async with club.writing(venue.home) as tx:
        now, player = club.now(), await players.enrol(tx, challenger)
        rival = await players.enrol(tx, opponent) if isinstance(opponent, Member) else opponent
        if terms.rated and terms.pace is Pace.NONE:
            raise Refusal(
                # Translators: both arguments are names of the command's options.
                say(
                    "A rated match needs a clock. Leave {rated} out to play without one, or choose another {clock}.",
                    rated=Typed("rated"),
                    clock=Typed("clock"),
                )
            )
        if terms.rated:
            limits.check_not_excluded(player, rival)
        challenge = _lasting(Challenge(0, venue, None, player, rival, terms, thread, expires_at=now), now)
        if rival:
            series = await rematches.score_of(tx, venue.home, ByColor(player, rival), is_rematch=is_rematch)
            challenge = replace(challenge, series=series)
        if rival and tournament_id:
            await rounds.waiting_fixture(tx, club, tournament_id, (player.id, rival.id))
            challenge = replace(challenge, tournament_id=tournament_id)
        await house_rules.check_allowed(tx, venue)
        await limits.check_room(tx, player)
        if not rival and (equal := await _equal_offer(tx, challenge, now)):
            return Issued(*await _start(tx, club, replace(equal, thread=equal.thread or thread), player, venue))
        replaced = await _make_way(tx, challenge, now)
        if rival or not venue.place.takes_unprompted_posts:
            return Issued(replace(challenge, id=await challenges.insert(tx, challenge)), replaced=replaced)
        challenge = replace(challenge, suggest_at=now + SUGGESTING_SECONDS)
        alerted = await players.claim_alerts(tx, venue.home_id, player.id, now, now - _ALERTING_SECONDS, _MOST_ALERTED)
        return Issued(replace(challenge, id=await challenges.insert(tx, challenge)), alerted=alerted)


async def accept(
    club: Club, challenge_id: int, member: Member, venue: Venue, *, is_rematch: bool = False
) -> tuple[Challenge, MatchRecord]:
    """It is a rematch if either player meant it as one. The series is scored now: they may have played since."""
    async with club.writing(venue.home) as tx:
        challenge = await _open(tx, club, challenge_id, member)
        _check_addressed(challenge, member)
        player = await players.enrol(tx, member)
        await limits.check_room(tx, challenge.challenger, is_caller=False)
        await limits.check_room(tx, player)
        return await _start(tx, club, challenge, player, venue, is_rematch=is_rematch)


async def renew(club: Club, challenge_id: int, member: Member) -> Challenge:
    async with club.writing(member.home) as tx:
        challenge = await _open(tx, club, challenge_id, member)
        if challenge.challenger.user_id != member.user_id:
            raise Refusal(say("Only the challenger can renew a challenge."))
        await challenges.set_expiry(tx, challenge := _lasting(challenge, club.now()))
    return challenge


async def decline(club: Club, challenge_id: int, member: Member) -> Challenge:
    async with club.writing(member.home) as tx:
        challenge = await _open(tx, club, challenge_id, member)
        _check_addressed(challenge, member)
        if not challenge.opponent:
            raise Refusal(say("That challenge is open to everyone, so you can simply leave it."))
        return await challenges.set_fate(tx, challenge, Fate.DECLINED)


async def cancel(club: Club, challenge_id: int, member: Member) -> Challenge:
    async with club.writing(member.home) as tx:
        challenge = await _open(tx, club, challenge_id, member)
        if challenge.challenger.user_id != member.user_id:
            raise Refusal(say("Only the challenger can cancel a challenge."))
        return await challenges.set_fate(tx, challenge, Fate.CANCELLED)


def _lasting(challenge: Challenge, now: float) -> Challenge:
    quick_seconds = BRIEF_SECONDS if challenge.is_brief else NAMED_SECONDS
    return replace(challenge, expires_at=now + (SLOW_SECONDS if challenge.terms.pace.is_slow else quick_seconds))


async def _make_way(tx: Transaction, new: Challenge, now: float) -> Challenge | None:
    """Gives the one that was cancelled for it, if any."""
    others = await challenges.open_by(tx, new.challenger.id, now)
    same = (new.venue.channel_id, new.opponent, new.tournament_id)
    if twin := next(
        (each for each in others if (each.venue.channel_id, each.opponent, each.tournament_id) == same), None
    ):
        # A crash can leave a challenge with no known message, and perhaps with no Cancel button.
        if twin.message_id and not new.is_rematch:
            raise Refusal(say("You already have that challenge open here. Cancel it to change its terms."))
        if twin.message_id and (twin.series, twin.terms) == (new.series, new.terms):
            raise Refusal(say("You have already offered this rematch. It starts when your opponent accepts."))
        await challenges.set_fate(tx, twin, Fate.CANCELLED)
        others.remove(twin)
    if len(others) >= limits.OPEN_CHALLENGES:
        raise Refusal(
            plural(
                "You have {count} challenge open, which is the limit. Cancel one first.",
                "You have {count} challenges open, which is the limit. Cancel one first.",
                limits.OPEN_CHALLENGES,
            )
        )
    return twin


async def _equal_offer(tx: Transaction, new: Challenge, now: float) -> Challenge | None:
    """The oldest here on the same terms, from someone whom the challenger is not playing already."""
    live = await matches.live_of(tx, new.challenger.id)
    for record in live:
        is_alike = (record.origin.channel_id, record.terms) == (new.venue.channel_id, new.terms)
        is_fresh = now < record.started_at + _JUST_PAIRED_SECONDS and not record.state.has_begun
        if is_alike and is_fresh and not (record.against_computer or record.tournament_id):
            raise JustPaired(record)  # The command was sent twice.
    playing = {new.challenger.id, *(player.id for record in live for player in record.players.both)}
    for each in await challenges.open_in(tx, new.venue.channel_id, now):
        is_equal = not each.opponent and each.terms == new.terms and each.challenger.id not in playing
        if is_equal and await limits.has_room(tx, each.challenger):
            return each
    return None


async def _start(
    tx: Transaction, club: Club, challenge: Challenge, player: Player, venue: Venue, *, is_rematch: bool = False
) -> tuple[Challenge, MatchRecord]:
    pair, is_rematch = ByColor(challenge.challenger, player), is_rematch or challenge.is_rematch
    challenge = replace(challenge, series=await rematches.score_of(tx, venue.home, pair, is_rematch=is_rematch))
    if challenge.terms.rated:
        limits.check_not_excluded(player, challenge.challenger)
    if challenge.tournament_id:
        match_id = await rounds.start_fixture(tx, club, challenge.tournament_id, (pair.white.id, pair.red.id))
        record = await load(tx, match_id)
    else:
        thread, terms = await house_rules.needs_thread(tx, venue, asked=challenge.thread), challenge.terms
        record = await new_matches.create(tx, club, pair, terms, venue, thread=thread, series=challenge.series)
    return await challenges.set_fate(tx, challenge, Fate.ACCEPTED, record.id), record


async def _open(tx: Transaction, club: Club, challenge_id: int, member: Member) -> Challenge:
    challenge = await challenges.get(tx, challenge_id)
    if challenge and challenge.match_id and not challenge.venue.place.takes_unprompted_posts:
        raise Stale(await load(tx, challenge.match_id))  # Its buttons could not be taken off.
    if not challenge or challenge.fate or challenge.venue.home_id != member.home_id:
        raise Refusal(
            say("That challenge is no longer open. {challenge} starts a new one.", challenge=Typed("/challenge"))
        )
    if challenge.expires_at <= club.now():
        raise Refusal(say("That challenge has expired. {challenge} starts a new one.", challenge=Typed("/challenge")))
    return challenge


def _check_addressed(challenge: Challenge, member: Member) -> None:
    if challenge.challenger.user_id == member.user_id:
        raise Refusal(say("That is your own challenge. Wait for an answer, or cancel it."))
    if challenge.opponent and challenge.opponent.user_id != member.user_id:
        raise NotYours(say("That challenge is for someone else."), challenge.venue.place)
