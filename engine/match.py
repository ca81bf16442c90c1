"""The state of a match, as an immutable value. `engine.rules.apply` gives the next one."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from engine.actions import OfferResignation, Win
from engine.color import ByColor, Color
from engine.cube import Cube
from engine.dice import Dice
from engine.errors import IllegalAction
from engine.position import BAR, HOME_POINTS, OFF, STARTING_POSITION, Position
from engine.stakes import Stakes
from engine.text import plural

MAX_LENGTH = 25


class Phase(Enum):
    OPENING = "opening"
    """Before a game. The checkers still stand as the last game left them."""
    ROLL = "roll"
    PLAY = "play"
    DOUBLED = "doubled"
    OVER = "over"


class Ending(Enum):
    BORNE_OFF = "borne off"
    PASSED = "passed"
    RESIGNED = "resigned"
    MATCH_RESIGNED = "match resigned"
    TIMED_OUT = "timed out"
    ABORTED = "aborted"
    REPORTED = "reported"
    """Played elsewhere: only the result is known."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. An aborted match has no winner."""

    ending: Ending
    winner: Color | None = None
    points: int = 0
    win: Win = Win.SINGLE


@dataclass(frozen=True, slots=True)
class Match:
    length: int
    score: ByColor[int] = field(default_factory=lambda: ByColor(0, 0))
    game: int = 0
    """The number of the present game, from 1."""
    crawford: bool = False
    phase: Phase = Phase.OPENING
    on_roll: Color = Color.WHITE
    position: Position = STARTING_POSITION
    """Seen by `on_roll`."""
    dice: Dice | None = None
    cube: Cube = field(default_factory=Cube)
    offer: OfferResignation | None = None
    has_offered: frozenset[Color] = frozenset()
    """Who has offered to resign during this turn."""
    outcome: Outcome | None = None
    """Set between games and after the match."""
    has_begun: bool = False
    """Whether a play has been made."""
    rolls: int = 0
    """How many rolls have been drawn, opening ties included."""
    crawford_played: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.length <= MAX_LENGTH:
            raise IllegalAction(
                plural("a match is 1 to {count} point long", "a match is 1 to {count} points long", MAX_LENGTH)
            )

    @classmethod
    def reported(cls, length: int, loser_score: int) -> Match:
        """One that was played elsewhere, with the winner as White."""
        outcome = Outcome(Ending.REPORTED, Color.WHITE, length)
        return cls(length, ByColor(length, loser_score), phase=Phase.OVER, outcome=outcome)

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def winner(self) -> Color | None:
        return self.outcome.winner if self.is_over and self.outcome else None

    @property
    def final_points(self) -> tuple[int, int] | None:
        """The winner's and the loser's. However it ended, the winner has just those that it was played to."""
        return (self.length, self.score[self.winner.opponent]) if self.winner else None

    @property
    def to_act(self) -> Color:
        """Whose decision the game waits for."""
        return self.on_roll.opponent if self.phase is Phase.DOUBLED else self.on_roll

    @property
    def awaited(self) -> Color:
        """Whose answer is wanted first: an offer to resign goes before the game's own decision."""
        return self.offer.by.opponent if self.offer else self.to_act

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.length, self.score, self.cube, self.crawford)

    def waits_for(self, color: Color | None) -> bool:
        """During an offer to resign, that can be true of both sides."""
        return color in (self.to_act, self.awaited)

    def has_played(self, color: Color) -> bool:
        """Whether `color` has made a play in this match, or met the cube."""
        mine, theirs = self.seen_by(color).mine, self.seen_by(color).theirs
        only_opponent_has = mine == STARTING_POSITION.mine != theirs and self.game == 1 and self.cube.value == 1
        return self.has_begun and not only_opponent_has

    def away(self, color: Color) -> int:
        """The points that `color` still needs."""
        return self.length - self.score[color]

    def seen_by(self, color: Color) -> Position:
        return self.position if color is self.on_roll else self.position.flipped()

    def most_to_lose(self, color: Color) -> Win:
        """The largest kind of loss that is still possible for `color` and that the score would notice."""
        position = self.seen_by(color)
        worst = Win.BACKGAMMON if position.has_contact and not position.mine[OFF] else loss_now(position)
        return Win(min(worst, -(-self.away(color.opponent) // self.cube.value)))


def loss_now(position: Position) -> Win:
    """What the side on roll would lose if the opponent's last checker came off now."""
    if position.mine[OFF]:
        return Win.SINGLE
    return Win.BACKGAMMON if position.rearmost >= BAR - HOME_POINTS else Win.GAMMON
