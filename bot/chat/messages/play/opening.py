"""The start of a match."""

from collections.abc import Collection

from bot.chat.messages import routes
from bot.chat.messages.words import DISCS, name, one_line, series_text, terms_text, when
from bot.chat.transport.post import Button, Pings, Post
from bot.model.matches import MatchRecord
from bot.model.players import Player
from engine.color import Color
from engine.dice import commitment
from engine.text import Language, say

_LONGEST_THREAD_NAME = 100
_MOST_WAITING = 9
"""A line runs to 210 characters, and a message holds 2,000."""


def start(record: MatchRecord, taught: Collection[Player] = ()) -> Post:
    """Never edited: its text commits to the seed, and its id is the salt. The `taught` have done every lesson."""
    # A mention is what adds a member to a new thread.
    summoned = _users(record)
    if record.where == record.origin.channel_id and not record.tournament_id:
        summoned = []
    sides = [
        f"{DISCS[color]} {f'<@{player.user_id}>' if player.user_id in summoned else name(player)}"
        for color, player in zip(Color, record.players.both, strict=True)
    ]
    event = f" of tournament {record.tournament_id}" if record.tournament_id else ""
    terms = terms_text(record.terms, clock=not record.against_computer)
    white, red = map(name, record.players.both)
    lines = [series_text((white, red), record.series, record.home)] * any(record.series.both)
    lines.append("The dice are fixed in advance, and you can check them when the match ends.")
    newcomers, buttons = [each for each in record.players.both if each.is_new and each.user_id], []
    if newcomers and record.place.takes_unprompted_posts:
        lines.append(_welcome(newcomers, taught))
    elif any(each not in taught for each in newcomers):  # They may have no commands here.
        buttons.append(Button(say("Learn to play"), routes.LEARN()))
    if not record.place.takes_unprompted_posts:
        buttons.append(Button(say("Your data…"), routes.ASK_FORGET()))
    return Post(
        f"### {' vs '.join(sides)}\nMatch {record.id}{event} · {terms}",
        footer="\n".join([*lines, f"-# SHA-256 of the dice's seed: `{commitment(record.seed)}`"]),
        rows=[buttons],
        pings=Pings(summoned, by=None),
        name=f"start-{record.id}",
    )


def _welcome(newcomers: list[Player], taught: Collection[Player]) -> str:
    names = " and ".join(map(name, newcomers))
    if all(each in taught for each in newcomers):
        return f"Welcome, {names}. `/help` is there if you forget a rule."
    return f"Welcome, {names}. `/help` explains the board, and `/learn` teaches the game."


def waiting(records: list[MatchRecord]) -> list[Post]:
    """For the players of matches that have no thread yet. As many posts as it takes."""
    batches = (records[start : start + _MOST_WAITING] for start in range(0, len(records), _MOST_WAITING))
    return [
        Post(
            "\n".join(map(_why_waiting, batch)), pings=Pings([user for each in batch for user in _users(each)], by=None)
        )
        for batch in batches
    ]


def _why_waiting(record: MatchRecord) -> str:
    players = " and ".join(f"<@{each}>" for each in _users(record))
    if record.pause and record.pause.is_queued and record.pause.retry_at:
        return f"{players}: match {record.id} starts {when(record.pause.retry_at)}, when Discord allows another thread."
    return (
        f"{players}: your match {record.id} of tournament {record.tournament_id} is due, but I cannot open a thread "
        "for it. Either of you can start it with `/resume` in a free channel."
    )


def _users(record: MatchRecord) -> list[int]:
    return [each.user_id for each in record.players.both if each.user_id]


def thread_names(record: MatchRecord, language: Language) -> list[str]:
    """The second is for when AutoMod objects to the first."""
    first, second = (one_line(language.word(player.called))[:40] or "?" for player in record.players.both)
    names = say("{first} vs {second}", first=first, second=second), say("Match {number}", number=record.id)
    return [language.word(each)[:_LONGEST_THREAD_NAME] for each in names]
