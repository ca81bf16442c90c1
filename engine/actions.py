"""Everything that can be done to a match. Each names the side that does it."""

from dataclasses import dataclass
from enum import Enum, IntEnum

from engine.color import Color
from engine.dice import Dice
from engine.steps import Step


class Win(IntEnum):
    """The kinds of win, as multiples of the cube."""

    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


@dataclass(frozen=True, slots=True)
class Open:
    """Begin a game. Each roll is (White's die, Red's die), and all but the last are ties."""

    rolls: tuple[Dice, ...]


@dataclass(frozen=True, slots=True)
class Roll:
    by: Color
    dice: Dice


@dataclass(frozen=True, slots=True)
class Move:
    """Play the roll. A blocked turn has no steps."""

    by: Color
    dice: Dice
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Double:
    by: Color


@dataclass(frozen=True, slots=True)
class Take:
    by: Color


@dataclass(frozen=True, slots=True)
class Pass:
    by: Color


@dataclass(frozen=True, slots=True)
class OfferResignation:
    by: Color
    win: Win


@dataclass(frozen=True, slots=True)
class AcceptResignation:
    by: Color


@dataclass(frozen=True, slots=True)
class RefuseResignation:
    by: Color


@dataclass(frozen=True, slots=True)
class ResignMatch:
    by: Color


@dataclass(frozen=True, slots=True)
class Abort:
    """Call the match off, before one's own first play."""

    by: Color


@dataclass(frozen=True, slots=True)
class TimeOut:
    """Lose the match on time; before one's own first play, that only calls it off."""

    by: Color
    always_loses: bool = False


class Cause(Enum):
    NO_ROOM = "no room"
    IDLE = "idle"
    PAUSED = "paused"
    ADMIN = "admin"
    REPORTED = "reported"
    CORRECTED = "corrected"


@dataclass(frozen=True, slots=True)
class Annul:
    """End the match without a result, at any stage. No player can do this."""

    cause: Cause


Action = (
    Open
    | Roll
    | Move
    | Double
    | Take
    | Pass
    | OfferResignation
    | AcceptResignation
    | RefuseResignation
    | ResignMatch
    | Abort
    | TimeOut
    | Annul
)
