"""Seasons. Each starts everyone afresh, and a match counts in the one in which it ends."""

from dataclasses import replace
from typing import Any

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.club.questions import Answers, ChangeRatings
from bot.model.notices import News, Notice
from bot.model.players import Player
from bot.model.standings import Order, Season, SeasonPlan, SeasonRecord
from bot.store.database import Reader, Transaction
from bot.store.tables import notices
from bot.store.tables.ratings import live_tables, reratings, seasons, standings
from engine.text import Typed, plural, say

_LONGEST_YEARS = 5


async def present(club: Club, home_id: int) -> SeasonRecord:
    return await seasons.get(club.db, await seasons.current(club.db, home_id))


async def propose(club: Club, home_id: int, plan_id: int, plan: SeasonPlan) -> None:
    """Keep it until the admin has said which season it is for."""
    _check_end(plan, club.now())
    async with club.db.transaction() as tx:
        await seasons.propose(tx, home_id, plan_id, plan)


async def start(
    club: Club, home_id: int, number: int, plan_id: int, channel_id: int
) -> tuple[SeasonRecord, SeasonRecord]:
    """Gives the season that has ended, and the new one. A `plan_id` of 0 is for no name and no end."""
    async with club.db.transaction() as tx:
        old = await seasons.current(tx, home_id)
        if old.number + 1 != number:
            raise Refusal(say("Season {number} has already begun.", number=number))
        plan = await _proposed(tx, club, home_id, plan_id) if plan_id else SeasonPlan()
        new = SeasonRecord(number, plan, channel_id if plan.ends_at else None)
        return await _turn(tx, club, old, new, channel_id, announce=False), new


async def amend(club: Club, home_id: int, number: int, plan_id: int, channel_id: int) -> SeasonRecord:
    """Give the present season a name or an end. What the plan leaves out stays."""
    async with club.db.transaction() as tx:
        season, plan = await seasons.current(tx, home_id), await _proposed(tx, club, home_id, plan_id)
        if season.number != number:
            raise Refusal(say("Season {number} is over.", number=number))
        old = await seasons.get(tx, season)
        merged = SeasonPlan(plan.name or old.plan.name, plan.ends_at or old.plan.ends_at)
        record = replace(old, plan=merged, channel_id=channel_id if plan.ends_at else old.channel_id)
        await seasons.save(tx, home_id, record, club.now())
        await live_tables.touch(tx, home_id)
    return record


async def change_rules(club: Club, home_id: int, changes: dict[str, Any], answers: Answers) -> SeasonRecord:
    """For the present season, which is then due to be rated again, and those to come."""
    async with club.db.transaction() as tx:
        old = await seasons.get(tx, season := await seasons.current(tx, home_id))
        new = replace(old, rules=replace(old.rules, **changes))
        if new.rules != old.rules:
            answers.to(ChangeRatings(old.number, old.rules, new.rules))
            await seasons.save(tx, home_id, new, club.now())
            await reratings.ask(tx, season)
    return new


async def ending(club: Club) -> list[Season]:
    return await seasons.ending(club.db, club.shards, club.now())


async def end(club: Club, season: Season) -> SeasonRecord | None:
    """On its date. Gives it for as long as its end is to be announced."""
    async with club.db.transaction() as tx:
        record = await seasons.get(tx, season)
        if not record.channel_id or not record.plan.ends_at or record.plan.ends_at > club.now():
            return None
        if season == await seasons.current(tx, season.home_id):
            return await _turn(tx, club, season, SeasonRecord(season.number + 1), record.channel_id, announce=True)
        return record


async def announced(club: Club, season: Season) -> None:
    async with club.db.transaction() as tx:
        await seasons.save(tx, season.home_id, replace(await seasons.get(tx, season), channel_id=None), club.now())


async def crown_again(tx: Transaction, club: Club, season: Season) -> None:
    """After a correction in a season that has ended. A champion who has been forgotten is not replaced."""
    record = await seasons.get(tx, season)
    former = record.champion
    if not former.is_forgotten if former else record.ended_in:
        is_changed = (await crown(tx, club, season)).champion != former
        if is_changed and not record.channel_id:
            await notices.add(tx, Notice(season.home_id, News.RECROWNED, season.number, (former.id,) if former else ()))


async def crown(tx: Transaction, club: Club, season: Season) -> SeasonRecord:
    record = replace(await seasons.get(tx, season), champion=await _leader(tx, season))
    await seasons.save(tx, season.home_id, record, club.now())
    return record


async def _turn(
    tx: Transaction, club: Club, old: Season, new: SeasonRecord, channel_id: int, *, announce: bool
) -> SeasonRecord:
    record = replace(await seasons.get(tx, old), champion=await _leader(tx, old))
    ended = replace(record, channel_id=channel_id if announce else None, ended_in=channel_id)
    for each in (ended, replace(new, rules=ended.rules)):
        await seasons.save(tx, old.home_id, each, club.now())
    await live_tables.touch(tx, old.home_id)
    return ended


async def _leader(db: Reader, season: Season) -> Player | None:
    return next((player for player, _ in await standings.page(db, season, Order.RATING, 0, 1)), None)


async def _proposed(db: Reader, club: Club, home_id: int, plan_id: int) -> SeasonPlan:
    if not (plan := await seasons.proposed(db, home_id, plan_id)):
        raise Refusal(
            say("That question has been replaced by a later one. Use {season} again.", season=Typed("/admin season"))
        )
    _check_end(plan, club.now())
    return plan


def _check_end(plan: SeasonPlan, now: float) -> None:
    if plan.ends_at is not None and not now < plan.ends_at <= now + _LONGEST_YEARS * 365 * 24 * 3600:
        raise Refusal(
            plural(
                "The season's end must be in the future, and within {count} year.",
                "The season's end must be in the future, and within {count} years.",
                _LONGEST_YEARS,
            )
        )
