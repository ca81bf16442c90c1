"""Whether a match holds what its players sent, the dice that it promised, and a clock that runs."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from bot.model.matches import Entry, MatchRecord
from engine import Position
from engine.actions import Annul, Move, Open, Roll, TimeOut
from engine.dice import Dice, commitment, roll
from engine.match import Match
from engine.rules import apply, automatic_action
from harness.audit.kinds import CHANGED, CORRUPT, LOST, REPEATED, STALLED, TIMED_OUT, Problem
from harness.choices import RESIGNATION, Attempt
from harness.loopback.world import World

_Key = tuple[int | None, int | None, str | None, Position | None]


def check_decisions(record: MatchRecord, entries: list[Entry], attempts: list[Attempt]) -> Iterator[Problem]:
    state, made = Match(record.terms.length), set()
    dice = partial(roll, record.seed, record.salt if record.start else 0)
    for entry in entries:
        action = entry.action
        if isinstance(action, Annul):
            yield REPEATED, f"{action} at {entry.seq}"
        elif isinstance(action, TimeOut):
            yield TIMED_OUT, f"{action.by.value} ran out of time at {entry.seq}"
        elif not isinstance(action, Open) and action != automatic_action(state, dice):
            player = record.players[action.by]
            result = entry.state.seen_by(action.by) if isinstance(action, Move) else None
            if not player.level:
                made.add(_key(player.user_id, entry.seq - 1, type(action).__name__, result))
        state = apply(state, action)
        if state != entry.state:
            yield CORRUPT, f"replaying the log differs at {entry.seq}"
    if state != record.state or [entry.seq for entry in entries] != list(range(1, record.seq + 1)):
        yield CORRUPT, "the log does not lead to the snapshot"
    sent = [
        _key(each.interaction.user.id, each.choice.decision[1], each.choice.name, each.choice.result)
        for each in attempts
    ]
    acknowledged = Counter(_acknowledged(list(zip(sent, attempts, strict=True)), made))
    yield from ((LOST, str(key)) for key in acknowledged.keys() - made)
    yield from ((REPEATED, str(key)) for key in made - set(sent))
    yield from ((REPEATED, f"{key} was confirmed {n} times") for key, n in acknowledged.items() if n > 1)


def _acknowledged(sent: list[tuple[_Key, Attempt]], made: set[_Key]) -> Iterator[_Key]:
    """Outside the bot's servers, whatever comes too late for its decision may bring a board, which confirms nothing."""
    deciding = {attempt.choice.decision: attempt for key, attempt in reversed(sent) if key in made}
    for key, attempt in sent:
        interaction, choice = attempt.interaction, attempt.choice
        is_late = choice.name != RESIGNATION and deciding.get(choice.decision, attempt) is not attempt
        got_board = interaction.answer and not interaction.answer.is_private
        if interaction.succeeded and not (is_late and got_board and not interaction.channel.is_in_bots_server):
            yield key


def _key(user_id: int | None, seq: int, name: str | None, result: Position | None) -> _Key:
    """A member may resign the match at any point, even one whose board they have not been shown."""
    return user_id, None if name == RESIGNATION else seq, name, result


def check_dice(record: MatchRecord, entries: list[Entry], discord: World) -> Iterator[Problem]:
    if not record.start:
        return
    if (salt := record.salt) not in discord.messages or commitment(record.seed) not in discord.messages[salt].text:
        yield CHANGED, "its seed is not the one that its start message promised"
    rolled: list[Dice] = []
    for entry in entries:
        if isinstance(entry.action, Open):
            rolled += entry.action.rolls
        elif isinstance(entry.action, Roll):
            rolled.append(entry.action.dice)
    if rolled != [roll(record.seed, salt, number) for number in range(1, len(rolled) + 1)]:
        yield CHANGED, "its dice do not follow from its seed"


def check_clock(record: MatchRecord) -> Iterator[Problem]:
    """Either would let a player who is losing keep the match open for ever."""
    if record.pause:
        yield STALLED, f"it is paused: {record.pause}"
    elif not record.state.is_over and record.posted_seq == record.seq and record.clock.deadline is None:
        yield STALLED, f"board {record.seq} is posted, and its clock never started"
