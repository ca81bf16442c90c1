"""Counting every public post. Each must be of a known kind, and each that the database calls for must be there once."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from bot.chat.transport.post import SIGNATURE_LENGTH, Post
from bot.model.matches import Entry, MatchRecord
from bot.store.database import Reader
from bot.store.tables import log
from engine.actions import Move, Roll
from harness.audit.kinds import Problem
from harness.audit.places import is_outside
from harness.boards import decision_of
from harness.loopback.calls import Call
from harness.loopback.faults import Slow, hides_effect
from harness.loopback.payloads import Message
from harness.loopback.server import Discord
from harness.loopback.world import World

_SIGNS = {
    (OFFER := "offers not posted exactly once"): r"^accept-challenge:(\d+)",
    (START := "start messages not posted exactly once"): r"^start-(\d+)$",
    (CLOSING := "closing messages not posted exactly once"): r"^verify:(\d+)",
    (BOARD := "boards not posted exactly once"): r"^board-(\d+)-(\d+)\.png",
    (PING := "pings posted twice"): r"(?s)\]\(https://\S+/(\d+)\).*^ping-",
    (OVERVIEW := "overviews not posted exactly once"): r"^tournament-\d+(?:\.png)?$",
    (WINNER := "winners not announced exactly once"): r"^🏆 .*<@",
}
"""What tells each kind in any language, in a message's text, name, files or custom ids. The first that fits decides.

Its numbers tell one post of the kind from another. A storm has one tournament, so that needs none.
"""
NOTICE = "notices of a wait for a thread posted twice"
_WAITING_PAIR = re.compile(r"(?!#).*<@\d+>.*<@\d+>.*")
"""Such a notice has no name. Each of its lines mentions two players, and has their match's number."""
UNKNOWN = "posts of a kind that is not counted"
KINDS = (*_SIGNS, NOTICE, UNKNOWN)

CAUSES = (
    LATE := "the first turned up late",
    UNANSWERED := "a request about the match failed",
    UNSEEN := "the look for the first failed",
    CLOSED := "an offer was closed before the look for it",
    ASKED := "somebody asked again, outside the bot's servers",
)
"""Why a post may have a second copy."""

_AFTERMATH_SECONDS = 11
"""A request that failed can fail others unseen, for as long as its bound and a wait for a rate limit."""

_Key = tuple[str, tuple[int, ...]]
"""A kind of post, and which one."""


def copies(discord: World) -> dict[_Key, list[Message]]:
    """Each message as it first appeared, even if it was deleted later."""
    found, names = defaultdict(list), _names(discord)
    for channel in discord.channels.values():
        first_versions = {each.id: each for each in reversed(channel.history)}
        for _, message in sorted(first_versions.items()):
            found[_key_of(message, names)].append(message)
    return dict(found)


async def count(db: Reader, records: list[MatchRecord], discord: Discord) -> tuple[list[Problem], Counter[str]]:
    """The problems, and how many second copies each of CAUSES excuses."""
    # A roll is drawn on the board that asked for it, so an edit also counts as showing.
    names = _names(discord)
    shown = {_key_of(each, names) for channel in discord.channels.values() for each in channel.history}
    due = await _due(db, records, discord)
    problems = [(kind, f"{numbers} is missing") for kind, numbers in sorted(due - shown)]
    excused = Counter[str]()
    for (kind, numbers), messages in copies(discord).items():
        if kind == UNKNOWN:
            problems.append((kind, repr(messages[0].text)))
        elif kind in (START, CLOSING, OVERVIEW, WINNER) and (kind, numbers) not in due:
            problems.append((kind, f"nothing called for {messages[0].text!r}"))
        elif extras := len(messages) - 1:
            causes = sorted(_causes(kind, messages, discord.requests), key=CAUSES.index)
            excused.update(causes[:extras])
            if len(causes) < extras:
                problems.append((kind, f"{numbers} was posted {len(messages)} times: {messages[0].text!r}"))
    return problems, excused


