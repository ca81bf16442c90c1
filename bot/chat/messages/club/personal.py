"""A member's own matches and preferences."""

from bot.chat.messages import routes
from bot.chat.messages.pictures import board_picture, style_of
from bot.chat.messages.questions import question
from bot.chat.messages.words import jump, link, name, terms_text, when
from bot.chat.transport.post import Button, Post, Style
from bot.club.play.absences import DAYS_A_YEAR
from bot.club.play.seats import Seat
from bot.model.challenges import Challenge
from bot.model.players import Preferences
from bot.render.board.scene import Scene
from engine.color import Color
from engine.position import STARTING_POSITION

_MOST_LISTED = 5
"""A line with a link and a long name runs to 350 characters, and a message holds 2,000."""
_MOST_OFFERS = 10


def games(seats: list[Seat], offers: list[Challenge], user_id: int, now: float) -> list[str]:
    """As many messages as it takes."""
    lines = [_game_line(seat, now) for seat in seats] or [
        "You have no match in progress here. `/challenge` starts one."
    ]
    own = [each for each in offers if each.challenger.user_id == user_id]
    open_to = sorted((each for each in offers if each not in own), key=lambda each: not each.opponent)
    for title, listed in (("Offers that you can accept", open_to), ("Your offers", own)):
        shown = [_offer_line(each, is_own=listed is own) for each in listed[:_MOST_OFFERS]]
        if shown:
            count = f", {len(shown)} of {len(listed)}" * (len(shown) < len(listed))
            lines += [f"**{title}{count}**\n{shown[0]}", *shown[1:]]
    return ["\n".join(lines[start : start + _MOST_LISTED]) for start in range(0, len(lines), _MOST_LISTED)]


def _offer_line(offer: Challenge, *, is_own: bool) -> str:
    who = f"to {name(offer.opponent) if offer.opponent else 'anyone'}" if is_own else f"from {name(offer.challenger)}"
    where = jump(offer.venue.guild_id, offer.venue.channel_id, offer.message_id)
    return f"- {where} {who} · {terms_text(offer.terms)} · expires {when(offer.expires_at)}"


def _game_line(seat: Seat, now: float) -> str:
    state, rival = seat.state, seat.color.opponent
    turn = "**your turn**" if state.to_act is seat.color else "their turn"
    if seat.record.pause and seat.record.pause.is_queued:
        turn = "it starts as soon as Discord allows another thread"
    elif seat.record.pause:
        turn = f"**paused**: `/resume` match {seat.record.id} in a channel that works"
    elif seat.record.clock.deadline and not seat.record.against_computer:
        turn += f", ends {when(seat.record.clock.deadline)}"
    if state.offer and state.offer.by is rival:
        turn += " · **they offer to resign**"
    if until := seat.record.away_until(rival, now):
        turn += f" · away until {when(until, 'f')}"
    score = f"{state.score[seat.color]}–{state.score[rival]} in a match to {state.length}"
    against = f"Against {name(seat.record.players[rival])}, in {link(seat.record)}"
    return f"- {'👉 ' * seat.is_awaited}{against} · {score} · {turn}"


async def preferences(chosen: Preferences) -> Post:
    switch = {True: "on", False: "off"}
    text = (
        f"### Your preferences in this server\n"
        f"- My side at the bottom: **{switch[chosen.own_side_bottom]}**\n"
        f"- Home board: **{'left' if chosen.home_left else 'right'}**\n"
        f"- High contrast: **{switch[chosen.high_contrast]}**\n"
        f"- Pings: **{switch[chosen.pings]}**\n"
        f"- Confirm each play: **{switch[chosen.confirms]}**\n"
        f"- Bear off for me: **{switch[chosen.auto_bear_off]}**\n"
        f"- Tell me when someone wants a game: **{switch[chosen.game_alerts]}**"
    )
    sample = await board_picture(Scene(STARTING_POSITION, Color.RED, style=style_of(chosen)))
    return Post(text, sample, "-# Your board when you play Red.")


def absence(was_away: bool, until: float | None, days_left: int) -> str:
    allowance = f"You have {days_left} of your {DAYS_A_YEAR} days left for these 12 months."
    if until:
        return (
            f"Your daily and relaxed clocks in this server are held until {when(until, 'f')}, except in a tournament "
            f"that rules that out. Live and fast clocks keep running. "
            f"Moving, or `/away` with no days, ends it early. {allowance}"
        )
    if was_away:
        return f"Welcome back: your clocks run again. {allowance}"
    return f"You are not away. `/away days` holds your daily and relaxed clocks. {allowance}"


def ask_forget() -> Post:
    text = (
        "This cannot be undone. In **every server**, it resigns your matches in progress, takes you off the "
        "leaderboard, and removes your name and Discord id. Your opponents keep their results, against a "
        '"Former member". If you play again, you start afresh. Messages already in Discord stay there. '
        "A server that has excluded you keeps your id for that alone."
    )
    return question(text, [Button("Forget me", routes.FORGET_ME(), Style.DANGER)], "Keep my data")
