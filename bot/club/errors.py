"""How the club says no."""

from bot.model.homes import Place
from bot.model.matches import MatchRecord
from engine.text import Explained, Text, Typed, laid_out, say


class Refusal(Explained):
    """Nothing was changed. The reason is for the member, says what to do next, and holds no user's text."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)


class Stale(Refusal):
    """The action answers a state that the match has left."""

    def __init__(self, record: MatchRecord) -> None:
        moved_on = say(
            "That is out of date: the match has moved on. Use the latest board, or {board}.", board=Typed("/board")
        )
        super().__init__(say("That match is over.") if record.state.is_over else moved_on)
        self.record = record


class NotYours(Refusal):
    """A match or a challenge is other people's. Outside servers, whoever asked may have no commands."""

    def __init__(self, why: Text, place: Place) -> None:
        command = Typed("/challenge")
        advice = say("{challenge} starts one of your own.", challenge=command)
        if not place.takes_unprompted_posts:
            # Translators: Add App is Discord's own button, so call it what Discord does in your language.
            advice = say(
                "To start one of your own, press my name and “Add App”, and then use {challenge}.", challenge=command
            )
        super().__init__(laid_out("{} {}", why, advice))


class NotSaved(Refusal):
    def __init__(self) -> None:
        super().__init__(
            say("That move was not made: I could not save it. The match is as it was, so try again shortly.")
        )


class WrongChannel(Refusal):
    """The server restricts play to the channels in `allowed`."""

    def __init__(self, allowed: frozenset[int]) -> None:
        super().__init__(say("In this server, backgammon is played in other channels."))
        self.allowed = allowed


class AlreadyPlaying(Refusal):
    def __init__(self, record: MatchRecord) -> None:
        super().__init__(say("You two are already playing match {number}.", number=record.id))
        self.record = record


class JustPaired(Refusal):
    def __init__(self, record: MatchRecord) -> None:
        super().__init__(say("You have just been paired on those terms, in match {number}.", number=record.id))
        self.record = record
