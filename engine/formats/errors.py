"""How a file is refused. No message quotes the file, whose text could be anything."""

from engine.errors import BackgammonError
from engine.formats.limits import MAX_ACTIONS, MAX_GAMES
from engine.text import Text, laid_out, plural, say


class UnreadableMatch(BackgammonError):
    """The bytes are no match file, or one that is too large."""


class CannotFollow(BackgammonError):
    """The state of a game is unknown from here on. The reader makes a note of the reason and goes on."""


class ImpossiblePlay(CannotFollow):
    """An illegal play that leaves no possible position."""


class Unverifiable(BackgammonError):
    """The seed, the salt or the commitment is missing or malformed, so nothing was checked."""


def cut_short(kind: str) -> UnreadableMatch:
    """`kind` is a name, here and below: that of a program or of a format."""
    # Translators: in these messages {kind} is a name: "eXtreme Gammon", "BGBlitz" or "SGF".
    return UnreadableMatch(say("that {kind} file is cut short: save or download it again", kind=kind))


def damaged(kind: str) -> UnreadableMatch:
    return UnreadableMatch(say("that {kind} file is damaged: save it again, or export the match as text", kind=kind))


def another_game(kind: str) -> UnreadableMatch:
    return UnreadableMatch(say("that {kind} file holds another game than backgammon", kind=kind))


def too_many_games() -> UnreadableMatch:
    return UnreadableMatch(
        plural(
            "that file has over {count} game: split it into shorter ones",
            "that file has over {count} games: split it into shorter ones",
            MAX_GAMES,
        )
    )


def too_many_actions() -> UnreadableMatch:
    # Translators: an action is a roll, a double, an answer to one, or a result.
    return too_much(
        plural(
            "that file holds over {count} action, more than a match needs",
            "that file holds over {count} actions, more than a match needs",
            MAX_ACTIONS,
        )
    )


def too_much(problem: Text) -> UnreadableMatch:
    # Translators: it follows a sentence that says that a file is too large. The full stop is added later.
    return UnreadableMatch(laid_out("{}. {}", problem, say("Send one match, or a shorter part of it")))


def not_a_match(problem: Text) -> UnreadableMatch:
    # Translators: it follows a sentence that says that a file holds no match. The full stop is added later.
    advice = say(
        "Send the match as eXtreme Gammon, BGBlitz or GNU Backgammon saves it (.xg, .bgf or .sgf), "
        "or export the match as text (.mat or .txt)"
    )
    return UnreadableMatch(laid_out("{}. {}", problem, advice))
