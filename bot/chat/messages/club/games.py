"""The lists of what waits for a member: `/games`, and a turn alert."""

from collections.abc import Sequence

from bot.chat.messages import routes
from bot.chat.messages.words import bold, jump, link, name, small, terms_text, title, when
from bot.chat.transport.post import Button, Post
from bot.club.play.seats import Seat
from bot.language.spoken import longest
from bot.model.challenges import Challenge
from bot.model.players import Member, Player
from bot.model.tournaments import Tournament
from engine.text import (
    Text,
    Words,
    joined,
    laid_out,
    lines,
    plural,
    say,
    say_as,
)

ALERTS_STOPPED = say("Turn alerts are off. `/preferences turn_alerts:True` turns them on again.")
_MOST_CHARACTERS = 1850
"""Of the 2,000 that a message holds. The rest is for saying what is left out."""
_MOST_OFFERS = 10


def games(
    member: Member,
    seats: list[Seat],
    offers: list[Challenge],
    leagues: Sequence[tuple[Tournament, list[Player]]],
    now: float,
    most_posts: int | None,
) -> list[Words]:
    """`leagues` are those of other homes in which the member has fixtures left."""
    if member.home.sees_every_home:
        nothing = say("You have no match in progress. `/challenge` starts one.")
    else:
        nothing = say("You have no match in progress here. `/challenge` starts one.")
    items: list[Words] = [_game_line(seat, now) for seat in seats] or [nothing]
    own = [each for each in offers if each.challenger.user_id == member.user_id]
    open_to = sorted((each for each in offers if each not in own), key=lambda each: not each.opponent)
    # Translators: headings. An offer is a challenge to a match.
    for heading, group in ((say("Offers that you can accept"), open_to), (say("Your offers"), own)):
        if shown := [_offer_line(each, is_own=group is own) for each in group[:_MOST_OFFERS]]:
            share = say("{shown} of {total}", shown=len(shown), total=len(group)) if group[_MOST_OFFERS:] else None
            items += [lines(bold(joined(", ", [heading, share])), shown[0]), *shown[1:]]
    return _packed([*items, *(_league_line(*each) for each in leagues)], most_posts)


def alert(waiting: list[Seat], now: float) -> Post:
    heading = laid_out(
        "🎲 {}", plural("A match is waiting for you:", "{count} matches are waiting for you:", len(waiting))
    )
    [text] = _packed([heading, *(_game_line(seat, now) for seat in waiting)], 1)
    return Post(text, rows=[[Button(say("Stop these alerts"), routes.STOP_ALERTS())]])


def _packed(items: Sequence[Words], most_posts: int | None) -> list[Words]:
    posts: list[list[Words]] = []
    room = 0
    for item in items:
        if (length := longest(item) + 1) > room:
            posts.append([])
            room = _MOST_CHARACTERS
        posts[-1].append(item)
        room -= length
    if most_posts and (left_out := sum(map(len, posts[most_posts:]))):
        # Translators: the count is of a list's lines. "Its own" are that server's matches and offers.
        more = plural(
            "That leaves out {count} more. `/games` in a server lists all of its own.",
            "That leaves out {count} more. `/games` in a server lists all of its own.",
            left_out,
        )
        posts[most_posts - 1].append(small(more))
    return [lines(*each) for each in posts[:most_posts]]


def _league_line(league: Tournament, opponents: list[Player]) -> Text:
    where = jump(league.venue.home, league.venue.channel_id, league.message_id)
    return laid_out(
        "- {} {} · {}", where, title(league.called), say("opponents left to play: {number}", number=len(opponents))
    )


def _offer_line(offer: Challenge, *, is_own: bool) -> Text:
    if not is_own:
        # Translators: this and the next two say whose a challenge is, in a list.
        who = say_as("a challenge", "from {name}", name=name(offer.challenger))
    elif offer.opponent:
        who = say_as("a challenge", "to {name}", name=name(offer.opponent))
    else:
        who = say_as("a challenge", "to anyone")
    where = jump(offer.venue.home, offer.venue.channel_id, offer.message_id)
    # Translators: of a challenge. Discord words "when" for the reader, like "in 10 minutes".
    expiry = say("expires {when}", when=when(offer.expires_at))
    return laid_out("- {} {} · {} · {}", where, who, terms_text(offer.terms), expiry)


def _game_line(seat: Seat, now: float) -> Text:
    state, rival = seat.state, seat.color.opponent
    score = f"{state.score[seat.color]}–{state.score[rival]}"
    parts = [
        # Translators: Discord shows the link as a channel's name.
        say("Against {name}, in {link}", name=name(seat.record.players[rival]), link=link(seat.record)),
        # Translators: the score is like 2–1, and the count is the points needed to win the match.
        plural("{score} in a match to {count}", "{score} in a match to {count}", state.length, score=score),
        _turn(seat),
    ]
    if state.offer and state.offer.by is rival:
        # Translators: "they" is the opponent.
        parts.append(bold(say("they offer to resign")))
    if until := seat.record.away_until(rival, now):
        # Translators: of the opponent.
        parts.append(say("away until {date}", date=when(until, "f")))
    return laid_out("- {}{}", "👉 " * seat.is_awaited, joined(" · ", parts))


def _turn(seat: Seat) -> Words:
    record = seat.record
    if record.pause and record.pause.is_queued:
        # Translators: "it" is a match.
        return say("it starts as soon as Discord allows another thread")
    if record.pause:
        return say("**paused**: `/resume` match {number} in a channel that works", number=record.id)
    # Translators: whose turn it is, in a list of matches: the reader's, or the opponent's.
    whose = bold(say("your turn")) if seat.state.to_act is seat.color else say("their turn")
    if record.clock.deadline and record.is_timed:
        # Translators: Discord words "when" for the reader, like "in 2 hours".
        return joined(", ", [whose, say("time runs out {when}", when=when(record.clock.deadline))])
    return whose
