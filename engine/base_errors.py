"""The errors that need no other part of the engine, so that a position can raise them. `errors` has them all."""


class BackgammonError(ValueError):
    """The input breaks a rule or cannot be understood; nothing was changed."""


class InvalidPosition(BackgammonError):
    """An ID that cannot be read, or checkers that cannot stand that way."""
