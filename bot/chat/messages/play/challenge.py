"""A challenge, open and closed."""

from bot.chat.messages import routes
from bot.chat.messages.words import level_text, name, series_text, terms_text, when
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
    series = []
    if opponent and any(challenge.series.both):
        series = [series_text((name(challenge.challenger), name(opponent)), challenge.series)]
    return Post(
        f"🎲 {name(challenge.challenger)} challenges {f'<@{opponent.user_id}>' if opponent else 'anyone'} "
        f"to backgammon.\n{terms_text(challenge.terms)}{' · in a new thread' if challenge.thread else ''}",
        footer="\n".join([*series, f"-# Expires {when(challenge.expires_at)}"]),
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


def ask_first(challenge: Challenge, *, yes: bool) -> Post:
    """For a typed answer that may have been meant for something else."""
    answer = Button("Accept", routes.ACCEPT_CHALLENGE(challenge.id), Style.SUCCESS)
    if not yes:
        answer = Button("Decline", routes.DECLINE_CHALLENGE(challenge.id))
    return Post(
        f"This may not be the offer that you saw. {name(challenge.challenger)} offers:\n{terms_text(challenge.terms)}",
        rows=[[Button("Not now", routes.DISMISS()), answer]],
    )


def computer_menu() -> Menu:
    return Menu(
        "Play the computer…", {routes.COMPUTER(number): level_text(level) for number, level in enumerate(Level)}
    )
