"""The errors that need no other part of the engine, so that a position can raise them. `errors` has them all."""

from engine.text import Explained


class BackgammonError(Explained, ValueError):
    """The input breaks a rule or cannot be understood; nothing was changed."""


class InvalidPosition(BackgammonError):
    """An ID that cannot be read, or checkers that cannot stand that way."""
