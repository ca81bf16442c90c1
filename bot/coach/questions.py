"""What the bot sends to the evaluator's process. As plain values, they let it ask without importing the search."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.coach.advice import Chances
from bot.model.levels import Level
from engine.color import Color
from engine.dice import Dice
from engine.match import Match
from engine.plays import Play
from engine.position import Position
from engine.stakes import Stakes
from engine.transcript import Turn


@dataclass(frozen=True, slots=True)
class Decide:
    match: Match
    color: Color
    level: Level


@dataclass(frozen=True, slots=True)
class RankPlays:
    position: Position
    dice: Dice
    stakes: Stakes
    color: Color
    including: Play | None


@dataclass(frozen=True, slots=True)
class AdviseCube:
    position: Position
    stakes: Stakes
    color: Color


@dataclass(frozen=True, slots=True)
class FindWindow:
    position: Position
    stakes: Stakes
    color: Color
    chances: Chances


@dataclass(frozen=True, slots=True)
class Analyse:
    turn: Turn


@dataclass(frozen=True, slots=True)
class Classify:
    positions: tuple[Position, ...]


@dataclass(frozen=True, slots=True)
class Call:
    """A module-level function, which is given the evaluator's network and then `arguments`."""

    function: Callable[..., object]
    arguments: tuple[object, ...]


Question = Decide | RankPlays | AdviseCube | FindWindow | Analyse | Classify | Call

LAST_IN_LINE = "--last-in-line"
"""The argument of a worker that is to use only the processor time that nothing else wants."""
