"""What a finished match changes."""

from collections import Counter
from dataclasses import replace

from bot.model.matches import MatchRecord
from bot.model.results import Result
from bot.model.standings import Standing
from bot.store.database import Reader, Transaction
from bot.store.tables import log, results, rolls, standings
from engine.actions import Roll, Win
from engine.color import Color
from engine.rating import rate


async def record(tx: Transaction, match: MatchRecord, winner: Color, now: float) -> None:
    """Store the result and both rating changes, in the transaction of the match's last action."""
    season = await standings.current_season(tx, match.guild_id)
    gammons = Counter(each.winner for each in await log.outcomes(tx, match.id) if each.win > Win.SINGLE)
    pair = [
        Result(
            match_id=match.id,
            player_id=match.players[color].id,
            guild_id=match.guild_id,
            season=season.number,
            opponent_id=match.players[color.opponent].id,
            won=int(color is winner),
            length=match.terms.length,
            finished_at=now,
            gammons=gammons[color],
        )
        for color in (winner, winner.opponent)
    ]
    if match.terms.rated:
        table = {each.player_id: await standings.get(tx, season, each.player_id) or Standing() for each in pair}
        pair = rated(pair[0], pair[1], table)
        await standings.save(tx, season, table)
    await results.insert(tx, pair)

    thrown = [each for each in await log.actions(tx, match.id) if isinstance(each, Roll)]
    for color in Color:
        own = Counter((max(each.dice), min(each.dice)) for each in thrown if each.by is color)
        await rolls.add(tx, match.guild_id, match.players[color].id, own)


async def at_stake(db: Reader, match: MatchRecord, loser: Color) -> float | None:
    """The rating points that losing the match would cost. None if it is unrated."""
    if not match.terms.rated:
        return None
    season = await standings.current_season(db, match.guild_id)
    winning, losing = [
        (await standings.get(db, season, match.players[color].id) or Standing()).rating
        for color in (loser.opponent, loser)
    ]
    return losing.points - rate(winning, losing, match.terms.length)[1].points


def rated(win: Result, loss: Result, table: dict[int, Standing]) -> list[Result]:
    """The two results with their rating changes, which are also made in `table`."""
    winner, loser = (table.get(each.player_id) or Standing() for each in (win, loss))
    won, lost = rate(winner.rating, loser.rating, win.length)
    table[win.player_id] = replace(winner, rating=won, wins=winner.wins + 1)
    table[loss.player_id] = replace(loser, rating=lost, losses=loser.losses + 1)
    return [
        replace(win, rating_before=winner.rating.points, rating_after=won.points),
        replace(loss, rating_before=loser.rating.points, rating_after=lost.points),
    ]