def _names(discord: World) -> dict[str, str]:
    """By their signatures, the names that a post without a picture may have. Each match has at least one message."""
    shown = [each for channel in discord.channels.values() for each in channel.history]
    names = [
        f"{kind}-{number}" for kind in ("start", "tournament") for number in range(len({each.id for each in shown}) + 2)
    ]
    names += {
        file.removesuffix(".png").replace("board-", "ping-")
        for each in shown
        for file in each.files
        if file.startswith("board-")
    }
    return {Post("", name=each).signature: each for each in names}


def _key_of(message: Message, names: Mapping[str, str]) -> _Key:
    signed = (message.text[each.start() :][:SIGNATURE_LENGTH] for each in re.finditer(" ", message.text))
    name = next(filter(None, map(names.get, signed)), "")
    marks = "\n".join([message.text, name, *message.files, *(each["custom_id"] for each in message.controls)])
    for kind, sign in _SIGNS.items():
        if found := re.search(sign, marks, re.MULTILINE):
            return kind, tuple(int(each) for each in found.groups() if each)
    if (lines := marks.strip().splitlines()) and all(map(_WAITING_PAIR.fullmatch, lines)):
        return NOTICE, tuple(sorted(map(int, re.findall(r"\d+", lines[0]))))
    return UNKNOWN, (message.id,)


async def _due(db: Reader, records: list[MatchRecord], discord: World) -> set[_Key]:
    """Whether a ping or a notice was due cannot be told afterwards, nor for an offer that was never recorded."""
    due: set[_Key] = {(OFFER, (row[0],)) for row in await db.rows("SELECT id FROM challenges WHERE message_id > 0")}
    for record in records:
        if record.start:
            due.add((START, (record.id,)))
            if not is_outside(record, discord):  # There one board tells several turns, and the audit wants the last.
                due |= {(BOARD, (record.id, seq)) for seq in _deserving_boards(await log.entries(db, record))}
        if record.state.is_over:
            due.add((CLOSING, (record.id,)))
    for (champion_id,) in await db.rows("SELECT champion_id FROM tournaments"):
        due |= {(OVERVIEW, ()), (WINNER, ())} if champion_id else {(OVERVIEW, ())}
    return due


def _deserving_boards(entries: list[Entry]) -> Iterator[int]:
    """Each state but the last, unless the dice then rolled themselves or could not be played."""
    for entry, following in pairwise(entries):
        match following.action:
            case Roll(by) if not entry.state.stakes.may_double(by):
                continue
            case Move(steps=()):
                continue
        yield entry.seq


def _causes(kind: str, messages: list[Message], requests: list[Call]) -> Iterator[str]:
    """One for each mishap in that channel, while the copies were being made, that can have led to one more."""
    first, last, texts = messages[0], messages[-1], {each.text for each in messages}
    epoch = time.time() - time.perf_counter()
    since, until = first.shown_at.timestamp() - epoch - _AFTERMATH_SECONDS, last.shown_at.timestamp() - epoch
    if not first.channel.is_in_bots_server:
        yield from [ASKED] * (len({each.interaction_id for each in messages}) - 1)
    # After a failure, these are posted afresh and on purpose.
    may_repeat = kind == NOTICE or decision_of(first)
    was_closed = kind == OFFER and any(
        each.id == first.id and not each.controls and each.shown_at < last.shown_at for each in first.channel.history
    )
    for call in (each for each in requests if each.channel is first.channel and since < each.at < until):
        is_copy = call.method == "POST" and call.message.text in texts
        if is_copy and isinstance(call.fault, Slow) and not call.fault.effect_first:
            yield LATE
        elif is_copy and was_closed and hides_effect(call.fault):
            yield CLOSED
        elif call.fault or not call.status or call.status >= 400:
            if may_repeat:
                yield UNANSWERED
            elif (call.method, call.route) == ("GET", "/channels/{channel_id}/messages"):
                yield UNSEEN
