"""What a finished match changes."""

from collections import Counter

from bot.store import log, results, rolls, standings
from bot.store.database import Transaction
from bot.store.matches import MatchRecord
from bot.store.results import Result
from bot.store.standings import Standing
from engine.actions import Roll
from engine.color import Color
from engine.rating import rate


async def record(tx: Transaction, match: MatchRecord, winner: Color, now: float) -> None:
    """Store the result and both rating changes, in the transaction of the match's last action."""
    ids = match.players[winner].id, match.players[winner.opponent].id
    ratings: list[tuple[float, ...]] = [(), ()]
    if match.terms.rated:
        before = [await standings.get(tx, player_id) or Standing() for player_id in ids]
        after = after_match(before[0], before[1], match.terms.length)
        await standings.save(tx, match.guild_id, dict(zip(ids, after, strict=True)))
        ratings = [(old.rating.points, new.rating.points) for old, new in zip(before, after, strict=True)]
    await results.insert(
        tx,
        [
            Result(match.id, ids[0], match.guild_id, ids[1], 1, match.terms.length, now, *ratings[0]),
            Result(match.id, ids[1], match.guild_id, ids[0], 0, match.terms.length, now, *ratings[1]),
        ],
    )
    thrown = [each for each in await log.actions(tx, match.id) if isinstance(each, Roll)]
    for color in Color:
        own = Counter((max(each.dice), min(each.dice)) for each in thrown if each.by is color)
        await rolls.add(tx, match.guild_id, match.players[color].id, own)


def after_match(winner: Standing, loser: Standing, length: int) -> tuple[Standing, Standing]:
    won, lost = rate(winner.rating, loser.rating, length)
    return Standing(won, winner.wins + 1, winner.losses), Standing(lost, loser.wins, loser.losses + 1)
