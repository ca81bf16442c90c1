"""Whether results and standings are what rating each finished match once, in order, gives.

The arithmetic is written out again on purpose, from the published rules. Calling the bot's would share its mistakes.
"""

import math
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import astuple, dataclass

from bot.model.matches import Entry, MatchRecord
from bot.store.database import Reader
from engine.actions import Move, Open
from engine.match import Ending
from harness.audit.kinds import MISRATED, Problem

_MOST_EARLY_GAIN = 30
"""From one opponent. What is left of it is rounded down to a hundredth."""


@dataclass
class Standing:
    rating: float = 1500
    experience: int = 0
    wins: int = 0
    losses: int = 0


def gain_and_loss(winner: Standing, loser: Standing, length: int) -> tuple[float, float]:
    """By the FIBS formula."""
    underdogs_chance = 1 / (10 ** (abs(winner.rating - loser.rating) * math.sqrt(length) / 2000) + 1)
    surprise = underdogs_chance if winner.rating >= loser.rating else 1 - underdogs_chance
    gain, loss = (4 * max(1, 5 - each.experience / 100) * math.sqrt(length) * surprise for each in (winner, loser))
    return gain, loss


async def check(db: Reader, records: list[MatchRecord], logs: dict[int, list[Entry]]) -> AsyncIterator[Problem]:
    standings: defaultdict[int, Standing] = defaultdict(Standing)
    early_gains: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for record in sorted(records, key=lambda record: record.finished_at or 0):
        rows = await db.rows(
            "SELECT player_id, won, rating_before, rating_after FROM results WHERE match_id = ? ORDER BY won DESC",
            record.id,
        )
        stored, side = [tuple(row) for row in rows], record.state.winner
        ids = tuple(record.players[color].id for color in (side, side.opponent)) if side else ()
        if [row[:2] for row in stored] != list(zip(ids, (1, 0), strict=False)):
            yield MISRATED, f"match {record.id} has the results {stored}"
        elif ids and record.terms.rated:
            winner, loser, length = standings[ids[0]], standings[ids[1]], record.terms.length
            gain, loss = gain_and_loss(winner, loser, length)
            if _was_given_up_early(record, logs[record.id]):
                left = max(math.floor(100 * (_MOST_EARLY_GAIN - early_gains[ids])) / 100, 0)
                gain = min(gain, left)
                early_gains[ids] += gain
            expected = winner.rating, winner.rating + gain, loser.rating, loser.rating - loss
            if not _agree([*stored[0][2:], *stored[1][2:]], expected):
                yield MISRATED, f"match {record.id} was rated {stored}, not {expected}"
            standings[ids[0]] = Standing(expected[1], winner.experience + length, winner.wins + 1, winner.losses)
            standings[ids[1]] = Standing(expected[3], loser.experience + length, loser.wins, loser.losses + 1)
    for row in await db.rows("SELECT DISTINCT match_id FROM results WHERE void <> 0"):
        yield MISRATED, f"match {row[0]} is void, which nobody asked for"
    for player_id in {player.id for record in records for player in record.players.both}:
        rows = await db.rows("SELECT rating, experience, wins, losses FROM standings WHERE player_id = ?", player_id)
        standing = [value for row in rows for value in row] or astuple(Standing())
        if not _agree(standing, astuple(standings[player_id])):
            yield MISRATED, f"player {player_id} stands at {standing}, not {standings[player_id]}"


def _was_given_up_early(record: MatchRecord, entries: list[Entry]) -> bool:
    """As "Early losses" in docs/playing.md has it."""
    winner, needed = record.state.winner, record.terms.length
    turns = early = 0
    for entry in entries:
        if isinstance(entry.action, Open):
            turns = 0
        elif isinstance(entry.action, Move) and entry.action.by is not winner:
            turns += 1
        if (outcome := entry.state.outcome) and outcome.winner is winner:
            points = min(outcome.points, needed)
            needed -= points
            fewest = max(4 if outcome.ending is Ending.PASSED else 10, 3 * points)
            if outcome.ending is not Ending.BORNE_OFF and turns < fewest:
                early += points
    return early > record.terms.length / 2


def _agree(stored: Sequence[float | None], expected: Sequence[float]) -> bool:
    """Two ways of writing one formula differ in the last digits."""
    return len(stored) == len(expected) and all(
        ours is not None and math.isclose(ours, theirs) for ours, theirs in zip(stored, expected, strict=True)
    )
