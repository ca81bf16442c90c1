"""A challenge, open and closed."""

from discord import ButtonStyle

from bot.chat.messages.words import level_text, name, terms_text, when
from bot.chat.post import Button, Menu, Post
from bot.model.challenges import Challenge
from bot.model.levels import Level


def offer(challenge: Challenge) -> Post:
    opponent = challenge.opponent
    buttons = [Button("Accept", ("accept-challenge", challenge.id), ButtonStyle.success)]
    if opponent:
        buttons.append(Button("Decline", ("decline-challenge", challenge.id)))
    buttons.append(Button("Cancel", ("cancel-challenge", challenge.id)))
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
    return Menu("Play the computer…", ("computer",), dict(enumerate(map(level_text, Level))))
