"""Every way the engine says no. Each reason is fit to show to a player, and has no capital or full stop."""

from engine.base_errors import BackgammonError as BackgammonError
from engine.base_errors import InvalidPosition as InvalidPosition
from engine.plays import Play
from engine.text import Words


class PlayError(BackgammonError):
    """The text does not name exactly one legal play."""


class UnreadablePlay(PlayError):
    """The text is not move notation."""


class IllegalPlay(PlayError):
    """The text is understood, and the rules forbid it."""


class IncompletePlay(IllegalPlay):
    """Legal so far, with dice left to play. `completions` are the plays that begin this way."""

    def __init__(self, reason: Words, completions: tuple[Play, ...]) -> None:
        super().__init__(reason)
        self.completions = completions

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.reason, self.completions), vars(self)


class AmbiguousPlay(PlayError):
    """The text fits each of `candidates` equally well."""

    def __init__(self, reason: Words, candidates: tuple[Play, ...]) -> None:
        super().__init__(reason)
        self.candidates = candidates

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.reason, self.candidates), vars(self)


class IllegalAction(BackgammonError):
    """The match does not allow this action now."""


class NotYourTurn(IllegalAction):
    """The decision belongs to the other player."""
