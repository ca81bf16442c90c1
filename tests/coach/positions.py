"""Positions with well-known answers, each seen by the side on roll."""

from engine.color import ByColor
from engine.cube import Cube
from engine.match import Match, Phase
from engine.plays import legal_plays
from engine.position import Position
from engine.stakes import Stakes

# Last rolls, where the equities are plain arithmetic.
WINS_19_OF_36 = Position.of({5: 1, 2: 1}, {1: 1})
WINS_26_OF_36 = Position.of({2: 2}, {1: 1})
WINS_34_OF_36 = Position.of({3: 1, 1: 1}, {1: 1})
WINS_14_OF_36 = Position.of({5: 1, 3: 1}, {1: 1})

# A closed board against three checkers on the bar, with the rest far from home.
GAMMON_COMING = Position.of({13: 3, 6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2}, {25: 3, 13: 5, 8: 3, 6: 4})

# Fifteen blots among the opponent's nine, with 2,208 ways to play 1-1.
SCATTERED = Position.of(dict.fromkeys([*range(2, 19, 2), *range(19, 25)], 1), dict.fromkeys(range(8, 25, 2), 1))


def score(color, mine, theirs):
    return ByColor(theirs, theirs).replacing(color, mine)


def cube(color, owner):
    return {"centre": Cube(), "mine": Cube(2, color), "theirs": Cube(2, color.opponent)}[owner]


def stakes(color, length, mine=0, theirs=0, owner="centre", **rules):
    return Stakes(length, score(color, mine, theirs), cube(color, owner), **rules)


def state(color, position, length=25, mine=0, theirs=0, owner="centre", **fields):
    fields = {"phase": Phase.PLAY if fields.get("dice") else Phase.ROLL, **fields}
    return Match(
        length,
        score(color, mine, theirs),
        game=1,
        on_roll=color,
        position=position,
        cube=cube(color, owner),
        has_begun=True,
        **fields,
    )


def play(position, dice, text):
    (found,) = [each for each in legal_plays(position, dice) if sorted(str(each).split()) == sorted(text.split())]
    return found
