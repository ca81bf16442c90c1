"""Each player's rating and record in rated matches."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.store.database import Reader, Transaction
from bot.store.players import PLAYER_WIDTH, Player, player_columns, read_player
from engine.rating import Rating


@dataclass(frozen=True, slots=True)
class Standing:
    rating: Rating = field(default_factory=Rating)
    wins: int = 0
    losses: int = 0


async def get(db: Reader, player_id: int) -> Standing | None:
    row = await db.row("SELECT rating, experience, wins, losses FROM standings WHERE player_id = ?", player_id)
    return Standing(Rating(row[0], row[1]), row[2], row[3]) if row else None


async def save(tx: Transaction, guild_id: int, table: Mapping[int, Standing]) -> None:
    """`table` is by player id."""
    await tx.execute_many(
        """INSERT INTO standings (player_id, guild_id, rating, experience, wins, losses) VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT (player_id) DO UPDATE SET rating = excluded.rating, experience = excluded.experience,
                                                 wins = excluded.wins, losses = excluded.losses""",
        (
            (player_id, guild_id, each.rating.points, each.rating.experience, each.wins, each.losses)
            for player_id, each in table.items()
        ),
    )


async def replace_all(tx: Transaction, guild_id: int, table: Mapping[int, Standing]) -> None:
    await tx.execute("DELETE FROM standings WHERE guild_id = ?", guild_id)
    forgotten = await tx.rows("SELECT id FROM players WHERE guild_id = ? AND user_id IS NULL", guild_id)
    await save(tx, guild_id, {key: table[key] for key in table.keys() - {row[0] for row in forgotten}})


async def delete(tx: Transaction, player_id: int) -> None:
    await tx.execute("DELETE FROM standings WHERE player_id = ?", player_id)


async def page(db: Reader, guild_id: int, offset: int, limit: int) -> list[tuple[Player, Standing]]:
    rows = await db.rows(
        f"""SELECT {player_columns("p")}, s.rating, s.experience, s.wins, s.losses
            FROM standings s JOIN players p ON p.id = s.player_id
            WHERE s.guild_id = ? ORDER BY s.rating DESC, s.player_id LIMIT ? OFFSET ?""",
        guild_id,
        limit,
        offset,
    )
    return [(read_player(row), Standing(Rating(*row[PLAYER_WIDTH:-2]), *row[-2:])) for row in rows]


async def rank(db: Reader, guild_id: int, player_id: int, standing: Standing) -> int:
    ahead: int = await db.value(
        """SELECT (SELECT count(*) FROM standings WHERE guild_id = ? AND rating > ?)
                + (SELECT count(*) FROM standings WHERE guild_id = ? AND rating = ? AND player_id < ?)""",
        *(guild_id, standing.rating.points) * 2,
        player_id,
    )
    return ahead + 1
