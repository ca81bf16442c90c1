"""The start of a match."""

from collections.abc import Collection

from bot.chat.messages import routes
from bot.chat.messages.words import DISCS, name, one_line, series_text, small, terms_text, when
from bot.chat.transport.post import Button, Pings, Post
from bot.language.spoken import longest
from bot.model.matches import MatchRecord
from bot.model.players import Player
from engine.color import Color
from engine.dice import commitment
from engine.text import (
    Language,
    Text,
    joined,
    laid_out,
    lines,
    listed,
    plural,
    say,
)

_LONGEST_THREAD_NAME = 100
_MOST_CHARACTERS = 2000


def start(record: MatchRecord, taught: Collection[Player] = ()) -> Post:
    """Never edited: its text commits to the seed, and its id is the salt. The `taught` have done every lesson."""
    # A mention is what adds a member to a new thread.
    summoned = _users(record)
    if record.where == record.origin.channel_id and not record.tournament_id:
        summoned = []
    first, second = (
        laid_out("{} {}", DISCS[color], f"<@{player.user_id}>" if player.user_id in summoned else name(player))
        for color, player in zip(Color, record.players.both, strict=True)
    )
    heading = laid_out("### {}", say("{first} vs {second}", first=first, second=second))
    if record.tournament_id:
        which = say("Match {number} of tournament {tournament}", number=record.id, tournament=record.tournament_id)
    else:
        which = say("Match {number}", number=record.id)
    terms = terms_text(record.terms, clock=not record.against_computer)
    white, red = map(name, record.players.both)
    notes = [series_text((white, red), record.series, record.home)] * any(record.series.both)
    # Translators: fixed means decided, not rigged.
    notes.append(say("The dice are fixed in advance, and you can check them when the match ends."))
    newcomers, buttons = [each for each in record.players.both if each.is_new and each.user_id], []
    if newcomers and record.place.takes_unprompted_posts:
        notes.append(_welcome(newcomers, taught))
    elif any(each not in taught for each in newcomers):  # They may have no commands here.
        buttons.append(Button(say("Learn to play"), routes.LEARN()))
    if not record.place.takes_unprompted_posts:
        buttons.append(Button(say("Your data…"), routes.ASK_FORGET()))
    # Translators: the seed is the secret number from which all the rolls follow.
    promise = say("SHA-256 of the dice's seed: {hash}", hash=f"`{commitment(record.seed)}`")
    return Post(
        lines(heading, joined(" · ", [which, terms])),
        footer=lines(*notes, small(promise)),
        rows=[buttons],
        pings=Pings(summoned, by=None),
        name=f"start-{record.id}",
    )


def whereabouts(record: MatchRecord) -> Text:
    return say("Your match is in {channel}.", channel=f"<#{record.where}>")


def _welcome(newcomers: list[Player], taught: Collection[Player]) -> Text:
    names = listed(map(name, newcomers))
    if all(each in taught for each in newcomers):
        # Translators: to one player, or to two.
        return plural(
            "Welcome, {names}. `/help` is there if you forget a rule.",
            "Welcome, {names}. `/help` is there if you forget a rule.",
            len(newcomers),
            names=names,
        )
    # Translators: to one player, or to two.
    return plural(
        "Welcome, {names}. `/help` explains the board, and `/learn` teaches the game.",
        "Welcome, {names}. `/help` explains the board, and `/learn` teaches the game.",
        len(newcomers),
        names=names,
    )


def waiting(records: list[MatchRecord]) -> list[Post]:
    """For the players of matches that have no thread yet. As many posts as it takes."""
    size = _MOST_CHARACTERS // max(longest(_why_waiting(each)) + 1 for each in records)
    batches = (records[start : start + size] for start in range(0, len(records), size))
    return [
        Post(lines(*map(_why_waiting, batch)), pings=Pings([user for each in batch for user in _users(each)], by=None))
        for batch in batches
    ]


def _why_waiting(record: MatchRecord) -> Text:
    players = listed(f"<@{each}>" for each in _users(record))
    if record.pause and record.pause.is_queued and record.pause.retry_at:
        # Translators: Discord words "when" for the reader, like "in 4 minutes".
        return say(
            "{players}: match {number} starts {when}, when Discord allows another thread.",
            players=players,
            number=record.id,
            when=when(record.pause.retry_at),
        )
    return say(
        "{players}: your match {number} of tournament {tournament} is due, but I cannot open a thread for it. "
        "Either of you can start it with `/resume` in a free channel.",
        players=players,
        number=record.id,
        tournament=record.tournament_id or "?",
    )


def _users(record: MatchRecord) -> list[int]:
    return [each.user_id for each in record.players.both if each.user_id]


def thread_names(record: MatchRecord, language: Language) -> list[str]:
    """The second is for when AutoMod objects to the first."""
    first, second = (one_line(language.word(player.called))[:40] or "?" for player in record.players.both)
    names = say("{first} vs {second}", first=first, second=second), say("Match {number}", number=record.id)
    return [language.word(each)[:_LONGEST_THREAD_NAME] for each in names]
