"""Who the players are. A member has one player in each home."""

import json
from collections.abc import Mapping
from functools import lru_cache

from bot.model.homes import Home, Server
from bot.model.levels import Level
from bot.model.players import FORMER_MEMBER, Member, Player, Preferences, Someone, nameless
from bot.store.database import Reader, Row, Transaction
from bot.store.tables.homes import HOME_COLUMNS, join_home, read_home
from bot.store.tables.people import EVERYWHERE, read_chosen

_COLUMNS = (
    "id",
    "user_id",
    "name",
    "level",
    "away_until",
    "locale",
    "is_new",
    "is_excluded",
    "is_guest",
    "game_alerts",
    "preferences",
)
PLAYER_WIDTH = len(_COLUMNS) + 2
_LONGEST_TAGGED_NAME = 40
FORGOTTEN_NAME = str(FORMER_MEMBER)


def player_columns(table: str) -> str:
    """The columns that `read_player` takes, for queries that join players. The last is NULL without a namesake.

    A guest gives way: it is their name that is tagged, and not that of a member who shares it.
    """
    username = f"""(SELECT {table}.username FROM players namesake WHERE namesake.home_id = {table}.home_id
        AND lower(namesake.name) = lower({table}.name) AND namesake.id <> {table}.id
        AND (namesake.user_id <> {table}.user_id
            OR ({table}.is_guest = 1 AND (namesake.is_guest = 1 OR namesake.user_id IS NOT NULL))) LIMIT 1)"""
    personal = f"""(SELECT person.preferences FROM players person
        WHERE person.user_id = {table}.user_id AND person.home_id = {EVERYWHERE})"""
    return ", ".join((*(f"{table}.{column}" for column in _COLUMNS), personal, username))


def read_player(row: Row) -> Player:
    key, user_id, name, level, away_until, locale, *flags, own, personal, username = row[:PLAYER_WIDTH]
    is_new, is_excluded, is_guest, game_alerts = map(bool, flags)
    if name and username is not None:
        tag = f" ({f'#{key}' if username in ('', name) else username})"
        name = name[: _LONGEST_TAGGED_NAME - len(tag)] + tag
    preferences, has_name = _preferences(own, personal, game_alerts), bool(name)
    name, level = read_name(name, level), level and Level(level)
    return Player(key, user_id, name, preferences, level, away_until, is_new, is_excluded, is_guest, locale, has_name)


def read_name(name: str, level: str | None = None) -> str:
    """None is stored for the computer, or for someone who has been forgotten."""
    return name or str(nameless(Level(level) if level else None))


@lru_cache(maxsize=256)
def _preferences(own: str, personal: str | None, game_alerts: bool) -> Preferences:
    return Preferences(**read_chosen(personal) | read_chosen(own), game_alerts=game_alerts)


async def find(db: Reader, home_id: int, user_id: int) -> Player | None:
    row = await db.row(
        f"SELECT {player_columns('p')} FROM players p WHERE home_id = ? AND user_id = ?", home_id, user_id
    )
    return read_player(row) if row else None


async def get(db: Reader, player_id: int | None) -> Player | None:
    row = await db.row(f"SELECT {player_columns('p')} FROM players p WHERE id = ?", player_id)
    return read_player(row) if row else None


async def of(db: Reader, who: Someone) -> Player | None:
    return await (get(db, who.id) if isinstance(who, Player) else find(db, who.home_id, who.user_id))


async def in_server(db: Reader, home_id: int, player_id: int) -> Player | None:
    row = await db.row(f"SELECT {player_columns('p')} FROM players p WHERE id = ? AND home_id = ?", player_id, home_id)
    return read_player(row) if row else None


async def lately_active(db: Reader, home_id: int, limit: int, *, with_guests: bool) -> list[Player]:
    """Those who may compete, by their last result. A guest who has none comes first, having just been added."""
    rows = await db.rows(
        f"""SELECT {player_columns("p")} FROM players p
            WHERE home_id = ? AND is_excluded = 0 AND (user_id IS NOT NULL OR (is_guest = 1 AND 1 = ?))
            ORDER BY coalesce((SELECT max(finished_at) FROM results WHERE player_id = p.id), is_guest * 1e12) DESC, id
            LIMIT ?""",
        *(home_id, int(with_guests), limit),
    )
    return list(map(read_player, rows))


