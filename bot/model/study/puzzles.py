"""Positions with a best answer: for a member's practice, and as a server's daily puzzle."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from bot.model.players import Player
from bot.model.study.topics import Topic
from engine.dice import Dice
from engine.draft import Draft
from engine.errors import IllegalPlay
from engine.formats.positions.ids import Setup, read_id
from engine.parsing import parse_play
from engine.plays import Play
from engine.text import Text, Typed, say, say_as


class CubeChoice(Enum):
    """The values are stored."""

    NO_DOUBLE = "no double"
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"

    def __str__(self) -> str:
        return self.value

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    # Translators: this and the next three are short buttons, and also name an answer that was given.
    CubeChoice.NO_DOUBLE: say_as("answer to a cube puzzle", "No double"),
    CubeChoice.DOUBLE: say_as("answer to a cube puzzle", "Double"),
    # Translators: accept a double.
    CubeChoice.TAKE: say_as("answer to a cube puzzle", "Take"),
    # Translators: refuse a double, and lose the game.
    CubeChoice.PASS: say_as("answer to a cube puzzle", "Pass"),
}

Answer = Play | CubeChoice


def answer_text(answer: Answer | str) -> Text:
    """Also for an answer as it is stored."""
    stored = str(answer)
    return next((each.label for each in CubeChoice if each.value == stored), Typed(stored))


@dataclass(frozen=True)
class Puzzle:
    """A roll to play or a cube decision, with its answer. The fields are as stored, and are read only when needed."""

    gnubg_id: str
    best_notation: str
    margin: float
    """How far the second-best answer is behind."""
    topic: Topic | None = None
    """None until the evaluator has been asked."""

    @cached_property
    def setup(self) -> Setup:
        return read_id(self.gnubg_id)

    @property
    def choices(self) -> tuple[CubeChoice, ...]:
        """Empty where there is a roll to play."""
        if self.setup.doubled:
            return CubeChoice.TAKE, CubeChoice.PASS
        return () if self.setup.dice else (CubeChoice.NO_DOUBLE, CubeChoice.DOUBLE)

    @property
    def dice(self) -> Dice:
        if not self.setup.dice:
            raise IllegalPlay(say("that puzzle has no roll to play"))
        return self.setup.dice

    @cached_property
    def best(self) -> Answer:
        if self.choices:
            return CubeChoice(self.best_notation)
        return parse_play(self.setup.position, self.dice, self.best_notation)

    def is_best(self, answer: Answer) -> bool:
        if isinstance(answer, Play) and isinstance(self.best, Play):
            return answer.result == self.best.result
        return answer is self.best

    def choice(self, number: int) -> CubeChoice:
        if number not in range(len(self.choices)):
            raise IllegalPlay(say("that puzzle has no such choice"))
        return self.choices[number]

    @property
    def draft(self) -> Draft:
        return Draft.begin(self.setup.position, self.dice)

    def play_of(self, draft: Draft) -> Play:
        """The finished draft, in the one spelling that each result has."""
        if not draft.is_complete:
            raise IllegalPlay(say("there are dice left to play"))
        return next(play for play in self.draft.completions if play.result == draft.position)


@dataclass(frozen=True, slots=True)
class PracticeItem:
    """A puzzle in one member's practice, and when it comes round again."""

    puzzle: Puzzle
    id: int
    match_id: int | None
    """Where the member got it wrong; None for a built-in position, or one that they chose."""
    due_at: float
    answers: int
    streak: int
    chosen: int


@dataclass(frozen=True, slots=True)
class Schedule:
    channel_id: int | None = None
    """None if the puzzle is off."""
    hour: int = 0
    due_at: float | None = None
    is_local: int = 0
    """Whether `hour` is in the server's time zone, and not in UTC."""


@dataclass(frozen=True, slots=True)
class DailyPuzzle:
    puzzle: Puzzle
    id: int
    home_id: int
    channel_id: int
    closes_at: float
    closed: int
    failures: int
    message_id: int | None


@dataclass(frozen=True, slots=True)
class Vote:
    player: Player
    play: str
    streak: int
    """Puzzles solved in a row; 0 if this play is wrong."""
