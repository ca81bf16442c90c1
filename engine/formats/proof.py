"""Checking that a match's rolls are the ones that its seed and salt fixed."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine import dice
from engine.color import Color
from engine.dice import Dice, dice_text
from engine.formats.errors import Unverifiable
from engine.formats.mat import MatchFile, WrittenRoll
from engine.transcript import Transcript

Roller = Callable[[bytes, int, int], Dice]

_HASH = r"[0-9a-f]{64}"


@dataclass(frozen=True, slots=True)
class AlteredRoll:
    """A roll with the wrong dice, or the right dice for the wrong player. Dice are given larger first."""

    number: int
    """As the seed counts: from 1, with opening ties."""
    game: int
    expected: Dice
    found: Dice
    expected_by: Color
    found_by: Color
    line: int | None = None

    def __str__(self) -> str:
        place = f"roll {self.number} (game {self.game}{f', line {self.line}' if self.line else ''})"
        if self.expected == self.found:
            return f"{place} is given to the wrong player"
        return f"{place} should be {dice_text(self.expected)}, not {dice_text(self.found)}"


@dataclass(frozen=True, slots=True)
class RollCheck:
    checked: int
    """The rolls found to be right, up to the first that is not. Ties are not among them."""
    ties: int
    """Opening rolls that the seed made ties, which were rolled again."""
    altered: AlteredRoll | None


@dataclass(frozen=True, slots=True)
class Verification:
    seed: bytes
    salt: int
    seed_matches: bool
    rolls: RollCheck
    problem: str | None
    """The first thing that is wrong, in English, for the shell. None if, and only if, the file passes."""


def check_rolls(transcript: Transcript, seed: bytes, salt: int, roll: Roller = dice.roll) -> RollCheck:
    """Rolls that are missing from the very end cannot show here: compare `checked + ties` with `Match.rolls`."""
    rolls = (
        WrittenRoll(number, turn.by, turn.dice)
        for number, game in enumerate(transcript.games, 1)
        for turn in game.turns
        if turn.dice
    )
    return _check(rolls, seed, salt, roll)


def verify(match_file: MatchFile, commitment: str) -> Verification:
    """Check an export against the hash that was published before play. Raises Unverifiable if it cannot begin."""
    commitment = "".join(commitment.split()).strip("`\"'").lower()
    if not re.fullmatch(_HASH, commitment):
        raise Unverifiable("a commitment is 64 digits and letters from a to f: copy it from the match's first message")
    seed = bytes.fromhex(_tag(match_file, "seed", _HASH))
    salt = int(_tag(match_file, "salt", r"[0-9]{1,20}"))
    count = int(_tag(match_file, "rolls", r"[0-9]{1,9}"))
    seed_matches = dice.commitment(seed) == commitment
    # The rolls as written, not the transcript's: an altered roll can make the rest of its game impossible to follow.
    rolls = _check(match_file.rolls, seed, salt, dice.roll)
    problem = _problem(match_file, rolls, count) if seed_matches else "the file's seed does not match that commitment"
    return Verification(seed, salt, seed_matches, rolls, problem)


def _tag(match_file: MatchFile, name: str, pattern: str) -> str:
    tag = match_file.tags.get(name)
    if not tag:
        raise Unverifiable(f"the file has no {name.title()} comment: only matches exported by this bot can be verified")
    if not re.fullmatch(pattern, tag.value):
        raise Unverifiable(f"the {name.title()} comment on line {tag.line} is damaged: export the match again")
    return tag.value


def _check(rolls: Iterable[WrittenRoll], seed: bytes, salt: int, roll: Roller) -> RollCheck:
    checked = ties = game = 0
    by = Color.WHITE
    for written in rolls:
        due, by = roll(seed, salt, checked + ties + 1), by.opponent
        if written.game != game:
            while due[0] == due[1]:
                ties += 1
                due = roll(seed, salt, checked + ties + 1)
            game, by = written.game, Color.WHITE if due[0] > due[1] else Color.RED
        expected, found = (max(due), min(due)), (max(written.dice), min(written.dice))
        if expected != found or by is not written.by:
            altered = AlteredRoll(checked + ties + 1, game, expected, found, by, written.by, written.line)
            return RollCheck(checked, ties, altered)
        checked += 1
    return RollCheck(checked, ties, None)


def _problem(match_file: MatchFile, rolls: RollCheck, count: int) -> str | None:
    if rolls.altered:
        return str(rolls.altered)
    if rolls.checked != count:
        change = "removed" if rolls.checked < count else "added"
        return f"rolls were {change}: the file has {rolls.checked}, and was exported with {count}"
    if match_file.notes:  # An export as it was written reads without any.
        note = match_file.notes[0]
        return f"the rolls are right, but line {note.line} was changed: {note.text!s}"
    return None
