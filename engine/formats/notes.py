"""What the reader has to say about a place in a match file."""

from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import NamedTuple

from engine.text import Words, say, say_as


class Concern(Enum):
    ILLEGAL_PLAY = "illegal play"
    """The play stands, and cannot be graded."""
    IMPOSSIBLE_PLAY = "impossible play"
    """The play cannot stand, so the game's turns stop at this line."""
    NOT_FOLLOWED = "not followed"
    """The game's turns stop at this line, for any other reason."""
    REMARK = "remark"
    """Something was assumed, skipped or corrected."""


class Oddity(StrEnum):
    """What can be noticed before any rule is applied. The values are stored."""

    ANOTHER_MATCH = "another_match"
    NO_LENGTH = "no_length"
    OTHER_NAMES = "other_names"
    NO_HEADING = "no_heading"
    COPIED_SCORE = "copied_score"
    STRAY_LINE = "stray_line"


_ODDITIES = {
    # Translators: a note on a match file. Each follows its place, as in "Line 12: …", and gets its full stop later.
    Oddity.ANOTHER_MATCH: say("another match begins here, and only the first is read"),
    Oddity.NO_LENGTH: say("the file gives no match length, so its game is read as money play"),
    Oddity.OTHER_NAMES: say("the names differ from the first game's, and are taken to be the same two"),
    Oddity.NO_HEADING: say("play goes on after a result, so it is read as a new game"),
    # Translators: a match file has two columns, one for each player. A cell is one player's part of a row.
    Oddity.COPIED_SCORE: say("the left cell holds a copy of the score, so it is skipped"),
    Oddity.STRAY_LINE: say("this line is not a row of moves, so it and any others like it are skipped"),
}


class Remark(NamedTuple):
    """A note as a fact, which can be stored."""

    line: int
    oddity: Oddity | str
    """Plain text is the English that an earlier release stored."""

    @property
    def text(self) -> Words:
        return _ODDITIES[self.oddity] if isinstance(self.oddity, Oddity) else self.oddity


class Part(StrEnum):
    """Of a match. The values are stored."""

    MATCH = "match"
    GAME = "game"
    TURN = "turn"
    AFTER_GAME = "after_game"


class Place(NamedTuple):
    """Where something stands in a file that nobody reads by its lines."""

    line: int
    """In a binary file, the record."""
    part: Part | str
    """Plain text is the English name that an earlier release stored."""
    game: int = 0
    turn: int = 0

    @property
    def name(self) -> Words:
        if not isinstance(self.part, Part):
            return self.part
        return {
            # Translators: these say where in a file a note belongs, as in "Game 2, turn 14: the play is missing".
            Part.MATCH: say_as("a place in a file", "The match"),
            Part.GAME: say_as("a place in a file", "Game {game}", game=self.game),
            Part.TURN: say_as("a place in a file", "Game {game}, turn {turn}", game=self.game, turn=self.turn),
            Part.AFTER_GAME: say_as("a place in a file", "After game {game}", game=self.game),
        }[self.part]


@dataclass(frozen=True, slots=True)
class Note:
    line: int
    """Counted from 1."""
    text: Words
    concern: Concern = Concern.REMARK
    place_name: Words | None = None

    @property
    def place(self) -> Words:
        """Where to look, in words that can begin a sentence."""
        return self.place_name or say_as("a place in a file", "Line {line}", line=self.line)
