"""A challenge, open and closed."""

from bot.chat.messages import routes
from bot.chat.messages.words import level_text, name, terms_text, when
from bot.chat.transport.post import Button, Menu, Post, Style
from bot.model.challenges import Challenge
from bot.model.levels import Level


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
    )


def closed(challenge: Challenge, fate: str) -> Post:
    opponent = name(challenge.opponent) if challenge.opponent else "anyone"
    return Post(f"🎲 {name(challenge.challenger)} challenged {opponent}: {terms_text(challenge.terms)}\n{fate}")


def computer_menu() -> Menu:
    return Menu(
        "Play the computer…", {routes.COMPUTER(number): level_text(level) for number, level in enumerate(Level)}
    )
