"""One moment of a game: all that a position ID holds."""

from __future__ import annotations

from dataclasses import dataclass, replace

from engine.actions import Win
from engine.color import Color
from engine.cube import Cube
from engine.dice import Dice
from engine.errors import InvalidPosition
from engine.formats.limits import MAX_CUBE
from engine.match import MAX_LENGTH, Match, Phase
from engine.position import BAR, HOME_POINTS, Position
from engine.stakes import Stakes
from engine.text import Text, plural, say

_MAX_POINTS = 2**15 - 1  # What a GNU Match ID has room for.


@dataclass(frozen=True, slots=True)
class Setup:
    """White is eXtreme Gammon's bottom player and GNU Backgammon's player 1."""

    position: Position
    """Seen by `on_roll`."""
    on_roll: Color
    """During a double, the doubler."""
    stakes: Stakes
    dice: Dice | None = None
    """Larger first."""
    doubled: bool = False
    beavers: int = 0
    """Redoubles that follow the double: 1 for a beaver, 2 with a raccoon. Only an XGID holds them."""
    resignation: Win | None = None
    """Offered by the side on roll. Only a GNU ID holds it."""
    is_over: bool = False

    @classmethod
    def of(cls, match: Match) -> Setup:
        """After a game, its last position at the score that it was played at."""
        stakes, outcome = match.stakes, match.outcome
        if outcome and outcome.winner:
            score = match.score.replacing(outcome.winner, match.score[outcome.winner] - outcome.points)
            stakes = replace(stakes, score=score)
        return cls(
            match.position,
            match.on_roll,
            stakes,
            match.dice and (max(match.dice), min(match.dice)),
            doubled=match.phase is Phase.DOUBLED,
            resignation=match.offer.win if match.offer and match.offer.by is match.on_roll else None,
            is_over=outcome is not None,
        )

    @property
    def to_act(self) -> Color:
        is_waiting = self.resignation or (self.doubled and self.beavers != 1)
        return self.on_roll.opponent if is_waiting else self.on_roll

    def seen_by(self, color: Color) -> Position:
        return self.position if color is self.on_roll else self.position.flipped()

    def why_no_analysis(self) -> Text | None:
        """Why this can be drawn but not evaluated, or None if it can be both."""
        if self.is_over:
            return say("that game is over")
        if self.stakes.length - min(self.stakes.score.both) > MAX_LENGTH:
            return plural(
                "a player needs over {count} point, too many to evaluate",
                "a player needs over {count} points, too many to evaluate",
                MAX_LENGTH,
            )
        return None


def checked(setup: Setup) -> Setup:
    """`setup`, with the oddities that real IDs have put right. Raises InvalidPosition if it cannot arise."""
    position, stakes = setup.position, setup.stakes
    if not position.pips and not position.flipped().pips:
        raise InvalidPosition(say("neither side has a checker on the board"))
    if _is_shut_out(position) and _is_shut_out(position.flipped()):
        raise InvalidPosition(say("both sides are on the bar against a closed board, so neither could ever move"))
    if setup.dice and not 1 <= min(setup.dice) <= max(setup.dice) <= 6:
        raise InvalidPosition(say("each die shows 1 to 6"))
    if stakes.cube.value > MAX_CUBE:
        raise InvalidPosition(say("the cube goes no higher than {value}", value=MAX_CUBE))
    if max(stakes.length, *stakes.score.both) > _MAX_POINTS:
        raise InvalidPosition(say("scores and lengths go no higher than {most}", most=_MAX_POINTS))
    is_over = setup.is_over or not position.pips or not position.flipped().pips
    if 0 < stakes.length <= max(stakes.score.both) and not is_over:
        raise InvalidPosition(say("a match to {length} is already over at that score", length=stakes.length))
    if stakes.crawford:
        is_crawford = stakes.length > 1 and stakes.length - 1 in stakes.score.both
        stakes = replace(stakes, crawford=is_crawford, cube=Cube() if is_crawford else stakes.cube)
    if setup.doubled:
        _check_double(setup, stakes)
    return replace(setup, stakes=stakes, dice=setup.dice and (max(setup.dice), min(setup.dice)), is_over=is_over)


def _check_double(setup: Setup, stakes: Stakes) -> None:
    if setup.dice:
        # Translators: a double here is an offer of the cube, which waits for an answer.
        raise InvalidPosition(say("a double cannot be waiting once the dice are rolled"))
    if not stakes.has_cube:
        raise InvalidPosition(say("a double is waiting in a game that has no cube"))
    if stakes.cube.owner is setup.on_roll.opponent:
        raise InvalidPosition(say("the player who doubles does not own the cube"))
    if setup.beavers and stakes.length:
        raise InvalidPosition(say("beavers belong to money play"))


def _is_shut_out(position: Position) -> bool:
    return bool(position.mine[BAR]) and min(position.theirs[1 : HOME_POINTS + 1]) > 1
