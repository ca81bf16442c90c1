"""The coach's findings, turn by turn, in the form that the coach wrote them."""

from bot.model.matches import MatchRecord
from bot.store.database import Reader, Transaction

TurnKey = tuple[int, int]
"""A game's number, and a turn's index within it."""


async def of_match(db: Reader, match_id: int, first_game: int = 1) -> dict[TurnKey, str]:
    rows = await db.rows(
        "SELECT game, turn, analysis FROM analyses WHERE match_id = ? AND game >= ?", match_id, first_game
    )
    return {(game, turn): analysis for game, turn, analysis in rows}


async def save(tx: Transaction, record: MatchRecord, analyses: dict[TurnKey, str]) -> None:
    await tx.execute_many(
        "INSERT INTO analyses (match_id, game, turn, home_id, analysis) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        ((record.id, *key, record.home_id, analysis) for key, analysis in analyses.items()),
    )


async def mark_analysed(tx: Transaction, record: MatchRecord) -> bool:
    """Note that analysis has caught up with `record`. False if that was known already."""
    return bool(
        await tx.rows(
            "UPDATE matches SET analysed_seq = ? WHERE id = ? AND analysed_seq < ? RETURNING id",
            record.seq,
            record.id,
            record.seq,
        )
    )
