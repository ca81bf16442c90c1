"""A play made one step at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace

from engine.dice import Dice, dice_to_play
from engine.errors import IllegalPlay
from engine.plays import Play, legal_plays, longest_plays
from engine.position import BAR, OFF, Position
from engine.steps import Step, obstacle, take_step, without_die
from engine.text import say


@dataclass(frozen=True, slots=True)
class Draft:
    """The steps taken so far. A draft can always be completed legally."""

    position: Position
    """With `steps` made."""
    steps: tuple[Step, ...]
    dice_left: tuple[int, ...]
    completions: tuple[Play, ...]
    """The legal plays that are still within reach."""

    @classmethod
    def begin(cls, position: Position, dice: Dice) -> Draft:
        return cls(position, (), dice_to_play(dice), tuple(legal_plays(position, dice)))

    @property
    def is_complete(self) -> bool:
        return not self.completions or len(self.steps) == len(self.completions[0].steps)

    def after(self, source: int, die: int) -> Draft:
        """Take one more step, or raise IllegalPlay."""
        if die not in self.dice_left or not OFF < source <= BAR:
            # Translators: {die} is the number on a die.
            raise IllegalPlay(say("you have no {die} to play from there", die=die))
        if reason := obstacle(self.position, source, die):
            raise IllegalPlay(reason)
        if draft := self._continued(source, die):
            return draft
        if not self.steps and [len(play.steps) for play in self.completions[:1]] == [1] and die < max(self.dice_left):
            raise IllegalPlay(say("only one die can be played, so it must be the larger"))
        # Translators: a step is one checker moved by one die.
        raise IllegalPlay(say("that step would leave a die unplayed that you have to play"))

    def next_steps(self) -> list[Step]:
        """The steps that lead to a legal play, larger die first; those with the same result appear once."""
        steps: dict[tuple[int, int], Step] = {}
        for die in sorted(set(self.dice_left), reverse=True):
            for source in range(BAR, OFF, -1):
                if not obstacle(self.position, source, die) and (draft := self._continued(source, die)):
                    steps.setdefault((source, draft.steps[-1].target), draft.steps[-1])
        return list(steps.values())

    def endings(self) -> list[tuple[Step, ...]]:
        """For each play that is still within reach, the steps that remain."""
        wanted = {play.result for play in self.completions}
        return [play.steps for play in longest_plays(self.position, self.dice_left) if play.result in wanted]

    def filled_in(self) -> Draft:
        """The finished draft if a single result remains, and otherwise this one."""
        draft = self
        while len(draft.completions) == 1 and not draft.is_complete:
            step = draft.next_steps()[0]
            draft = draft.after(step.source, step.die)
        return draft

    def _continued(self, source: int, die: int) -> Draft | None:
        step, position = take_step(self.position, source, die)
        steps, dice_left = (*self.steps, step), without_die(self.dice_left, die)
        results = {play.result for play in longest_plays(position, dice_left)} or {position}
        completions = tuple(play for play in self.completions if play.result in results)
        if not completions:
            return None
        if not position.rearmost:
            # The last checker is off, with or without a die to spare.
            completions = (replace(completions[0], steps=steps),)
        return Draft(position, steps, dice_left, completions)