async def enrol(tx: Transaction, member: Member) -> Player:
    """The member's player, created if need be, under their present name."""
    rows = await tx.rows(
        f"""INSERT INTO players (home_id, user_id, name, username, locale) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (user_id, home_id) DO UPDATE SET name = excluded.name, username = excluded.username,
                locale = coalesce(nullif(excluded.locale, ''), players.locale)
            RETURNING {player_columns("players")}""",
        member.home_id,
        member.user_id,
        member.name,
        member.username,
        member.locale,
    )
    return read_player(rows[0])


async def computer(tx: Transaction, home_id: int, level: Level) -> Player:
    rows = await tx.rows(
        f"""INSERT INTO players (home_id, level, name) VALUES (?, ?, '')
            ON CONFLICT (home_id, level) DO UPDATE SET name = excluded.name
            RETURNING {player_columns("players")}""",
        home_id,
        level.value,
    )
    return read_player(rows[0])


async def everywhere(db: Reader, user_id: int) -> dict[Home, Player]:
    """The user's players in all homes."""
    rows = await db.rows(
        f"""SELECT {player_columns("p")}, p.home_id, {HOME_COLUMNS} FROM players p {join_home("p")}
            WHERE user_id = ? AND p.home_id <> {EVERYWHERE} ORDER BY p.id""",
        user_id,
    )
    return {read_home(row[PLAYER_WIDTH], row[PLAYER_WIDTH + 1 :]): read_player(row) for row in rows}


async def in_sight(db: Reader, member: Member) -> dict[Home, Player]:
    """Those of the member's players whose affairs may be shown where the member is now."""
    if member.home.sees_every_home:
        return await everywhere(db, member.user_id)
    player = await find(db, member.home_id, member.user_id)
    return {member.home: player} if player else {}


async def forget(tx: Transaction, player: Player) -> None:
    """The key stays, so that opponents' records stay whole, but nothing leads from it to a person.

    An exclusion moves to a new row, with no name and no past.
    """
    home_id = await tx.value(
        """UPDATE players SET user_id = NULL, name = '', username = '', locale = '', away_until = 0, alerted_at = 0,
               preferences = '{}', game_alerts = 0, is_excluded = 0, is_guest = 0, linked_to = NULL
           WHERE id = ? RETURNING home_id""",
        player.id,
    )
    await tx.execute("DELETE FROM aliases WHERE player_id = ?", player.id)
    if player.user_id and player.is_excluded:
        await exclude(tx, (await enrol(tx, Member(Server(home_id), player.user_id, ""))).id)


async def exclude(tx: Transaction, player_id: int) -> None:
    await tx.execute("UPDATE players SET is_excluded = 1 WHERE id = ?", player_id)


async def readmit(tx: Transaction, player_id: int) -> None:
    """A row that was kept for the exclusion alone goes with it."""
    await tx.execute("UPDATE players SET is_excluded = 0 WHERE id = ?", player_id)
    await tx.execute("DELETE FROM players WHERE id = ? AND user_id IS NOT NULL AND name = ''", player_id)


async def chosen_preferences(db: Reader, player_id: int) -> dict[str, bool]:
    """Those that hold in the player's home whatever the person's own are."""
    return read_chosen(await db.value("SELECT preferences FROM players WHERE id = ?", player_id))


async def set_chosen_preferences(tx: Transaction, player_id: int, chosen: Mapping[str, bool | str]) -> None:
    await tx.execute("UPDATE players SET preferences = ? WHERE id = ?", json.dumps(chosen), player_id)


async def set_game_alerts(tx: Transaction, player_id: int, *, wanted: bool) -> None:
    await tx.execute("UPDATE players SET game_alerts = ? WHERE id = ?", int(wanted), player_id)


async def welcome(tx: Transaction, player_id: int) -> None:
    await tx.execute("UPDATE players SET is_new = 0 WHERE id = ?", player_id)


async def claim_alerts(
    tx: Transaction, home_id: int, except_id: int, now: float, quiet_since: float, most: int
) -> list[int]:
    """The users who want to hear of a game and have not since `quiet_since`, those who waited longest first."""
    rows = await tx.rows(
        """UPDATE players SET alerted_at = ? WHERE id IN (
               SELECT id FROM players WHERE home_id = ? AND game_alerts = 1 AND alerted_at <= ? AND id <> ?
                   AND away_until <= ? ORDER BY alerted_at LIMIT ?
           ) RETURNING user_id""",
        *(now, home_id, quiet_since, except_id, now, most),
    )
    return sorted(row[0] for row in rows)
