"""How well members play, as opposed to how often they win."""

from collections.abc import Iterable
from dataclasses import replace

from bot.coach.review import PR_SCALE, Review
from bot.model.matches import MatchRecord
from bot.model.results import Result
from bot.model.standings import Season
from bot.store.database import Transaction
from bot.store.tables.ratings import results, standings
from engine.color import Color

RECENT_MATCHES = 20
FEWEST_DECISIONS = 100


def pr_over(graded: Iterable[Result], fewest_decisions: int = 1) -> float | None:
    played = [(each.decisions or 0, each.equity_lost or 0) for each in graded]
    decisions = sum(count for count, _ in played)
    return PR_SCALE * sum(lost for _, lost in played) / decisions if decisions >= fewest_decisions else None


async def record(tx: Transaction, match: MatchRecord, review: Review) -> None:
    for result in await results.of_match(tx, match.id):
        player = review.players[Color.WHITE if match.players.white.id == result.player_id else Color.RED]
        graded = replace(result, decisions=player.decisions, equity_lost=player.equity_lost, luck=player.luck)
        await results.set_performance(tx, graded)
        await refresh(tx, result)


async def refresh(tx: Transaction, result: Result) -> None:
    """Work out the standing PR of the result's player again, for the result's season."""
    season = Season(result.guild_id, result.season)
    recent = await results.last_graded(tx, season, result.player_id, RECENT_MATCHES)
    await standings.set_pr(tx, season, result.player_id, pr_over(recent, FEWEST_DECISIONS))
