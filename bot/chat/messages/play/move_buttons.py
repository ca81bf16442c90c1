"""The buttons that make a play, in a match or a puzzle. They stand in board order: any other would be advice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from bot.chat.messages.play.taps import UNDO, Taps, pictured, tap_of, write
from bot.chat.transport.post import Button, Menu, Row, Style, phone_rows
from bot.chat.transport.routing import Target
from engine.draft import Draft
from engine.errors import IllegalPlay
from engine.notation import write_steps
from engine.steps import Step
from engine.text import Language, say

Steps = tuple[Step, ...]

MOST_WHOLE_PLAYS = 12
MOST_MENUS = 2
"""One for each die, each in a row of its own."""


def in_board_order(steps: Iterable[Step]) -> list[tuple[int, int]]:
    """A key to sort plays by."""
    return sorted((-step.source, step.target) for step in steps)


@dataclass(frozen=True)
class MoveButtons:
    draft: Draft
    """After `taps`, and filled in."""
    taps: Taps
    step: Callable[..., Target]
    confirm: Callable[..., Target]
    """Each a route that lacks only its codes."""
    confirms: bool = True
    """Otherwise the tap that completes the play also makes it."""

    @property
    def undo(self) -> Button:
        """Always there, so that one press too many cannot land on its neighbour."""
        return Button(say("Undo"), self.step(*write((*self.taps, UNDO))), disabled=not self.taps)

    def rows(self, language: Language, most_rows: int = 4, most_buttons: int = 20) -> list[Row]:
        """The quickest way to play that a phone can show in so many rows. `MOST_MENUS` rows are always enough."""
        if self.draft.is_complete:
            return [[Button(say("Confirm"), self.confirm(*tap_of(self.draft.steps)), Style.SUCCESS)]]
        for groups in self._ways():
            rows = _fitted(groups, most_rows, language)
            if len(rows) <= most_rows and sum(map(len, rows)) <= most_buttons:
                return rows
        return [[self._menu(steps)] for steps in self._steps_by_die()]

    def _ways(self) -> Iterator[list[list[Button]]]:
        """Each as groups of buttons: whole plays, then steps with pairs, then steps alone."""
        if len(self.draft.completions) <= MOST_WHOLE_PLAYS:
            endings = sorted(self.draft.endings(), key=in_board_order)
            yield [[self._button(each, Style.PRIMARY, is_whole=True) for each in endings]]
        by_die = self._steps_by_die()
        singles = [
            [self._button((step,), style) for step in steps]
            for steps, style in zip(by_die, (Style.PRIMARY, Style.PLAIN), strict=False)
        ]
        if pairs := self._pairs(by_die[0]):
            yield [*singles, [self._button(each, Style.PLAIN) for each in pairs]]
        yield singles

    def _steps_by_die(self) -> list[list[Step]]:
        """The larger die's first."""
        return [list(steps) for _, steps in groupby(self.draft.next_steps(), lambda step: step.die)]

    def _pairs(self, steps: list[Step]) -> list[Steps]:
        """On doubles, two checkers that move together."""
        left = self.draft.dice_left
        if len(left) < 2 or left[0] != left[1]:
            return []
        pairs: list[Steps] = []
        for step in steps:
            with suppress(IllegalPlay):
                pairs.append(self.draft.after(step.source, step.die).after(step.source, step.die).steps[-2:])
        return pairs

    def _button(self, steps: Steps, style: Style, *, is_whole: bool = False) -> Button:
        mark = None
        if not (self.confirms or is_whole):
            after = pictured(self.draft, (tap_of(steps),))
            if is_whole := after.is_complete:  # The rest is forced, and what is made for good must all be shown.
                # The mark tells it from the steps around it. Among whole plays it would only take room.
                steps, mark = after.steps[len(self.draft.steps) :], "✔️"
        codes = write((*self.taps, tap_of(steps)))
        if is_whole and not self.confirms:
            return Button(write_steps(steps), self.confirm(*codes), Style.SUCCESS, emoji=mark)
        return Button(write_steps(steps), self.step(*codes), style)

    def _menu(self, steps: list[Step]) -> Menu:
        die = steps[0].die
        options = {self.step(*write(self.taps), 0, -die, *tap_of([step])): str(step) for step in steps}
        # Translators: a menu of the steps that one die allows. The die is a number from 1 to 6.
        return Menu(say("Play the {die}…", die=die), options)


def _fitted(groups: Sequence[Sequence[Button]], most_rows: int, language: Language) -> list[Row]:
    """Each group in rows of its own, if there is room for that. Of two buttons that do the same, one is enough."""
    first = {each.target: each for group in reversed(groups) for each in reversed(group)}
    distinct = [[each for each in group if first[each.target] is each] for group in groups]
    rows = [row for group in distinct for row in phone_rows(group, language)]
    return rows if len(rows) <= most_rows else phone_rows([button for group in distinct for button in group], language)
