"""How a file is refused. No message quotes the file, whose text could be anything."""

from engine.errors import BackgammonError


class UnreadableMatch(BackgammonError):
    """The bytes are no match file, or one that is too large."""


class CannotFollow(BackgammonError):
    """The state of a game is unknown from here on. The reader makes a note of this and goes on."""


class ImpossiblePlay(CannotFollow):
    """An illegal play that leaves no possible position."""


class Unverifiable(BackgammonError):
    """The seed, the salt or the commitment is missing or malformed, so nothing was checked."""


def cut_short(kind: str) -> UnreadableMatch:
    return UnreadableMatch(f"that {kind} file is cut short: save or download it again")


def damaged(kind: str) -> UnreadableMatch:
    return UnreadableMatch(f"that {kind} file is damaged: save it again, or export the match as text")


def too_much(kind: str, amount: str) -> UnreadableMatch:
    return UnreadableMatch(
        f"that {kind} file holds over {amount}, more than a match needs: send one match, or a shorter part of it"
    )
