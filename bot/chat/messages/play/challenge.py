"""A challenge, open and closed."""

from bot.chat.messages import routes
from bot.chat.messages.words import level_text, name, terms_text, when
from bot.chat.transport.post import Button, Menu, Post, Style
from bot.model.challenges import Challenge, Fate
from bot.model.levels import Level
from bot.model.matches import MatchRecord

_FATES: dict[Fate | None, str] = {
    Fate.DECLINED: "It was declined.",
    Fate.CANCELLED: "It was cancelled.",
    Fate.EXPIRED: "It expired unanswered.",
}


def offer(challenge: Challenge) -> Post:
    opponent = challenge.opponent
    buttons = [Button("Accept", routes.ACCEPT_CHALLENGE(challenge.id), Style.SUCCESS)]
    if opponent:
        buttons.append(Button("Decline", routes.DECLINE_CHALLENGE(challenge.id)))
    buttons.append(Button("Cancel", routes.CANCEL_CHALLENGE(challenge.id)))
    return Post(
        f"🎲 {name(challenge.challenger)} challenges {f'<@{opponent.user_id}>' if opponent else 'anyone'} "
        f"to backgammon.\n{terms_text(challenge.terms)}{' · in a new thread' if challenge.thread else ''}",
        footer=f"-# Expires {when(challenge.expires_at)}",
        rows=[buttons],
        pings=[opponent.user_id] if opponent and opponent.user_id else [],
        name=f"challenge-{challenge.id}",
    )


def closed(challenge: Challenge, record: MatchRecord | None = None) -> Post:
    """`record` is the match that it led to."""
    opponent = name(challenge.opponent) if challenge.opponent else "anyone"
    fate = f"{name(record.players.red)} accepted." if record else _FATES[challenge.fate]
    if record and record.where != challenge.venue.channel_id:
        fate += f" They play in <#{record.where}>."
    return Post(f"🎲 {name(challenge.challenger)} challenged {opponent}: {terms_text(challenge.terms)}\n{fate}")


def computer_menu() -> Menu:
    return Menu(
        "Play the computer…", {routes.COMPUTER(number): level_text(level) for number, level in enumerate(Level)}
    )
