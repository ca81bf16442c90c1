"""Keeping the coach out of rated matches. Outside engines cannot be kept out; the bot's own can.

It is positions that are locked, for everyone: that of each live rated match, and those one play on from it.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from bot.club.context import Club
from bot.club.errors import Refusal
from bot.coach.rolls import OPENING_ROLLS, ROLLS
from bot.store.tables import due, matches
from engine.dice import Dice
from engine.plays import legal_plays
from engine.position import BAR, STARTING_POSITION, Position
from engine.text import say

_WITHOUT_BLOTS = bytes.maketrans(b"\1", b"\0")

_Decision = tuple[Position, Dice | None]


class Watch:
    """Positions to ask about, perhaps many times. Making one takes time in proportion to their number.

    A play changes the waiting side only by hitting its blots. So a live match matters only if its waiting side has the
    made points of a side that is watched, and at least its blots.
    """

    def __init__(self, positions: Iterable[Position]) -> None:
        self._positions = {each for each in positions if _openings().isdisjoint((each, each.flipped()))}
        self._sides: defaultdict[bytes, list[bytes]] = defaultdict(list)
        for side in {side for each in self._positions for side in (each.mine, each.theirs)}:
            self._sides[_made_points(side)].append(side)
        self._locked_by: dict[_Decision, set[Position]] = {}

    async def locked(self, club: Club) -> set[Position]:
        """Those that are locked just now, from either side."""
        sides = await asyncio.to_thread(self._that_matter, await matches.waiting_sides(club.db))
        live = {(state.position, state.dice) for state in await matches.rated_states_with(club.db, sides)}
        return await asyncio.to_thread(self._locked_in, live) if live else set()

    def _that_matter(self, waiting_sides: Iterable[str]) -> list[str]:
        return [each for each in waiting_sides if self._could_become_watched(bytes.fromhex(each))]

    def _could_become_watched(self, waiting: bytes) -> bool:
        alike = self._sides.get(_made_points(waiting), ())
        return any(not int.from_bytes(side[:BAR]) & ~int.from_bytes(waiting[:BAR]) for side in alike)

    def _locked_in(self, live: Iterable[_Decision]) -> set[Position]:
        """Only the matches that have moved since the last time have their plays listed."""
        known = self._locked_by
        found = {each: known[each] if each in known else self._positions.intersection(_near(*each)) for each in live}
        self._locked_by = found
        return set().union(*found.values())


async def locked_among(club: Club, positions: Iterable[Position]) -> set[Position]:
    watch = await asyncio.to_thread(Watch, positions)
    return await watch.locked(club)


async def is_locked(club: Club, position: Position) -> bool:
    return bool(await locked_among(club, [position]))


async def check(club: Club, position: Position) -> None:
    if await is_locked(club, position):
        raise Refusal(
            say("That position is in play in a rated match, or one play from it, so I cannot analyse it yet.")
        )


async def check_shareable(club: Club, positions: Iterable[Position]) -> None:
    if await locked_among(club, positions):
        raise Refusal(
            say("That has a position which is in play in a rated match, or one play from it. Share it later.")
        )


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


def _made_points(side: bytes) -> bytes:
    return side[:BAR].translate(_WITHOUT_BLOTS)


def _near(position: Position, dice: Dice | None) -> Iterator[Position]:
    results = (play.result for roll in ([dice] if dice else ROLLS) for play in legal_plays(position, roll))
    for each in chain([position], results):
        yield from (each, each.flipped())
