"""The verdict on one turn, and the form in which it is stored."""

from __future__ import annotations

import json
from dataclasses import astuple, dataclass, replace
from typing import Any

from bot.coach.advice import FULL_PLIES, Chances
from engine.plays import Play
from engine.position import Position
from engine.steps import Step

_VERSION = 1

ERROR_THRESHOLD = 0.02
BLUNDER_THRESHOLD = 0.08


@dataclass(frozen=True, slots=True)
class Grade:
    loss: float
    """Equity given up, normalised to a 1-cube."""
    counts: bool = True
    """Whether this was a decision for the purposes of PR, and not a trivial one."""


@dataclass(frozen=True, slots=True)
class PlayGrade:
    loss: float
    counts: bool
    best: Play
    margin: float
    """How far the runner-up is behind the best play."""
    chances: tuple[Chances, Chances] | None = None
    """The mover's, after the play made and after the best. Only an error has them, and none from an early version."""


@dataclass(frozen=True, slots=True)
class TurnAnalysis:
    chance_before: float
    chance_after: float
    """White's chance of winning the match; in money play, the game."""
    luck: float = 0.0
    """What the roll gave its roller beyond an average roll, in equity normalised to a 1-cube."""
    luck_chance: float = 0.0
    """The same in match-winning chance; 0 in money play."""
    play: PlayGrade | None = None
    """None unless a play was chosen from several."""
    double: Grade | None = None
    """For doubling or rolling; None if the cube could not be turned."""
    answer: Grade | None = None
    """For the opponent's take or pass."""
    cube_equities: tuple[float, float] | None = None
    """The roller's equity for no double and for double and take, wherever a cube decision counts."""
    cube_chances: Chances | None = None
    """The roller's. Like a play's, they are kept only with an error."""
    plies: int = FULL_PLIES
    """The deepest that the search was allowed."""

    def to_json(self) -> str:
        """Stored for good: a change of meaning needs a new version, and `from_json` must still read the old."""
        stored: dict[str, object] = {
            "v": _VERSION,
            "w": [self.chance_before, self.chance_after],
            "l": [self.luck, self.luck_chance],
        }
        if play := self.play:
            steps = [[int(part) for part in step] for step in play.best.steps]
            stored["p"] = [play.loss, int(play.counts), play.margin, play.best.result.id, steps]
            if play.chances:
                stored["b"] = list(map(astuple, play.chances))
        for key, grade in (("d", self.double), ("a", self.answer)):
            if grade:
                stored[key] = [grade.loss, int(grade.counts)]
        if self.cube_equities:
            stored["e"] = self.cube_equities
        if self.cube_chances:
            stored["c"] = astuple(self.cube_chances)
        if self.plies < FULL_PLIES:
            stored["n"] = self.plies
        return json.dumps(stored, separators=(",", ":"), allow_nan=False)

    @classmethod
    def from_json(cls, text: str) -> TurnAnalysis:
        """Raises ValueError for anything that `to_json` of this or an earlier version did not write."""
        try:
            stored = json.loads(text)
            if stored["v"] != _VERSION:
                raise ValueError(f"this analysis is stored in version {stored['v']}, which is not known here")
            (before, after), (luck, luck_chance) = stored["w"], stored["l"]
            play = _play_grade(*stored["p"]) if "p" in stored else None
            double, answer = (Grade(stored[key][0], bool(stored[key][1])) if key in stored else None for key in "da")
            equities = (stored["e"][0], stored["e"][1]) if "e" in stored else None
            if play and "b" in stored:
                play = replace(play, chances=(Chances(*stored["b"][0]), Chances(*stored["b"][1])))
            chances = Chances(*stored["c"]) if "c" in stored else None
            plies = stored.get("n", FULL_PLIES)
        except (LookupError, TypeError) as error:
            raise ValueError("that is not a stored analysis") from error
        return cls(before, after, luck, luck_chance, play, double, answer, equities, chances, plies)


def _play_grade(loss: float, counts: int, margin: float, result: str, steps: list[Any]) -> PlayGrade:
    best = tuple(Step(source, target, die, bool(hits)) for source, target, die, hits in steps)
    return PlayGrade(loss, bool(counts), Play(best, Position.from_id(result)), margin)
