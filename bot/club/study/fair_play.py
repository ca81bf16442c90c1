"""Keeping the coach out of rated matches. Outside engines cannot be kept out; the bot's own can.

It is positions that are locked, for everyone: that of each live rated match, and those one play on from it.
"""

import asyncio
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.coach.rolls import OPENING_ROLLS, ROLLS
from bot.store.tables import due, matches
from engine.match import Match
from engine.plays import legal_plays
from engine.position import BAR, OFF, STARTING_POSITION, Position

_MOST_HITS = 4


async def locked_among(club: Club, positions: Iterable[Position]) -> set[Position]:
    """From either side. A play changes the other side only by hitting, so that side is what is looked up."""
    asked = [each for each in positions if _openings().isdisjoint((each, each.flipped()))]
    sides = await asyncio.to_thread(_sides_before_hits, asked)
    near = {each for state in await matches.rated_states_with(club.db, sides) for each in _near(state)}
    return {each for each in asked if not near.isdisjoint((each, each.flipped()))}


async def is_locked(club: Club, position: Position) -> bool:
    return bool(await locked_among(club, [position]))


async def check(club: Club, position: Position) -> None:
    if await is_locked(club, position):
        raise Refusal("That position is in play in a rated match, or one play from it, so I cannot analyse it yet.")


async def unguarded(club: Club) -> list[int]:
    return await due.unguarded(club.db, club.shards)


async def guard(club: Club, match_id: int) -> None:
    async with club.db.transaction() as tx:
        if record := await matches.get(tx, match_id):
            await matches.save(tx, record)


@cache
def _openings() -> frozenset[Position]:
    """Where a game's first two plays are made. Every match shares them."""
    replies = (play.result for dice in OPENING_ROLLS for play in legal_plays(STARTING_POSITION, dice))
    return frozenset([STARTING_POSITION, *replies])


def _sides_before_hits(positions: Iterable[Position]) -> list[bytes]:
    sides = {side for each in positions for side in (each.mine, each.theirs)}
    return list({before for side in sides for before in _before_hits(side)})


def _before_hits(side: bytes) -> Iterator[bytes]:
    empty = [point for point in range(OFF + 1, BAR) if not side[point]]
    for hits in range(min(side[BAR], _MOST_HITS) + 1):
        for points in combinations(empty, hits):
            before = bytearray(side)
            before[BAR] -= hits
            for point in points:
                before[point] = 1
            yield bytes(before)


def _near(state: Match) -> Iterator[Position]:
    yield state.position
    for dice in [state.dice] if state.dice else ROLLS:
        yield from (play.result for play in legal_plays(state.position, dice))
