"""A match as a list of games and turns: what a review reads, whether it was played here or elsewhere."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.actions import Action, Double, Move, Open, Pass, Roll, Take
from engine.color import ByColor, Color
from engine.dice import Dice
from engine.match import Ending, Match
from engine.plays import Play
from engine.position import Position
from engine.stakes import Stakes


@dataclass(frozen=True, slots=True)
class Turn:
    """One player's turn: perhaps a double and its answer, then the roll and its play."""

    by: Color
    position: Position
    """Before the turn, seen by `by`."""
    stakes: Stakes
    """Before any double."""
    opening: bool = False
    """The first turn of a game, whose roll cannot be a double and allows no cube action."""
    doubled: bool = False
    taken: bool | None = None
    """The answer to the double, if there was one."""
    beavers: int = 0
    """Immediate redoubles by the taker and doubler in turn: 1 for a beaver, 2 with a raccoon."""
    dice: Dice | None = None
    """None if the game ended before the roll."""
    play: Play | None = None
    """None if the roll was blocked, never played, or played illegally."""

    @property
    def play_stakes(self) -> Stakes:
        """The stakes when the dice are rolled, after any cube action."""
        if not self.taken:
            return self.stakes
        owner = self.by if self.beavers == 2 else self.by.opponent
        cube = replace(self.stakes.cube, value=self.stakes.cube.value * 2 ** (1 + self.beavers), owner=owner)
        return replace(self.stakes, cube=cube)


@dataclass(frozen=True, slots=True)
class Game:
    score: ByColor[int]
    """Before the game."""
    turns: tuple[Turn, ...] = ()
    winner: Color | None = None
    """None if the game is unfinished."""
    points: int = 0
    ending: Ending | None = None


@dataclass(frozen=True, slots=True)
class Transcript:
    """White is a match file's left player."""

    length: int
    """0 for money play."""
    games: tuple[Game, ...]

    @property
    def turns(self) -> list[Turn]:
        return [turn for game in self.games for turn in game.turns]


def transcribe(length: int, log: Iterable[tuple[Action, Match]]) -> Transcript:
    """From a match's actions, each with the state that it led to. No rule is applied again."""
    games: list[Game] = []
    turns: list[Turn] = []
    before = Match(length)
    for action, after in log:
        match action:
            case Open():
                games.append(Game(after.score))
                turns = [replace(_turn(after), opening=True, dice=after.dice)]
            case Double():
                turns.append(replace(_turn(before), doubled=True))
            case Take() | Pass():
                turns[-1] = replace(turns[-1], taken=isinstance(action, Take))
            case Roll(by, dice):
                turn = turns.pop() if turns[-1].by is by else _turn(before)
                turns.append(replace(turn, dice=dice))
            case Move(steps=steps) if steps:
                turns[-1] = replace(turns[-1], play=Play(steps, after.position.flipped()))
            case _:
                pass
        if games:
            games[-1] = replace(games[-1], turns=tuple(turns))
        if games and after.outcome and after.outcome.winner:
            outcome = after.outcome
            games[-1] = replace(games[-1], winner=outcome.winner, points=outcome.points, ending=outcome.ending)
        before = after
    return Transcript(length, tuple(games))


def _turn(match: Match) -> Turn:
    return Turn(match.on_roll, match.position, match.stakes)
