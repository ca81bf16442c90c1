"""A challenge, open and closed."""

from collections.abc import Sequence

from bot.chat.messages import routes
from bot.chat.messages.errors import show_board_button
from bot.chat.messages.questions import question
from bot.chat.messages.words import call, level_text, name, pings, series_text, terms_text, when
from bot.chat.transport.post import Button, Menu, Pings, Post, Style, rows_of
from bot.model.challenges import Challenge, Fate
from bot.model.levels import Level
from bot.model.matches import MatchRecord
from engine.text import say

_MOST_LISTED = 9
_FATES: dict[Fate | None, str] = {
    Fate.DECLINED: "It was declined.",
    Fate.CANCELLED: "It was cancelled.",
    Fate.EXPIRED: "It expired unanswered.",
}


def offer(challenge: Challenge, alerted: Sequence[int] = (), meanwhile: Level | None = None) -> Post:
    """`meanwhile` is the computer's level to suggest."""
    challenger, opponent = challenge.challenger, challenge.opponent
    buttons = [Button(say("Accept"), routes.ACCEPT_CHALLENGE(challenge.id), Style.SUCCESS)]
    if opponent:
        buttons.append(Button(say("Decline"), routes.DECLINE_CHALLENGE(challenge.id)))
    if challenge.is_brief:
        buttons.append(Button(say("Renew"), routes.RENEW_CHALLENGE(challenge.id)))
    buttons.append(Button(say("Cancel"), routes.CANCEL_CHALLENGE(challenge.id)))
    lines, suggestion = [], []
    game = f"their fixture in tournament {challenge.tournament_id}" if challenge.tournament_id else "backgammon"
    if opponent and challenge.is_rematch:
        lines.append(series_text((name(challenger), name(opponent)), challenge.series, challenge.venue.home))
    if meanwhile:
        lines.append("Nobody has taken it yet. It stays open if you play the computer meanwhile.")
        suggestion = [Button(f"Play the computer ({meanwhile.value})", routes.COMPUTER(list(Level).index(meanwhile)))]
    if alerted:
        lines.append(f"-# 🔔 {' '.join(f'<@{each}>' for each in alerted)}")
    return Post(
        f"🎲 {name(challenger)} challenges {call(opponent) if opponent else 'anyone'} "
        f"to {game}.\n{terms_text(challenge.terms)}{' · in a new thread' if challenge.thread else ''}",
        footer="\n".join([*lines, f"-# Expires {when(challenge.expires_at)}"]),
        rows=[buttons, suggestion],
        pings=pings(opponent, by=challenger) if opponent else Pings(alerted, by=challenger.user_id),
        name=f"challenge-{challenge.id}",
    )


def closed(challenge: Challenge, record: MatchRecord | None = None) -> Post:
    """`record` is the match that it led to."""
    opponent = name(challenge.opponent) if challenge.opponent else "anyone"
    fate = f"{name(challenge.opponent or record.players.red)} accepted." if record else _FATES[challenge.fate]
    if record and record.where != challenge.venue.channel_id:
        fate += f" They play in <#{record.where}>."
    terms, user_id, again = challenge.terms, challenge.challenger.user_id, []
    if challenge.fate is Fate.EXPIRED and challenge.is_brief and user_id:
        numbers = user_id, terms.length, int(terms.rated), terms.pace.turn_seconds, int(challenge.thread)
        again = [Button(say("Renew"), routes.OFFER_AGAIN(*numbers))]
    elif record and not record.place.takes_unprompted_posts:
        again = [show_board_button(record)]
    return Post(f"🎲 {name(challenge.challenger)} challenged {opponent}: {terms_text(terms)}\n{fate}", rows=[again])


def which(challenges: Sequence[Challenge], *, yes: bool) -> Post:
    route, verb = (routes.ACCEPT_CHALLENGE, "accept") if yes else (routes.DECLINE_CHALLENGE, "decline")
    listed = list(enumerate(challenges[:_MOST_LISTED], 1))
    lines = [f"{number}. {name(each.challenger)}: {_terms(each)}" for number, each in listed]
    buttons = [Button(f"{verb.title()} {number}", route(each.id)) for number, each in listed]
    more = f"-# These are the oldest {_MOST_LISTED} of {len(challenges)}." * (len(challenges) > _MOST_LISTED)
    return Post("\n".join([f"Which challenge do you {verb}?", *lines]), footer=more, rows=rows_of(buttons, 3))


def ask_first(challenge: Challenge, *, yes: bool) -> Post:
    """For a typed answer that may have been meant for something else."""
    answer = Button(say("Accept"), routes.ACCEPT_CHALLENGE(challenge.id), Style.SUCCESS)
    if not yes:
        answer = Button(say("Decline"), routes.DECLINE_CHALLENGE(challenge.id))
    text = f"This may not be the offer that you saw. {name(challenge.challenger)} offers:\n{_terms(challenge)}"
    return question(text, [answer], "Not now")


TERMS_LEFT_OUT = "Ratings and clocks need a server that I am in, so this challenge has neither."


def nobody_to_play(*, is_forced_private: bool) -> Post:
    if is_forced_private:
        why = (
            "In this channel Discord shows my answers to you alone, so an opponent could not see the board. "
            "That is because you may not use external apps here, or may not send messages. "
            "You can play a friend in a DM, or ask an admin to add me to this server."
        )
    else:
        why = (
            "Only you and I are in this chat. To play a friend, press my name and **Add App**. "
            "Then use `/challenge` in your chat with them, or in a server."
        )
    return Post(f"{why}\nYou can play the computer here.", rows=[[computer_menu()]])


def computer_menu() -> Menu:
    return Menu(
        say("Play the computer…"), {routes.COMPUTER(number): level_text(level) for number, level in enumerate(Level)}
    )


def _terms(challenge: Challenge) -> str:
    fixture = f" · a fixture in tournament {challenge.tournament_id}" if challenge.tournament_id else ""
    return f"{terms_text(challenge.terms)}{fixture}"
