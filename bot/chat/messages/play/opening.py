"""The start of a match."""

from bot.chat.messages.words import DISCS, name, one_line, terms_text
from bot.chat.transport.post import Post
from bot.model.matches import MatchRecord
from engine.color import Color
from engine.dice import commitment


def start(record: MatchRecord) -> Post:
    """Never edited: its text commits to the seed, and its id is the salt."""
    # A mention is what adds a member to a new thread.
    summoned = [each.user_id for each in record.players.both if each.user_id]
    if record.where == record.origin.channel_id and not record.tournament_id:
        summoned = []
    sides = [
        f"{DISCS[color]} {f'<@{player.user_id}>' if player.user_id in summoned else name(player)}"
        for color, player in zip(Color, record.players.both, strict=True)
    ]
    event = f" of tournament {record.tournament_id}" if record.tournament_id else ""
    terms = terms_text(record.terms, clock=not record.against_computer)
    return Post(
        f"### {' vs '.join(sides)}\nMatch {record.id}{event} · {terms}",
        footer="-# The dice are fixed by a secret seed, revealed at the end. "
        f"Its SHA-256 is `{commitment(record.seed)}`",
        pings=summoned,
    )


def without_room(record: MatchRecord) -> Post:
    """For a tournament's players, who asked for nothing and so have had no answer."""
    players = [each.user_id for each in record.players.both if each.user_id]
    return Post(
        f"{' and '.join(f'<@{each}>' for each in players)}: your match {record.id} of tournament "
        f"{record.tournament_id} is due, but I cannot open a thread for it. Either of you can start it with "
        "`/resume` in a free channel.",
        pings=players,
    )


def thread_names(record: MatchRecord) -> tuple[str, str]:
    """The second is for when AutoMod objects to the first."""
    return " vs ".join(one_line(player.name)[:40] or "?" for player in record.players.both), f"Match {record.id}"
