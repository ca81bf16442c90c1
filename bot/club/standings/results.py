"""What a finished match changes."""

import math
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.club.standings import calendars, early, skill
from bot.model.matches import MatchRecord
from bot.model.notices import News, Notice
from bot.model.results import Report, Result
from bot.model.standings import Order, Season, Standing
from bot.store.database import Reader, Transaction
from bot.store.tables import log, notices
from bot.store.tables.ratings import live_tables, reratings, results, rolls, seasons, standings
from engine.actions import Roll, Win
from engine.color import Color
from engine.rating import RatingRules, rate


async def record(tx: Transaction, match: MatchRecord, winner: Color, now: float, season: Season | None = None) -> None:
    """Store the result and both rating changes, in the transaction of the match's last action."""
    season = season or await seasons.current(tx, match.home_id)
    actions, outcomes = await log.actions(tx, match.id), await log.outcomes(tx, match.id)
    is_early = early.was_given_up_early(actions, outcomes, winner, match.terms.length)
    gammons = Counter(each.winner for each in outcomes if each.win > Win.SINGLE)
    pair = [
        Result(
            match_id=match.id,
            player_id=match.players[color].id,
            home_id=match.home_id,
            season=season.number,
            opponent_id=match.players[color.opponent].id,
            won=int(color is winner),
            length=match.terms.length,
            finished_at=now,
            gammons=gammons[color],
            early=int(is_early),
            reported=int(match.is_reported),
        )
        for color in (winner, winner.opponent)
    ]
    await (_rate(tx, season, pair) if match.terms.rated else results.insert(tx, pair))
    thrown = [each for each in actions if isinstance(each, Roll)]
    for color in Color:
        own = Counter((max(each.dice), min(each.dice)) for each in thrown if each.by is color)
        await rolls.add(tx, match.home_id, match.players[color].id, own)


async def record_reported(tx: Transaction, match: MatchRecord, report: Report, former_id: int | None) -> None:
    """It is rated as if it had been entered on its own date, or else when the one that it replaces was."""
    moment, season = match.started_at, None
    if former_id:
        old, _ = await results.of_match(tx, former_id)
        moment, season = old.finished_at, Season(old.home_id, old.season)
        await strike_out(tx, [former_id])
        await results.set_replaced(tx, former_id, match.id)
        if old.void:
            await notices.add(tx, Notice(old.home_id, News.RESULT_CHANGED, former_id))
    if report.played_on:
        calendar = await calendars.of_server(tx, match.home_id)
        moment = calendar.moment_on(report.played_on)
        season = Season(match.home_id, calendar.season_at(moment))
    await record(tx, match, Color.WHITE, moment, season)
    await results.describe(tx, match.id, report, former_id)
    if season and match.terms.rated:
        await reratings.ask(tx, season)


async def strike_out(tx: Transaction, match_ids: Iterable[int]) -> None:
    """Void those that have a result that counts. Their seasons are then due to be rated again."""
    await _changed(tx, [each for key in match_ids for each in await results.set_void(tx, key, is_void=True)])


async def restore(tx: Transaction, match_ids: Iterable[int]) -> None:
    await _changed(tx, [each for key in match_ids for each in await results.set_void(tx, key, is_void=False)])


async def reconsider(tx: Transaction, affected: Collection[tuple[Season, int]]) -> None:
    """Work out each player's PR in that season again now, and have the seasons rated again soon."""
    for season, player_id in affected:
        await standings.keep_place(tx, season, player_id)
        await skill.refresh(tx, season, player_id)
    for season in {season for season, _ in affected}:
        await reratings.ask(tx, season)


async def at_stake(db: Reader, match: MatchRecord, loser: Color) -> float | None:
    """The rating points that losing the match would cost. None if it is unrated."""
    if not match.terms.rated:
        return None
    season = await seasons.current(db, match.home_id)
    rules = (await seasons.get(db, season)).rules
    winning, losing = [
        (await standings.get(db, season, match.players[color].id) or Standing(rules.newcomer)).rating
        for color in (loser.opponent, loser)
    ]
    return losing.points - rate(winning, losing, match.terms.length, has_ramp=rules.has_ramp)[1].points


def rated(win: Result, loss: Result, table: dict[int, Standing], rules: RatingRules, early_gain: float) -> list[Result]:
    """The two results with their rating changes, which are also made in `table`.

    `early_gain` is what the winner has had already from this opponent's early losses.
    """
    winner, loser = (table.get(each.player_id) or Standing(rules.newcomer) for each in (win, loss))
    won, lost = rate(winner.rating, loser.rating, win.length, has_ramp=rules.has_ramp)
    if win.early:
        allowed = max(math.floor(100 * (early.MOST_GAIN - early_gain - win.former_gain)) / 100, 0)
        won = replace(won, points=min(won.points, winner.rating.points + allowed))
    table[win.player_id] = replace(winner, rating=won, wins=winner.wins + 1)
    table[loss.player_id] = replace(loser, rating=lost, losses=loser.losses + 1)
    return [
        replace(win, rating_before=winner.rating.points, rating_after=won.points),
        replace(loss, rating_before=loser.rating.points, rating_after=lost.points),
    ]


async def _changed(tx: Transaction, changed: list[Result]) -> None:
    await notices.add(tx, *(Notice(each.home_id, News.RESULT_CHANGED, each.match_id) for each in changed if each.won))
    await reconsider(tx, {(Season(each.home_id, each.season), each.player_id) for each in changed if each.is_rated})


async def _rate(tx: Transaction, season: Season, pair: list[Result]) -> None:
    win, loss = pair
    if win.early:
        win = replace(win, former_gain=await results.former_gain(tx, win))
    table = {each.player_id: found for each in pair if (found := await standings.get(tx, season, each.player_id))}
    before = {key: await standings.rank(tx, season, Order.RATING, standing) for key, standing in table.items()}
    rules = (await seasons.get(tx, season)).rules
    pair = rated(win, loss, table, rules, await results.early_gain(tx, win) if win.early else 0)
    await standings.save(tx, season, table)
    await results.insert(tx, pair)
    await standings.qualify(tx, season, table)
    for each in pair:
        standing = await standings.get(tx, season, each.player_id)
        after = await standings.rank(tx, season, Order.RATING, standing) if standing else None
        await results.set_ranks(tx, replace(each, rank_before=before.get(each.player_id), rank_after=after))
    await live_tables.touch(tx, season.home_id)
