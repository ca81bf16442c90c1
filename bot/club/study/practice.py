"""Members' own blunders, dealt back to them until they get them right."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.study import fair_play, puzzles
from bot.coach.analysis import ERROR_THRESHOLD, TurnAnalysis
from bot.coach.errors import CoachError
from bot.coach.outside import advise
from bot.coach.review import Review
from bot.model.matches import MatchRecord
from bot.model.players import Member
from bot.model.study.puzzles import Answer, PracticeItem
from bot.model.study.topics import Topic
from bot.store.database import Reader, Transaction
from bot.store.tables import players
from bot.store.tables.study import daily_puzzles, practice_items
from engine.color import Color
from engine.formats.positions.ids import Setup
from engine.text import Typed, plural, say

_DAY = 24 * 3600
_RETURNS_AFTER_SECONDS = (600, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY, 60 * _DAY)
"""By how many times in a row the position has been solved."""
_ANSWERED = say("You have already answered that one. {practice} gives you the next.", practice=Typed("/practice"))
MOST_CHOSEN = 1000
_SORTED_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class Verdict:
    is_solved: bool
    returns_at: float
    explanation: puzzles.Explanation


async def collect(
    tx: Transaction, record: MatchRecord, review: Review, findings: Sequence[TurnAnalysis], now: float
) -> None:
    """Add a finished match's blunders to their makers' practice, the worst first."""
    for color in Color:
        own = (each for each in review.mistakes if each.by is color and each.is_blunder)
        if record.players[color].user_id:
            blunders = [puzzles.from_mistake(each, findings[each.turn_index]) for each in own]
            await practice_items.add(tx, record.home_id, record.players[color].id, record.id, blunders, now)


async def choose(club: Club, member: Member, setup: Setup) -> None:
    """Add a position that the member has been looking at."""
    setup = puzzles.as_stored(setup)
    await fair_play.check(club, setup.position)
    if not (
        puzzle := puzzles.from_advice(setup, await advise(club.coach_in(member.home), setup, member=member.user_id))
    ):
        raise Refusal(say("There is nothing to decide in that position, so nothing to practise."))
    async with club.writing(member.home) as tx:
        player = await players.enrol(tx, member)
        if await practice_items.count_chosen(tx, player.id) >= MOST_CHOSEN:
            raise Refusal(
                plural(
                    "You have added {count} position to your practice, which is the limit.",
                    "You have added {count} positions to your practice, which is the limit.",
                    MOST_CHOSEN,
                )
            )
        await practice_items.add(tx, member.home_id, player.id, None, [puzzle], club.now(), chosen=True)


async def deal(club: Club, member: Member, topic: Topic | None = None) -> PracticeItem:
    """Never today's puzzle or a locked position, whose answers it would give away."""
    if topic:
        await _sort_by_topic(club, member)
    homes = {member.home, *await players.in_sight(club.db, member)}
    secrets = {daily.puzzle.gnubg_id for home in homes if (daily := await daily_puzzles.open_in(club.db, home.id))}
    while item := await _next(club, member, topic, secrets):
        if not await fair_play.is_locked(club, item.puzzle.setup.position):
            return item
        secrets.add(item.puzzle.gnubg_id)
    raise Refusal(
        # Translators: {practice} is a command, and {kind} is the name of its option.
        say(
            "I have no position of that kind for you just now. Try {practice} without {kind}.",
            practice=Typed("/practice"),
            kind=Typed("kind"),
        )
    )


async def dealt(club: Club, member: Member, item_id: int, answers: int) -> PracticeItem:
    item = await practice_items.get(club.db, await _owners(club.db, member), item_id)
    if not item or item.answers != answers:
        raise Refusal(_ANSWERED)
    return item


async def answer(club: Club, member: Member, item: PracticeItem, given: Answer) -> Verdict:
    """An answer as good as the best, to within an error's size, solves it too."""
    await fair_play.check(club, item.puzzle.setup.position)
    explanation = await puzzles.explain(club.coach_in(member.home), item.puzzle, given, member=member.user_id)
    is_solved = explanation.loss is not None and explanation.loss < ERROR_THRESHOLD
    streak = item.streak + 1 if is_solved else 0
    returns_at = club.now() + _RETURNS_AFTER_SECONDS[min(streak, len(_RETURNS_AFTER_SECONDS) - 1)]
    async with club.db.transaction() as tx:
        if not await practice_items.record_answer(tx, item, streak, returns_at):
            raise Refusal(_ANSWERED)
    return Verdict(is_solved, returns_at, explanation)


async def _owners(db: Reader, member: Member) -> list[int]:
    """The players whose positions may be dealt where the member is."""
    return [player.id for player in (await players.in_sight(db, member)).values()]


async def _next(club: Club, member: Member, topic: Topic | None, secrets: set[str]) -> PracticeItem | None:
    """A position that is due, or else a new built-in one."""
    async with club.writing(member.home) as tx:
        player, now = await players.enrol(tx, member), club.now()
        owners = await _owners(tx, member)
        item = await practice_items.soonest(tx, owners, now, secrets, topic)
        if item and item.due_at <= now:
            return item
        seen = await practice_items.positions_of(tx, owners) | secrets
        fresh = [each for each in puzzles.built_in() if each.gnubg_id not in seen and topic in (None, each.topic)]
        await practice_items.add(tx, member.home_id, player.id, None, fresh[:1], now)
        return await practice_items.soonest(tx, owners, now, secrets, topic)


async def _sort_by_topic(club: Club, member: Member) -> None:
    """Without the evaluator, only the cube decisions and the built-in positions have one."""
    if items := await practice_items.without_topic(club.db, await _owners(club.db, member), _SORTED_AT_ONCE):
        with suppress(CoachError):
            topics = await club.coach_in(member.home).game_plans(
                (each.puzzle.setup.position for each in items), member=member.user_id
            )
            async with club.db.transaction() as tx:
                await practice_items.set_topics(tx, zip(items, topics, strict=True))
