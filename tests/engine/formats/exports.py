"""Seeded matches with every kind of ending, and their exports."""

import random
from dataclasses import dataclass
from functools import cache

from engine.actions import Double, Move, Open, Pass, ResignMatch, Take, TimeOut
from engine.color import ByColor, Color
from engine.formats.mat_writer import write_match
from engine.match import Match, Phase
from engine.rules import apply
from engine.transcript import Transcript, transcribe
from tests.support.games import random_match

SALT = 1
NAMES = ByColor("Left", "Right")
AWKWARD_NAMES = [
    "",
    " \t",
    "Left : 5",
    "Left,1780",
    "a\n Game 2\r\n b : 1",
    "Game 1",
    "7 point match",
    '"]; [Seed "00',
    "; Set Pos=",
    "# Wins 2 points",
    " 1) 31: 8/5 6/5",
    "12345",
    "%s%n%d",
    "左" * 40,
    "🎲" * 20,
    "Gauche é\u2028\x85\x0b\x00\u202e\ud800",
    "x" * 27 + " (2)",
    "both",
]
STOPS = {
    "played out": None,
    "with a double pending": lambda action, match: isinstance(action, Double),
    "after a take": lambda action, match: isinstance(action, Take),
    "before a later game's first play": lambda action, match: isinstance(action, Open) and match.game > 1,
    "before a roll": lambda action, match: match.phase is Phase.ROLL,
    "after a roll": lambda action, match: match.phase is Phase.PLAY,
    # A transcript does not keep the result of a resigned game if the match is forfeited before the next opens.
    "between games": lambda action, match: match.phase is Phase.OPENING and isinstance(action, Move | Pass),
}


@dataclass(frozen=True)
class Export:
    match: Match
    transcript: Transcript
    seed: bytes

    def text(self, names=NAMES):
        return write_match(self.transcript, names, match_id=7, date="2026-01-31", seed=self.seed, salt=SALT)


@cache
def export(number, length=None, stop=None):
    """Match `number`, which is forfeited at a moment of the kind `stop` if it has one."""
    rng = random.Random(number)
    length = length or (5, 3, 7, 1, 11, 2, 25, 4)[number % 8]
    is_stop = STOPS[stop or list(STOPS)[number % len(STOPS)]]
    log = random_match(number, length)
    if is_stop and (moments := [index for index, entry in enumerate(log) if is_stop(*entry)]):
        log = log[: rng.choice(moments) + 1]
        forfeit = (TimeOut if number % 2 and log[-1][1].has_begun else ResignMatch)(rng.choice(list(Color)))
        log.append((forfeit, apply(log[-1][1], forfeit)))
    return Export(log[-1][1], transcribe(length, log), number.to_bytes(32, "big"))


def awkward_names(number):
    left = AWKWARD_NAMES[number % len(AWKWARD_NAMES)]
    return ByColor(left, random.Random(number).choice(AWKWARD_NAMES) if number % 3 else left)
