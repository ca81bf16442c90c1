"""Who the players are. A member has one player in each server."""

from dataclasses import astuple, fields

from bot.model.levels import Level
from bot.model.players import Member, Player, Preferences, Someone
from bot.store.database import Reader, Row, Transaction

_PREFERENCES = [field.name for field in fields(Preferences)]
_COLUMNS = (
    *("id", "user_id", "name", "level", "away_until", "solved_exercises", "is_new", "is_excluded", "is_guest"),
    *_PREFERENCES,
)
PLAYER_WIDTH = len(_COLUMNS) + 1
_LONGEST_TAGGED_NAME = 40
FORGOTTEN_NAME = "Former member"


def player_columns(table: str) -> str:
    """The columns that `read_player` takes, for queries that join players. The last is NULL without a namesake.

    A guest gives way: it is their name that is tagged, and not that of a member who shares it.
    """
    username = f"""(SELECT {table}.username FROM players namesake WHERE namesake.guild_id = {table}.guild_id
        AND lower(namesake.name) = lower({table}.name) AND namesake.id <> {table}.id
        AND (namesake.user_id <> {table}.user_id
            OR ({table}.is_guest = 1 AND (namesake.is_guest = 1 OR namesake.user_id IS NOT NULL))) LIMIT 1)"""
    return ", ".join((*(f"{table}.{column}" for column in _COLUMNS), username))


def read_player(row: Row) -> Player:
    key, user_id, name, level, away_until, solved, *flags, username = row[:PLAYER_WIDTH]
    is_new, is_excluded, is_guest, *chosen = map(bool, flags)
    if username is not None:
        tag = f" ({f'#{key}' if username in ('', name) else username})"
        name = name[: _LONGEST_TAGGED_NAME - len(tag)] + tag
    preferences, level = Preferences(*chosen), level and Level(level)
    return Player(key, user_id, name, preferences, level, away_until, is_new, solved, is_excluded, is_guest)


async def find(db: Reader, guild_id: int, user_id: int) -> Player | None:
    row = await db.row(
        f"SELECT {player_columns('p')} FROM players p WHERE guild_id = ? AND user_id = ?", guild_id, user_id
    )
    return read_player(row) if row else None


async def get(db: Reader, player_id: int | None) -> Player | None:
    row = await db.row(f"SELECT {player_columns('p')} FROM players p WHERE id = ?", player_id)
    return read_player(row) if row else None


async def of(db: Reader, who: Someone) -> Player | None:
    return await (get(db, who.id) if isinstance(who, Player) else find(db, who.guild_id, who.user_id))


async def in_server(db: Reader, guild_id: int, player_id: int) -> Player | None:
    row = await db.row(
        f"SELECT {player_columns('p')} FROM players p WHERE id = ? AND guild_id = ?", player_id, guild_id
    )
    return read_player(row) if row else None


async def lately_active(db: Reader, guild_id: int, limit: int, *, with_guests: bool) -> list[Player]:
    """Those who may compete, by their last result. A guest who has none comes first, having just been added."""
    rows = await db.rows(
        f"""SELECT {player_columns("p")} FROM players p
            WHERE guild_id = ? AND is_excluded = 0 AND (user_id IS NOT NULL OR (is_guest = 1 AND 1 = ?))
            ORDER BY coalesce((SELECT max(finished_at) FROM results WHERE player_id = p.id), is_guest * 1e12) DESC, id
            LIMIT ?""",
        *(guild_id, int(with_guests), limit),
    )
    return list(map(read_player, rows))


async def enrol(tx: Transaction, member: Member) -> Player:
    """The member's player, created if need be, under their present name."""
    rows = await tx.rows(
        f"""INSERT INTO players (guild_id, user_id, name, username) VALUES (?, ?, ?, ?)
            ON CONFLICT (user_id, guild_id) DO UPDATE SET name = excluded.name, username = excluded.username
            RETURNING {player_columns("players")}""",
        member.guild_id,
        member.user_id,
        member.name,
        member.username,
    )
    return read_player(rows[0])


async def computer(tx: Transaction, guild_id: int, level: Level) -> Player:
    rows = await tx.rows(
        f"""INSERT INTO players (guild_id, level, name) VALUES (?, ?, ?)
            ON CONFLICT (guild_id, level) DO UPDATE SET name = excluded.name
            RETURNING {player_columns("players")}""",
        guild_id,
        level.value,
        f"Computer ({level.value})",
    )
    return read_player(rows[0])


async def everywhere(db: Reader, user_id: int) -> list[Player]:
    """The user's players in all servers. A transaction must ask this first, and may then write in any of them."""
    if isinstance(db, Transaction):
        await db.span_servers()
    rows = await db.rows(f"SELECT {player_columns('p')} FROM players p WHERE user_id = ? ORDER BY id", user_id)
    return [read_player(row) for row in rows]


async def forget(tx: Transaction, player: Player) -> None:
    """The key stays, so that opponents' records stay whole, but nothing leads from it to a person.

    An exclusion moves to a new row, with no name and no past.
    """
    guild_id = await tx.value(
        """UPDATE players SET user_id = NULL, name = ?, username = '', away_until = 0, alerted_at = 0,
               solved_exercises = 0, is_excluded = 0, is_guest = 0, linked_to = NULL WHERE id = ? RETURNING guild_id""",
        *(FORGOTTEN_NAME, player.id),
    )
    await tx.execute("DELETE FROM aliases WHERE player_id = ?", player.id)
    await set_preferences(tx, player.id, Preferences())
    if player.user_id and player.is_excluded:
        await exclude(tx, (await enrol(tx, Member(guild_id, player.user_id, ""))).id)


async def exclude(tx: Transaction, player_id: int) -> None:
    await tx.execute("UPDATE players SET is_excluded = 1 WHERE id = ?", player_id)


async def readmit(tx: Transaction, player_id: int) -> None:
    """A row that was kept for the exclusion alone goes with it."""
    await tx.execute("UPDATE players SET is_excluded = 0 WHERE id = ?", player_id)
    await tx.execute("DELETE FROM players WHERE id = ? AND name = ''", player_id)


async def set_preferences(tx: Transaction, player_id: int, preferences: Preferences) -> None:
    await tx.execute(
        f"UPDATE players SET {' = ?, '.join(_PREFERENCES)} = ? WHERE id = ?",
        *map(int, astuple(preferences)),
        player_id,
    )


async def add_solved_exercises(tx: Transaction, player_id: int, bits: int) -> None:
    await tx.execute("UPDATE players SET solved_exercises = solved_exercises | ? WHERE id = ?", bits, player_id)


async def welcome(tx: Transaction, player_id: int) -> None:
    await tx.execute("UPDATE players SET is_new = 0 WHERE id = ?", player_id)


async def claim_alerts(
    tx: Transaction, guild_id: int, except_id: int, now: float, quiet_since: float, most: int
) -> list[int]:
    """The users who want to hear of a game and have not since `quiet_since`, those who waited longest first."""
    rows = await tx.rows(
        """UPDATE players SET alerted_at = ? WHERE id IN (
               SELECT id FROM players WHERE guild_id = ? AND game_alerts = 1 AND alerted_at <= ? AND id <> ?
                   AND away_until <= ? ORDER BY alerted_at LIMIT ?
           ) RETURNING user_id""",
        *(now, guild_id, quiet_since, except_id, now, most),
    )
    return sorted(row[0] for row in rows)
