"""How often each player has had each roll."""

from collections import Counter

from bot.store.database import Reader, Transaction
from engine.dice import Dice


async def add(tx: Transaction, home_id: int, player_id: int, rolls: Counter[Dice]) -> None:
    """Dice are given larger first."""
    await tx.execute_many(
        """INSERT INTO rolls (home_id, player_id, high, low, times) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (home_id, player_id, high, low) DO UPDATE SET times = rolls.times + excluded.times""",
        ((home_id, player_id, *dice, times) for dice, times in rolls.items()),
    )


async def of_player(db: Reader, home_id: int, player_id: int) -> Counter[Dice]:
    rows = await db.rows("SELECT high, low, times FROM rolls WHERE home_id = ? AND player_id = ?", home_id, player_id)
    return Counter({(high, low): times for high, low, times in rows})


async def of_server(db: Reader, home_id: int) -> Counter[Dice]:
    rows = await db.rows("SELECT high, low, sum(times) FROM rolls WHERE home_id = ? GROUP BY high, low", home_id)
    return Counter({(high, low): times for high, low, times in rows})
