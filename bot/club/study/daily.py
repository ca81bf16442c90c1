"""The daily puzzle. However long the bot was away, it comes back with one answer and one new puzzle."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.club import house_rules
from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.study import puzzles
from bot.model.backoff import Backoff
from bot.model.players import Member
from bot.model.study.puzzles import Answer, DailyPuzzle, Puzzle, Schedule, Vote, answer_text
from bot.store.database import Reader
from bot.store.tables import players
from bot.store.tables.study import daily_puzzles, practice_items
from engine.text import say

_SHORTEST_SECONDS = 12 * 3600
"""A puzzle that starts late skips its usual hour rather than close before people have seen it."""
_BACKOFF = Backoff(first_seconds=30, retries=8)


async def choose(club: Club, home_id: int, channel_id: int | None, hour: int | None, is_local: bool | None) -> Schedule:
    """No channel turns the puzzle off. One that is open still runs its course and is revealed."""
    async with club.db.transaction() as tx:
        old = await daily_puzzles.schedule(tx, home_id)
        due_at = old.due_at if await daily_puzzles.open_in(tx, home_id) else club.now() if channel_id else None
        chosen = Schedule(
            channel_id, old.hour if hour is None else hour, due_at, old.is_local if is_local is None else int(is_local)
        )
        await daily_puzzles.set_schedule(tx, home_id, chosen)
    return chosen


async def servers_due(club: Club) -> list[int]:
    return await daily_puzzles.servers_due(club.db, club.shards, club.now())


async def turn_the_day(club: Club, home_id: int) -> None:
    async with club.db.transaction() as tx:
        now, schedule = club.now(), await daily_puzzles.schedule(tx, home_id)
        if schedule.due_at is None or schedule.due_at > now:
            return
        await daily_puzzles.close(tx, home_id, now)
        due_at = None
        if schedule.channel_id:
            zone = await house_rules.time_zone(tx, home_id) if schedule.is_local else UTC
            earliest = datetime.fromtimestamp(now + _SHORTEST_SECONDS, zone)
            that_day = earliest.replace(hour=schedule.hour, minute=0, second=0, microsecond=0)
            due_at = (that_day + timedelta(days=that_day < earliest)).timestamp()
            await daily_puzzles.insert(tx, home_id, schedule.channel_id, await _pick(tx, home_id), now, due_at)
        await daily_puzzles.set_schedule(tx, home_id, replace(schedule, due_at=due_at))


async def servers_owed(club: Club) -> list[int]:
    return await daily_puzzles.servers_owed(club.db, club.shards, club.now())


async def owed_in(club: Club, home_id: int) -> list[DailyPuzzle]:
    return await daily_puzzles.owed_in(club.db, home_id, club.now())


async def claim(club: Club, daily: DailyPuzzle) -> bool:
    """Recorded before the post, unlike a board: a crash may cost a day's puzzle, but can never double it."""
    async with club.db.transaction() as tx:
        return await daily_puzzles.claim(tx, daily)


async def posted(club: Club, daily: DailyPuzzle, message_id: int) -> None:
    async with club.db.transaction() as tx:
        await daily_puzzles.set_message(tx, daily.id, message_id)


async def retry_later(club: Club, daily: DailyPuzzle) -> None:
    if retry_at := _BACKOFF.retry_at(club.now(), daily.failures):
        async with club.db.transaction() as tx:
            await daily_puzzles.set_retry(tx, daily, retry_at)


async def open_to(db: Reader, member: Member, daily_id: int) -> DailyPuzzle:
    daily = await daily_puzzles.get(db, member.home_id, daily_id)
    if not daily or daily.closed:
        raise Refusal(say("That puzzle is closed. Look further down the channel for its answer."))
    player = await players.find(db, member.home_id, member.user_id)
    if player and (play := await daily_puzzles.vote_of(db, daily.id, player.id)):
        # Translators: {answer} is a play in notation, or a button's label such as "No double".
        raise Refusal(say("You have answered this one: {answer}. Each member answers once.", answer=answer_text(play)))
    return daily


async def vote(club: Club, member: Member, daily_id: int, given: Answer) -> None:
    async with club.db.transaction() as tx:
        daily = await open_to(tx, member, daily_id)
        is_right = daily.puzzle.is_best(given)
        await daily_puzzles.vote(tx, daily, (await players.enrol(tx, member)).id, str(given), is_right=is_right)


async def votes(club: Club, daily: DailyPuzzle) -> list[Vote]:
    return await daily_puzzles.votes(club.db, daily.id)


async def _pick(db: Reader, home_id: int) -> Puzzle:
    """Built-in ones are taken from the end, since practice deals them from the start."""
    if own := await practice_items.unused_from_matches(db, home_id, puzzles.CLEAR_MARGIN):
        return own
    used = await daily_puzzles.times_used(db, home_id)
    return min(reversed(puzzles.built_in()), key=lambda each: used.get(each.gnubg_id, 0))
