"""Write the built-in puzzles: python scripts/make_puzzles.py [--keep-plays]

The computer plays itself on fixed dice. A position is kept when one answer is clearly best without being too plain.
A play needs enough others to choose from, and a game that is still open. A cube action needs figures that point to its
answer, so that its reason explains it. The four cube actions are equally many.
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from tqdm import tqdm

from bot.club.study import puzzles
from bot.coach.coach import Coach
from bot.coach.reasons.cube import standing
from bot.model.levels import Level
from bot.model.study.puzzles import CubeChoice, Puzzle
from engine import dice, legal_plays
from engine.actions import Roll
from engine.color import ByColor
from engine.formats.positions.ids import Setup
from engine.match import Match, Phase
from engine.rules import apply, automatic_action

PLAYS, OF_EACH_CUBE_ACTION = 240, 20
MOST_FROM_A_GAME = 3
FEWEST_PLAYS = 6
WIDEST_MARGIN = 0.2
"""Beyond this the answer is usually too plain to be a puzzle."""
WIDEST_CUBE_MARGIN = 0.35
"""The stakes are doubled, so the same difference in chances is worth more."""
CUBE_SCORES = ((0, 0), (0, 0), (2, 1), (0, 3), (3, 3), (4, 2))


async def decisions(coach: Coach, match: Match, number: int) -> AsyncIterator[Match]:
    """Those of one game."""
    source = partial(dice.roll, b"built-in puzzles", number)
    while not match.outcome:
        action = automatic_action(match, source)
        if not action:
            yield match
            action = await coach.decide(match, match.awaited, Level.EXPERT, member=0)
        match = apply(match, action or Roll(match.on_roll, source(match.rolls + 1)))


def is_fair(puzzle: Puzzle) -> bool:
    return puzzles.CLEAR_MARGIN <= puzzle.margin <= (WIDEST_CUBE_MARGIN if puzzle.choices else WIDEST_MARGIN)


async def cube_puzzle(coach: Coach, setup: Setup) -> Puzzle | None:
    """None unless it is fair, and its figures point to its answer."""
    advice = await coach.advise_cube(setup.position, setup.stakes, setup.on_roll, member=0)
    window = await coach.doubling_window(setup.position, setup.stakes, setup.on_roll, advice.chances, member=0)
    puzzle = puzzles.from_advice(setup, advice)
    is_explained = puzzle and standing(setup, advice.chances, window).choice is puzzle.best
    return puzzle if puzzle and is_explained and is_fair(puzzle) else None


async def play_puzzles(coach: Coach) -> AsyncIterator[Puzzle]:
    """From first games of 7-point matches, without end."""
    for number in count():
        found = 0
        async for match in decisions(coach, Match(7), number):
            if match.dice and match.has_begun and len(legal_plays(match.position, match.dice)) >= FEWEST_PLAYS:
                ranked = await coach.rank_plays(match.position, match.dice, match.stakes, match.on_roll, member=0)
                puzzle = puzzles.from_advice(Setup.of(match), ranked)
                if puzzle and is_fair(puzzle) and 0.15 < ranked[0].chances.win < 0.85:
                    [topic] = await coach.game_plans([match.position], member=0)
                    yield replace(puzzle, topic=topic)
                    if (found := found + 1) == MOST_FROM_A_GAME:
                        break


async def cube_puzzles(coach: Coach) -> AsyncIterator[Puzzle]:
    """One at most from a game. They come from around its first double: the turn before that, and the turn itself."""
    had = Counter[str]()
    for number in count():
        match, turns = Match(7, ByColor(*CUBE_SCORES[number % len(CUBE_SCORES)])), []
        async for state in decisions(coach, match, number):
            if state.phase is Phase.ROLL:
                turns.append(Setup.of(state))
            elif state.phase is Phase.DOUBLED:
                found = []
                for setup in (*turns[-3::2], Setup.of(state)):
                    puzzle = await cube_puzzle(coach, setup)
                    if puzzle and had[puzzle.best_notation] < OF_EACH_CUBE_ACTION:
                        found.append(puzzle)
                if rarest := min(found, key=lambda each: had[each.best_notation], default=None):
                    had[rarest.best_notation] += 1
                    yield rarest
                break


async def first(wanted: int, source: AsyncIterator[Puzzle]) -> list[Puzzle]:
    found: dict[str, Puzzle] = {}
    with tqdm(total=wanted, unit="puzzle") as bar:
        while len(found) < wanted:
            puzzle = await anext(source)
            found[puzzle.gnubg_id] = puzzle
            bar.update(len(found) - bar.n)
    return list(found.values())


def write(plays: list[Puzzle], cubes: list[Puzzle]) -> None:
    """Every fourth is a cube decision. Those are sorted by ID, so that their order gives no answer away."""
    rows = list(plays)
    for index, cube in enumerate(sorted(cubes, key=lambda each: each.gnubg_id)):
        rows.insert(4 * index + 2, cube)
    header = (
        "# GNU ID, best answer, the second best's loss, and topic, as bgsage has them. See scripts/make_puzzles.py."
    )
    lines = (
        f"{each.gnubg_id}\t{each.best_notation}\t{each.margin:.3f}\t{each.topic.value}" for each in rows if each.topic
    )
    Path(puzzles.__file__).with_name(puzzles.BUILT_IN_FILE).write_text(
        "\n".join([header, *lines, ""]), encoding="utf-8"
    )


async def main(*, keep_plays: bool) -> None:
    coach = Coach()
    if keep_plays:
        plays = [each for each in puzzles.built_in() if not each.choices]
    else:
        plays = await first(PLAYS, play_puzzles(coach))
    write(plays, await first(OF_EACH_CUBE_ACTION * len(CubeChoice), cube_puzzles(coach)))
    await coach.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Write the built-in puzzles.")
    parser.add_argument("--keep-plays", action="store_true", help="choose only the cube decisions again")
    asyncio.run(main(keep_plays=parser.parse_args().keep_plays))
