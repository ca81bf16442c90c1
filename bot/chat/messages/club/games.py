"""The lists of what waits for a member: `/games`, and a turn alert."""

from collections.abc import Sequence

from bot.chat.messages import routes
from bot.chat.messages.words import jump, link, name, terms_text, title, when
from bot.chat.transport.post import Button, Post
from bot.club.play.seats import Seat
from bot.model.challenges import Challenge
from bot.model.players import Member, Player
from bot.model.tournaments import Tournament
from engine.text import say

ALERTS_STOPPED = "Turn alerts are off. `/preferences turn_alerts:True` turns them on again."
_MOST_CHARACTERS = 1900
"""Of the 2,000 that a message holds. The rest is for saying what is left out."""
_MOST_OFFERS = 10


def games(
    member: Member,
    seats: list[Seat],
    offers: list[Challenge],
    leagues: Sequence[tuple[Tournament, list[Player]]],
    now: float,
    most_posts: int | None,
) -> list[str]:
    """`leagues` are those of other homes in which the member has fixtures left."""
    nothing = "You have no match in progress." if member.home.sees_every_home else "You have no match in progress here."
    lines = [_game_line(seat, now) for seat in seats] or [f"{nothing} `/challenge` starts one."]
    own = [each for each in offers if each.challenger.user_id == member.user_id]
    open_to = sorted((each for each in offers if each not in own), key=lambda each: not each.opponent)
    for heading, listed in (("Offers that you can accept", open_to), ("Your offers", own)):
        shown = [_offer_line(each, is_own=listed is own) for each in listed[:_MOST_OFFERS]]
        if shown:
            count = f", {len(shown)} of {len(listed)}" * (len(shown) < len(listed))
            lines += [f"**{heading}{count}**\n{shown[0]}", *shown[1:]]
    return _packed([*lines, *(_league_line(*each) for each in leagues)], most_posts)


def alert(waiting: list[Seat], now: float) -> Post:
    heading = (
        "🎲 A match is waiting for you:" if len(waiting) == 1 else f"🎲 {len(waiting)} matches are waiting for you:"
    )
    [text] = _packed([heading, *(_game_line(seat, now) for seat in waiting)], 1)
    return Post(text, rows=[[Button(say("Stop these alerts"), routes.STOP_ALERTS())]])


def _packed(lines: list[str], most_posts: int | None) -> list[str]:
    posts: list[list[str]] = [[]]
    for line in lines:
        if sum(len(each) + 1 for each in (*posts[-1], line)) > _MOST_CHARACTERS:
            posts.append([])
        posts[-1].append(line)
    if most_posts and (left_out := sum(map(len, posts[most_posts:]))):
        posts[most_posts - 1].append(f"-# That leaves out {left_out} more. `/games` in a server lists all of its own.")
    return ["\n".join(each) for each in posts[:most_posts]]


def _league_line(league: Tournament, opponents: list[Player]) -> str:
    where = jump(league.venue.home, league.venue.channel_id, league.message_id)
    return f"- {where} {title(league.name)} · opponents left to play: {len(opponents)}"


def _offer_line(offer: Challenge, *, is_own: bool) -> str:
    who = f"to {name(offer.opponent) if offer.opponent else 'anyone'}" if is_own else f"from {name(offer.challenger)}"
    where = jump(offer.venue.home, offer.venue.channel_id, offer.message_id)
    return f"- {where} {who} · {terms_text(offer.terms)} · expires {when(offer.expires_at)}"


def _game_line(seat: Seat, now: float) -> str:
    state, rival = seat.state, seat.color.opponent
    turn = "**your turn**" if state.to_act is seat.color else "their turn"
    if seat.record.pause and seat.record.pause.is_queued:
        turn = "it starts as soon as Discord allows another thread"
    elif seat.record.pause:
        turn = f"**paused**: `/resume` match {seat.record.id} in a channel that works"
    elif seat.record.clock.deadline and seat.record.is_timed:
        turn += f", time runs out {when(seat.record.clock.deadline)}"
    if state.offer and state.offer.by is rival:
        turn += " · **they offer to resign**"
    if until := seat.record.away_until(rival, now):
        turn += f" · away until {when(until, 'f')}"
    score = f"{state.score[seat.color]}–{state.score[rival]} in a match to {state.length}"
    against = f"Against {name(seat.record.players[rival])}, in {link(seat.record)}"
    return f"- {'👉 ' * seat.is_awaited}{against} · {score} · {turn}"
