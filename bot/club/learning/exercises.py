"""The two kinds of exercise, the notes that lead up to one, and how a try is judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.board_parts import BoardPart
from engine.dice import Dice
from engine.draft import Draft
from engine.errors import IllegalPlay
from engine.formats.positions.ids import Setup
from engine.parsing import parse_play
from engine.position import BAR, HOME_POINTS, OFF, Position
from engine.steps import Step
from engine.text import Text, Words, say


@dataclass(frozen=True, slots=True)
class Outcome:
    is_right: bool
    explanation: Words


@dataclass(frozen=True, slots=True)
class Attempt:
    draft: Draft
    objection: Words = ""
    """Why the last step that was tapped could not be made."""


@dataclass(frozen=True, slots=True)
class Note:
    """A page to read before an exercise."""

    text: Words
    setup: Setup
    marked: BoardPart | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Task:
    """A roll to play. With no `goal` and no `plays`, every legal play solves it."""

    name: str
    """Progress is stored under it, so it never changes."""
    teaching: Words = ""
    request: Text
    setup: Setup
    praise: Text
    goal: Callable[[Position], object] = bool
    plays: Sequence[str] = ()
    """The good ones, the best first."""
    hint: Words = ""
    """For a legal play that misses the point. The coach's reasons would use words that no lesson has taught."""
    notes: Sequence[Note] = ()

    @property
    def dice(self) -> Dice:
        assert self.setup.dice
        return self.setup.dice

    def attempt(self, steps: Sequence[tuple[int, int]]) -> Attempt:
        """Each step is a point and a die."""
        draft = Draft.begin(self.setup.position, self.dice)
        for source, die in steps:
            try:
                draft = draft.after(source, die)
            except IllegalPlay as error:
                return Attempt(draft, error.reason)
        return Attempt(draft)

    def judge(self, draft: Draft) -> Outcome:
        if not draft.is_complete:
            return Outcome(False, say("You must play every die that you can."))
        good = [parse_play(self.setup.position, self.dice, each).result for each in self.plays]
        is_right = draft.position in good if good else bool(self.goal(draft.position))
        return Outcome(is_right, self.praise if is_right else self.hint)


@dataclass(frozen=True, slots=True)
class Answer:
    label: Text
    explanation: Text
    is_right: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    name: str
    teaching: Text
    request: Text
    setup: Setup
    answers: Sequence[Answer]
    notes: Sequence[Note] = ()

    def judge(self, number: int) -> Outcome:
        answer = self.answers[number % len(self.answers)]
        return Outcome(answer.is_right, answer.explanation)


Exercise = Task | Question


def tries(draft: Draft) -> list[Step]:
    """Every step that a beginner might think of, legal or not: each checker with each die that is left.

    Nobody thinks of bearing off while several checkers have yet to come home.
    """
    if draft.is_complete:
        return []
    position, legal = draft.position, {(each.source, each.target): each for each in draft.next_steps()}
    steps: dict[tuple[int, int], Step] = {}
    for die in sorted(set(draft.dice_left), reverse=True):
        for source in (point for point in range(BAR, OFF, -1) if position.mine[point]):
            move = source, max(source - die, OFF)
            steps.setdefault(move, legal.get(move) or Step(*move, die, False))
    is_nearly_home = sum(position.mine[HOME_POINTS + 1 :]) <= 1
    return [each for each in steps.values() if each.target != OFF or is_nearly_home]
