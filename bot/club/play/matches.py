"""The one path by which a match changes, whoever or whatever asks."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.club.context import Club
from bot.club.errors import NotSaved, Refusal, Stale
from bot.club.fixtures import rounds
from bot.club.play import absences, call_offs
from bot.club.standings import results
from bot.model.errors import StoreError
from bot.model.matches import Entry, MatchRecord, Start
from bot.store.database import Reader, Transaction
from bot.store.tables import log, matches, players
from engine.actions import Abort, Action, Annul, Move, Open, ResignMatch, Roll
from engine.bear_off import routine_play
from engine.clock import stops_clock
from engine.color import Color
from engine.match import Match, Phase
from engine.rules import DiceSource, apply, automatic_action
from engine.text import say

logger = logging.getLogger(__name__)


async def begin(club: Club, seen: MatchRecord, message_id: int) -> MatchRecord:
    """Roll for the first time, now that the seed's hash is public in that message."""
    async with club.writing(seen.home) as tx:
        record = await load(tx, seen.id)
        if record.start or record.state.is_over:
            return record
        for player in record.players.both:
            if player.is_new:
                await players.welcome(tx, player.id)
        return await advance(tx, club, replace(record, start=Start(message_id, record.where), posted_seq=0), None)


async def act(club: Club, seen: MatchRecord, action: Action) -> MatchRecord:
    """Commit `action` as the answer to the state in `seen`, or raise Stale if that state has passed.

    Resigning the match answers no state, so it stands whatever has happened meanwhile.
    """
    try:
        async with club.writing(seen.home) as tx:
            record = await load(tx, seen.id)
            if record.seq != seen.seq and not (isinstance(action, ResignMatch) and not record.state.is_over):
                raise Stale(record)
            if not isinstance(action, Open | Annul) and (actor := record.players[action.by]).away_until > club.now():
                await absences.come_back(tx, actor, club.now())
                record = await load(tx, seen.id)
            action = await call_offs.as_allowed(tx, record, action, club.now())
            record = await advance(tx, club, record, action)
    except StoreError as error:
        logger.error("match %d seq %d: not saved: %s", seen.id, seen.seq, error)
        raise NotSaved from error
    logger.info("match %d seq %d: %s", record.id, record.seq, type(action).__name__)
    return record


async def advance(tx: Transaction, club: Club, record: MatchRecord, action: Action | None) -> MatchRecord:
    """Apply `action` and whatever follows by itself, with the result if the match ends."""
    dice, state, now = _dice(club, record), record.state, club.now()
    entries: list[Entry] = []
    action = action or automatic_action(state, dice)
    while following := action or _delegated(record, state, dice):
        state = apply(state, following)
        entries.append(Entry(record.seq + len(entries) + 1, following, state, is_delegated=not action))
        action = automatic_action(state, dice)
    await log.append(tx, record, entries, now)
    clock, pause = record.clock, record.pause
    if any(stops_clock(entry.action) or entry.state.outcome for entry in entries):
        color = record.state.to_act
        unused_break = (record.excused_until(color, now) or now) - now  # The deadline has it already.
        clock = clock.stopped(color, record.reserve_seconds, (record.held_since or now) + unused_break)
    record = replace(
        record,
        state=state,
        seq=entries[-1].seq,
        clock=clock,
        owed_since=(record.is_owed and record.owed_since) or now,
        ping_at=None,
        is_outdated=False,
        finished_at=now if state.is_over else None,
        # Whatever stopped the last post, the new board is worth one more try.
        pause=pause and replace(pause, retry_at=now),
    ).with_unheld_clock(now)
    await matches.save(tx, record)
    if state.winner:
        await results.record(tx, record, state.winner, now)
    elif state.is_over:
        await call_offs.note(tx, record, entries[-1].action, now)
    if state.is_over and record.tournament_id:
        await rounds.match_ended(tx, club, record, entries[-1].action)
    return record


async def roll_for(club: Club, seen: MatchRecord, color: Color, *, wanted: bool) -> MatchRecord:
    """Whether that side's dice roll themselves for the rest of this game, in place of stopping for the cube."""
    async with club.writing(seen.home) as tx:
        record = await load(tx, seen.id)
        record = replace(record, auto_roll_game=record.auto_roll_game.replacing(color, record.state.game * wanted))
        await matches.save(tx, record)
    return record


async def was_made(club: Club, match_id: int, seq: int, user_id: int, wanted: Sequence[tuple[int, int]]) -> bool:
    """Whether the user has answered the board at `seq` with these steps, each a source and a die."""
    record = await load(club.db, match_id)
    match [entry.action for entry in await log.entries(club.db, replace(record, seq=seq + 1), after=seq)]:
        case [Move(by, _, steps)]:
            return by is record.color_of(user_id) and [(step.source, step.die) for step in steps] == list(wanted)
    return False


async def give_up(tx: Transaction, club: Club, record: MatchRecord, player_id: int) -> None:
    """Leave a match on a player's behalf, at the least cost that the rules allow."""
    color = Color.WHITE if record.players.white.id == player_id else Color.RED
    await advance(tx, club, record, ResignMatch(color) if record.state.has_played(color) else Abort(color))


def next_roll(club: Club, record: MatchRecord, color: Color) -> Roll:
    return Roll(color, _dice(club, record)(record.state.rolls + 1))


async def load(db: Reader, match_id: int) -> MatchRecord:
    if record := await matches.get(db, match_id):
        return record
    raise Refusal(say("I have no record of that match."))


def _delegated(record: MatchRecord, state: Match, dice: DiceSource) -> Action | None:
    """What the side on roll has asked the bot to do for them. An offer to resign waits for its answer."""
    color = state.on_roll
    if state.offer:
        return None
    if state.phase is Phase.ROLL and record.rolls_itself(color, state):
        return Roll(color, dice(state.rolls + 1))
    if state.dice and record.players[color].preferences.auto_bear_off:
        play = routine_play(state.position, state.dice)
        return Move(color, state.dice, play.steps) if play else None
    return None


def _dice(club: Club, record: MatchRecord) -> DiceSource:
    def not_yet(_number: int) -> tuple[int, int]:
        raise Refusal(say("The match is just starting. Wait for the first board."))

    return partial(club.roll, record.seed, record.salt) if record.start else not_yet
