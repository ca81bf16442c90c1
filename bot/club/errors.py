"""How the club says no."""

from bot.model.homes import Place
from bot.model.matches import MatchRecord
from engine.text import Explained, Text


class Refusal(Explained):
    """Nothing was changed. The reason is for the member, says what to do next, and holds no user's text."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)


class Stale(Refusal):
    """The action answers a state that the match has left."""

    def __init__(self, record: MatchRecord) -> None:
        moved_on = "That is out of date: the match has moved on. Use the latest board, or `/board`."
        super().__init__("That match is over." if record.state.is_over else moved_on)
        self.record = record


class NotYours(Refusal):
    """A match or a challenge is other people's. Outside servers, whoever asked may have no commands."""

    def __init__(self, why: str, place: Place) -> None:
        advice = "`/challenge` starts one of your own."
        if not place.takes_unprompted_posts:
            advice = "To start one of your own, press my name and **Add App**, and then use `/challenge`."
        super().__init__(f"{why} {advice}")


class NotSaved(Refusal):
    def __init__(self) -> None:
        super().__init__("That move was not made: I could not save it. The match is as it was, so try again shortly.")


class WrongChannel(Refusal):
    """The server restricts play to the channels in `allowed`."""

    def __init__(self, allowed: frozenset[int]) -> None:
        super().__init__("In this server, backgammon is played in other channels.")
        self.allowed = allowed


class AlreadyPlaying(Refusal):
    def __init__(self, record: MatchRecord) -> None:
        super().__init__(f"You two are already playing match {record.id}.")
        self.record = record


class JustPaired(Refusal):
    def __init__(self, record: MatchRecord) -> None:
        super().__init__(f"You have just been paired on those terms, in match {record.id}.")
        self.record = record
