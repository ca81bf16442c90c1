"""Write the built-in puzzles: python scripts/make_puzzles.py

The computer plays itself on fixed dice. A position is kept when one play is clearly best, there are enough others
to choose from, and the game is still open.
"""

import asyncio
from collections.abc import AsyncIterator
from functools import partial
from itertools import count
from pathlib import Path

from tqdm import tqdm

from bot.club.study import puzzles
from bot.coach.coach import Coach
from bot.model.levels import Level
from engine import dice, legal_plays
from engine.actions import Roll
from engine.formats.ids import Setup, write_gnubg_id
from engine.match import Match
from engine.rules import apply, automatic_action

WANTED = 240
MOST_FROM_A_GAME = 3
FEWEST_PLAYS = 6
WIDEST_MARGIN = 0.2
"""Beyond this the answer is usually too plain to be a puzzle."""


async def positions(coach: Coach, number: int) -> AsyncIterator[Setup]:
    """From the first game of a 7-point match."""
    match, source = Match(7), partial(dice.roll, b"built-in puzzles", number)
    while not match.outcome:
        action = automatic_action(match, source)
        if not action:
            if match.dice and match.has_begun and len(legal_plays(match.position, match.dice)) >= FEWEST_PLAYS:
                yield Setup.of(match)
            action = await coach.decide(match, match.awaited, Level.EXPERT, member=0)
        match = apply(match, action or Roll(match.on_roll, source(match.rolls + 1)))


async def main() -> None:
    coach = Coach()
    lines: dict[str, str] = {}
    with tqdm(total=WANTED, unit="puzzle") as bar:
        for number in count():
            limit = min(len(lines) + MOST_FROM_A_GAME, WANTED)
            async for setup in positions(coach, number):
                assert setup.dice
                best, second, *_ = await coach.rank_plays(
                    setup.position, setup.dice, setup.stakes, setup.on_roll, member=0
                )
                if puzzles.CLEAR_MARGIN <= second.loss <= WIDEST_MARGIN and 0.15 < best.chances.win < 0.85:
                    lines[write_gnubg_id(setup)] = f"{best.play}\t{second.loss:.3f}"
                    bar.update(len(lines) - bar.n)
                if len(lines) == limit:
                    break
            if len(lines) == WANTED:
                break
    await coach.close()
    header = "# GNU ID, best play, and the second-best play's loss, as bgsage has them. See scripts/make_puzzles.py.\n"
    target = Path(puzzles.__file__).with_name(puzzles.BUILT_IN_FILE)
    target.write_text(header + "".join(f"{key}\t{rest}\n" for key, rest in lines.items()), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
