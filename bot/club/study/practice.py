"""Members' own blunders, dealt back to them until they get them right."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.study import puzzles
from bot.coach.analysis import BLUNDER_THRESHOLD, ERROR_THRESHOLD, TurnAnalysis
from bot.coach.errors import CoachError
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.model.puzzles import PracticeItem, Puzzle
from bot.store.database import Transaction
from bot.store.tables import players
from bot.store.tables.study import daily_puzzles, practice_items
from engine.color import Color
from engine.plays import Play
from engine.transcript import Turn

_DAY = 24 * 3600
_RETURNS_AFTER_SECONDS = (600, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY, 60 * _DAY)
"""By how many times in a row the position has been solved."""
_ANSWERED = "You have already answered that one. `/practice` deals the next."


@dataclass(frozen=True, slots=True)
class Verdict:
    is_solved: bool
    loss: float | None
    """None if the coach could not say."""
    returns_at: float


async def collect(
    tx: Transaction, record: MatchRecord, graded: Sequence[tuple[Turn, TurnAnalysis]], now: float
) -> None:
    """Add a finished match's blunders with the checkers to their makers' practice."""
    for color in Color:
        player = record.players[color]
        blunders = [
            puzzles.from_turn(turn, analysis.play)
            for turn, analysis in graded
            if turn.by is color and analysis.play and analysis.play.loss >= BLUNDER_THRESHOLD
        ]
        if player.user_id and blunders:
            await practice_items.add(tx, record.guild_id, player.id, record.id, blunders, now)


async def deal(club: Club, member: Member) -> PracticeItem:
    """A position that is due, or else a new built-in one. Never today's puzzle, whose answer it would give away."""
    async with club.db.transaction() as tx:
        player, now = await players.enrol(tx, member), club.now()
        daily = await daily_puzzles.open_in(tx, member.guild_id)
        secret = daily.puzzle.gnubg_id if daily else ""
        item = await practice_items.soonest(tx, player.id, now, secret)
        if not item or item.due_at > now:
            seen = await practice_items.positions_of(tx, player.id) | {secret}
            fresh = [each for each in puzzles.built_in() if each.gnubg_id not in seen][:1]
            await practice_items.add(tx, member.guild_id, player.id, None, fresh, now)
            item = await practice_items.soonest(tx, player.id, now, secret)
    assert item
    return item


async def dealt(club: Club, member: Member, item_id: int, answers: int) -> PracticeItem:
    player = await players.find(club.db, member.guild_id, member.user_id)
    item = await practice_items.get(club.db, player.id, item_id) if player else None
    if not item or item.answers != answers:
        raise Refusal(_ANSWERED)
    return item


async def answer(club: Club, member: Member, item: PracticeItem, play: Play) -> Verdict:
    """A play as good as the best, to within an error's size, solves it too."""
    loss = await _loss(club, member, item.puzzle, play)
    is_solved = loss is not None and loss < ERROR_THRESHOLD
    streak = item.streak + 1 if is_solved else 0
    returns_at = club.now() + _RETURNS_AFTER_SECONDS[min(streak, len(_RETURNS_AFTER_SECONDS) - 1)]
    async with club.db.transaction() as tx:
        if not await practice_items.record_answer(tx, item, streak, returns_at):
            raise Refusal(_ANSWERED)
    return Verdict(is_solved, loss, returns_at)


async def _loss(club: Club, member: Member, puzzle: Puzzle, play: Play) -> float | None:
    setup = puzzle.setup
    if play.result == puzzle.best.result:
        return 0.0
    try:
        ranked = await club.coach.rank_plays(
            setup.position, puzzle.dice, setup.stakes, setup.on_roll, including=play, member=member.user_id
        )
    except CoachError:
        return None
    return next(each.loss for each in ranked if each.play.result == play.result)
