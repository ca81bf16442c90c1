"""Matches: each one's present state, and how much of it Discord has been shown."""

from dataclasses import dataclass, field

from bot.store.codec import read_snapshot, write_snapshot
from bot.store.database import Reader, Row, Transaction, Value
from bot.store.players import PLAYER_WIDTH, Player, player_columns, read_player
from bot.store.terms import Terms, Venue
from engine.color import ByColor, Color
from engine.match import Match


@dataclass(frozen=True, slots=True)
class MatchRecord:
    id: int
    players: ByColor[Player]
    terms: Terms
    origin: Venue
    """Where the match was arranged."""
    seed: bytes = field(repr=False)
    started_at: float
    state: Match
    channel_id: int | None
    """Where it is played; None until its thread exists."""
    salt: int | None = None
    """The id of the start message; nothing is rolled before there is one."""
    seq: int = 0
    """How many actions the log holds."""
    finished_at: float | None = None
    posted_seq: int = -1
    """Behind `seq` while a board is owed."""
    board_id: int | None = None
    """The latest message that showed the board."""
    analysed_seq: int = 0

    @property
    def guild_id(self) -> int:
        return self.origin.guild_id

    @property
    def where(self) -> int:
        """The channel to look in: the match's own, or while it has none, the one it came from."""
        return self.channel_id or self.origin.channel_id

    @property
    def names(self) -> ByColor[str]:
        return ByColor(self.players.white.name, self.players.red.name)

    @property
    def against_computer(self) -> bool:
        """The computer always plays Red."""
        return self.players.red.level is not None

    @property
    def computer_due(self) -> bool:
        playing = self.against_computer and self.salt is not None and not self.state.is_over
        return playing and self.state.awaited is Color.RED

    def color_of(self, user_id: int) -> Color | None:
        return next((color for color in Color if self.players[color].user_id == user_id), None)


_CHANGING = ("channel_id", "salt", "seq", "finished_at", "posted_seq", "board_id", "analysed_seq")
_SELECT = f"""
    SELECT {player_columns("w")}, {player_columns("r")}, m.id, m.guild_id, m.origin_id, m.parent_id, m.rated, m.tutor,
           m.seed, m.started_at, m.snapshot, {", ".join(f"m.{column}" for column in _CHANGING)}
    FROM matches m JOIN players w ON w.id = m.white_id JOIN players r ON r.id = m.red_id"""


async def insert(tx: Transaction, record: MatchRecord) -> int:
    match_id: int = await tx.value(
        """INSERT INTO matches
               (guild_id, origin_id, parent_id, white_id, red_id, rated, tutor, seed, started_at, snapshot, channel_id)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        record.guild_id,
        record.origin.channel_id,
        record.origin.parent_id,
        record.players.white.id,
        record.players.red.id,
        int(record.terms.rated),
        int(record.terms.tutor),
        record.seed.hex(),
        record.started_at,
        write_snapshot(record.state),
        record.channel_id,
    )
    return match_id


async def save(tx: Transaction, record: MatchRecord) -> None:
    """Write back a record that was read in this same transaction."""
    await tx.execute(
        f"UPDATE matches SET snapshot = ?, computer_due = ?, {' = ?, '.join(_CHANGING)} = ? WHERE id = ?",
        write_snapshot(record.state),
        int(record.computer_due),
        *(getattr(record, column) for column in _CHANGING),
        record.id,
    )


async def get(db: Reader, match_id: int) -> MatchRecord | None:
    return next(iter(await _select(db, "m.id = ?", match_id)), None)


async def live_in(db: Reader, channel_id: int) -> MatchRecord | None:
    return next(iter(await _select(db, "m.channel_id = ? AND m.finished_at IS NULL", channel_id)), None)


async def live_of(db: Reader, player_id: int) -> list[MatchRecord]:
    as_white = await _select(db, "m.white_id = ? AND m.finished_at IS NULL", player_id)
    as_red = await _select(db, "m.red_id = ? AND m.finished_at IS NULL", player_id)
    return sorted(as_white + as_red, key=lambda record: record.id)


async def last_finished_in(db: Reader, channel_id: int) -> int | None:
    match_id: int | None = await db.value(
        """SELECT id FROM matches WHERE channel_id = ? AND finished_at IS NOT NULL
           ORDER BY finished_at DESC, id DESC LIMIT 1""",
        channel_id,
    )
    return match_id


async def unposted(db: Reader) -> list[int]:
    return await _ids(db, "posted_seq < seq")


async def computer_turns(db: Reader) -> list[int]:
    return await _ids(db, "computer_due = 1")


async def unanalysed(db: Reader) -> list[int]:
    """The newest first, since those are the ones that somebody is about to review."""
    return sorted(await _ids(db, "analysed_seq < seq"), reverse=True)


async def _ids(db: Reader, condition: str, *values: Value) -> list[int]:
    return [row[0] for row in await db.rows(f"SELECT id FROM matches WHERE {condition}", *values)]


async def _select(db: Reader, condition: str, *values: Value) -> list[MatchRecord]:
    return [_read(row) for row in await db.rows(f"{_SELECT} WHERE {condition}", *values)]


def _read(row: Row) -> MatchRecord:
    key, guild, origin, parent, rated, tutor, seed, started_at, snapshot, *changing = row[2 * PLAYER_WIDTH :]
    state = read_snapshot(snapshot)
    return MatchRecord(
        id=key,
        players=ByColor(read_player(row), read_player(row[PLAYER_WIDTH:])),
        terms=Terms(state.length, bool(rated), bool(tutor)),
        origin=Venue(guild, origin, parent),
        seed=bytes.fromhex(seed),
        started_at=started_at,
        state=state,
        **dict(zip(_CHANGING, changing, strict=True)),
    )
